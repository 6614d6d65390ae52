package plot

import (
	"encoding/xml"
	"io"
	"math"
	"math/big"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/internal/view"
)

type point struct{ N, Value float64 }

// picture reads a plot as a person does: by the labels on its axes.
type picture struct {
	t   *testing.T
	svg string
}

func look(t *testing.T, f Figure) picture {
	t.Helper()
	p := picture{t, f.SVG()}
	for decoder := xml.NewDecoder(strings.NewReader(p.svg)); ; {
		if _, err := decoder.Token(); err == io.EOF {
			break
		} else if err != nil {
			t.Fatal(err)
		}
	}
	if regexp.MustCompile(`NaN|Inf|%!`).MatchString(p.svg) {
		t.Fatalf("the plot holds a bad number:\n%s", p.svg)
	}
	return p
}

func parse(text string) float64 {
	x, _ := strconv.ParseFloat(strings.ReplaceAll(text, ",", ""), 64)
	return x
}

// scale interpolates between the first and last labels of an axis.
func (p picture) scale(class string, coordinate int, labelOffset float64) func(float64) float64 {
	_, group, _ := strings.Cut(p.svg, `<g class="`+class)
	group, _, _ = strings.Cut(group, "</g>")
	labels := regexp.MustCompile(`x="(.*?)" y="(.*?)" >([\d,]+)<`).FindAllStringSubmatch(group, -1)
	a, b := labels[0], labels[len(labels)-1]
	return func(pixel float64) float64 {
		return parse(a[3]) + (pixel+labelOffset-parse(a[coordinate]))*(parse(b[3])-parse(a[3]))/(parse(b[coordinate])-parse(a[coordinate]))
	}
}

func (p picture) marks(class string) (points []point) {
	n, value := p.scale("heap-ticks", 1, 0), p.scale("value-ticks", 2, 4)
	for _, element := range regexp.MustCompile(`class="`+class+`".*`).FindAllString(p.svg, -1) {
		var x, y float64
		// A cross is drawn about its first point, and a triangle from its apex.
		element, _, _ = strings.Cut(element, "m-5-5")
		for _, at := range regexp.MustCompile(`(?:[Mm]|cx=")(-?[\d.]+)(?: |" cy=")(-?[\d.]+)(?:l(-?[\d.]+))?`).FindAllStringSubmatch(element, -1) {
			x, y = x+parse(at[1]), y+parse(at[2])
			points = append(points, point{math.Round(n(x)), math.Round(value(y + parse(at[3])))})
		}
	}
	return points
}

func (p picture) says(text string) {
	p.t.Helper()
	if !strings.Contains(p.svg, text) {
		p.t.Errorf("the plot does not say %q", text)
	}
}

func claiming(r certificate.Relation, values []uint64) Figure {
	return OfClaim(view.ClaimOf(certificate.Regularity{Relation: r}), values)
}

func bare(values []uint64, wrong ...*proof.Counterexample) Figure {
	return OfCard(view.Card{Claim: view.ClaimOf(certificate.Mention{}), Counterexample: append(wrong, nil)[0]}, values)
}

