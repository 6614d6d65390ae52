package job

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"iter"
	"regexp"
	"strings"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/certificate/read"
	"github.com/mexcheck/mexcheck/engine"
)

// Games is the input whose bytes are these games, patterns or families, each on a line.
// Its records claim nothing, but each counts as a claim: it is the judge's to find.
func Games(patterns []string) Input {
	var text strings.Builder
	for _, pattern := range patterns {
		text.WriteString(strings.ReplaceAll(pattern, "\n", " ") + "\n")
	}
	input := Bytes("games", []byte(text.String()))
	input.listsGames = true
	return input
}

// Families makes each game a family, as [Games] takes it, if there are loops. The condition may be empty.
func Families(games []string, loops, where string) (families []string) {
	for _, game := range games {
		if loops != "" {
			game += " for " + loops
		}
		if where != "" {
			game += " where " + where
		}
		families = append(families, game)
	}
	return families
}

var familyLine = regexp.MustCompile(`^(.*?)\sfor\s(.*?)(?:\swhere\s(.*))?$`)

func (r Request) streamGames(name string, input io.Reader, yield func(read.Record) bool) (read.Summary, error) {
	text, err := io.ReadAll(input)
	if err != nil {
		return read.Summary{}, err
	}
	record := read.Record{Input: name}
	for line := range strings.Lines(string(text)) {
		record.Line++
		for record.Certificate, record.Err = range r.gamesOf(strings.TrimSuffix(line, "\n")) {
			if record.Err != nil {
				record.Err = fmt.Errorf("%s:%d: %w", name, record.Line, record.Err)
				record.Text = line
			}
			if !yield(record) {
				return read.Summary{}, read.ErrStopped
			}
		}
	}
	return read.Summary{SHA256: fmt.Sprintf("%x", sha256.Sum256(text))}, nil
}

func (r Request) gamesOf(line string) iter.Seq2[certificate.Certificate, error] {
	options := r.Reading
	sequenceOf := func(game engine.Code) engine.Sequence {
		s, _ := certificate.NewSequence(game, *cmp.Or(options.WithPass, new(false)), options.PassRule) // the judge finds any fault
		s.Measure = options.Measure
		return s
	}
	return func(yield func(certificate.Certificate, error) bool) {
		if parts := familyLine.FindStringSubmatch(line); parts != nil {
			if family, err := certificate.NewFamily(parts[1], parts[2], parts[3], sequenceOf(engine.Code{})); err != nil {
				yield(certificate.Certificate{}, err)
			} else {
				family.Pieces(cmp.Or(r.Limits.MaxMembers, proof.DefaultMaxMembers))(yield)
			}
			return
		}
		pattern, err := options.Brackets.Parse(line)
		if err != nil {
			yield(certificate.Certificate{}, err)
		}
		for game := range pattern.Games() {
			if !yield(certificate.Certificate{Claim: certificate.Mention{Sequence: sequenceOf(game), PassUnsaid: options.WithPass == nil}}, nil) {
				return
			}
		}
	}
}
