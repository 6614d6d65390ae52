package atlas

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/internal/job"
)

// EqualitiesName is that of the table of equal games, which a folder may hold beside those that solve wrote.
const EqualitiesName = "equal-games.csv"

// addEqualities fails unless each is proved, and covers every heap of the other game: only then do two of them give a third.
func (a *Atlas) addEqualities(ctx context.Context, folder fs.FS) (err error) {
	if a.EqualitiesCSV, err = fs.ReadFile(folder, EqualitiesName); errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	request := job.Request{Inputs: []job.Input{job.Bytes(EqualitiesName, a.EqualitiesCSV)}}
	_, err = job.Run(ctx, request, job.Each(func(r proof.Result) error {
		if r.Status != proof.Proved {
			return fmt.Errorf("line %d of %s is %s: %s", r.Line, EqualitiesName, r.Status, r.Message)
		}
		same, isSame := r.Certificate.Claim.(certificate.Same)
		if !isSame || same.Sequence != same.Plain() || same.Shift < 0 {
			return fmt.Errorf("line %d of %s must equate the nim-values of two games without a pass, with a shift of 0 or more", r.Line, EqualitiesName)
		}
		a.Equalities = append(a.Equalities, same)
		return nil
	}))
	return err
}
