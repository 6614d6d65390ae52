package main

import (
	"bufio"
	"encoding/base64"
	"io"
	"regexp"
	"runtime/debug"

	"github.com/mexcheck/mexcheck/certificate/report"
	"github.com/mexcheck/mexcheck/internal/run/outfile"
)

// reportFlags ask for a signed report.
type reportFlags struct {
	Report *string `placeholder:"FILE" help:"Write a signed report, whether the run passes or fails."`
	Bundle *string `placeholder:"FILE" help:"Write the signed report as a Sigstore bundle, for cosign."`
	keyFlag
	forceFlag
}

const envelopeOpening = `\{"payloadType":"application/vnd\.in-toto\+json","payload":"`

var (
	envelopeForm = signedForm{"report", regexp.MustCompile(`^` + envelopeOpening)}
	bundleForm   = signedForm{"bundle", regexp.MustCompile(`^\{"mediaType":"[^"]*","verificationMaterial":\{"publicKey":\{"hint":"[^"]*"\}\},"dsseEnvelope":` + envelopeOpening)}

	// statementHead reads as far as the verdict. Its groups are the shard and the pass, if there are any.
	statementHead = regexp.MustCompile(`"predicateType":"https://github\.com/mexcheck/mexcheck/.*?("shard":\{.*?)?"counts":\{[^}]*\},"verdict":"(pass)?`)
)

// signedForm is how a report begins, up to its payload.
type signedForm struct {
	name    string
	opening *regexp.Regexp
}

// inspect looks into the payload, since other programs write such envelopes too.
func (f signedForm) inspect(r io.Reader) (isOurs, isShard, passes bool) {
	text := bufio.NewReader(r)
	start, _ := text.Peek(text.Size()) // a short file gives less
	if skipped, _ := text.Discard(len(f.opening.Find(start))); skipped == 0 {
		return false, false, false
	}
	groups := statementHead.FindReaderSubmatchIndex(bufio.NewReader(base64.NewDecoder(base64.StdEncoding, text)))
	return groups != nil, groups != nil && groups[2] >= 0, groups != nil && groups[4] >= 0
}

func (f signedForm) kind(replacesShard bool) outfile.Kind {
	if !replacesShard {
		f.name += " of a whole run"
	}
	return outfile.Kind{Name: f.name, Wrote: func(r io.Reader) bool {
		isOurs, isShard, _ := f.inspect(r)
		return isOurs && (replacesShard || !isShard)
	}, Passes: func(r io.Reader) bool {
		_, _, passes := f.inspect(r)
		return passes
	}}
}

// signer writes a report in each form that was asked for.
type signer struct {
	drafts []*outfile.Draft
	forms  []func(report.Signed, io.Writer) error // of each draft
	key    report.PrivateKey
}

// signer has no key yet, since finding one may make one.
func (f reportFlags) signer(replacesShard bool) (s signer) {
	add := func(path *string, kind outfile.Kind, form func(report.Signed, io.Writer) error) {
		if path != nil {
			s.drafts, s.forms = append(s.drafts, outfile.File{Path: *path, Kind: kind}.Draft()), append(s.forms, form)
		}
	}
	add(f.Bundle, bundleForm.kind(replacesShard), report.Signed.WriteBundle)
	add(f.Report, envelopeForm.kind(replacesShard), report.Signed.WriteEnvelope)
	return s
}

func filesOf(drafts []*outfile.Draft) (files []outfile.File) {
	for _, draft := range drafts {
		files = append(files, draft.File)
	}
	return files
}

// write leaves both forms or neither.
func (s signer) write(env *environment, r *report.Report) error {
	debug.FreeOSMemory() // the statement is as large as all the results, and would come on top of the run's garbage
	signed, err := r.Signed(s.key)
	if err != nil {
		return err
	}
	for i, draft := range s.drafts {
		if err := s.forms[i](signed, draft); err != nil {
			return err
		}
	}
	if err := env.ctx.Err(); err != nil {
		return err
	}
	if err := outfile.Commit(s.drafts...); err != nil {
		return err
	}
	for _, draft := range s.drafts {
		if draft.IsPlaced() {
			env.note("wrote %s: verdict %s, signed by %s", draft.Path, r.Verdict(), s.key.Public().ID())
		}
	}
	return nil
}
