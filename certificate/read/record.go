package read

import (
	"errors"
	"slices"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/engine"
)

// kinds lists every kind of claim. A record is of the first kind that it fits.
var kinds = []kind{genusKind, quotientKind, formulaKind, valuesKind, unclaimedKind, regularityKind}

// kind is how one kind of claim is read.
type kind struct {
	name   string  // as in "belongs only in a genus certificate"
	fields []field // all that it may have, but for id, source and format

	fits      func(*fields) bool
	fitsTable func(header, Options) bool // whether these columns are enough for it

	// read takes in every field but the game, which may be a pattern.
	read func(*fields, Options) claimOfGame
}

type claimOfGame func(engine.Code) certificate.Claim

// emitRecord yields a record's certificates, one for each game of its pattern, or its one error.
func (in *input) emitRecord(line int, fs *fields) {
	r := fs.understand(in.options)
	if fs.err != nil || r.pattern.Len() <= 1 {
		in.emit(line, r.last, fs.err)
		return
	}
	c := r.last
	for game := range r.pattern.Games() {
		c.Claim = r.claimOf(game)
		if in.emit(line, c, nil); in.stopped {
			return
		}
	}
}

// reading is what a record says.
type reading struct {
	pattern certificate.Pattern // of no game, if the kind of claim has none
	claimOf claimOfGame
	last    certificate.Certificate // of the last game; only the labels, if the record is invalid
}

func (fs *fields) understand(options Options) (r reading) {
	r.last.ID, r.last.Source = withDefault(fs, idField, value.text, ""), withDefault(fs, sourceField, value.text, "")
	if format := withDefault(fs, formatField, value.integer, certificate.Format); format != certificate.Format {
		fs.err = nil // a later format explains any other fault
		fs.refuse(formatField, "is %d, and this version of mexcheck reads only format %d", format, certificate.Format)
	}
	k := kinds[slices.IndexFunc(kinds, func(k kind) bool { return k.fits(fs) })]
	if slices.Contains(k.fields, gameField) {
		r.pattern = parsed(fs, gameField, value.code, options.Brackets.Parse)
	}
	fs.refuseOtherKinds(k)
	if r.claimOf = k.read(fs, options); fs.err != nil {
		return r
	}

	// The last game has the largest digits, so if any game is of a kind that the claim cannot be about, it is.
	var game engine.Code
	if r.pattern.Len() > 0 {
		game = r.pattern.Game(r.pattern.Len() - 1)
	}
	claim := r.claimOf(game)
	// CGSuite, whose brackets repeat, has no pass.
	if s, _ := certificate.SequenceOf(claim); r.pattern.Len() > 1 && !s.WithPass && !options.Lenient {
		text, _ := fs.values[gameField].code()
		if doubt := options.Brackets.Doubt(text); doubt != "" {
			fs.refuse(gameField, "%s", doubt)
			return r
		}
	}
	fs.err = certificate.Certificate{Claim: claim}.Validate()
	if fieldErr, ok := errors.AsType[*certificate.FieldError](fs.err); ok {
		fs.err = fs.named(fieldErr)
	} else if fs.err == nil {
		r.last.Claim = claim
	}
	return r
}

func (fs *fields) refuseOtherKinds(k kind) {
	for f := range fieldCount {
		switch {
		case !fs.has(f) || f.isOfEveryKind() || slices.Contains(k.fields, f):
		case slices.Contains(genusKind.fields, f):
			fs.refuse(f, "belongs only in %s", genusKind.name)
		default:
			fs.refuse(f, "does not belong in %s", k.describe())
		}
	}
}

func (k kind) describe() string {
	text := k.name + ", which has "
	for i, f := range k.fields {
		switch i {
		case 0:
		case len(k.fields) - 1:
			text += " and "
		default:
			text += ", "
		}
		text += f.String()
	}
	return text
}
