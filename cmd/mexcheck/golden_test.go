package main

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var (
	updateGolden  = flag.Bool("golden.update", false, "write testdata/golden from what the program now gives")
	goldenProgram = flag.String("golden.program", "mexcheck", "the program to compare with testdata/golden, such as a release's")
)

// A transcript is what some commands gave, in a folder that holds a copy of fixtures/.
// It leaves out standard error, which scripts do not read.
type transcript struct {
	t      *testing.T
	folder string
	text   strings.Builder
}

// golden compares the transcript of some commands with the file of that name.
func golden(t *testing.T, name string, commands func(*transcript)) {
	t.Run(name, func(t *testing.T) {
		t.Parallel()
		g := &transcript{t: t, folder: t.TempDir()}
		g.must(os.CopyFS(g.folder, os.DirFS(filepath.Join(repository, "fixtures"))))
		commands(g)
		file := filepath.Join("testdata", "golden", name+".txt")
		if *updateGolden {
			g.must(os.WriteFile(file, []byte(g.text.String()), 0o644))
		}
		want, err := os.ReadFile(file)
		g.must(err)
		if diff := cmp.Diff(strings.Split(string(want), "\n"), strings.Split(g.text.String(), "\n")); diff != "" {
			t.Errorf("%s differs (-want +got); if that is meant, run with -golden.update:\n%s", file, diff)
		}
	})
}

func (g *transcript) must(err error) {
	g.t.Helper()
	if err != nil {
		g.t.Fatal(err)
	}
}

func (g *transcript) read(name string) string {
	text, err := os.ReadFile(filepath.Join(g.folder, name))
	g.must(err)
	return string(text)
}

func (g *transcript) write(name, text string) {
	g.must(os.WriteFile(filepath.Join(g.folder, name), []byte(text), 0o644))
}

// output notes a command and its exit status, and returns what it printed. Spaces part its arguments.
func (g *transcript) output(arguments string) string {
	command := exec.Command(*goldenProgram, strings.Fields(arguments)...)
	home := filepath.Join(g.folder, ".home")
	command.Dir, command.Env = g.folder, []string{"HOME=" + home, "AppData=" + home}
	printed, err := command.Output()
	if exit, exited := errors.AsType[*exec.ExitError](err); exited {
		g.t.Logf("%s: %s", arguments, exit.Stderr)
	} else {
		g.must(err)
	}
	fmt.Fprintf(&g.text, "$ mexcheck %s  # exits %d\n", arguments, command.ProcessState.ExitCode())
	return string(printed)
}

func (g *transcript) run(arguments string) { g.text.WriteString(g.output(arguments)) }

func (g *transcript) show(name string) { fmt.Fprintf(&g.text, "-- %s --\n%s", name, g.read(name)) }

var (
	programIdentity = regexp.MustCompile(`"version":"[^"]*"(,"build":"[^"]*")?`)
	longList        = regexp.MustCompile(`"checks":\[\{.*?\}\]|"least_exceptions":\[[\d,]{10,}\]`)
	checksThatHold  = regexp.MustCompile(`(?m)(^ {13}holds .*\n){2,}`)
	coqTheorem      = regexp.MustCompile(`(?s)\nTheorem (.*?)\nProof\.`)
)

// digest stands for checks and long lists, which would otherwise be most of the text.
func digest(text string) string { return fmt.Sprintf("#%.4x", sha256.Sum256([]byte(text))) }

// resultsInFull is how many of a report's results are shown with no digest.
const resultsInFull = 9

// showStatement shows what a report signs, with a line for each result, and returns those lines whole.
func (g *transcript) showStatement(report string) string {
	var envelope struct{ Payload []byte }
	var statement struct {
		Predicate struct{ Results json.RawMessage }
	}
	var results []json.RawMessage
	g.must(json.Unmarshal([]byte(g.read(report)), &envelope))
	g.must(json.Unmarshal(envelope.Payload, &statement))
	g.must(json.Unmarshal(statement.Predicate.Results, &results))

	rest := bytes.Replace(envelope.Payload, statement.Predicate.Results, []byte("[…]"), 1)
	fmt.Fprintf(&g.text, "-- the statement of %s --\n%s\n", report, programIdentity.ReplaceAll(rest, []byte(`"version":…`)))
	var whole strings.Builder
	for i, result := range results {
		fmt.Fprintf(&whole, "%s\n", result)
		if i >= resultsInFull {
			result = longList.ReplaceAllFunc(result, func(field []byte) []byte {
				name, list, _ := strings.Cut(string(field), ":")
				return []byte(name + ":" + digest(list))
			})
		}
		fmt.Fprintf(&g.text, "%s\n", result)
	}
	return whole.String()
}

// judge shows a run's text, table and report, and returns the report's results.
func (g *transcript) judge(arguments string) string {
	text := g.output(arguments + " --csv out.csv --report out.dsse")
	g.text.WriteString(checksThatHold.ReplaceAllStringFunc(text, func(lines string) string {
		return "             holds  " + digest(lines) + "\n"
	}))
	g.show("out.csv")
	results := g.showStatement("out.dsse")
	g.must(errors.Join(os.Remove(filepath.Join(g.folder, "out.csv")), os.Remove(filepath.Join(g.folder, "out.dsse"))))
	return results
}

// judgeTwice also demands that --json print the very results of the report.
func (g *transcript) judgeTwice(arguments string) {
	if diff := cmp.Diff(g.judge(arguments), g.output(arguments+" --json")); diff != "" {
		g.t.Errorf("%s: the results differ (-report +json):\n%s", arguments, diff)
	}
}

