package proof_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/engine"
)

// recordOf reads some fields of JSON, with ' for ", and with no pass unless they speak of one.
func recordOf(t testing.TB, fields string) (certificate.Claim, error) {
	t.Helper()
	if !strings.Contains(fields, "with_pass") {
		fields += ",'with_pass':false"
	}
	record := records(t, "family.jsonl", []byte("{"+strings.ReplaceAll(fields, "'", `"`)+"}"))[0]
	return record.Certificate.Claim, record.Err
}

func judged(t testing.TB, options proof.Options, fields string) proof.Result {
	t.Helper()
	claim, err := recordOf(t, fields)
	if err != nil {
		return proof.InvalidResult(err)
	}
	return verify(t, proof.NewVerifier(options), claim)
}

func asJSON(t testing.TB, value any) string {
	t.Helper()
	text, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func readBack(t testing.TB, r proof.Result) (back proof.Result) {
	t.Helper()
	if err := json.Unmarshal([]byte(asJSON(t, r)), &back); err != nil {
		t.Fatal(asJSON(t, r), err)
	}
	return back
}

// The true claims follow from G(n) = n mod (k+1) for {1, …, k}, floor(n/k) mod 2 for {k}, and the like.
// {1, k} has the period 2 for odd k, and is (01)^{k/2} 2 over and over for even k.
var familyCases = []struct {
	fields  string
	options proof.Options
	status  proof.Status
	says    string
}{
	{"'game':'{1,2,...,k}','for':'k=1..9','e':-1,'formula':'n%(k+1)'", proof.Options{}, proof.Proved, "only these 9 members"},
	{"'game':'{1..k}','for':'k=1..9','e':-1,'losing':'n%(k+1) == 0'", proof.Options{}, proof.Proved, ""},
	{"'game':'{1..k}','for':'k=1..9','e':-1,'losing':'n%(k+1) == 1','misere':true", proof.Options{}, proof.Proved, ""},
	{"'game':'{1..k}','for':'k=1..9','e':-1,'losing':'n%(k+1) == 0','misere':true", proof.Options{}, proof.Refuted, "for k = 1:"},
	{"'game':'{1..k}','for':'k=1..9','losing':[0],'through':'k'", proof.Options{}, proof.Proved, ""},
	{"'game':'{1..k}','for':'k=1..9','losing':[0],'through':'k + (k == 7)'", proof.Options{}, proof.Refuted, "for k = 7:"},
	{"'game':'{k}','for':'k=1..9','word':'(0^k 1^k)'", proof.Options{RequireLeast: true}, proof.Proved, ""},
	{"'game':'{1,2*k+1}','for':'k=1..9','same_as':'{1,2*k+3}','shift':'2*k'", proof.Options{}, proof.Proved, ""},
	{"'game':'{1,k}','for':'k=3..9','same_as':'{1}'", proof.Options{}, proof.Refuted, "for k = 4:"},
	{"'game':'{k}','for':'k=3..9','values':[1,1,1],'values_from':'k'", proof.Options{}, proof.Proved, ""},
	{"'game':'{k}','for':'k=3..9','values':[0,0],'values_at':[1,2]", proof.Options{}, proof.Proved, ""},
	{"'game':'{k}','for':'k=1..9','p':'2*k','any_preperiod':true", proof.Options{}, proof.Proved, ""},
	{"'game':'{k}','for':'k=1..9','p':'2*k','preperiod':'k-3'", proof.Options{}, proof.Invalid, "for k = 1:"},
	{"'game':'0.77','for':'k=1..3','preperiod':'70+k','p':'12*k'", proof.Options{}, proof.Proved, ""},
	{"'game':'0.77','for':'k=0..3','preperiod':'70+k','p':12", proof.Options{}, proof.Refuted, "for k = 0:"},
	{"'game':'{1,2*k+1}','for':'k=0..3'," + sheLovesMe, proof.Options{}, proof.Proved, ""},
	{"'game':'{1,2*k+1}','for':'k=0..3','misere':true," + sheLovesMe, proof.Options{}, proof.Proved, ""},
	{"'game':'{1,2*k+1}','for':'k=0..3','misere':false," + sheLovesMe, proof.Options{}, proof.Invalid, "misère"},
	{"'game':'{1,2*k+1}','for':'k=0..3','with_pass':true," + sheLovesMe, proof.Options{}, proof.Invalid, "without a pass"},
	{"'game':'{1,2*k+1}','for':'k=0..'," + sheLovesMe, fewHeaps, proof.Undecided, "not the field"},

	// The worst member decides, and of those the first.
	{"'game':'{k}','for':'k=1..9','e':-1,'p':'2*k + (k == 3) - 99*(k == 8)'", proof.Options{}, proof.Invalid, "for k = 8:"},
	{"'game':'{k}','for':'k=1..10001','e':-1,'p':'2*k + (k == 3) - 9**9*(k > 9999)'", proof.Options{}, proof.Invalid, "for k = 10000:"},
	{"'game':'{k}','for':'k=1..9','e':'9*(k == 2)','p':'2*k + (k > 6)'", proof.Options{RequireLeast: true}, proof.Refuted, "for k = 7:"},
	{"'game':'{k}','for':'k=1..9','e':'9*(k > 1)','p':'2*k'", proof.Options{RequireLeast: true}, proof.Rejected, "for k = 2:"},
	{"'game':'{k}','for':'k=1..9','e':'k**21','p':'2*k'", proof.Options{}, proof.Invalid, "for k = 8: field e: k**21 is too large"},
	{"'game':'{k}','for':'k=1..10**18','e':0,'p':1", proof.Options{}, proof.Undecided, "--max-members"},
	{"'game':'{k}','for':'a=1..11, k=1..','e':0,'p':1", proof.Options{MaxMembers: 10}, proof.Undecided, "--max-members"},
	{"'game':'{k}','for':'k=1..9999','e':-1,'p':'2*k'", proof.Options{Timeout: time.Nanosecond}, proof.Undecided, "--timeout"},
	{"'game':'{k}','for':'a=1..3, k=1..','e':-1,'p':'2*k'", proof.Options{Timeout: time.Nanosecond}, proof.Undecided, "--timeout"},

	{"'game':'{k}','for':'k=1..','e':-1,'p':'2*k','s':0,'S':[],'method':'auto'", proof.Options{RequireLeast: true}, proof.Proved, ""},
	{"'game':'{k}','for':'k=1..','e':'10**17*k','p':'2*k*k'", proof.Options{}, proof.Proved, ""},
	{"'game':'{k}','for':'k=1..','p':'4*k','any_preperiod':true", proof.Options{}, proof.Proved, ""},
	{"'game':'{2*k+1,2*k+3,4*k+5}','for':'k=1..','p':2,'any_preperiod':true", proof.Options{}, proof.Proved, ""},
	{"'game':'{k}','for':'k=1..','p':'2*k + (k > 300)','any_preperiod':true", proof.Options{}, proof.Refuted, "for k = 301:"},
	{"'game':'{1,2*k+1}','for':'k=1..','p':'2 + 2*(k > 300)','any_preperiod':true", proof.Options{RequireLeast: true, MaxHeaps: 100}, proof.Undecided, "only if e is given"},
	{"'game':'{1,2*k+1}','for':'k=1..','e':'k//300','p':2", proof.Options{RequireLeast: true}, proof.Rejected, "for k = 300:"},
	{"'game':'{1,2*k+1}','for':'k=1..','e':'300 - k','p':2", proof.Options{}, proof.Invalid, "for k = 302:"},
	{"'game':'{1,2*k+1}','for':'k=1..','e':0,'p':'2*(k < 300)'", proof.Options{}, proof.Invalid, "for k = 300:"},
	{"'game':'{1,2*k+1}','for':'k=1..','e':0,'p':2,'where':'k < 30 or 7//(k-30) >= 0'", proof.Options{}, proof.Invalid, "at k = 30, where has no value"},
	{"'game':'{1,k}','for':'k=-7..','e':0,'p':2,'where':'k > 0 and k%2'", proof.Options{}, proof.Proved, ""},
	{"'game':'{1,k}','for':'k=1..','e':0,'p':2,'where':'k%2 or k == 500'", proof.Options{}, proof.Refuted, "for k = 500:"},
	{"'game':'{1,k}','for':'k=1..','e':0,'p':2,'where':'k < 1'", proof.Options{}, proof.Invalid, "no member"},
	{"'game':'{1,k}','for':'a=1..2, k=1..','e':0,'p':2,'where':'a > 2'", proof.Options{}, proof.Invalid, "no member"},
	{"'game':'{1,k}','for':'a=1..0, k=1..','e':0,'p':2", proof.Options{}, proof.Invalid, "no member"},
	{"'game':'{a*k}','for':'a=1..3, b=2..a, k=1..','e':0,'p':'2*a*k','where':'a > 2'", proof.Options{}, proof.Proved, ""},
	{"'game':'{k}','for':'a=1..4, k=1..','e':0,'p':'2*k + (a == 4) + (a == 3 and k > 40)'", proof.Options{}, proof.Refuted, "for a = 3, k = 41:"},
	{"'game':'{1..k}','for':'k=1..','e':0,'p':'k+1','where':'k < 9'", proof.Options{}, proof.Proved, ""},

	// Each is true of the first 300 members, and false later.
	{"'game':'{k}','for':'k=1..','e':-1,'p':'2*k','s':'k > 300'", fewHeaps, proof.Undecided, "not the field s"},
	{"'game':'{k}','for':'k=1..','e':-1,'p':'2*k','exception_count':'k > 300'", fewHeaps, proof.Undecided, "not the field exception_count"},
	{"'game':'{k}','for':'k=1..','e':-1,'p':'2*k','values':[1],'values_from':'min(k, 300)'", fewHeaps, proof.Undecided, "not the field values"},
	{"'game':'{k}','for':'k=1..','e':-1,'p':'2*k','values_from':'300 - k'", fewHeaps, proof.Undecided, "not the field values_from"},
	{"'game':'{k}','for':'k=1..','e':-1,'p':'2*k + (k > 300)*ispow2(k)'", fewHeaps, proof.Undecided, "polynomial"},
	{"'game':'{1,2*k+1}','for':'k=1..','e':-1,'formula':'n%2 + (k > 300)'", fewHeaps, proof.Undecided, "not the field formula"},

	{"'game':'{1..k}','for':'k=1..','e':-1,'p':'k+1'", proof.Options{}, proof.Undecided, "first 256 members are proved, up to k = 256, and nothing is proved of the rest; the later of them have the least e = -1 and p = k + 1"},
	{"'game':'allbut(k)','for':'k=1..','e':0,'p':'2*k','s':'k'", fewHeaps, proof.Undecided, "only a subtraction set"},
	{"'game':'{1..k}','for':'a=1..3, k=1..','e':-1,'p':'k + 1 + (a == 3)'", proof.Options{}, proof.Refuted, "for a = 3, k = 1:"},

	{"'game':'{2,4*k}','e':0,'p':2", proof.Options{}, proof.Invalid, "declare it with for"},
	{"'game':'{2,4}','e':'12*k+9','p':2", proof.Options{}, proof.Invalid, "declare it with for"},
	{"'game':'{2,4k+2}','for':'k=1..','e':0,'p':2", proof.Options{}, proof.Invalid, "write 4*k + 2 for 4k + 2"},
	{"'game':'{k}','for':'k=1..','e':0,'p':'2k'", proof.Options{}, proof.Invalid, "write 4*k + 2 for 4k + 2"},
	{"'game':'{k}','for':'k=1..','e':0,'p':'2(k+1)'", proof.Options{}, proof.Invalid, "*"},
	{"'game':'{k}','for':'k=1..','word':'(0^{2k})'", proof.Options{}, proof.Invalid, "write 4*k + 2 for 4k + 2"},
}

// fewHeaps cuts short the members that are tried when no rule applies.
var fewHeaps = proof.Options{MaxHeaps: 100}

const sheLovesMe = "'quotient':'<a | a2=1>','p_set':'a','pretending':'a 1','e':0,'p':2"

func TestFamilies(t *testing.T) {
	t.Parallel()
	for _, c := range familyCases {
		r := judged(t, c.options, c.fields)
		if r.Status != c.status || !strings.Contains(r.Message, c.says) {
			t.Errorf("%s is %s: %s; want %s: %s", c.fields, r.Status, r.Message, c.status, c.says)
		}
		if back := readBack(t, r); asJSON(t, back) != asJSON(t, r) {
			t.Errorf("%s is read back as %s", asJSON(t, r), asJSON(t, back))
		} else if r.Status == proof.Proved || r.Status == proof.Refuted {
			c.options.Workers = 7
			if again := verify(t, proof.NewVerifier(c.options), back.Certificate.Claim); asJSON(t, again) != asJSON(t, r) {
				t.Errorf("%s is, on 7 cores, %s", asJSON(t, r), asJSON(t, again))
			}
		}
	}
}

func TestAFamilyImpliesOnlyItself(t *testing.T) {
	const fields = "'game':'{k}','for':'k=1..5','e':-1,'p':'2*k'"
	proved := judged(t, proof.Options{}, fields)
	for _, r := range []proof.Result{proved, readBack(t, proved)} {
		var known proof.Known
		known.Add(r)
		for _, other := range []string{fields, strings.Replace(fields, "..5", "..", 1), strings.Replace(fields, "2*k", "k", 1), fields + ",'misere':true", fields + ",'values':[0]"} {
			if claim, _ := recordOf(t, other); known.Implies(claim) != (other == fields) {
				t.Errorf("%s follows: %t", other, other != fields)
			}
		}
	}
}

func sharesOf(t *testing.T, options proof.Options, fields string, count int64) (shares []proof.Result) {
	for i := range count {
		options.MemberShard = proof.Shard{Index: i + 1, Count: count}
		shares = append(shares, readBack(t, judged(t, options, fields)))
	}
	return shares
}

func TestSharesJoinIntoTheWhole(t *testing.T) {
	options := proof.Options{RequireLeast: true, MaxHeaps: 1000}
	for _, rest := range []string{
		"'game':'{k}','e':-1,'p':'2*k'", "'game':'{k}','e':-1,'p':'2*k','where':'k == 1'",
		"'game':'{k}','e':-1,'p':'2*k + (k > 5)'", "'game':'{k}','e':'9*(k > 2)','p':'2*k'", "'game':'{k}','e':'9*(k > 2)','p':'2*k + (k > 7)'",
		"'game':'{k}','e':-1,'p':'2*k + (k == 2) - 99*(k > 9)'",
		"'game':'{9999 if k in (4, 5) else k}','e':-1,'p':'2*k'", "'game':'{9999 if k == 4 else k}','e':-1,'p':'2*k + (k > 6)'",
		"'game':'{9999 if k == 8 else k}','e':-1,'p':'2*k + (k == 3)'", "'game':'{k}','e':-1,'p':'2*k + (k == 2) - 9**9*(k > 9)','for':'k=1..10001'",
	} {
		fields := rest
		if !strings.Contains(rest, "'for'") {
			fields += ",'for':'k=1..12'"
		}
		whole := judged(t, options, fields)
		for count := int64(2); count <= 5; count++ {
			shares := sharesOf(t, options, fields, count)
			if slices.ContainsFunc(shares, func(r proof.Result) bool { return r.Status == proof.Proved }) {
				t.Errorf("%s: one of %d shares passes", fields, count)
			}
			for i, share := range shares {
				if share.Family != nil && share.Family.ProvedShare.Count > 0 {
					shares[i].Message = "in other words"
				}
			}
			slices.Reverse(shares)
			if joined, err := proof.JoinShards(shares); err != nil || asJSON(t, joined) != asJSON(t, whole) {
				t.Errorf("%d shares give %s, %v\nand the whole %s", count, asJSON(t, joined), err, asJSON(t, whole))
			}
		}
	}
}

func TestNoShareStandsForAnother(t *testing.T) {
	const wrong = "'game':'{k}','for':'k=1..12','e':-1,'p':'2*k + (k == 12)'"
	halves, quarters, others := sharesOf(t, proof.Options{}, wrong, 2), sharesOf(t, proof.Options{}, wrong, 4), sharesOf(t, proof.Options{}, strings.Replace(wrong, "== 12", "== 13", 1), 2)
	for i, shares := range [][]proof.Result{{halves[0]}, {halves[0], halves[0]}, {halves[0], quarters[0], quarters[1]}, {halves[0], others[1]}} {
		if joined, err := proof.JoinShards(shares); err == nil {
			t.Errorf("list %d is joined as %s", i, joined.Status)
		}
	}
}

// oneShot keeps checkpoints, and interrupts the run at the first.
type oneShot struct {
	pages map[string][]byte
	stop  func()
}

func (o oneShot) Load(key string) []byte { return o.pages[key] }

func (o oneShot) Save(key string, page []byte) error {
	o.pages[key] = page
	o.stop()
	return nil
}

// threeDone is a checkpoint that says of any family that three members are proved.
type threeDone struct{}

func (threeDone) Load(string) []byte        { return []byte(`{"Members":3}`) }
func (threeDone) Save(string, []byte) error { return nil }

func TestACheckpointCoversOnlyItsMembers(t *testing.T) {
	for shard, next := range map[proof.Shard]int{{}: 4, {Index: 1, Count: 2}: 7, {Index: 2, Count: 2}: 8} {
		r := judged(t, proof.Options{Checkpoints: threeDone{}, MemberShard: shard}, "'game':'{k}','for':'k=1..9','e':-1,'p':'k'")
		if r.Status != proof.Refuted || !r.Resumed || r.Family.Member.String() != fmt.Sprint("k = ", next) {
			t.Errorf("in shard %v it is %s", shard, asJSON(t, r))
		}
	}
}

func TestAFamilyResumes(t *testing.T) {
	if !*exhaustive {
		t.Skip("it needs -exhaustive")
	}
	for last := 20_000; ; last *= 2 { // until it lasts long enough for a checkpoint
		fields := fmt.Sprintf("'game':'{1 + k%%50}','for':'k=1..%d','e':-1,'p':'2 + 2*(k%%50) + (k == %[1]d)'", last)
		claim, _ := recordOf(t, fields)
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		options := proof.Options{Checkpoints: oneShot{map[string][]byte{}, stop}, Workers: 1}
		if _, err := proof.NewVerifier(options).Verify(ctx, certificate.Certificate{Claim: claim}); !errors.Is(err, context.Canceled) {
			continue
		}
		if r := judged(t, options, fields); r.Status != proof.Refuted || !r.Resumed || r.Family.Member[0].Value != int64(last) {
			t.Errorf("resumed, it is %s", asJSON(t, r))
		}
		if r := judged(t, options, strings.Replace(fields, "(k == ", "(k <= ", 1)); r.Resumed || r.Family.Member[0].Value != 1 {
			t.Errorf("another family is %s", asJSON(t, r))
		}
		return
	}
}

func solved(t testing.TB, v *proof.Verifier, game, loops, where string, of engine.Sequence) proof.Result {
	t.Helper()
	family, err := certificate.NewFamily(game, loops, where, of)
	if err != nil {
		t.Fatal(err)
	}
	r, err := v.SolveFamily(t.Context(), family)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestSolvedFamilies(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ game, loops, where, want string }{
		{"{1,2,k}", "k=3..", "", `"e":"-1","p":"k + 1 if k%3 == 0 else 3"`},
		{"{1,k}", "k=1..", "", `"e":"-1","p":"k + 1 if k%2 == 0 else 2"`},
		{"{4,5,10,c}", "c=43..", "c%15 == 13", `"e":"(c*c + 21*c - 7)//15","p":"c + 19"`},
		{"{1..k}", "k=1..", "", "least e = -1 and p = k + 1"},
		{"allbut(k)", "k=1..", "k < 4", "has a saltus"},
		{"{k}", "k=1..", "k < 1", "no member"},
		{"{k-1}", "k=1..", "", "for k = 1: field game"},
		{"{k}", "a=1..2, k=1..", "", "one endless loop"},
	} {
		if got := asJSON(t, solved(t, proof.NewVerifier(proof.Options{MaxHeaps: 100_000}), c.game, c.loops, c.where, engine.Sequence{})); !strings.Contains(got, c.want) {
			t.Errorf("%s: got %s, want %s", c.game, got, c.want)
		}
	}
}
