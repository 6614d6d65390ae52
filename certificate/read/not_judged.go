package read

import (
	"errors"

	"github.com/mexcheck/mexcheck/certificate"
)

// notJudged refuses the claims that the verifier has no rule for.
func notJudged(claim certificate.Claim) error {
	r, _ := claim.(certificate.Regularity)
	if _, isValues := claim.(certificate.Values); isValues || r.Exceptions != nil || r.AnyPreperiod || r.Sequence().PassRule != "" {
		return errors.New("this kind of claim is not judged by this version")
	}
	return nil
}
