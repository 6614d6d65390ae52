package coq

import (
	"embed"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
)

//go:embed library/*.v
var library embed.FS

// trusted names the modules that define the words of a statement. Coq checks all the others.
var trusted = []string{"Game", "Formula", "Misere", "Terms"}

var (
	requirement = regexp.MustCompile(`(?m)^From Mexcheck Require (?:Import |Export )?([\w ]+)\.`)
	qualifier   = regexp.MustCompile(`\b([A-Z]\w*)\.\w`)
)

// withNamed adds to a list the modules whose names a text uses. Those of Formula.v are not qualified.
func withNamed(modules []string, text string) []string {
	if strings.Contains(text, "has_formula") {
		text += " Formula.has_formula"
	}
	for _, name := range qualifier.FindAllStringSubmatch(text, -1) {
		if !slices.Contains(modules, name[1]) && slices.Contains(allModules(), name[1]) {
			modules = append(modules, name[1])
		}
	}
	return modules
}

// trustedText lists the trusted files that the statements need, with their lengths.
func trustedText(theorems []numbered) string {
	modules := []string{"Game"}
	for _, n := range theorems {
		modules = withNamed(modules, n.statement)
	}
	var files []string
	for _, module := range withRequirements(modules) {
		if slices.Contains(trusted, module) {
			files = append(files, fmt.Sprintf("%s.v (%d lines)", module, strings.Count(moduleText(module), "\n")))
		}
	}
	return strings.Join(files, ", ")
}

func moduleText(module string) string {
	text, err := library.ReadFile("library/" + module + ".v")
	if err != nil {
		panic(err) // the library is embedded
	}
	return string(text)
}

var allModules = sync.OnceValue(func() (modules []string) {
	entries, _ := library.ReadDir("library") // embedded, and so always there
	for _, entry := range entries {
		modules = append(modules, strings.TrimSuffix(entry.Name(), ".v"))
	}
	return modules
})

// withRequirements returns the modules and all that they require, in an order in which they compile.
func withRequirements(modules []string) (ordered []string) {
	var add func(modules []string)
	add = func(modules []string) {
		for _, module := range modules {
			if slices.Contains(ordered, module) {
				continue
			}
			for _, line := range requirement.FindAllStringSubmatch(moduleText(module), -1) {
				add(strings.Fields(line[1]))
			}
			ordered = append(ordered, module)
		}
	}
	add(modules)
	return ordered
}
