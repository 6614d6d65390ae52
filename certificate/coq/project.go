package coq

import (
	"io/fs"
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/mexcheck/mexcheck/certificate/proof"
)

const (
	// ClaimsFile states the theorems of a project.
	ClaimsFile  = "Claims.v"
	projectFile = "_CoqProject"

	// Coq 8.16 knows only From Coq, of which Rocq 9 would warn.
	projectOptions = "-Q . Mexcheck\n-arg -w -arg -deprecated-from-Coq\n"
)

// Project gathers theorems for one folder.
type Project struct {
	folder   folder
	records  int64
	theorems []numbered
}

// NewProject sets aside the [ClaimsFile] of an earlier export, so that it cannot be taken for this one's. It fails, with
// [ErrInTheWay], if the export would replace a file that is not its own. With force, only a key or one of the inputs is in the way.
func NewProject(dir string, force bool, inputs ...fs.FileInfo) (*Project, error) {
	folder := newFolder(dir, force, inputs)
	if err := folder.claim(); err != nil {
		return nil, err
	}
	return &Project{folder: folder}, nil
}

// Add takes the result that [Judge.Verify] gave for the next record. It returns
// the name of its theorem, which is empty if the result holds no proof that can be printed.
func (p *Project) Add(r proof.Result) (name string) {
	p.records++
	written, err := theoremOf(r)
	if err != nil {
		return ""
	}
	p.theorems = append(p.theorems, numbered{p.records, &written})
	return theoremName(p.records)
}

// Time estimates how long Coq will compute, on one core, for the theorems added so far.
func (p *Project) Time() time.Duration {
	return time.Duration(min(totalSeconds(p.theorems), 1e9) * float64(time.Second))
}

// Write makes the folder if need be, and puts the project's [Project.Files] in the place of any earlier
// export's. Without a theorem it changes nothing. It too may fail with [ErrInTheWay].
func (p *Project) Write() error {
	if len(p.theorems) == 0 {
		return nil
	}
	return p.folder.replace(p.Files())
}

// Files yields the name and text of the library's files, the theorems and a
// _CoqProject. Without a theorem it yields nothing, since Coq would accept that.
// The zero Project serves a caller who wants only these, and no folder.
func (p *Project) Files() iter.Seq2[string, string] {
	return func(yield func(name, text string) bool) {
		if len(p.theorems) == 0 {
			return
		}
		var names []string
		file := func(name, text string) bool {
			names = append(names, name)
			return yield(marked(name, text))
		}
		for _, module := range withRequirements(slices.Concat(everyExport, modulesOf(p.theorems))) {
			if !file(module+".v", moduleText(module)) {
				return
			}
		}
		for name, text := range claimsFiles(p.records, p.theorems) {
			if !file(name, text) {
				return
			}
		}
		// The project's file is last, so that an export that stops early is not a project.
		yield(marked(projectFile, projectOptions+strings.Join(names, "\n")+"\n"))
	}
}
