// Package exporter makes the checker's download for Coq. It is a program of its own, so that
// only those who ask for it fetch Coq's library, and so that cancelling it leaves the results.
package exporter

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/coq"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/internal/site/inbrowser"
	"github.com/mexcheck/mexcheck/internal/view"
)

// The command's defaults.
const (
	maxCoqTime   = 10 * time.Minute
	maxCoqMemory = 4 << 30
)

const maxRefusal = 300 // characters

// Archive proves some claims afresh, and zips their theorems. They come as a JSON list, with
// null for each record that was not proved. The note says what the visitor should know of the archive.
func Archive(ctx context.Context, claims []byte, tell func(inbrowser.Progress)) (content []byte, note string, err error) {
	var records []*certificate.Certificate
	if err := json.Unmarshal(claims, &records); err != nil {
		return nil, "", err
	}
	var project coq.Project
	var theorems int64
	var refusal string
	limits := proof.Options{Workers: 1, MaxMemory: inbrowser.MaxMemory, Timeout: inbrowser.Timeout}
	judge := coq.Judge{Verifier: proof.NewVerifier(limits), MaxTime: maxCoqTime, MaxMemory: maxCoqMemory}
	for i, c := range records {
		var r proof.Result
		if c != nil {
			tell(inbrowser.ProgressOf(int64(i), int64(len(records))))
			if r, err = judge.Verify(ctx, *c); err != nil {
				return nil, "", err
			}
			if r.Status != proof.Proved && refusal == "" {
				refusal = view.Text(c.Claim.Subject()+": "+inbrowser.Reword(r.Message), maxRefusal)
			}
		}
		if project.Add(r) != "" {
			theorems++
		}
	}
	if theorems == 0 {
		return nil, "", errors.New("nothing could be exported; " + refusal)
	}
	note = fmt.Sprintf("The archive holds %s, for %s. Coq has checked nothing yet: unpack it, and run "+
		"coq_makefile -f _CoqProject -o CoqMakefile && make -f CoqMakefile", view.Plural(theorems, "theorem"), view.Plural(int64(len(records)), "record"))
	if refusal != "" {
		note += ". The first proved claim left out is " + refusal
	}
	content, err = zipped(&project)
	return content, note, err
}

func zipped(project *coq.Project) ([]byte, error) {
	var content bytes.Buffer
	archive := zip.NewWriter(&content)
	for name, text := range project.Files() {
		file, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Now()})
		if err == nil {
			_, err = io.WriteString(file, text)
		}
		if err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return content.Bytes(), err
}
