package atlas

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/certificate/report"
)

const header = "game,with_pass,pass_rule,e,p,status,searched,message,mexcheck_table\n"

func folderOf(tables ...string) fstest.MapFS {
	folder := fstest.MapFS{}
	for i, rows := range tables {
		folder[fmt.Sprint(i, ".csv")] = &fstest.MapFile{Data: []byte(rows)}
	}
	return folder
}

func TestTheBestRowOfEachGameIsKept(t *testing.T) {
	a, err := Verify(t.Context(), folderOf(
		header+"0.77,false,,,,undecided,50,too shallow,1\n0.6,false,,,,undecided,900,deep,1\n0.07,false,,52,34,proved,,,1\n",
		header+"0.77,false,,70,12,proved,,,1\n0.6,false,,,,undecided,80,shallow,1\n0.07,false,,,,undecided,99,,1\n0.6,true,heap,,,undecided,7,other,1\n",
	), "v0")
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, r := range a.Results {
		got = append(got, fmt.Sprintf("%s: %s %d %s", r.Certificate.Claim.Subject(), r.Status, r.Searched(), r.Message))
	}
	if diff := cmp.Diff([]string{"0.07: proved 0 ", "0.6: undecided 900 deep", "0.6 with a pass: undecided 7 other", "0.77: proved 0 "}, got); diff != "" {
		t.Error(diff)
	}
	if tally := a.Report.Tally(); tally != (proof.Tally{Proved: 2, Unclaimed: 2}) || a.Report.Verdict() != proof.Pass {
		t.Errorf("the report has %+v", tally)
	}
}

func TestAMisereSearchThatStoppedSaysNothingOfNormalPlay(t *testing.T) {
	a, err := Verify(t.Context(), folderOf("game,with_pass,e,p,status,searched,order,mexcheck_table\n0.6,false,,,undecided,80,,1\n0.6,,,,undecided,900,144,1\n"), "v0")
	if err != nil {
		t.Fatal(err)
	}
	if len(a.Results) != 1 || a.Results[0].Searched() != 80 {
		t.Errorf("the results are %+v", a.Results)
	}
}

func TestAStoredRowIsNeverBelieved(t *testing.T) {
	for cause, tables := range map[string][]string{
		"0.77 is refuted":   {header + "0.77,false,,69,12,proved,,,1\n"},
		"0.77 is rejected":  {header + "0.77,false,,70,24,proved,,,1\n"},
		"(1,c) is refuted":  {"game,with_pass,e,p,for,status\n\"subtraction(1,c)\",false,-1,2,c=2..,proved\n"},
		"0.77 is unclaimed": {header + "0.77,false,,,,proved,,,1\n"},
		"0.7Z is invalid":   {header + "0.7Z,false,,,,undecided,,,1\n"},
		"names a pattern":   {header + "0.[6-7],false,,,,undecided,,,1\n"},
		"different columns": {header, "game,status,remark\n"},
		"not a table":       {"game,e,p\n0.77,70,12\n"},
		"no .csv file":      {header},
	} {
		if _, err := Verify(t.Context(), folderOf(tables...), "v0"); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: the error is %v", cause, err)
		}
	}
}

func TestEveryGameIsStored(t *testing.T) {
	table, err := join(Stored())
	if err != nil {
		t.Fatal(err)
	}
	rows := map[question][]string{}
	for _, row := range table.rows {
		rows[table.question(row)] = row
	}
	for _, part := range []question{{"0.[0-F][0-F][0-F]", ""}, {"4.[0-7][0-7][0-7]", ""}, {"0.[0-7][0-7][0-7]", "heap"}, {"4.[0-7][0-7][0-7]", "heap"}} {
		pattern, err := certificate.ParsePattern(part.game)
		if err != nil {
			t.Fatal(err)
		}
		for game := range pattern.Games() {
			if row := rows[question{game.String(), part.rules}]; row == nil || !table.isProved(row) && (table.searched(row) == 0 || part.rules != "" && table.cell(row, "searched_sequence") == "") {
				t.Fatalf("%s (%s) is neither proved nor searched: %q", game, part.rules, row)
			}
		}
	}
}

func TestTablesFromBeforeAndAfterAColumnWasAdded(t *testing.T) {
	const narrow, wide = "game,status\n0.3,proved\n", "game,count,status\n0.7,1,proved\n"
	for _, tables := range [][]string{{narrow, wide}, {wide, narrow}} {
		s, err := join(folderOf(tables...))
		if text, _ := s.csv(); err != nil || string(text) != "game,count,status\n0.3,,proved\n0.7,1,proved\n" {
			t.Errorf("%q, %v", text, err)
		}
	}
}

func TestAStoredReportIsShownOnItsSignature(t *testing.T) {
	folder := folderOf(header + "0.106,false,,,,undecided,900,deep,1\n0.106,true,heap,,,undecided,7,other,1\n")
	for _, name := range []string{"0.106.dsse", "4.404.dsse", "signer.pub"} {
		text, _ := fs.ReadFile(Stored(), name)
		if fixture, err := os.ReadFile("../../../fixtures/long/" + name); err != nil || !bytes.Equal(text, fixture) {
			t.Fatalf("%s is not that of the fixtures: %v", name, err)
		}
		folder[name] = &fstest.MapFile{Data: text}
	}
	a, err := Verify(t.Context(), folder, "v0")
	if err != nil {
		t.Fatal(err)
	}
	const flammenkampsPeriod = 328_226_140_474
	if len(a.Results) != 2 || a.Results[0].Least().P != flammenkampsPeriod || a.Results[1].Status != proof.Undecided || !maps.Equal(a.Vouched, map[int]string{0: "0.106.dsse"}) {
		t.Errorf("the results are %+v, of which %v are vouched for", a.Results, a.Vouched)
	}
	if a.Report.Tally().Proved != 0 {
		t.Error("the atlas's own report says that it proved what it did not check")
	}
	delete(folder, "signer.pub")
	if _, err := Verify(t.Context(), folder, "v0"); !errors.Is(err, report.ErrNotAccepted) {
		t.Errorf("without its key, a report gives %v", err)
	}
}

func TestOnlyProvedEqualitiesAreShown(t *testing.T) {
	stored, _ := fs.ReadFile(Stored(), EqualitiesName)
	if fixture, err := os.ReadFile("../../../fixtures/" + EqualitiesName); err != nil || !bytes.Equal(stored, fixture) {
		t.Errorf("the stored equalities are not those of the fixtures: %v", err)
	}
	for row, cause := range map[string]string{
		"0.6,false,0.37,1":   "",
		"0.161,false,0.36,0": "line 2 of equal-games.csv is refuted", // they first differ at heap 519
		"0.6,false,,":        "line 2 of equal-games.csv is",
		"0.37,false,0.6,-1":  "a shift of 0 or more",
		"0.77,true,0.77,0":   "without a pass",
	} {
		folder := folderOf(header + "0.77,false,,70,12,proved,,,1\n")
		folder[EqualitiesName] = &fstest.MapFile{Data: []byte("game,with_pass,same_as,shift\n" + row)}
		a, err := Verify(t.Context(), folder, "v0")
		if cause == "" && (err != nil || len(a.Equalities) != 1 || len(a.Results) != 1) || cause != "" && !strings.Contains(fmt.Sprint(err), cause) {
			t.Errorf("%s: %d equalities, and %v", row, len(a.Equalities), err)
		}
	}
}
