package coq

import (
	"embed"
	"regexp"
	"slices"
	"strings"
)

//go:embed library/*.v
var library embed.FS

// everyExport names the modules that an export holds whatever its theorems need.
var everyExport = []string{"Checker", "ShorterWindow", "Example"}

var requirement = regexp.MustCompile(`(?m)^From Mexcheck Require (?:Import |Export )?([\w ]+)\.`)

func moduleText(module string) string {
	text, err := library.ReadFile("library/" + module + ".v")
	if err != nil {
		panic(err) // the library is embedded
	}
	return string(text)
}

func allModules() (modules []string) {
	entries, _ := library.ReadDir("library") // embedded, and so always there
	for _, entry := range entries {
		modules = append(modules, strings.TrimSuffix(entry.Name(), ".v"))
	}
	return modules
}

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