func TestMarksShowEachHeapInItsRole(t *testing.T) {
	claim := certificate.Regularity{Relation: certificate.Relation{E: 1, P: 2, Saltus: 3, Residues: []int64{0}}}
	f := claiming(claim.Relation, []uint64{0, 7, 1, 2, 1, 5, 1, 8, 1, 4})
	p := look(t, f)
	for class, want := range map[string][]point{
		"pre-period": {{0, 0}, {1, 7}},
		"periodic":   {{2, 1}, {4, 1}, {6, 1}, {8, 1}},
		"climbing":   {{3, 2}, {5, 5}, {7, 8}, {9, 4}},
		"actual":     {{9, 4}},
		"expected":   {{9, 11}},
	} {
		if diff := cmp.Diff(want, p.marks(class)); diff != "" {
			t.Errorf("%s: %s", class, diff)
		}
	}
	p.says("Counterexample: G(9) is 4, not 11.")

	claim.Values, claim.ValuesFrom = []uint64{7, 3, 9}, 1
	f = OfClaim(view.ClaimOf(claim), f.Values)
	f.Exceptions = []int64{1}
	narrow := picture{t, f.NarrowSVG()}
	for class, want := range map[string][]point{
		"pre-period": {{0, 0}},
		"exceptions": {{1, 7}},
		"climbing":   {{3, 2}, {5, 5}, {7, 8}, {9, 4}},
		"actual":     {{9, 4}, {2, 1}},
		"expected":   {{9, 11}, {2, 3}},
	} {
		if diff := cmp.Diff(want, narrow.marks(class)); diff != "" {
			t.Errorf("narrow, %s: %s", class, diff)
		}
	}

	f.From = 7
	if diff := cmp.Diff([]point{{7, 8}, {9, 4}}, look(t, f).marks("climbing")); diff != "" {
		t.Errorf("from heap 7: %s", diff)
	}
}

func TestFirstBreak(t *testing.T) {
	values := []uint64{0, 1, 2, 1, 2, 1, 3}
	for _, c := range []struct {
		e, p int64
		heap string
	}{{-1, 2, "2"}, {0, 2, "6"}, {3, 2, "6"}, {4, 2, ""}, {math.MaxInt64, 1, ""}, {-1, math.MaxInt64, ""}, {math.MaxInt64, math.MaxInt64, ""}} {
		got := ""
		for _, found := range claiming(certificate.Relation{E: c.e, P: c.p}, values).Counterexamples {
			got += found.Heap.String()
		}
		if got != c.heap {
			t.Errorf("e = %d, p = %d: the heap is %q, not %q", c.e, c.p, got, c.heap)
		}
	}
}

func TestCrowdedPlotKeepsLoneValues(t *testing.T) {
	values := slices.Repeat([]uint64{10}, 1_000_001)
	values[123_457], values[123_458], values[999_999] = 20, 0, 11
	var lone []point
	for _, mark := range look(t, bare(values)).marks("values") {
		if mark.Value != 10 {
			lone = append(lone, mark)
		}
	}
	withinACell := cmp.Comparer(func(a, b point) bool { return a.Value == b.Value && math.Abs(a.N-b.N) < 2000 })
	if diff := cmp.Diff([]point{{123_457, 20}, {123_458, 0}, {999_999, 11}}, lone, withinACell); diff != "" {
		t.Error(diff)
	}
}

// Noise in two roles fills every cell twice, which is the most that a plot can hold.
func TestSizeIsBounded(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	values := make([]uint64, 2_000_000)
	for n := range values {
		values[n] = random.Uint64N(999)
	}
	if size := len(claiming(certificate.Relation{E: -1, P: 2, Saltus: 1, Residues: []int64{0}}, values).SVG()); size > 2_500_000 {
		t.Errorf("the plot has %d bytes", size)
	}
}

func TestExtremes(t *testing.T) {
	values, huge := []uint64{0, 1, 2}, new(big.Int).Lsh(big.NewInt(1), 70)
	look(t, bare(values[:1])).says("from 0 to 0")
	look(t, Figure{Values: values, From: 2}).says("from 2 to 2")
	look(t, claiming(certificate.Relation{E: math.MaxInt64, P: math.MaxInt64}, values)).says("about no two of the heaps drawn")
	look(t, bare(values, &proof.Counterexample{Heap: huge, Expected: huge, Actual: huge})).
		says("at heap 1,180,591,620,717,411,303,424, outside the heaps drawn")
	look(t, bare(values, &proof.Counterexample{Heap: big.NewInt(2), Expected: huge, Actual: big.NewInt(2)})).
		says("is 2, not 1,180,591,620,717,411,303,424, which is off the scale")
}
