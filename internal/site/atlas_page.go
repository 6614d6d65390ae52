package site

import (
	"context"
	_ "embed"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/certificate/report"
	"github.com/mexcheck/mexcheck/internal/page"
	"github.com/mexcheck/mexcheck/internal/site/atlas"
	"github.com/mexcheck/mexcheck/internal/view"
)

//go:embed web/atlas.html
var atlasBody string

const reportsFolder = "reports/"

type atlasView struct {
	Version           string
	Proved, Undecided string
	Families          string     // their count, if there are any
	Noted             []page.Row // those that have an id
	HasEqualities     bool
	Census            []view.Group
	KeyID             string
	KeyIsKept         bool
	Reports           []string // the stored ones, with their keys
	Table             page.Stored
}

func (s Site) addAtlas(ctx context.Context, options Options) error {
	a, err := atlas.Verify(ctx, options.Atlas, options.Version)
	if err != nil {
		return err
	}
	s[atlas.TableName] = a.CSV
	for name, text := range a.Files {
		s[reportsFolder+name] = text
	}
	if a.Equalities != nil {
		s[atlas.EqualitiesName] = a.EqualitiesCSV
	}
	rows := atlasRows(a)
	var sample view.Sample // which keeps none, and counts
	for _, r := range a.Results {
		sample.Add(r)
	}
	v := atlasView{
		Version: options.Version, Proved: view.Count(sample.All.Proved), Undecided: view.Count(sample.All.Undecided),
		Census: sample.Census.Groups(), KeyIsKept: options.Key != nil, Reports: slices.Sorted(maps.Keys(a.Files)), HasEqualities: a.Equalities != nil,
	}
	var families int64
	for _, row := range rows {
		if row.IsFamily && row.Status == proof.Proved {
			families++
			v.Families = view.Count(families)
		}
		if row.ID != "" {
			v.Noted = append(v.Noted, row)
		}
	}
	if v.KeyID, err = s.addReport(a.Report, options.Key); err != nil {
		return err
	}
	if v.Table, err = s.addDetails(ctx, rows, explained(a.Results)); err != nil {
		return err
	}
	return s.addAtlasPage(v)
}

func (s Site) addAtlasPage(v atlasView) error {
	return s.addPage("atlas.html", page.Document{Title: "mexcheck: an atlas of games", Body: atlasBody, Script: page.StoredScript, Data: v})
}

func (s Site) addReport(r *report.Report, key *report.PrivateKey) (keyID string, err error) {
	if key == nil {
		text, err := report.NewKey()
		if err != nil {
			return "", err
		}
		key = new(report.PrivateKey)
		if *key, err = report.ParsePrivateKey(text); err != nil {
			return "", err
		}
	}
	if s["atlas.report.json"], err = r.Sign(*key); err != nil {
		return "", err
	}
	s["atlas.pub"], err = key.Public().PEM()
	return key.Public().ID(), err
}

// addDetails puts the checks and plots in files of their own, which the page fetches when a row is opened.
func (s Site) addDetails(ctx context.Context, rows []page.Row, results []proof.Result) (page.Stored, error) {
	plots := page.NewPlotter(proof.DefaultMaxHeaps)
	plots.TimeLeft, plots.BytesLeft = math.MaxInt64, math.MaxInt
	stored, err := page.Store(ctx, rows, results, plots)
	for i, block := range stored.Blocks {
		name := fmt.Sprintf("details/%d.bin", i)
		s[name], stored.Files = block, append(stored.Files, name+"?"+stamp(block))
	}
	stored.Blocks = nil
	return stored, err
}
