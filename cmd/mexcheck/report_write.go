package main

import (
	"errors"

	"github.com/mexcheck/mexcheck/certificate/report"
	"github.com/mexcheck/mexcheck/internal/run/outfile"
)

// reportFlags ask for a signed report.
type reportFlags struct {
	Report *string `placeholder:"FILE" help:"Write a signed report, whether the run passes or fails."`
	Bundle *string `placeholder:"FILE" help:"Write the signed report as a Sigstore bundle, for cosign."`
	keyFlag
}

var (
	anyReport = outfile.Kind{Name: "report", Wrote: outfile.Matching(`^\{"payloadType":"application/vnd\.in-toto\+json","payload":"`)}
	anyBundle = outfile.Kind{Name: "bundle", Wrote: outfile.Matching(`^\{"mediaType":"[^"]*","verificationMaterial":\{"publicKey":\{"hint":"SHA256:`)}
)

// signer writes a report in each form that was asked for.
type signer struct {
	envelope, bundle *outfile.File
	key              report.PrivateKey
}

// signer has no key yet, since finding one may make one.
func (f reportFlags) signer(envelopeKind, bundleKind outfile.Kind) (s signer) {
	if f.Report != nil {
		s.envelope = &outfile.File{Path: *f.Report, Kind: envelopeKind}
	}
	if f.Bundle != nil {
		s.bundle = &outfile.File{Path: *f.Bundle, Kind: bundleKind}
	}
	return s
}

func (s signer) files() (files []outfile.File) {
	for _, file := range []*outfile.File{s.bundle, s.envelope} {
		if file != nil {
			files = append(files, *file)
		}
	}
	return files
}

// write leaves both forms or neither.
func (s signer) write(env *environment, r *report.Report) error {
	envelope, err := r.Sign(s.key)
	if err == nil {
		err = env.ctx.Err()
	}
	if err == nil && s.bundle != nil {
		err = s.bundle.Write(report.Bundle(envelope, s.key.Public()))
	}
	if err == nil && s.envelope != nil {
		err = s.envelope.Write(envelope)
	}
	if err != nil {
		return errors.Join(err, outfile.Discard(s.files()...))
	}
	for _, file := range s.files() {
		env.note("wrote %s: verdict %s, signed by %s", file.Path, r.Verdict(), s.key.Public().ID())
	}
	return nil
}
