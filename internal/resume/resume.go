// Package resume keeps a run's finished results in a folder, so that the same
// command can go on from them.
//
// A result is filed under a digest of its certificate, the options and the
// program, so it is never read back for anything else. Checksums catch damage
// and not forgery: what is read back is trusted, and the result says so.
package resume

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/certificate/report"
)

// Run is all but the certificate that a result depends on.
type Run struct {
	Version, Build string
	Options        report.Options
	Shard          proof.Shard
	Waypoints      string        `json:",omitzero"` // the digest of their file
	Timeout        time.Duration `json:"-"`         // only unsettled results depend on it
}

// Folder is one run's part of a folder, which other runs and shards may share. A nil Folder keeps nothing.
type Folder struct {
	path    string
	timeout time.Duration
	note    func(format string, args ...any)
	// Unsettled results might be otherwise with more time, so they last only until the run is finished.
	settled, unsettled *journal
}

const prefix, settledSuffix, unsettledSuffix = "results-", ".log", ".unsettled"

// Open reads what is kept of the run, and makes the folder if need be. It tells note of what is there and cannot be used.
func Open(path string, run Run, note func(format string, args ...any)) (*Folder, error) {
	text, err := json.Marshal(run, json.Deterministic(true), jsontext.AllowInvalidUTF8(true))
	if err == nil {
		err = os.MkdirAll(path, 0o777)
	}
	if err != nil {
		return nil, err
	}
	identity := fmt.Sprintf("%x", sha256.Sum256(text))
	name := prefix + identity[:16]
	f := &Folder{path: filepath.Clean(path), timeout: run.Timeout, note: note}
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil, err
	}
	if f.settled, err = openJournal(filepath.Join(path, name+settledSuffix), identity); err != nil {
		return nil, err
	}
	if f.unsettled, err = openJournal(filepath.Join(path, name+unsettledSuffix), identity+run.Timeout.String()); err != nil {
		f.settled.file.Close()
		return nil, err
	}
	for _, j := range []*journal{f.settled, f.unsettled} {
		if j.damaged > 0 {
			note("%s is damaged or cut short, so what %d of its lines held is judged again", j.file.Name(), j.damaged)
		}
	}
	isOtherRun := func(entry os.DirEntry) bool {
		stem, ok := strings.CutSuffix(entry.Name(), settledSuffix)
		return ok && strings.HasPrefix(stem, prefix) && stem != name
	}
	if len(f.settled.places)+len(f.unsettled.places) == 0 && slices.ContainsFunc(entries, isOtherRun) {
		note("%s holds results only of other options, shards or versions of mexcheck; they are kept, and not used", f.path)
	}
	return f, nil
}

type judging = func(context.Context, certificate.Certificate) (proof.Result, error)

// Around returns a judge that gives the kept result if there is one, and otherwise keeps judge's.
func (f *Folder) Around(judge judging) judging {
	if f == nil {
		return judge
	}
	return func(ctx context.Context, c certificate.Certificate) (proof.Result, error) {
		about, err := c.MarshalJSON()
		if err != nil {
			return judge(ctx, c) // which says what is wrong with it
		}
		for _, j := range []*journal{f.settled, f.unsettled} {
			var kept proof.Result
			if text, ok := j.get(about); ok && json.Unmarshal(text, &kept) == nil {
				kept.Resumed = true
				return kept, nil
			}
		}
		started := time.Now()
		result, err := judge(ctx, c)
		if err != nil {
			return result, err
		}
		j := f.settled
		if result.Status == proof.Undecided || result.Status == proof.Rejected || result.Status != proof.Proved && time.Since(started) >= f.timeout {
			j = f.unsettled
		}
		text, err := json.Marshal(result, jsontext.AllowInvalidUTF8(true))
		if err == nil {
			err = j.put(about, text)
		}
		return result, err
	}
}

// Finished ends a run that was not cut short, so that the next one tries the unsettled records again.
func (f *Folder) Finished() {
	if f != nil {
		f.Close()
		os.Remove(f.unsettled.file.Name()) // if it stays, they are only read back once more
	}
}

// Close may be called more than once. Nothing is buffered, and a line that failed to reach the disk is only judged again.
func (f *Folder) Close() {
	if f != nil {
		f.settled.file.Close()
		f.unsettled.file.Close()
	}
}
