package main

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/base64"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/internal/job"
	"github.com/mexcheck/mexcheck/internal/site/checker"
	"github.com/mexcheck/mexcheck/internal/site/inbrowser"
)

// A sample is a true claim, and what each format must say of it.
type sample struct {
	kind string
	json string // as results repeat it; every other spelling is made from this

	says    string // in text, Markdown, JUnit and the page
	latex   string
	theorem string
}

// Every kind of claim needs a sample, and each of its fields must be in one.
// The claims are those of fixtures/cases, which gives their sources, and of docs/printed.md.
var samples = []sample{
	{
		kind: "regularity", says: "e = 70, p = 12", latex: "& 70 & 12 &", theorem: "has_values v 2 [2; 3; 1; 4]",
		json: `{"game":"0.77","with_pass":false,"e":70,"p":12,"s":0,"S":[],"method":"auto",` +
			`"exceptions":[3,6,9,11,15,18,21,22,28,34,39,57,70],"values":[2,3,1,4],"values_from":2}`,
	}, {
		kind: "regularity", says: "exception count 13", latex: "13 exceptions", theorem: "has_exception_count v 70 12 0 [] 13",
		json: `{"game":"0.77","with_pass":false,"e":70,"p":12,"s":0,"S":[],"method":"auto","exception_count":13}`,
	}, {
		kind: "regularity", says: "e = 3, p = 4", latex: "& heap & 3 & 4 &", theorem: "period := 4",
		json: `{"game":"0.26","with_pass":true,"e":3,"p":4,"s":0,"S":[0,1,2,3],"h":3,"method":"corollary1"}`,
	}, {
		kind: "regularity", says: "some e, p = 28", latex: "time & some & 28 &", theorem: "exists e, regular v e 28 0 []",
		json: `{"game":"0.00000000003000003","with_pass":true,"pass_rule":"one-time","any_preperiod":true,"p":28,"s":0,"S":[],"method":"auto"}`,
	}, {
		kind: "values", says: "values of heaps 1 to 10", latex: "values of heaps 1 to 10", theorem: "has_values v 1 [1; 1; 2; 0; 3; 1; 1; 0; 3; 3]",
		json: `{"game":"0.137","with_pass":false,"values":[1,1,2,0,3,1,1,0,3,3],"values_from":1}`,
	}, {
		kind: "formula", says: "n%3", latex: `n\%3`, theorem: "has_formula v 0 (Mod Heap (Int 3))",
		json: `{"game":"0.33","with_pass":false,"e":0,"formula":"n%3","values":[1,2,0],"values_from":1}`,
	}, {
		kind: "genus", says: "5^057", latex: "057", theorem: "Misere.has_genus",
		json: `{"position":"0.77:1 + 0.77:5","genus":"5^057","tame":false}`,
	}, {
		kind: "quotient", says: "a quotient with e = 7, p = 2", latex: `$b^{3}=b$`, theorem: "Misere.p_set := [[0]; [1; 1]]",
		json: `{"game":"0.75","quotient":"<a,b,c | a2=1, b3=b, bc=ab, c2=b2>","p_set":"a, b2","pretending":"a b a b c b c b ab2","e":7,"p":2}`,
	}, {
		kind: "regularity", says: "misère outcomes of subtraction(1,4,10)", latex: "& 11 & 11 &", theorem: "obeys (Misere.is_outcomes_of (Subtraction [1; 4; 10]))",
		json: `{"game":"0.3003000003","with_pass":false,"outcomes":true,"misere":true,"e":11,"p":11,"s":0,"S":[],"method":"auto"}`,
	}, {
		kind: "regularity", says: "e = 70, p = 12", latex: "exceptions: 0, 3,", theorem: "is_exception v 70 12 0 [] 0",
		json: `{"game":"0.77","with_pass":false,"e":70,"p":12,"s":0,"S":[],"method":"auto","exceptions":[0,3,6,9,11,15,18,21,22,28,34,39,57,70]}`,
	}, {
		kind: "values", says: "values of 3 heaps from 1 to 15", latex: "3 heaps from 1 to 15", theorem: "has_values_at v [(1, 1); (5, 4); (15, 7)]",
		json: `{"game":"0.77","with_pass":false,"values":[1,4,7],"values_at":[1,5,15]}`,
	}, {
		kind: "values", says: "the values of heaps 1 to 7 only", latex: "grundy", theorem: "satisfies Grundy No_pass",
		json: `{"game":"grundy","with_pass":false,"values":[0,0,1,0,2,1,0],"values_from":1}`,
	}, {
		kind: "word", says: "(012)", latex: "(012)", theorem: "values_from := 0; values := [0; 1; 2]",
		json: `{"game":"0.33","with_pass":false,"word":"(012)","values_from":0}`,
	}, {
		kind: "word", says: "0011", latex: "0011", theorem: "has_values v 0 [0; 0; 1; 1]",
		json: `{"game":"0.03","with_pass":false,"word":"0011","values_from":0}`,
	}, {
		kind: "losing", says: "heaps 1 to 24", latex: "1, 5, 9, 15, 21", theorem: "has_losing v 1 24 [1; 5; 9; 15; 21]",
		json: `{"game":"0.07","with_pass":false,"outcomes":true,"losing":[1,5,9,15,21],"values_from":1,"through":24}`,
	}, {
		kind: "condition", says: "n%34 in (5, 9, 21, 25, 29)", latex: `losing when n\%34 in`, theorem: "has_formula v 35 (Not",
		json: `{"game":"0.07","with_pass":false,"outcomes":true,"e":35,"losing":"n%34 in (5, 9, 21, 25, 29)"}`,
	}, {
		kind: "same", says: "0.37", latex: "the same as 0.37, with shift 1", theorem: "are_equal (is_sequence_of (Code [0; 6]) No_pass)",
		json: `{"game":"0.6","with_pass":false,"same_as":"0.37","shift":1}`,
	}, {
		kind: "family", says: "for its 4 members only", latex: "p = 3k", theorem: "forall k : Z, (1 <= k <= 8)%Z ->",
		json: `{"game":"S(k,2*k)","with_pass":false,"for":"k=1..8","where":"gcd(k,2) == 1","e":"-1 if k > 1 else 0","p":"3*k"}`,
	}, {
		kind: "family", says: "8k", latex: "& $12k + 9$ & $8k$", theorem: "forall k : Z, (3 <= k)%Z ->",
		json: `{"game":"S(2,4*k,4*k+2)","with_pass":true,"pass_rule":"one-time","for":"k=3..","e":"12*k+9","p":"8*k"}`,
	}, {
		kind: "mention", says: "0.007", latex: "unclaimed",
		json: `{"game":"0.007","with_pass":false}`,
	},
}

