package page

import (
	"fmt"
	"go/scanner"
	"go/token"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/internal/testkit/browser"
	"github.com/mexcheck/mexcheck/internal/testkit/runs"
	"github.com/mexcheck/mexcheck/internal/view"
)

// knownSpellings are all that the parsers' own tests and the manual quote, so that a new way to write a game is tried here too.
func knownSpellings(t *testing.T) (texts []string) {
	for _, path := range []string{"engine/spelling_test.go", "engine/code_test.go", "certificate/pattern_test.go", "docs/games.md"} {
		source, err := os.ReadFile("../../" + path)
		if err != nil {
			t.Fatal(err)
		}
		if strings.HasSuffix(path, ".md") {
			for _, span := range regexp.MustCompile("`([^`\n]+)`").FindAllSubmatch(source, -1) {
				texts = append(texts, string(span[1]))
			}
			continue
		}
		var s scanner.Scanner
		s.Init(token.NewFileSet().AddFile(path, -1, len(source)), source, nil, 0)
		for _, kind, literal := s.Scan(); kind != token.EOF; _, kind, literal = s.Scan() {
			if text, err := strconv.Unquote(literal); kind == token.STRING && err == nil {
				texts = append(texts, text)
			}
		}
	}
	return texts
}

// randomSpellings are mostly of no game. Few digits are used, so that many name the same one.
func randomSpellings(count int) (texts []string) {
	random := rand.New(rand.NewPCG(26, 1))
	some := func(least, most int, choices ...string) (text string) {
		for range least + random.IntN(most-least+1) {
			text += choices[random.IntN(len(choices))]
		}
		return text
	}
	for range count {
		texts = append(texts,
			some(1, 1, "0.", ".", "·", "4.", "c.")+some(0, 3, "0", "3", "3", "f", "F", "[03]", "[0-1,3]")+some(0, 1, "("+some(1, 4, "0", "3", "3", "7")+")"),
			some(1, 1, "{", "S(", "s = {", "Sub (", "all but{", "allbut(", `$\{`)+some(1, 3, "1,", "2, ", "3,", "4,", "2..4,", "6 ,")+
				some(0, 1, "...,", "…", `\dots,`, "..,")+some(1, 1, "5", "8", "7,9", "10")+some(1, 1, "}", ")", `\}$`))
	}
	return texts
}

func TestFilterReadsGamesAsTheCommandDoes(t *testing.T) {
	var rows []Row
	places, want := map[engine.Code]int{}, map[string][]int{}
	for _, text := range append(knownSpellings(t), randomSpellings(400)...) {
		pattern, err := certificate.ParsePattern(text)
		if _, isKnown := want[text]; isKnown || err != nil || pattern.Len() > 256 || len(pattern.Game(0).Name()) > maxDetail {
			continue
		}
		for game := range pattern.Games() {
			if _, isKnown := places[game]; !isKnown {
				places[game] = len(rows)
				rows = append(rows, RowOf(len(rows), view.Of(proof.NotSought(certificate.Mention{Sequence: engine.Sequence{Game: game}}))))
			}
			want[text] = append(want[text], places[game])
		}
	}
	if len(want) < 500 {
		t.Fatalf("only %d spellings are tried", len(want))
	}
	data, err := json.Marshal(map[string]any{"rows": rows, "texts": want})
	if err != nil {
		t.Fatal(err)
	}
	got := browser.Eval[map[string][]int](open(t, runs.Run(1), NewPlotter(0)), fmt.Sprintf(`(({rows, texts}) => {
		const entries = rows.map(entryOf), names = [...new Set(rows.flatMap((row) => row.names ?? []))];
		return Object.fromEntries(Object.keys(texts).map((text) => {
			const terms = parseQuery(text, names);
			return [text, entries.filter((entry) => terms.length === 1 && terms[0].isExact?.(entry) && terms[0].matches(entry)).map(({index}) => index)];
		}));
	})(%s)`, data))
	for text, places := range want {
		if slices.Sort(places); !slices.Equal(got[text], slices.Compact(places)) {
			t.Errorf("%.80q finds the rows %v, and not %v, of which the first is %.80s", text, got[text], places, rows[places[0]].Subject)
		}
	}
}
