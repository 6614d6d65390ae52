package read

import (
	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/engine"
)

// sequence says which of a game's sequences a claim is about. It leaves out the game.
func (fs *fields) sequence(options Options) engine.Sequence {
	s, isSaid := fs.sequenceIfSaid(options)
	if !isSaid {
		fs.refuse(withPassField, "is missing; say whether the heap carries the pass, in the record or with --with-pass or --no-with-pass")
	}
	return s
}

func (fs *fields) sequenceIfSaid(options Options) (_ engine.Sequence, isSaid bool) {
	withPass := optional(fs, withPassField, value.boolean)
	switch {
	case withPass != nil:
	case fs.has(hField):
		withPass = new(true)
	case options.WithPass == nil:
		return engine.Sequence{}, false
	case !*options.WithPass && fs.has(passRuleField):
		fs.refuse(passRuleField, "names a pass, but --no-with-pass says that there is none; give with_pass in the record")
		fallthrough
	default:
		withPass = options.WithPass
	}
	var rule engine.Pass
	if *withPass {
		rule = options.PassRule
	}
	s, err := certificate.NewSequence(engine.Code{}, *withPass, engine.Pass(withDefault(fs, passRuleField, value.keyword, string(rule))))
	fs.note(err)
	return s, true
}
