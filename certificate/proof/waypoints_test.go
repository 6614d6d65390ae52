package proof

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/google/go-cmp/cmp"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/long"
	"github.com/mexcheck/mexcheck/certificate/internal/values"
	"github.com/mexcheck/mexcheck/engine"
)

// finding is all of a result that waypoints, shards and resuming must not change.
func finding(t *testing.T, r Result) string {
	t.Helper()
	r.Segments, r.Resumed, r.Checks = nil, false, nil
	text, err := json.Marshal(r)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func savedBy(t *testing.T, claim certificate.Regularity) long.Route {
	t.Helper()
	saved := &Waypoints{}
	if _, err := NewVerifier(Options{Engine: FastEngine, SaveWaypoints: saved}).Verify(t.Context(), certificate.Certificate{Claim: claim}); err != nil {
		t.Fatal(err)
	}
	routes, err := long.Parse(saved.Text())
	if err != nil || len(routes) != 1 {
		t.Fatalf("%d games were saved, and %v", len(routes), err)
	}
	return routes[0]
}

func parsed(t *testing.T, s long.Route) *Waypoints {
	t.Helper()
	w, err := ParseWaypoints(s.Append(nil))
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func shards(t *testing.T, options Options, claim certificate.Regularity, count int64) (results []Result) {
	t.Helper()
	for options.Shard = (Shard{Index: 1, Count: count}); options.Shard.Index <= count; options.Shard.Index++ {
		results = append(results, verifyLong(t, options, claim, Undecided))
	}
	return results
}

func TestWaypointsAndShardsChangeNoFinding(t *testing.T) {
	for _, c := range []struct {
		game string
		e, p int64
	}{{"0.16", 105350, 149459}, {"0.356", 7314, 142}, {"subtraction(2,5,7)", 0, 22}} {
		options := Options{Engine: FastEngine, Waypoints: parsed(t, savedBy(t, longClaim(t, c.game, 150000, c.p)))}
		for _, claim := range []certificate.Regularity{
			longClaim(t, c.game, 150000, c.p), longClaim(t, c.game, 250000, 2*c.p), // as far as the waypoints, and further
			longClaim(t, c.game, 105349, c.p), longClaim(t, c.game, 110000, c.p+1),
		} {
			want, err := NewVerifier(Options{Engine: FastEngine}).Verify(t.Context(), certificate.Certificate{Claim: claim})
			if err != nil {
				t.Fatal(err)
			}
			whole := verifyLong(t, options, claim, want.Status)
			joined, err := JoinShards(shards(t, options, claim, 2))
			if err != nil || whole.Segments == nil || joined.Segments == nil {
				t.Fatalf("%s, %s: the segments are %v and %v, with %v", c.game, claim.Relation, whole.Segments, joined.Segments, err)
			}
			for _, got := range []Result{whole, joined} {
				if diff := cmp.Diff(finding(t, want), finding(t, got)); diff != "" {
					t.Errorf("%s, %s: %s", c.game, claim.Relation, diff)
				}
			}
		}
	}
}

func TestSolveTriesTheHintAndDoesNotTrustIt(t *testing.T) {
	claim := longClaim(t, "0.16", 105350, 149459)
	route := savedBy(t, claim)
	for _, hint := range []*certificate.Relation{route.Hint, {E: 105340, P: 149459}, {E: 7, P: 3}, {E: 1 << 62, P: 1 << 62}, nil} {
		route.Hint = hint
		result, err := NewVerifier(Options{Waypoints: parsed(t, route)}).Solve(t.Context(), claim.Sequence)
		if err != nil || result.Status != Proved || !result.Least().Equal(claim.Relation) || result.Segments == nil {
			t.Errorf("with the hint %v: %s, %v, %v", hint, result.Status, result.Least(), err)
		}
	}
}

// Each part of a file is spoilt in turn. That gives an error, or changes nothing.
func TestSpoiltWaypointsNeverChangeAVerdict(t *testing.T) {
	claims := []certificate.Regularity{longClaim(t, "0.356", 70000, 142), longClaim(t, "0.356", 70000, 143)}
	good := savedBy(t, claims[0])
	last := len(good.Waypoints) - 1
	good.Waypoints = []engine.Block{good.Waypoints[last/3], good.Waypoints[2*last/3], good.Waypoints[last]}
	const harmless = "?"
	try := func(what string, text []byte, blamed string) {
		for i, claim := range claims[:1+len(blamed)%2] {
			options := Options{Workers: 1}
			var result Result
			var err error
			if options.Waypoints, err = ParseWaypoints(text); err == nil {
				if result, err = NewVerifier(options).Verify(t.Context(), certificate.Certificate{Claim: claim}); err != nil && !errors.Is(err, ErrWaypoints) {
					t.Fatalf("%s: %v", what, err)
				}
			}
			if err == nil && result.Status != []Status{Proved, Refuted}[i] || blamed != harmless && (err == nil || !strings.Contains(err.Error(), blamed)) {
				t.Errorf("%s: %s, and the error %v does not name %q", what, result.Status, err, blamed)
			}
		}
	}
	spoil := func(what, blamed string, change func(*long.Route)) {
		s, _ := long.Parse(good.Append(nil))
		change(&s[0])
		try(what, s[0].Append(nil), blamed)
	}
	spoil("nothing", harmless, func(*long.Route) {})
	spoil("the mask", "reach", func(s *long.Route) { s.Mask ^= 1 })
	spoil("the swap", "", func(s *long.Route) { s.Swaps = !s.Swaps })
	spoil("the game", harmless, func(s *long.Route) { s.Game = longClaim(t, "0.357", 0, 1).Game })
	for reach, blamed := range map[int64]string{0: "reach", -2: "reach", 8191: "reach", 1 << 62: "reach", 20: "reach", 60: "could not be confirmed", 9000: harmless} {
		spoil(fmt.Sprint("reach ", reach), blamed, func(s *long.Route) { s.Reach = reach })
	}
	for i, w := range good.Waypoints {
		segment := fmt.Sprint("segment ", i+1)
		for _, place := range []int{0, w.Len() / 2, w.Len() - 1} {
			for _, flip := range []uint8{1, 3, 128} {
				spoil(fmt.Sprint(segment, ", value ", place, "^", flip), segment, func(s *long.Route) { s.Waypoints[i].Bytes[0][place] ^= flip })
			}
		}
		spoil(segment+", a high byte", segment, func(s *long.Route) {
			s.Waypoints[i].Bytes = append(s.Waypoints[i].Bytes, bytes.Repeat([]byte{255}, w.Len()))
		})
		spoil(segment+", moved", segment, func(s *long.Route) { s.Waypoints[i].First -= 2 })
		spoil(segment+", odd", segment, func(s *long.Route) { s.Waypoints[i].First++ })
		spoil(segment+", left out", harmless, func(s *long.Route) { s.Waypoints = slices.Delete(s.Waypoints, i, i+1) })
		spoil(segment+", twice", fmt.Sprint("segment ", i+2), func(s *long.Route) { s.Waypoints = slices.Insert(s.Waypoints, i, w) })
	}
	text := good.Append(nil)
	for i := 0; i < len(text); i += 7 {
		try(fmt.Sprint("byte ", i), slices.Concat(text[:i], []byte{text[i] ^ 1}, text[i+1:]), harmless)
	}
	try("cut short", text[:len(text)-9], "segment 3")
	try("the format", bytes.Replace(text, []byte(":1,"), []byte(":2,"), 1), "format is 2")
	try("the span", bytes.Replace(text, []byte(`"span":`), []byte(`"span":9999999999`), 1), "MiB")
	try("the whole twice", slices.Concat(text, text), "twice")
	try("another file", []byte(`{"game":"0.356"}`), "not a file that")
	resaved, err := ParseWaypoints(bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n\r\n")))
	if err != nil || !bytes.Equal(resaved.Text(), text) {
		t.Errorf("other line ends: %v", err)
	}
}

func TestOnlyEveryShardOfOneRouteJoins(t *testing.T) {
	claim := longClaim(t, "0.16", 105350, 149459)
	route := savedBy(t, claim)
	options := Options{Waypoints: parsed(t, route)}
	three, many := shards(t, options, claim, 3), shards(t, options, claim, int64(len(route.Waypoints))+2)
	route.Reach += 2
	other := shards(t, Options{Waypoints: parsed(t, route)}, claim, 3)
	for _, all := range [][]Result{three, many, other} {
		if joined, err := JoinShards(all); err != nil || joined.Status != Proved {
			t.Errorf("%d shares give %s, and %v", len(all), joined.Status, err)
		}
	}
	for what, some := range map[string][]Result{
		"none": nil, "the first alone": three[:1], "no first": three[1:], "no middle": {three[0], three[2]},
		"repeated": append(three, three[1]), "overlapping": slices.Concat(three, many[len(many)-1:]),
		"foreign": {three[0], other[1], three[2]}, "no conclusion": many[1:],
	} {
		if joined, err := JoinShards(some); err == nil {
			t.Errorf("%s: joined as %s", what, joined.Status)
		}
	}
	options.Shard, options.Timeout = Shard{Index: 2, Count: 3}, 1
	three[1] = verifyLong(t, options, claim, Undecided)
	if joined, err := JoinShards(three); err != nil || joined.Status != Undecided || !strings.Contains(joined.Message, "--timeout") {
		t.Errorf("with a shard that ran out of time: %s (%s), and %v", joined.Status, joined.Message, err)
	}
}

// The first shard assumes the other segments, so what it learns must not reach another claim.
func TestAShardLendsNoFactToAnotherClaim(t *testing.T) {
	claim := longClaim(t, "0.356", 70000, 142)
	session := sessionOf(t.Context(), NewVerifier(Options{Waypoints: parsed(t, savedBy(t, claim)), Shard: Shard{Index: 1, Count: 2}}))
	defer session.Close()
	if first, again := session.Memo(claim.Sequence), session.Memo(claim.Sequence); first == again {
		t.Error("the memo is shared")
	}
}

func sessionOf(ctx context.Context, v *Verifier) *values.Session {
	return v.open(ctx, v.limits).session
}

// Whichever segment leads to a wrong waypoint, the shard that has it must halt, and no other may say that it holds.
func TestEachSpoiltWaypointHaltsItsShard(t *testing.T) {
	const count, each = 3, 2
	claim := longClaim(t, "0.356", 70000, 142)
	good := savedBy(t, claim)
	var few []engine.Block
	for i := range count * each {
		few = append(few, good.Waypoints[(i+1)*len(good.Waypoints)/(count*each)-1])
	}
	good.Waypoints = few
	for i := range few {
		spoilt, _ := long.Parse(good.Append(nil))
		spoilt[0].Waypoints[i].Bytes[0][0] ^= 1
		options := Options{Waypoints: parsed(t, spoilt[0]), Shard: Shard{Index: int64(i/each + 1), Count: count}}
		result, err := NewVerifier(options).Verify(t.Context(), certificate.Certificate{Claim: claim})
		if !errors.Is(err, ErrWaypoints) || !strings.Contains(err.Error(), "segment") {
			t.Errorf("with waypoint %d spoilt, shard %d gives %q and %v", i+1, options.Shard.Index, result.Message, err)
		}
	}
	for i, result := range shards(t, Options{Waypoints: parsed(t, good)}, claim, count) {
		if s := result.Segments; s.First != i*each+1 || s.Last != (i+1)*each || s.Count != count*each {
			t.Errorf("shard %d has the segments %+v", i+1, s)
		}
	}
}
