package checker

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/mexcheck/mexcheck/certificate/coq"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/internal/format"
	"github.com/mexcheck/mexcheck/internal/page"
	"github.com/mexcheck/mexcheck/internal/view"
)

// The command's defaults.
const (
	maxCoqTime   = 10 * time.Minute
	maxCoqMemory = 4 << 30
)

// Download is a file that can be made of the results.
type Download struct {
	Label string `json:"label"`
	Name  string `json:"name"`
}

var (
	asJSON = Download{"Results as JSON", "results.jsonl"}
	asCSV  = Download{"Results as CSV", "results.csv"}
	asCoq  = Download{"Proofs for Coq", "coq.zip"}
)

// File makes one of the answer's downloads. The note says what the visitor should know of it.
func (s *Session) File(ctx context.Context, name string) (content []byte, note string, err error) {
	var file bytes.Buffer
	switch name {
	case asJSON.Name:
		encoder := jsontext.NewEncoder(&file, jsontext.AllowInvalidUTF8(true))
		for _, r := range s.results {
			err = cmp.Or(err, json.MarshalEncode(encoder, r))
		}
	case asCSV.Name:
		rows := format.NewCSV(&file)
		for _, r := range s.results {
			err = cmp.Or(err, rows.Add(r))
		}
		err = cmp.Or(err, rows.Flush())
	case asCoq.Name:
		note, err = s.exportCoq(ctx, zip.NewWriter(&file))
	default:
		err = fmt.Errorf("there is no download %.40q", name)
	}
	return file.Bytes(), note, err
}

func (s *Session) exportCoq(ctx context.Context, archive *zip.Writer) (note string, err error) {
	var project coq.Project
	var theorems int64
	var refusal string
	judge := coq.Judge{Verifier: proof.NewVerifier(s.options(s.teller(1))), MaxTime: maxCoqTime, MaxMemory: maxCoqMemory}
	for _, r := range s.results {
		if r.Status == proof.Proved {
			if r, err = judge.Verify(ctx, *r.Certificate); err != nil {
				return "", err
			}
			if r.Status != proof.Proved && refusal == "" {
				refusal = view.Text(r.Certificate.Claim.Subject()+": "+r.Message, page.MaxCell)
			}
		}
		if project.Add(r) != "" {
			theorems++
		}
	}
	if theorems == 0 {
		return "", errors.New("nothing could be exported; " + refusal)
	}
	note = fmt.Sprintf("The archive holds %s, for %s. Coq has checked nothing yet: unpack it, and run "+
		"coq_makefile -f _CoqProject -o CoqMakefile && make -f CoqMakefile", view.Plural(theorems, "theorem"), view.Plural(int64(len(s.results)), "record"))
	if refusal != "" {
		note += ". The first proved claim left out is " + refusal
	}
	for name, text := range project.Files() {
		file, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Now()})
		if err == nil {
			_, err = io.WriteString(file, text)
		}
		if err != nil {
			return "", err
		}
	}
	return note, archive.Close()
}
