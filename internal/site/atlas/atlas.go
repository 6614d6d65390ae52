// Package atlas is what solve has found of the small games. The searches take
// long, so their tables are stored, and every certificate in them is verified
// again before it is shown. The few that would take too long are stored as
// signed reports instead, and shown on their word. solved/search.sh writes both.
package atlas

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
	"runtime"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/certificate/report"
	"github.com/mexcheck/mexcheck/internal/job"
)

// TableName is the name under which the report knows the table.
const TableName = "atlas.csv"

//go:embed solved/*.csv solved/*.dsse solved/*.pub
var stored embed.FS

// Stored is the folder of tables that comes with the program.
func Stored() fs.FS {
	folder, _ := fs.Sub(stored, "solved") // the name is valid
	return folder
}

// Atlas is a table whose every certificate has just been proved.
type Atlas struct {
	CSV     []byte
	Results []proof.Result // a game that was not settled is undecided, with what its search recorded

	// Report is what verify --allow-unclaimed --require-least makes of the table. It vouches for no depth of search.
	Report *report.Report

	// Vouched names, by their places, the results that come from a stored report and were not checked again. The table has them as unsolved.
	Vouched map[int]string
	Files   map[string][]byte // those reports, and their keys

	// Equalities are the rows of EqualitiesCSV, which have just been proved too. Both are nil if the folder has no such table.
	Equalities    []certificate.Same
	EqualitiesCSV []byte
}

// Verify joins the tables that solve --csv wrote into a folder, and fails unless each certificate is proved again, in its least form.
func Verify(ctx context.Context, folder fs.FS, version string) (a Atlas, err error) {
	table, err := join(folder)
	if err != nil {
		return a, err
	}
	if a.CSV, err = table.csv(); err != nil {
		return a, err
	}
	a.Report = &report.Report{Version: version}
	request := job.Request{
		Inputs: []job.Input{job.Bytes(TableName, a.CSV)}, Task: job.Task{AllowUnclaimed: true, RequireLeast: true},
		Limits: proof.Options{Workers: runtime.GOMAXPROCS(0)}, Report: a.Report,
	}
	_, err = job.Run(ctx, request, job.Each(func(r proof.Result) error {
		if len(a.Results) == len(table.rows) {
			return fmt.Errorf("%s has more records than rows, so some row names a pattern", TableName)
		}
		switch row := table.rows[len(a.Results)]; {
		case r.Status == proof.Unclaimed && !table.isProved(row):
			r.Status, r.Verdict, r.Message = proof.Undecided, proof.Fail, table.cell(row, "message")
			r.Finding = &proof.Unsolved{Searched: table.searched(row), Sequence: table.cell(row, "searched_sequence")}
		case r.Status != proof.Proved:
			return fmt.Errorf("the atlas's row for %s is %s: %s", table.cell(row, "game"), r.Status, r.Message)
		}
		a.Results = append(a.Results, r)
		return nil
	}))
	if err == nil {
		err = a.addReports(folder)
	}
	if err == nil {
		err = a.addEqualities(ctx, folder)
	}
	return a, err
}
