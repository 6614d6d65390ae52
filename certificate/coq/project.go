package coq

import (
	"context"
	"io/fs"
	"iter"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/mexcheck/mexcheck/certificate"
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
	// Refutations makes [Project.Verify] state a false claim as a theorem that it is false.
	Refutations bool

	folder   folder
	judged   *sync.Map // from a claim's fingerprint to its *theorem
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
	return &Project{folder: folder, judged: new(sync.Map)}, nil
}

// Verify is [Judge.Verify], and keeps the theorem for [Project.Add]. On a project
// from [NewProject] it is safe for concurrent use, with itself and with Add.
func (p *Project) Verify(ctx context.Context, j Judge, c certificate.Certificate) (proof.Result, error) {
	if p.judged == nil {
		p.judged = new(sync.Map)
	}
	result, written, err := exporter{j, ctx, p.Refutations}.judge(c)
	if err == nil && written != nil {
		p.judged.Store(result.Certificate.Fingerprint(), written)
	}
	return result, err
}

// Add takes the result of the next record, and returns the name of its theorem,
// which is empty if there is none. A Proved result that did not come from
// [Project.Verify] holds no plan, and so is proved again, within the default limits.
func (p *Project) Add(r proof.Result) (name string) {
	p.records++
	written := p.theoremFor(r)
	if written == nil {
		return ""
	}
	p.theorems = append(p.theorems, numbered{p.records, written})
	return theoremName(p.records)
}

func (p *Project) theoremFor(r proof.Result) *theorem {
	if r.Certificate == nil || r.Status != proof.Proved && r.Status != proof.Refuted {
		return nil
	}
	if p.judged != nil {
		if written, ok := p.judged.Load(r.Certificate.Fingerprint()); ok {
			return written.(*theorem)
		}
	}
	if r.Status != proof.Proved {
		return nil
	}
	again := exporter{Judge: Judge{Verifier: proof.NewVerifier(proof.Options{})}, ctx: context.Background()}
	if _, written, err := again.judge(*r.Certificate); err == nil {
		return written
	}
	return nil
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
