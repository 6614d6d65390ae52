package job

import (
	"math/rand"
	"reflect"
	"testing"
	"testing/quick"

	"github.com/google/go-cmp/cmp"

	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/certificate/read"
	"github.com/mexcheck/mexcheck/certificate/report"
)

// A new way to read must reach the report, or a replay would read otherwise than the run.
func TestAReportRecordsEveryWayOfReading(t *testing.T) {
	random := rand.New(rand.NewSource(1))
	for range 20 {
		value, _ := quick.Value(reflect.TypeFor[read.Options](), random)
		reading := value.Interface().(read.Options)
		if diff := cmp.Diff(reading, Reading(Recorded(report.Options{}, reading, proof.Options{}))); diff != "" {
			t.Fatal(diff)
		}
	}
}