// cells is the sample's fields, as a person would type them.
func (s sample) cells() map[string]string {
	var members map[string]json.RawMessage
	if err := json.Unmarshal([]byte(s.json), &members); err != nil {
		panic(err)
	}
	cells := map[string]string{}
	for name, value := range members {
		text := string(value)
		json.Unmarshal(value, &text) // which leaves all but a string as it is
		cells[name] = text
	}
	return cells
}

func (s sample) isClaim() bool { return s.kind != "mention" }

func TestEveryKindAndFieldHasASample(t *testing.T) {
	given := map[string]string{}
	for _, kind := range certificate.Kinds() {
		if !slices.ContainsFunc(samples, func(s sample) bool { return s.kind == kind.Name }) {
			t.Errorf("the kind %s has no sample", kind.Name)
		}
	}
	for _, s := range samples {
		var c certificate.Certificate
		if err := json.Unmarshal([]byte(s.json), &c); err != nil || !strings.EqualFold(fmt.Sprintf("%T", c.Claim), "certificate."+s.kind) {
			t.Errorf("%s is read as a %T, %v; want the kind %s", s.json, c.Claim, err, s.kind)
		}
		maps.Copy(given, s.cells())
	}
	for f := range certificate.ClaimFieldCount {
		if given[f.String()] == "" {
			t.Errorf("no sample has the field %s", f)
		}
	}
}

