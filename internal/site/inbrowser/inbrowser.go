// Package inbrowser is what the site's two programs share: their limits, and how they speak to a visitor.
package inbrowser

import (
	"fmt"
	"time"

	"github.com/mexcheck/mexcheck/internal/view"
)

// The limits in a browser, where they are below the command's. The page and docs/site.md state them.
const (
	Timeout    = 30 * time.Second // for each record
	MaxMemory  = 512 << 20
	MaxRecords = 100_000
	MaxBytes   = 64 << 20 // of files
)

// Progress says how far some work has come.
type Progress struct {
	Text     string   `json:"text"`
	Fraction *float64 `json:"fraction,omitzero"` // if it is known
}

// ProgressOf counts records, unless there is only one.
func ProgressOf(done, total int64) Progress {
	if total <= 1 {
		return Progress{}
	}
	return Progress{fmt.Sprintf("%s of %s records done. ", view.Count(done), view.Count(total)), new(float64(done) / float64(total))}
}
