package site

import (
	"fmt"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/mexcheck/mexcheck/internal/page"
	"github.com/mexcheck/mexcheck/internal/site/atlas"
	"github.com/mexcheck/mexcheck/internal/testkit/browser"
	"github.com/mexcheck/mexcheck/internal/view"
)

// BenchmarkPaper times the paper's tables from the press of the button to the
// answer, against the whole command. Each round has a freshly loaded page.
func BenchmarkPaper(b *testing.B) {
	v, tables := visit(b, nil), fixture("horrocks-nowakowski-tables.csv")
	v.WaitFor("program.loaded") // Firefox logs a download that is cut short
	var inBrowser, inCommand float64
	for b.Loop() {
		v.Visit(v.home + "#job=file")
		v.choose(tables)
		v.WaitFor("program.loaded")
		inBrowser += browser.Eval[float64](v.Page, `(async () => {
			const start = performance.now();
			await doJob(showForm("file"), false);
			return performance.now() - start })()`)
		v.Says("#summary", "149 records: 145 proved, 4 refuted.")
		start := time.Now()
		must(command("verify", tables))
		inCommand += time.Since(start).Seconds() * 1000
	}
	b.ReportMetric(inBrowser/float64(b.N), "browser-ms")
	b.ReportMetric(inCommand/float64(b.N), "command-ms")
	b.ReportMetric(inBrowser/inCommand, "times-the-command")
	b.ReportMetric(float64(len(needSite(b)[programName]))/1e6, "gzipped-MB")
}

// BenchmarkAtlasFilter times a change of the filter, to the end of the layout, in a table
// of the atlas's size and in one ten times as large. Both repeat the rows of the small atlas.
func BenchmarkAtlasFilter(b *testing.B) {
	v := visit(b, nil)
	const atlasSize = 6000
	rows := atlasRows(must(atlas.Verify(b.Context(), os.DirFS(scratch), "v0")))
	rows = slices.Repeat(rows, atlasSize/len(rows)+1)[:atlasSize]
	for _, copies := range []int{1, 10} {
		s := Site{}
		if err := s.addAtlasPage(atlasView{Table: page.Stored{Rows: slices.Repeat(rows, copies)}}); err != nil {
			b.Fatal(err)
		}
		if err := os.WriteFile(inSite(fmt.Sprint(copies, ".html")), s["atlas.html"], 0o644); err != nil {
			b.Fatal(err)
		}
	}
	const typing = `["0", "0.", "0.3", "0.3F", "0.3F0", "saltus 3", "period>100", "sapp", "with a pass", "undecided", "kayles", ""].reduce((ms, text, _, all) => {
		const box = document.querySelector("#filter"), start = performance.now();
		box.value = text;
		box.dispatchEvent(new Event("input"));
		document.body.getBoundingClientRect();
		return ms + (performance.now() - start) / all.length }, 0)`
	milliseconds := map[int]float64{}
	for b.Loop() {
		for _, copies := range []int{1, 10} {
			v.Visit(fmt.Sprint(v.home, copies, ".html"))
			v.Says("#shown", "of "+view.Count(int64(copies*len(rows))))
			milliseconds[copies] += browser.Eval[float64](v.Page, typing)
		}
	}
	b.ReportMetric(milliseconds[1]/float64(b.N), "ms/filter")
	b.ReportMetric(milliseconds[10]/float64(b.N), "ms/filter-at-10x")
	b.ReportMetric(milliseconds[10]/milliseconds[1], "times-as-long")
}
