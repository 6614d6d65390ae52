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
		if !isSaid {
			return certificate.Unclaimed{Game: game}
		}
		row := certificate.Unclaimed{Game: game, WithPass: &s.WithPass, PassRule: s.PassRule}
		printed := certificate.Values{Game: game, WithPass: s.WithPass, PassRule: s.PassRule, Values: values, ValuesFrom: first}
		if trial.err == nil && (certificate.Certificate{Claim: printed}).Validate() == nil {
			row.Printed = &printed
		}
		return row
	}
}
