package read

import (
	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/engine"
)

// sequence says which of a game's sequences a claim is about. It leaves out the game.
func (fs *fields) sequence(options Options) certificate.Sequence {
	s, isSaid := fs.sequenceIfSaid(options)
	if !isSaid {
		fs.refuse(withPassField, "is missing; say whether the heap carries the pass, in the record or with --with-pass or --no-with-pass")
	}
	return s
}

func (fs *fields) sequenceIfSaid(options Options) (_ certificate.Sequence, isSaid bool) {
	withPass := optional(fs, withPassField, value.boolean)
	switch {
	case withPass != nil:
	case fs.has(hField):
		withPass = new(true)
	case options.WithPass == nil:
		return certificate.Sequence{}, false
	case !*options.WithPass && fs.has(passRuleField):
		fs.refuse(passRuleField, "names a pass, but --no-with-pass says that there is none; give with_pass in the record")
		fallthrough
	default:
		withPass = options.WithPass
	}
	s := certificate.Sequence{WithPass: *withPass}
	if s.WithPass {
		s.PassRule = options.PassRule
	}
	s.PassRule = engine.PassRule(withDefault(fs, passRuleField, value.keyword, string(s.PassRule)))
	return s, true
}
