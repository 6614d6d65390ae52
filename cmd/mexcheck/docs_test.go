package main

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var updateCommands = flag.Bool("commands.update", false, "write docs/commands.md from --help-all")

func TestCommandsPageIsTheHelp(t *testing.T) {
	path, want := filepath.Join(repository, "docs", "commands.md"), commandsPage(t)
	if *updateCommands {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if diff := cmp.Diff(want, pageText(t, path)); diff != "" {
		t.Errorf("docs/commands.md is stale; run go test ./cmd/mexcheck -run Commands -commands.update\n%s", diff)
	}
}

var (
	listedCommand = regexp.MustCompile(`(?m)^  ([a-z]+(?: [a-z]+)?)  `)
	flagGroup     = regexp.MustCompile(`^([A-Z][a-z ]+)\n +-`)
)

// commandsPage joins the help of every command, and shows each group of flags once.
func commandsPage(t *testing.T) string {
	help := func(command string) string {
		program := exec.Command("mexcheck", append(strings.Fields(command), "--help-all")...)
		program.Env = append(os.Environ(), "COLUMNS=120")
		text, err := program.Output()
		if err != nil {
			t.Fatalf("mexcheck %s --help-all: %v", command, err)
		}
		return strings.TrimSpace(string(text))
	}
	var page strings.Builder
	overview := help("")
	fmt.Fprintf(&page, "# Commands\n\nThis page is [generated](development.md#tests) from `--help-all`. For a command with many flags, `--help` gives only the usual ones.\n\n```text\n%s\n```\n", overview)
	shownUnder := map[string]string{}
	for _, listed := range listedCommand.FindAllStringSubmatch(overview, -1) {
		command := listed[1]
		paragraphs := strings.Split(help(command), "\n\n")
		for i, paragraph := range paragraphs {
			if first, shown := shownUnder[paragraph]; shown {
				paragraphs[i] = fmt.Sprintf("%s\n  As for %s.", flagGroup.FindStringSubmatch(paragraph)[1], first)
			} else if flagGroup.MatchString(paragraph) {
				shownUnder[paragraph] = command
			}
		}
		fmt.Fprintf(&page, "\n## %s\n\n```text\n%s\n```\n", command, strings.Join(paragraphs, "\n\n"))
	}
	return page.String()
}

var (
	codeText     = regexp.MustCompile("(?s)```.*?```|`[^`\n]*`")
	relativeLink = regexp.MustCompile(`\]\(([^:#)]*)(?:#([^)]*))?\)`)
	heading      = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInAnchor  = regexp.MustCompile(`[^\pL\pN _-]`)
)

func TestEveryLinkInTheDocsResolves(t *testing.T) {
	pages := []string{"README.md", "SPEC.md", "fixtures/README.md"}
	for _, pattern := range []string{"docs/*.md", "docs/*/*.md"} {
		found, _ := fs.Glob(os.DirFS(repository), pattern)
		pages = append(pages, found...)
	}
	for _, page := range pages {
		path := filepath.Join(repository, page)
		for _, link := range relativeLink.FindAllStringSubmatch(codeText.ReplaceAllString(pageText(t, path), ""), -1) {
			target, anchor := path, link[2]
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(path), link[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s links to %s, which does not exist", page, link[1])
			} else if anchor != "" && !slices.Contains(anchors(pageText(t, target)), anchor) {
				t.Errorf("%s links to %s#%s, which is no heading", page, link[1], anchor)
			}
		}
	}
}

// anchors names a page's headings as GitHub does.
func anchors(page string) (names []string) {
	for _, title := range heading.FindAllStringSubmatch(page, -1) {
		names = append(names, strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(title[1]), ""), " ", "-"))
	}
	return names
}

// pageText reads a page with Unix line ends, however Git checked it out.
func pageText(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}
