package atlas

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"

	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/certificate/report"
)

// addReports puts in the place of an unsolved game what a stored report says of it, if that is a proof or a deeper search.
func (a *Atlas) addReports(folder fs.FS) error {
	a.Vouched, a.Files = map[int]string{}, map[string][]byte{}
	var keys []report.PublicKey
	for _, pattern := range []string{"*.pub", "*.dsse"} {
		names, _ := fs.Glob(folder, pattern) // the pattern is well formed
		for _, name := range names {
			text, err := fs.ReadFile(folder, name)
			if a.Files[name] = text; err == nil && pattern == "*.pub" {
				var more []report.PublicKey
				more, err = report.ParsePublicKeys(text)
				keys = append(keys, more...)
			}
			if err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(a.Files)) {
		if path.Ext(name) != ".dsse" {
			continue
		} else if err := a.addReport(name, keys); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

func (a *Atlas) addReport(name string, keys []report.PublicKey) error {
	stored, _, err := report.OpenAny(a.Files[name], keys)
	if err != nil {
		return err
	} else if stored.Shard != nil {
		return fmt.Errorf("it is only shard %d of %d", stored.Shard.Index, stored.Shard.Count)
	}
	for i := range stored.Tally().Total() {
		r, err := stored.Result(i)
		if err != nil {
			return err
		} else if r.Status != proof.Proved && r.Searched() == 0 {
			continue
		}
		place := slices.IndexFunc(a.Results, func(row proof.Result) bool {
			return row.Status == proof.Undecided && row.Certificate.Claim.Subject() == r.Certificate.Claim.Subject()
		})
		// A search of the pass itself says more than any search of the plain game.
		if place >= 0 && (r.Status == proof.Proved && r.Least() != nil || r.Searched() > a.Results[place].Searched() || r.Searched() > 0 && StoppedInPlainGame(a.Results[place]) && !StoppedInPlainGame(r)) {
			a.Results[place], a.Vouched[place] = r, name
		}
	}
	return nil
}

// StoppedInPlainGame reports whether a search of a game with a pass got no further than the game without it.
func StoppedInPlainGame(r proof.Result) bool {
	unsolved := proof.Found[proof.Unsolved](r)
	return r.PassRule != "" && unsolved != nil && unsolved.Sequence == "G"
}
