package presentation

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var spellings = map[string][]string{
	"<a,b,c | a2=1, b3=b, bc=ab, c2=b2>": {
		"<a,b,c|a2=1,b3=b,bc=ab,c2=b2>",
		"⟨a, b, c ∣ a² = 1, b³ = b, bc = ab, c² = b²⟩",
		"\u2329a,b,c : a^2=1; b^3=b; c*b=a·b; c c=b b\u232a",
		"\u3008 a,b,c |\n a^{2}=1,\n b^{3}=b,\u00a0cb=ba, c^2=b^2 \u3009",
		`$\langle a,b,c \mid a^2=1,\ b^3=b,\, b\cdot c=ab,~c^2=b^2 \rangle$`,
	},
	"<a,b,c,d | bc=ab, ab=d>":        {"<a,b,c,d | bc=ab=d>"},
	"<c,c_1,c_12 | c12=c_1^2c_12^3>": {"<c,c_1,c_{12} | c^12=c_1^2 c_{12}3>", "<c,c₁,c₁₂ | c¹²=c₁²c₁₂³>"},
	"<x,X,α | xX=α>":                 {"<x,X,α|Xx=α>"},
	"<a | >":                         {"<a>", "<a|>"},
	"< | >":                          {"<>"},
	"<a | a1000000000=1>":            {"<a | a^999999999 a=1>"},
}

func TestSpellings(t *testing.T) {
	for want, texts := range spellings {
		for _, text := range append(texts, want) {
			if p, err := Parse(text); err != nil || p.String() != want {
				t.Errorf("%s reads as %v, %v; want %s", text, p, err, want)
			}
		}
	}
}

func TestFaultsHaveTheirPlace(t *testing.T) {
	var many []string
	for g := range MaxGenerators + 1 {
		many = append(many, Name(g))
	}
	if _, err := Parse("<" + strings.Join(many[1:], ",") + ">"); err != nil {
		t.Error(err)
	}
	for text, want := range map[string]string{
		"a,b | a2=1":                        "at character 1: expected a presentation in angle brackets",
		"⟨a,b | a²=1, c²=1⟩":                "at character 14: c is not a generator; the presentation declares a, b",
		"<a,a | a2=1>":                      "at character 4: the generator a is declared twice",
		"<a,c1 | a2=1>":                     "at character 4: digits after a letter are an exponent",
		"<c_1 | c1=1>":                      "at character 8: c is not a generator",
		"<a b | a2=1>":                      "at character 4: expected a comma, or |",
		"<a, | a2=1>":                       "at character 5: expected a generator",
		"<a | a2>":                          "at character 8: expected =",
		"<a | a2=>":                         "at character 9: expected a word",
		"<a | a2=1,>":                       "at character 11: expected a word",
		"<a | a2=1":                         "at character 10: expected a comma, or > after the relations, but the text ends",
		"<a | a2=1> x":                      "at character 12: expected nothing after",
		"<a | a 2=1>":                       "at character 8: expected =",
		"<a | a2=12>":                       "at character 10: expected a comma",
		"<a | a2=1 a3=a>":                   "at character 11: expected a comma",
		"<a | a^-1=a>":                      "at character 8: expected a number",
		"<a | a^{2=1>":                      "at character 10: expected }",
		"<a | a²2=1>":                       "at character 8: expected =",
		"<a | a0=1>":                        "at character 7: an exponent cannot start with 0",
		"<a | a1000000001=1>":               "at character 7: an exponent may be at most",
		"<a | a1000000000a=1>":              "at character 17: an exponent may be at most",
		"<a | a99999999999999999999=1>":     "at character 7: an exponent may be at most",
		"<" + strings.Join(many, ",") + ">": "at most 1000 generators",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s gives %v, want %s", text, err, want)
		}
	}
}

func TestLists(t *testing.T) {
	p, _ := Parse("<a,b>")
	for text, want := range map[string]string{
		"a b2 1":            "[a b2 1]",
		"a, b^2,1":          "[a b2 1]",
		"a; b²; 1":          "[a b2 1]",
		"a, bb,\n\n1\n":     "[a b2 1]",
		`$\{a, b^{2}, 1\}$`: "[a b2 1]",
		"{a, b^{2}}":        "[a b2]",
		"{}":                "[]",
		"∅":                 "[]",
		"a,,b":              "word 2 is missing; the empty word is 1",
		"a, a b":            `word 2, "a b", may be one word or several; take out its spaces, or add commas`,
		"a bc":              `word 2, "bc", at character 2: c is not a generator; the presentation declares a, b`,
		"a b ...":           `word 3, "...", at character 1: expected a word, such as 1 or ab2, not "..."`,
		"a 1b":              `word 2, "1b", at character 2: expected the end of the word, not "b"`,
	} {
		texts, err := SplitList(text)
		var words []Word
		if err == nil {
			words, err = p.ParseWords(texts)
		}
		got := fmt.Sprint(p.SpellAll(words))
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%q gives %s, want %s", text, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, texts := range spellings {
		for _, text := range texts {
			f.Add(text, "{a, b^2}")
		}
	}
	f.Fuzz(func(t *testing.T, text, list string) {
		p, err := Parse(text)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "at character ") {
				t.Fatalf("no place in %v", err)
			}
			return
		}
		if again, err := Parse(p.String()); err != nil || !cmp.Equal(p, again) {
			t.Fatalf("%v reads back as %v, %v", p, again, err)
		}
		texts, _ := SplitList(list)
		if words, err := p.ParseWords(texts); err == nil {
			if again, err := p.ParseWords(p.SpellAll(words)); err != nil || !cmp.Equal(words, again) {
				t.Fatalf("%v read back as %v, %v", words, again, err)
			}
		}
	})
}
