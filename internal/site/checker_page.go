package site

import (
	_ "embed"

	"github.com/mexcheck/mexcheck/internal/page"
	"github.com/mexcheck/mexcheck/internal/site/inbrowser"
)

var (
	//go:embed web/checker.html
	checkerBody string

	//go:embed web/program.js
	programScript string
	//go:embed web/forms.js
	formsScript string
	//go:embed web/items.js
	itemsScript string
	//go:embed web/downloads.js
	downloadsScript string
	//go:embed web/checker.js
	checkerScript string
	//go:embed web/worker.js
	workerScript []byte
)

type checkerView struct {
	Version, Build            string
	Seconds, MaxMiB, MaxBytes int
	claimForm
}

func (s Site) addChecker(version string) error {
	s["worker.js"] = workerScript
	return s.addPage("index.html", page.Document{
		Title: "mexcheck: prove the nim-values of a game", Body: checkerBody, Script: programScript + formsScript + itemsScript + downloadsScript + checkerScript,
		Data: checkerView{
			Version: version, Build: stamp(s[programName], s[exporterName], workerScript),
			Seconds: int(inbrowser.Timeout.Seconds()), MaxMiB: inbrowser.MaxMemory >> 20, MaxBytes: inbrowser.MaxBytes,
			claimForm: newClaimForm(),
		},
	})
}