// A trial takes one sample through the command, in a folder of its own.
type trial struct {
	*testing.T
	sample
	folder string
}

func eachSample(t *testing.T, try func(trial)) {
	for _, s := range samples {
		t.Run(s.kind, func(t *testing.T) {
			t.Parallel()
			try(trial{t, s, t.TempDir()})
		})
	}
}

func (t trial) write(name, text string) string {
	if err := os.WriteFile(filepath.Join(t.folder, name), []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return name
}

func (t trial) read(name string) string {
	text, err := os.ReadFile(filepath.Join(t.folder, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func (t trial) exits(want int, args ...string) string {
	t.Helper()
	var stderr bytes.Buffer
	command := exec.Command("mexcheck", args...)
	command.Dir, command.Env, command.Stderr = t.folder, []string{"HOME=" + t.folder, "AppData=" + t.folder}, &stderr
	printed, err := command.Output()
	if command.ProcessState.ExitCode() != want {
		t.Fatalf("%q: %v, want the status %d\n%s%s", args, err, want, printed, &stderr)
	}
	return string(printed)
}

// verify passes a claim, and finds none in a mention.
func (t trial) verify(args ...string) string {
	t.Helper()
	if t.isClaim() {
		return t.exits(0, append([]string{"verify"}, args...)...)
	}
	return t.exits(exitUsage, append([]string{"verify"}, args...)...)
}

func (t trial) contains(format, text, want string) {
	t.Helper()
	if want == "" || !strings.Contains(text, want) {
		t.Errorf("%s does not hold %q:\n%.3000s", format, want, text)
	}
}

// isReadFrom demands that some arguments give the sample's very certificate, and nothing else.
func (t trial) isReadFrom(args ...string) {
	t.Helper()
	var result struct{ Certificate json.RawMessage }
	printed := t.verify(append(args, "--json")...)
	if err := json.Unmarshal([]byte(printed), &result); err != nil || string(result.Certificate) != t.json {
		t.Errorf("%q gave %s, %v; want the certificate %s", args, printed, err, t.json)
	}
}

// table has the sample as its one row. With columns for e and p, a mention is a row that is left blank.
func (t trial) table() (header, row []string) {
	cells := t.cells()
	if !t.isClaim() {
		cells["e"], cells["p"] = "", ""
	}
	for _, name := range slices.Sorted(maps.Keys(cells)) {
		header, row = append(header, name), append(row, cells[name])
	}
	return header, row
}

func (t trial) writeTable(name string, separator rune) string {
	var text strings.Builder
	w := csv.NewWriter(&text)
	w.Comma = separator
	header, row := t.table()
	w.WriteAll([][]string{header, row})
	return t.write(name, text.String())
}

// asFlags spells each field by its flag, or by the option for reading that gives it.
func asFlags(cells map[string]string) (args []string) {
	for name, text := range cells {
		f, _ := certificate.FieldNamed(name)
		if flags := f.Spec().Flags; len(flags) > 0 {
			name = flags[0].Name
		}
		long := strings.ReplaceAll(name, "_", "-")
		args = append(args, cmp.Or(map[string]string{"true": "--" + long, "false": "--no-" + long}[text], "--"+long+"="+text))
	}
	return args
}

func TestEveryKindThroughEveryReader(t *testing.T) {
	eachSample(t, func(t trial) {
		t.isReadFrom(t.writeTable("t.csv", ','))
		t.isReadFrom(t.writeTable("t.tsv", '\t'))
		header, row := t.table()
		for i := range row {
			row[i] = strings.ReplaceAll(row[i], "|", `\|`)
		}
		t.isReadFrom(t.write("t.md", fmt.Sprintf("| %s |\n|%s\n| %s |\n", strings.Join(header, " | "), strings.Repeat("---|", len(row)), strings.Join(row, " | "))))
		if !t.isClaim() {
			t.contains("the message", t.verify(t.write("c.json", t.json)), "field e: is missing")
			return
		}

		var laidOut bytes.Buffer
		json.Indent(&laidOut, []byte("["+t.json+"]"), "", "  ")
		t.isReadFrom(t.write("c.json", laidOut.String()))
		t.isReadFrom(t.write("c.jsonl", t.json+"\n"))
		t.isReadFrom(asFlags(t.cells())...)

		var c struct {
			Values []uint64
			First  int   `json:"values_from"`
			At     []int `json:"values_at"`
		}
		if json.Unmarshal([]byte(t.json), &c); c.Values != nil {
			var bFile strings.Builder
			for i, value := range c.Values {
				heap := c.First + i
				if c.At != nil {
					heap = c.At[i]
				}
				fmt.Fprintln(&bFile, heap, value)
			}
			others := t.cells()
			delete(others, "values")
			delete(others, "values_from")
			delete(others, "values_at")
			t.isReadFrom(append(asFlags(others), t.write("b.txt", bFile.String()))...)
		}
	})
}

// Package site tests that the page has a control for each of these fields.
func TestEveryKindThroughTheForm(t *testing.T) {
	eachSample(t, func(t trial) {
		cells, form := t.cells(), map[string]string{}
		for name, text := range cells {
			if f, _ := certificate.FieldNamed(name); f.Spec().Label != "" {
				form[name] = text
			}
		}
		form["pass"] = map[string]string{"false": "none", "true": cmp.Or(cells["pass_rule"], "heap")}[cells["with_pass"]]
		form["any_preperiod"] = cells["any_preperiod"]
		form["measure"] = string(job.Measure(cells["outcomes"] != "", cells["misere"] != ""))
		session := checker.Session{Timeout: time.Minute, Progress: func(inbrowser.Progress) {}}
		answer, err := session.Do(t.Context(), checker.Request{Job: "claim", Fields: form})
		if err != nil || answer.Summary.Passes != t.isClaim() {
			t.Fatalf("%q: %+v, %v", form, answer.Summary, err)
		}
		if t.isClaim() {
			detail, _ := session.Detail(t.Context(), 0)
			t.contains("the answer", fmt.Sprint(detail), t.says)
		}
	})
}

var packedDetails = regexp.MustCompile(`"(H4sI[\w+/=]+)"`)

// unpacked is a page with the details that it keeps compressed.
func (t trial) unpacked(page string) string {
	for _, match := range packedDetails.FindAllStringSubmatch(page, -1) {
		r, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(match[1])))
		if err != nil {
			t.Fatal(err)
		}
		details, _ := io.ReadAll(r)
		page = string(details) + page
	}
	return page
}

func TestEveryKindThroughEveryFormat(t *testing.T) {
	eachSample(t, func(t trial) {
		input := t.writeTable("t.csv", ',')
		text := t.verify(input, "--csv", "o.csv", "--markdown", "o.md", "--junit", "o.xml", "--latex", "o.tex", "--html", "o.html", "--report", "o.dsse")
		t.contains("the text", text, t.says)
		t.contains("the summary", t.read("o.md"), t.says)
		t.contains("JUnit", t.read("o.xml"), t.says)
		t.contains("LaTeX", t.read("o.tex"), t.latex)
		t.contains("the page", t.unpacked(t.read("o.html")), t.says)
		t.isReadFrom("o.csv")
		t.contains("the report", t.exits(0, "report", "show", "o.dsse"), t.says)
		if !t.isClaim() {
			return
		}

		t.write("signer.pub", t.exits(0, "key", "public"))
		t.exits(0, "report", "check", "o.dsse", "--pubkey", "signer.pub", input, "--replay")

		// A baseline is kept by the same claim, and lost by a claim of another game.
		t.write("baseline.jsonl", t.verify(input, "--json"))
		t.verify(input, "--baseline", "baseline.jsonl")
		t.exits(1, "verify", "--game", "0.3", "--no-with-pass", "-e", "0", "-p", "2", "--baseline", "baseline.jsonl")

		if t.theorem != "" {
			t.exits(0, "export", "coq", input, "-o", "coq")
			t.contains("Coq", t.read("coq/Claims.v"), t.theorem)
		} else {
			t.contains("the export", t.exits(exitUndecided, "export", "coq", input, "-o", "coq"), "Nothing was exported")
		}
	})
}
