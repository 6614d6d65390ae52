package output

import (
	"bufio"
	"context"
	"encoding/base64"
	"io"
	"regexp"
	"runtime/debug"

	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/certificate/report"
	"github.com/mexcheck/mexcheck/internal/job"
	"github.com/mexcheck/mexcheck/internal/outfile"
)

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

// Signer is the sink that writes a job's report, in each form that was asked for.
// It must be the last, so that no other's failure can leave a passing report.
type Signer struct {
	Key report.PrivateKey

	files []*outfile.File
	forms []func(report.Signed, io.Writer) error // of each file
	note  func(format string, args ...any)
}

// NewSigner adds to the set the paths that are not nil, and is nil if there are none. It has no key yet, since finding one may make one.
func NewSigner(files *outfile.Set, envelope, bundle *string, replacesShard bool) *Signer {
	if envelope == nil && bundle == nil {
		return nil
	}
	s := &Signer{note: files.Note}
	add := func(path *string, kind outfile.Kind, form func(report.Signed, io.Writer) error) {
		if path != nil {
			s.files, s.forms = append(s.files, files.Add(*path, kind)), append(s.forms, form)
		}
	}
	add(bundle, bundleForm.kind(replacesShard), report.Signed.WriteBundle)
	add(envelope, envelopeForm.kind(replacesShard), report.Signed.WriteEnvelope)
	return s
}

// Add does nothing, since the job fills its report.
func (*Signer) Add(proof.Result) error { return nil }

// Finish leaves both forms or neither.
func (s *Signer) Finish(ctx context.Context, summary job.Summary) error {
	debug.FreeOSMemory() // the statement is as large as all the results, and would come on top of the run's garbage
	signed, err := summary.Report.Signed(s.Key)
	if err != nil {
		return err
	}
	for i, file := range s.files {
		file.IsEmpty = summary.IsEmpty()
		if err := s.forms[i](signed, file); err != nil {
			return err
		}
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	if err := outfile.Commit(s.files...); err != nil {
		return err
	}
	for _, file := range s.files {
		if file.IsPlaced {
			s.note("wrote %s: verdict %s, signed by %s", file.Path, summary.Report.Verdict(), s.Key.Public().ID())
		}
	}
	return nil
}
