package checker

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/read"
	"github.com/mexcheck/mexcheck/engine"
	"github.com/mexcheck/mexcheck/internal/job"
)

// Request is one of the page's forms, as it was filled in.
type Request struct {
	Job    string            `json:"job"`    // solve, claim, file or report
	Fields map[string]string `json:"fields"` // those that are not blank
	Files  []File            `json:"files"`
}

// File is a file that was chosen or dropped. The page tells a report and a key by their text.
type File struct {
	Field string `json:"field"` // inputs, report or key
	Name  string `json:"name"`
	Bytes []byte `json:"-"`
}

// pastedName has no extension, so the reader goes by the text.
const pastedName = "pasted"

// plainMinus is for text that was copied from a paper, or from the page's own help.
var plainMinus = strings.NewReplacer("−", "-")

func (r Request) claim() read.Flags {
	claim := read.Flags{}
	for f := range certificate.ClaimFieldCount {
		if text, given := r.Fields[f.String()]; given && f.Spec().Flags != nil {
			claim[f.String()] = []string{plainMinus.Replace(text)}
		}
	}
	if e := certificate.EField.String(); claim[e] == nil && (claim[certificate.FormulaField.String()] != nil || r.Fields["kind"] == "condition") {
		claim[e] = []string{"0"}
	}
	return claim
}

func (r Request) filesOf(field string) (files []File) {
	for _, file := range r.Files {
		if file.Field == field {
			files = append(files, file)
		}
	}
	if text, given := r.Fields["text"]; given && field == "inputs" {
		files = append(files, File{Name: pastedName, Bytes: []byte(text)})
	}
	return files
}

func inputsOf(files []File) (inputs []job.Input) {
	for _, file := range files {
		inputs = append(inputs, job.Bytes(file.Name, file.Bytes))
	}
	return inputs
}

func (r Request) hasSavedValues(reading read.Options) bool {
	return slices.ContainsFunc(r.filesOf("inputs"), func(f File) bool { return read.IsBFile(f.Name, bytes.NewReader(f.Bytes), reading) })
}

// lines are those of a field that are not blank.
func (r Request) lines(field string) (lines []string) {
	for line := range strings.Lines(r.Fields[field]) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

func (r Request) reading() (read.Options, error) {
	options := read.Options{AnyPreperiod: r.Fields["any_preperiod"] != "", Terms: read.Terms(r.Fields["terms"]), Measure: engine.Measure(r.Fields["measure"])}
	if !slices.Contains([]engine.Measure{engine.NimValues, engine.Outcomes, engine.MisereOutcomes}, options.Measure) {
		return options, fmt.Errorf("%.40q is not nim-values or outcomes", options.Measure)
	}
	if meaning, given := r.Fields["brackets"]; given {
		if err := options.Brackets.UnmarshalText([]byte(meaning)); err != nil {
			return options, err
		}
	}
	switch pass := r.Fields["pass"]; pass {
	case "":
	case "misere": // which alone asks solve for the quotient
		if options.Measure != engine.NimValues {
			options.Measure, options.WithPass = engine.MisereOutcomes, new(false)
		}
	case "none":
		options.WithPass = new(false)
	case "heap":
		options.WithPass = new(true)
	case "one-time":
		options.WithPass, options.PassRule = new(true), engine.OneTimePass
	default:
		return options, fmt.Errorf("%.40q is no kind of pass", pass)
	}
	var mappings []string
	for _, line := range r.lines("column") {
		field, header, _ := strings.Cut(line, "=")
		mappings = append(mappings, strings.TrimSpace(field)+"="+strings.TrimSpace(header))
	}
	return job.WithColumns(options, mappings, r.lines("ignore"))
}

// job is the job that the command would make of the request, but for its limits.
func (r Request) job() (run job.Request, err error) {
	run.Task.AllowUnclaimed, run.Task.RequireLeast = r.Fields["allow_unclaimed"] != "", r.Fields["require_least"] != ""
	if run.Reading, err = r.reading(); err != nil {
		return run, err
	}
	switch r.Job {
	case "solve":
		err = r.addGames(&run)
	case "claim":
		run.Inputs, run.Reading, err = job.WithFlags(r.claim(), nil, run.Reading)
	default:
		err = r.addFiles(&run)
	}
	if err == nil && len(run.Inputs) == 0 {
		err = errors.New("there is nothing to check yet: fill in a claim, choose a file, or paste one")
	}
	return run, err
}

func (r Request) addGames(run *job.Request) (err error) {
	run.Task.Command, run.Task.Misere = job.Solve, r.Fields["pass"] == "misere" && run.Reading.Measure == engine.NimValues
	games := job.Families(r.lines("game"), r.Fields["for"], r.Fields["where"])
	for i := range games {
		games[i] = plainMinus.Replace(games[i])
	}
	run.Inputs = []job.Input{job.Games(games)}
	if heaps, given := r.Fields["heaps"]; given {
		if run.Task.Heaps, err = certificate.ParseInteger(heaps); err != nil || run.Task.Heaps < 1 || !run.Task.Misere {
			return errors.New("“Up to heap” takes a whole number from 1 on, and is only for a misère quotient")
		}
	}
	if r.Fields["where"] != "" && r.Fields["for"] == "" {
		return errors.New("a condition in “Where” chooses among the members of a family, so fill in “For” too")
	}
	return nil
}

// addFiles gives the form's fields to the b-files. Unlike the command's flags they never make a claim
// of their own, since a form keeps what was typed in it for some other file.
func (r Request) addFiles(run *job.Request) error {
	run.Inputs = inputsOf(r.filesOf("inputs"))
	for name, texts := range r.claim() {
		if run.Reading.BFile == nil {
			run.Reading.BFile = map[string]string{}
		}
		run.Reading.BFile[name] = texts[0]
	}
	if r.Fields["e"]+r.Fields["p"] != "" && run.Inputs != nil && !r.hasSavedValues(run.Reading) {
		return errors.New("“e” and “p” are claimed of a b-file or a list that has a game, and there is none; fill in “Game”, or remove them")
	}
	return run.Reading.Validate()
}
