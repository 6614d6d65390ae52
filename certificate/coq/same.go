package coq

import (
	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
)

func sameTheorem(certificate.Same, proof.Result) (theorem, error) {
	return theorem{}, refusal("no theorem states that two games are equal")
}
