package report_test

import (
	"errors"
	"testing"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/certificate/report"
)

func TestAnEarlierReportNeedNotHoldAnUnclaimedRowsValues(t *testing.T) {
	row := func(status proof.Status, values ...uint64) proof.Result {
		claim := certificate.Mention{Values: values}
		return proof.Result{Status: status, Certificate: &certificate.Certificate{Claim: claim}}
	}
	if err := report.CompareReplay(row(proof.Unclaimed), row(proof.Unclaimed, 0, 0)); err != nil {
		t.Error(err)
	}
	for _, pair := range [][2]proof.Result{
		{row(proof.Unclaimed), row(proof.Refuted, 0, 1)},
		{row(proof.Unclaimed, 0), row(proof.Unclaimed, 0, 0)},
		{row(proof.Unclaimed, 0), row(proof.Unclaimed)},
	} {
		if err := report.CompareReplay(pair[0], pair[1]); !errors.Is(err, report.ErrNotAccepted) {
			t.Errorf("%s, replayed as %s: %v", pair[0].Certificate.Fingerprint(), pair[1].Certificate.Fingerprint(), err)
		}
	}
}
