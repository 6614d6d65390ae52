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
	WholeLibrary bool // and not only the files that the theorems need

	records  int64
	theorems []numbered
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
	seconds := 0.0
	for _, n := range p.theorems {
		seconds += n.cost.seconds
	}
	return time.Duration(min(seconds, 1e9) * float64(time.Second))
}

type file struct{ name, text string }

// Files yields the name and text of the library's files, the theorems and a
// _CoqProject. Without a theorem it yields nothing, since Coq would accept that.
func (p *Project) Files() iter.Seq2[string, string] {
	return func(yield func(name, text string) bool) {
		if len(p.theorems) == 0 {
			return
		}
		var files []file
		modules := modulesOf(p.theorems)
		if p.WholeLibrary {
			modules = allModules()
		}
		for _, module := range withRequirements(modules) {
			files = append(files, file{module + ".v", moduleText(module)})
		}
		listing := projectOptions
		for _, f := range append(files, claimsFiles(p.records, p.theorems)...) {
			if !yield(f.name, Mark(f.name)+"\n"+f.text) {
				return
			}
			listing += f.name + "\n"
		}
		// The project's file is last, so that an export that stops early is not a project.
		yield(projectFile, Mark(projectFile)+"\n"+listing)
	}
}

// Mark is the first line of a file that an export wrote, and so may replace.
// It must never change, or earlier exports would be taken for the user's files.
func Mark(name string) string {
	const words = "Written by mexcheck export coq. The next export replaces this file."
	if name == projectFile {
		return "# " + words
	}
	return "(* " + words + " *)"
}

// FixedFiles names every file that a project may have, but for its [Parts].
func FixedFiles() []string {
	names := []string{projectFile, ClaimsFile}
	for _, module := range allModules() {
		names = append(names, module+".v")
	}
	return names
}

// Parts lists the files of proofs that an export left in a folder. Its project names them, and they are numbered from 1.
func Parts(folder fs.FS) (parts []string) {
	text, _ := fs.ReadFile(folder, projectFile) // without it, none is known to be ours
	listed := strings.Fields(string(text))
	for strings.HasPrefix(string(text), Mark(projectFile)) {
		next := partModule(len(parts)+1) + ".v"
		if !slices.Contains(listed, next) {
			break
		}
		parts = append(parts, next)
	}
	return parts
}
