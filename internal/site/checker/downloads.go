package checker

import (
	"bytes"
	"cmp"
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/internal/format"
)

// Download is a file that can be made of the results.
type Download struct {
	Label    string `json:"label"`
	Name     string `json:"name"`
	IsExport bool   `json:"isExport,omitzero"` // package exporter makes it, of what [Session.File] gives
}

var (
	asJSON = Download{Label: "Results as JSON", Name: "results.jsonl"}
	asCSV  = Download{Label: "Results as CSV", Name: "results.csv"}
	asCoq  = Download{Label: "Proofs for Coq", Name: "coq.zip", IsExport: true}
)

// File makes one of the answer's downloads.
func (s *Session) File(name string) (content []byte, err error) {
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
		proved := make([]*certificate.Certificate, len(s.results))
		for i, r := range s.results {
			if r.Status == proof.Proved {
				proved[i] = r.Certificate
			}
		}
		err = json.MarshalWrite(&file, proved, jsontext.AllowInvalidUTF8(true))
	default:
		err = fmt.Errorf("there is no download %.40q", name)
	}
	return file.Bytes(), err
}
