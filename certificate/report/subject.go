package report

import (
	"cmp"
	"fmt"
)

type subject struct {
	Name   string `json:"name"`
	Digest struct {
		SHA256 string `json:"sha256"`
	} `json:"digest"`
	Annotations annotations `json:"annotations,omitzero"`
}

type annotations struct {
	Input       string `json:"input,omitzero"`       // the input's own name, where an earlier subject took it
	Placeholder bool   `json:"placeholder,omitzero"` // it stands for no input
}

// placeholder is the subject of a run that read nothing, since in-toto wants one. Its digest is that of no bytes.
func placeholder() subject {
	s := subject{Name: "(no input)", Annotations: annotations{Placeholder: true}}
	s.Digest.SHA256 = "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"
	return s
}

// subjectsOf gives each input a subject, and numbers a repeated name, since in-toto wants distinct ones.
func subjectsOf(inputs []Input) []subject {
	if len(inputs) == 0 {
		return []subject{placeholder()}
	}
	subjects := make([]subject, len(inputs))
	taken, uses := map[string]bool{}, map[string]int{}
	for _, input := range inputs {
		taken[input.Name] = true
	}
	for i, input := range inputs {
		s := &subjects[i]
		s.Name, s.Digest.SHA256 = input.Name, input.SHA256
		if uses[input.Name] == 0 {
			uses[input.Name] = 1
			continue
		}
		for taken[s.Name] {
			uses[input.Name]++
			s.Name = fmt.Sprintf("%s (%d)", input.Name, uses[input.Name])
		}
		taken[s.Name], s.Annotations.Input = true, input.Name
	}
	return subjects
}

// inputsOf undoes subjectsOf.
func inputsOf(subjects []subject) (inputs []Input) {
	if len(subjects) == 1 && subjects[0] == placeholder() {
		return nil
	}
	for _, s := range subjects {
		inputs = append(inputs, Input{Name: cmp.Or(s.Annotations.Input, s.Name), SHA256: s.Digest.SHA256})
	}
	return inputs
}
