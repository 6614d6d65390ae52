package genus

import (
	"strings"
	"testing"
)

func symbol(t *testing.T, text string) Symbol {
	t.Helper()
	s, err := ParseSymbol(text)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestSymbolSpellings(t *testing.T) {
	for want, spellings := range map[string][]string{
		"2^20": {"2", "2^2", "2^202", "2^2020", "2^{20}", "2²⁰", "2²", " 2 ^ 20 ", "$2^{20}$", "2^(2,0)", "2^(2)",
			"2^2020...", "2²⁰²⁰…", `2^{2020\ldots}`, "2^{2, 0}"},
		"0^120":            {"0", "0^12", "0^1202", "0¹²⁰"},
		"1^031":            {"1", "1^03", "1^0313"},
		"0^02":             {"0^0"},
		"1^13":             {"1^1"},
		"0^13":             {"0^131"},
		"1^02":             {"1^020"},
		"0^20":             {"0^2"},
		"1^31":             {"1^3"},
		"4^13":             {"4^1"},
		"2^220":            {"2^22"},
		"4^146":            {"4^14", "4^1464"},
		"8^8(10)":          {"8", "8^8", "8^{8(10)}", "8⁸⁽¹⁰⁾", "8^(8,10)", "8^8(10)8(10)"},
		"8^8102":           {"8^810"},
		"6^19(10)8":        {"6^(1,9,10,8)", "6^(1, 9, 10)", "6^1,9,10,8"},
		"13^(13)(15)":      {"13", "13^(13)"},
		"13^13":            {"13^1"},
		"20^(20)(22)":      {"20"},
		"2^(20)(22)":       {"2^(20,22)"},
		"0^(4294967296)02": {"0^(4294967296,0)"},
	} {
		for _, text := range append(spellings, want) {
			if got := symbol(t, text); got != symbol(t, want) || got.String() != want {
				t.Errorf("%q is read as %v, want %s", text, got, want)
			}
		}
	}
}

func TestSymbolRefusals(t *testing.T) {
	for cause, texts := range map[string][]string{
		"it is empty":          {"", " ", "$$"},
		"the base is missing":  {"^20", "²⁰"},
		"the term is missing":  {"2^()", "2^(2,)", "2^(,2)"},
		"superscript is empty": {"2^", "2^{}", "2^..."},
		"not a whole number":   {"-2^20", "+2", "x^20", "2.0", "*2", "2^(-1)", "2^(2,0", "٢", "2^{2,0"},
		"is not a digit":       {"8^8A", "2^2^0", "2^{20", "2^20)", "2^2\x1b"},
		"not closed":           {"8^8(10"},
		"past 2^64":            {"18446744073709551616", "2^(18446744073709551618)0"},
		"mixes raised":         {"2²0", "2^²⁰"},
		"space between terms":  {"8^8 10", "2^{2 0}"},
		"dots are ambiguous":   {"2^2...", "2^2000…"},
		"leading zero":         {"0120", "1^(031)", "0^(02)", "02^20"},
		"write 1^631 if it is an abbreviation, as CGSuite prints, or 1^64 if": {"1^6", "1⁶", "1^{6}", "1^(6)"},
		"write 0^120 if it is an abbreviation, as CGSuite prints, or 0^13 if": {"0^1", "0¹"},
		"write 1^031 if it is an abbreviation, as CGSuite prints, or 1^02 if": {"1^0"},
		"write 0^420 if it is an abbreviation, as CGSuite prints, or 0^46 if": {"0^4"},
		"write 1^(10)31 if":         {"1^(10)"},
		"write 2^20 if each digit":  {"2^(20)"},
		"write 4^146 if each digit": {"4^(146)"},
	} {
		for _, text := range texts {
			if got, err := ParseSymbol(text); err == nil || !strings.Contains(err.Error(), cause) {
				t.Errorf("%q gives %v, %v; want %q", text, got, err, cause)
			}
		}
	}
}

func TestFirstDifference(t *testing.T) {
	for _, c := range []struct {
		a, b   string
		k      int
		differ bool
	}{
		{"2^20", "2^2020", 0, false},
		{"2^20", "3^20", 0, false},
		{"2^20", "2^31", 0, true},
		{"0^120", "0^13", 1, true},
		{"2^20", "2^2020202021", 9, true},
		{"6^3157846", "6^315784(10)", 6, true},
	} {
		a, b := symbol(t, c.a), symbol(t, c.b)
		for _, pair := range [][2]Symbol{{a, b}, {b, a}} {
			if k, differ := pair[0].FirstDifference(pair[1]); k != c.k || differ != c.differ {
				t.Errorf("%v: got %d, %v; want %d, %v", pair, k, differ, c.k, c.differ)
			}
		}
	}
}

func TestPositionSpellings(t *testing.T) {
	for want, spellings := range map[string][]string{
		"0.77:1 + 0.77:5":          {".77:5+·770:1", " 0.77 : 5 +\t0.77:01 "},
		"0.3F:2 + 0.3F:10 + nim:3": {"NIM:3 + 0.3f:10 + .3F:2"},
		"4.0:0":                    {"4:0", "4.:0"},
		"nim:1 + nim:1":            {"Nim:1+nim:1"},
	} {
		for _, text := range append(spellings, want) {
			if got := position(t, text).String(); got != want {
				t.Errorf("%q is read as %s, want %s", text, got, want)
			}
		}
	}
}

func TestPositionRefusals(t *testing.T) {
	for cause, texts := range map[string][]string{
		"a heap is missing":    {"", "+", "nim:1 +", "nim:1 ++ nim:2"},
		"is not GAME:HEAP":     {"0.77", "0.77:5 + 3", "*2"},
		"put + between":        {"nim:1 nim:2", "nim:1, nim:2", "nim:1 - nim:2"},
		"write a code such as": {"kales:5"},
		"has no digit":         {":5"},
		"is not a game code":   {"0.7G:5", "1.7:5", "77:5"},
		"size is missing":      {"nim:"},
		"not a whole number":   {"nim:-1", "nim:1.5", "nim:1e3", "nim:10^15", "nim:1,2", "nim:1_0", "nim:1 0"},
		"past 2^64":            {"nim:18446744073709551617"},
	} {
		for _, text := range texts {
			if got, err := ParsePosition(text); err == nil || !strings.Contains(err.Error(), cause) {
				t.Errorf("%q gives %v, %v; want %q", text, got, err, cause)
			}
		}
	}
}

func FuzzParseSymbol(f *testing.F) {
	for _, seed := range []string{"0", "2^{20}", "8⁸⁽¹⁰⁾", "6^(1,9,10,8)", "$4^{1464...}$"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if s, err := ParseSymbol(text); err == nil && symbol(t, s.String()) != s {
			t.Errorf("%q prints as %v, which is another symbol", text, s)
		}
	})
}

func FuzzParsePosition(f *testing.F) {
	for _, seed := range []string{"nim:3", "0.77:5 + ·3f:4", "C.:9+nim:4294967296"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		p, err := ParsePosition(text)
		if err != nil {
			return
		}
		again := position(t, p.String())
		want, wantErr := NewSolver(200).Genus(t.Context(), p)
		got, err := NewSolver(200).Genus(t.Context(), again)
		if again.String() != p.String() || got != want || (err == nil) != (wantErr == nil) {
			t.Errorf("%q prints as %v, which is another position", text, p)
		}
	})
}
