package inbrowser

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

var (
	anyFlag = regexp.MustCompile(`(^|\s)(--[a-z]|-[ep]\b)`)

	// The page has no such options, or offers only their valid values.
	neverInABrowser = regexp.MustCompile(`--shard|--save-waypoints|--resume|verify --json|^--pass-rule:|^--terms[: ]|leave out --%s`)
)

func TestNoMessageNamesAFlag(t *testing.T) {
	messages := 0
	look := func(node ast.Node) bool {
		if literal, ok := node.(*ast.BasicLit); ok && literal.Kind == token.STRING {
			text, _ := strconv.Unquote(literal.Value)
			if strings.Contains(text, " ") && anyFlag.MatchString(text) && !neverInABrowser.MatchString(text) {
				if messages++; anyFlag.MatchString(Reword(text)) {
					t.Errorf("add to the list of advice, since a visitor would be told: %s", Reword(text))
				}
			}
		}
		return true
	}
	for _, folder := range []string{"../../../certificate", "../../job"} {
		err := filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || filepath.Ext(path) != ".go" || strings.HasSuffix(path, "_test.go") || entry.Name() == "fields.go" { // which has the flags' help
				return err
			}
			file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
			if err == nil {
				ast.Inspect(file, look)
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	if messages < 40 {
		t.Errorf("only %d messages were found", messages)
	}
}

func TestAdviceNamesControlsThatExist(t *testing.T) {
	page, err := os.ReadFile("../web/checker.html")
	if err != nil {
		t.Fatal(err)
	}
	for _, pair := range advice {
		for _, name := range regexp.MustCompile(`“(.*?)”`).FindAllStringSubmatch(pair[1], -1) {
			if !regexp.MustCompile(`> ?`+name[1]+` ?<`).Match(page) && name[1] != "Results as JSON" { // which comes with an answer
				t.Errorf("the page has no %s", name[0])
			}
		}
	}
}