// export shows the statement of each theorem, on one line.
func (g *transcript) export(input string) {
	g.output("export coq --refutations -o coq " + input)
	for _, theorem := range coqTheorem.FindAllStringSubmatch(g.read("coq/Claims.v"), -1) {
		fmt.Fprintln(&g.text, strings.Join(strings.Fields(theorem[1]), " "))
	}
}

func TestGoldenCases(t *testing.T) {
	t.Parallel()
	files, _ := filepath.Glob(filepath.Join(repository, "fixtures", "cases", "*.jsonl"))
	if len(files) == 0 {
		t.Fatal("there are no cases")
	}
	for _, file := range files {
		name := filepath.Base(file)
		golden(t, "cases-"+strings.TrimSuffix(name, ".jsonl"), func(g *transcript) {
			var certificates strings.Builder
			for line := range strings.Lines(g.read("cases/" + name)) {
				var c struct {
					Certificate json.RawMessage
					Text        string
					Expect      struct{ Status any }
				}
				g.must(json.Unmarshal([]byte(line), &c))
				// How many members an undecided family has proved depends on the clock.
				if name != "families.jsonl" || c.Expect.Status != "undecided" {
					fmt.Fprintf(&certificates, "%s%s\n", c.Certificate, c.Text)
				}
			}
			g.write("c.jsonl", certificates.String())
			if slow := []string{"families.jsonl", "formula.jsonl", "hexadecimal.jsonl", "lifted.jsonl", "quotient.jsonl"}; slices.Contains(slow, name) {
				g.judge("verify c.jsonl")
			} else {
				g.judgeTwice("verify c.jsonl")
			}
			g.export("c.jsonl")
		})
	}
}

func TestGoldenFixtures(t *testing.T) {
	t.Parallel()
	for name, input := range map[string]string{
		"false-claims": "false-claims.jsonl",
		"formulas":     "formulas.jsonl",
		"quotient":     "quotient.json",
		"every-status": "reports/every-status.csv",
	} {
		golden(t, name, func(g *transcript) {
			g.judgeTwice("verify " + input)
			g.export(input)
		})
	}
	// The cases already show the theorems of genera, and those of the table.
	golden(t, "genus", func(g *transcript) { g.judgeTwice("verify genus.jsonl genus-false.jsonl") })
	golden(t, "table", func(g *transcript) { g.judgeTwice("verify horrocks-nowakowski-tables.csv") })
	golden(t, "table-least", func(g *transcript) {
		const command = "verify horrocks-nowakowski-tables.csv --require-least"
		g.run(command)
		for result := range strings.Lines(g.output(command + " --json")) {
			if strings.HasPrefix(result, `{"status":"rejected"`) {
				g.text.WriteString(result)
			}
		}
	})
}

func TestGoldenSolutions(t *testing.T) {
	t.Parallel()
	golden(t, "solve", func(g *transcript) {
		g.judgeTwice("solve kayles 0.137 0.3F subtraction(2,5,7) nim")
		g.judgeTwice("solve 0.516 0.07 0.26 --with-pass")
		g.judgeTwice("solve subtraction(2,12,14) --with-pass --pass-rule one-time")
		g.judgeTwice("solve 0.123456789")
		g.judgeTwice("solve 0.75 0.123 --misere")
		g.judgeTwice("solve 0.007 0.77 --max-heaps 2000")
		g.output("solve 0.77 0.3F -o found.jsonl")
		g.show("found.jsonl")
	})
	golden(t, "play", func(g *transcript) {
		for _, position := range []string{
			"0.77:1000000000000 + nim:5", "0.137:4 + 0.77:9 + nim:4", "0.3F:1000000000000000 + 0.77:3", "0.123456789:1000000000000",
			"0.75:1000000000000 + 0.75:6 --misere", "0.75:1000000000000 + 0.75:5 --misere", "0.77:4 + 0.07:8 --misere",
			"0.007:1000000000000 --max-heaps 2000",
		} {
			g.run("sum " + position)
			g.run("sum " + position + " --json")
		}
		g.run("values 0.77 75 --from 68")
		g.run("values 0.77 1000000000011 --from 1000000000000")
		g.run("values 0.516 1000000000018 --from 1000000000000 --with-pass")
		g.run("values 0.123456789 1099511627780 --from 1099511627772")
	})
}

func TestGoldenLongClaims(t *testing.T) {
	t.Parallel()
	const claims = "game,with_pass,e,p\n0.16,false,105350,149459\n0.356,false,70000,142\n0.77,false,70,12\n"
	golden(t, "long", func(g *transcript) {
		g.write("c.csv", claims+"0.16,false,105349,149459\n0.376,false,2268247,4\n")
		g.judgeTwice("verify c.csv")
	})
	golden(t, "long-shards", func(g *transcript) {
		g.write("c.csv", claims)
		g.output("verify c.csv --save-waypoints c.waypoints")
		g.judgeTwice("verify c.csv --waypoints c.waypoints")
		for _, shard := range []string{"1", "2"} {
			g.run("verify c.csv --waypoints c.waypoints --shard " + shard + "/2 --report " + shard + ".dsse")
			g.showStatement(shard + ".dsse")
		}
		g.write("signer.pub", g.output("key public"))
		g.output("report merge 1.dsse 2.dsse --pubkey signer.pub --report merged.dsse")
		g.showStatement("merged.dsse")
		g.output("report check merged.dsse --pubkey signer.pub c.csv --replay")
		g.output("report check 1.dsse --pubkey signer.pub c.csv")
	})
}
