package coq

import (
	"embed"
	"fmt"
	"iter"
	"strings"
	"time"

	"github.com/mexcheck/mexcheck/certificate/proof"
)

//go:embed library/*.v
var library embed.FS

// libraryFiles are in an order in which they compile.
var libraryFiles = []string{
	"Game.v", "Numbers.v", "Mex.v", "Moves.v", "Octal.v",
	"GuySmith.v", "Corollary1.v", "Theorem1.v", "Lifting.v", "AllBut.v", "ShorterWindow.v",
	"Machine.v", "Sets.v", "Maps.v", "Graph.v", "States.v", "Patterns.v", "Subsets.v", "Automaton.v", "Linear.v",
	"Table.v", "Plans.v", "Checker.v", "Refuter.v", "Example.v",
}

const (
	// ClaimsFile holds the theorems of a project.
	ClaimsFile  = "Claims.v"
	projectFile = "_CoqProject"
)

// Project gathers theorems for one folder.
type Project struct {
	dir      string
	records  int64
	exported []int64 // the numbers, from 1, of the records that became theorems
	theorems strings.Builder
	seconds  float64
}

// NewProject removes the theorems of any earlier export from dir, so that they
// cannot be taken for this one's. It fails, with [ErrInTheWay] and without
// changing anything, if the export would replace a file that is not its own.
func NewProject(dir string) (*Project, error) {
	if err := checkFolder(dir); err != nil {
		return nil, err
	}
	if err := removeTheorems(dir); err != nil {
		return nil, err
	}
	return &Project{dir: dir}, nil
}

// Add takes the result of the next record, and returns the name of its theorem.
// Each result that [Judge.Verify] gives as Proved has one; for a failure the name is empty.
func (p *Project) Add(r proof.Result) (name string) {
	p.records++
	claim, how, ok := planOf(r)
	if !ok {
		return ""
	}
	p.exported = append(p.exported, p.records)
	p.theorems.WriteString(theoremText(p.records, claim, how))
	p.seconds += how.seconds(claim)
	return theoremName(p.records)
}

// Time estimates how long Coq will compute for the theorems added so far.
func (p *Project) Time() time.Duration {
	return time.Duration(min(p.seconds, 1e9) * float64(time.Second))
}

// Write makes the folder if need be, and writes the project's [Project.Files] there.
func (p *Project) Write() error { return writeOwnFiles(p.dir, p.Files()) }

// Files yields the name and text of the library's files, the theorems and a
// _CoqProject. Without a theorem it yields nothing, since Coq would accept that.
// The zero Project serves a caller who wants only these, and no folder.
func (p *Project) Files() iter.Seq2[string, string] {
	return func(yield func(name, text string) bool) {
		if len(p.exported) == 0 {
			return
		}
		for name, text := range libraryTexts {
			if !yield(name, text) {
				return
			}
		}
		// The project's file is last, so that an export that stops early is not a project.
		if yield(marked(ClaimsFile, p.claimsText())) {
			yield(marked(projectFile, "-Q . Mexcheck\n"+strings.Join(libraryFiles, "\n")+"\n"+ClaimsFile+"\n"))
		}
	}
}

func (p *Project) claimsText() string {
	heading := fmt.Sprintf("(* Records read: %d. Theorems: %d. Theorem claim_N is the N-th record; Game.v defines holds. *)\n",
		p.records, len(p.exported))
	return heading + claimsImports + p.theorems.String() + assumptionsText(p.exported)
}

func libraryTexts(yield func(name, text string) bool) {
	for _, name := range libraryFiles {
		text, err := library.ReadFile("library/" + name)
		if err != nil {
			panic(err) // the library is embedded
		}
		if !yield(marked(name, string(text))) {
			return
		}
	}
}
