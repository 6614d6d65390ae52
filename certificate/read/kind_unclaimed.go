package read

import (
	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/engine"
)

var unclaimedKind = kind{
	name:      "a row with no period",
	fields:    regularityKind.fields,
	fits:      func(fs *fields) bool { return fs.inTable && !fs.hasRelation() },
	fitsTable: func(header, Options) bool { return false },
	read:      readUnclaimed,
}

func readUnclaimed(fs *fields, options Options) claimOfGame {
	s, isSaid := fs.sequenceIfSaid(options)
	// Authors write remarks in such rows, so values that cannot be read are no fault.
	trial := *fs
	values, first := trial.printed()
	return func(game engine.Code) certificate.Claim {
		s.Game = game
		row := certificate.Mention{Sequence: s, PassUnsaid: !isSaid, Values: values, ValuesFrom: first}
		if trial.err != nil || len(values) == 0 || (certificate.Certificate{Claim: row}).Validate() != nil {
			row.Values, row.ValuesFrom = nil, 0
		}
		return row
	}
}
