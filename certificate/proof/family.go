package proof

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel"
	"github.com/mexcheck/mexcheck/certificate/internal/loops"
)

// trial is the work on one family. Only its roll's verdict can make the result Proved or Refuted.
type trial struct {
	*Verifier
	family  certificate.Family
	roll    *kernel.Roll
	started time.Time

	Family
	failure  answer // the first member of the worst status so far, or the zero answer
	isUnsure bool   // some member before it is not known to be true
	usedFast bool
	open     LimitError // why not every member was judged
}

func (v *Verifier) try(family certificate.Family) *trial {
	return &trial{Verifier: v, family: family, roll: v.kernel.Roll(family, v.requireLeast), started: time.Now()}
}

var errNoMember = errors.New("field for: the family has no member")

// inTime gives the whole of a family the time of one certificate, and labels its result.
func (v *Verifier) inTime(ctx context.Context, c certificate.Certificate, work func(*trial, context.Context) (Result, error)) (Result, error) {
	t := v.try(c.Claim.(certificate.Family))
	timed, cancel := context.WithTimeout(ctx, v.limits.Timeout)
	defer cancel()
	r, err := work(t, timed)
	if ctx.Err() != nil {
		return Result{}, ctx.Err()
	} else if errors.Is(err, context.DeadlineExceeded) {
		t.open = OutOfTime
		r, err = t.result(), nil
	}
	if f := r.Family; r.Status == Proved && f.Members == 0 && len(f.Classes)+len(f.Singles) == 0 {
		r = InvalidResult(errNoMember)
	}
	if r.Verdict, r.ID, r.Source = r.Status.Verdict(), c.ID, c.Source; r.Certificate != nil {
		r.Certificate.ID, r.Certificate.Source = c.ID, c.Source
	}
	return r, err
}

func (t *trial) verify(ctx context.Context) (Result, error) {
	if certificate.ClaimsNothing(t.family) {
		r := t.result()
		r.Status, r.Message, r.Method, r.Engine, r.Family = Unclaimed, "the row claims nothing, so nothing in it was checked", "", "", nil
		return r, nil
	}
	count, refusal := t.count()
	if count == 0 {
		return refusal, nil
	} else if t.family.Loops().IsEndless() {
		return t.endless(ctx, count)
	}
	t.Members, t.Share = count, t.memberShard.Count > 1
	return t.bounded(ctx)
}

// count is the number of a bounded family's members, or of the passes of an endless loop. If it is 0, the result says why.
func (t *trial) count() (int64, Result) {
	count, err := t.family.Loops().Count(t.limits.MaxMembers)
	if errors.Is(err, loops.ErrTooMany) {
		t.open = LimitError(fmt.Sprintf("its loops take more than %d steps, so no member was judged; raise --max-members", t.limits.MaxMembers))
		return 0, t.result()
	}
	return count, InvalidResult(cmp.Or(err, errNoMember))
}

// Up to this many members, it costs next to nothing to see that each is a claim before any is judged.
const fewMembers = 10_000

// bounded lets no false member hide one that is no claim.
func (t *trial) bounded(ctx context.Context) (Result, error) {
	var err error
	if t.Members <= fewMembers {
		err = t.findInvalid(ctx)
	}
	if err == nil && t.failure.Status == "" {
		err = t.judgeShare(ctx)
	}
	if err == nil && t.Members > fewMembers && !isWorse(Refuted, t.failure.Status) {
		err = t.findInvalid(ctx)
	}
	return t.result(), err
}

// findInvalid makes the first member that is no claim, of any shard, the failure.
func (t *trial) findInvalid(ctx context.Context) error {
	onlyInvalid := func(ctx context.Context, _ int64, m *kernel.Member) (answer, error) {
		if _, err := m.Claim(); err != nil {
			return answer{Member: m, Result: InvalidResult(err)}, nil
		}
		return answer{isSkipped: true}, ctx.Err()
	}
	return t.callRoll(ctx, t.try(t.family).roll.Members(), onlyInvalid, func(a answer) bool { t.failure = a; return false })
}

// judgeShare judges the members that fall to this shard, from the last checkpoint on.
func (t *trial) judgeShare(ctx context.Context) error {
	shard, kept := t.memberShard, t.recall()
	resumed := kept.Members
	t.usedFast = kept.UsedFast
	judge := func(ctx context.Context, index int64, m *kernel.Member) (answer, error) {
		if t.Share && index%shard.Count != shard.Index-1 {
			return answer{isSkipped: true}, nil
		} else if index/max(1, shard.Count) < resumed {
			m.Recall()
			return answer{Member: m, Result: Result{Status: Proved}}, nil
		}
		a, err := t.judgeMember(ctx, index, m)
		if a.Status == Proved { // no more is needed of it while it waits its turn
			a = answer{Result: Result{Status: Proved, Derivation: Derivation{Engine: a.Engine}}}
		}
		return a, err
	}
	var notSaved error
	started, shown := time.Now(), time.Now()
	err := t.callRoll(ctx, t.roll.Members(), judge, func(a answer) bool {
		goesOn := t.take(a)
		if t.failure.Status == "" {
			kept = familyCheckpoint{max(resumed, t.Proved), t.usedFast}
		}
		if time.Since(shown) > time.Second/4 {
			shown, notSaved = time.Now(), t.save(kept)
			t.show(t.Proved, t.Members/max(1, shard.Count))
		}
		return goesOn && notSaved == nil
	})
	if notSaved == nil && (err != nil || shown != started) {
		notSaved = t.save(kept)
	}
	return cmp.Or(notSaved, err)
}

func (t *trial) show(done, all int64) {
	if elapsed := time.Since(t.started); t.limits.Progress != nil && done > 0 {
		p := Progress{Subject: t.family.Subject(), Heap: done, Last: all, Fraction: float64(done) / float64(max(done, all)), CountsMembers: true}
		p.PerSecond, p.Left = float64(done)/elapsed.Seconds(), time.Duration(min(float64(elapsed)/p.Fraction, float64(t.limits.Timeout/2)*2))-elapsed
		t.limits.Progress(p)
	}
}

// familyCheckpoint is how many of a run's first members are proved.
type familyCheckpoint struct {
	Members  int64
	UsedFast bool
}

func (t *trial) checkpointKey() string {
	return fmt.Sprint(certificate.Certificate{Claim: t.family}.Fingerprint(), t.requireLeast, t.memberShard)
}

func (t *trial) recall() (kept familyCheckpoint) {
	if t.checkpoints == nil || json.Unmarshal(t.checkpoints.Load(t.checkpointKey()), &kept) != nil {
		return familyCheckpoint{}
	}
	return kept
}

func (t *trial) save(kept familyCheckpoint) error {
	if t.checkpoints == nil || kept.Members == 0 {
		return nil
	}
	text, _ := json.Marshal(kept) // two plain fields
	return t.checkpoints.Save(t.checkpointKey(), text)
}

// judgeMember verifies a member's claim as any other, and gives the kernel its verdict.
func (t *trial) judgeMember(ctx context.Context, _ int64, m *kernel.Member) (answer, error) {
	claim, err := m.Claim()
	if err != nil {
		return answer{Member: m, Result: InvalidResult(err)}, nil
	}
	r, err := t.Verify(ctx, certificate.Certificate{Claim: claim})
	return answered(m, r), err
}

func answered(m *kernel.Member, r Result) answer {
	if r.Proof != nil {
		m.Answer(r.Proof.verdict)
	}
	return answer{Member: m, Result: r}
}

// severity orders the statuses that a member may have. The family's is the worst.
var severity = []Status{"", Undecided, Rejected, Refuted, Invalid}

func isWorse(a, b Status) bool { return slices.Index(severity, a) > slices.Index(severity, b) }

// take notes the next member's answer, and reports whether a later one could matter.
func (t *trial) take(a answer) bool {
	if t.usedFast = t.usedFast || a.Engine == FastEngine; a.Status == Proved {
		t.Proved++
	} else if t.isUnsure = t.isUnsure || mayBeFalse(a.Result); isWorse(a.Status, t.failure.Status) {
		t.failure = a
	}
	return isWorse(Refuted, t.failure.Status)
}

// mayBeFalse reports whether a claim is known neither to be true nor to be false.
func mayBeFalse(r Result) bool {
	return r.Status == Undecided || r.Status == Rejected && Found[LeastForm](r) == nil
}

// result is that of the family, as things stand.
func (t *trial) result() Result {
	verdict, family := t.roll.Verdict(), t.Family
	r := Result{Certificate: &certificate.Certificate{Claim: t.family}, Family: &family, Checks: []Check{}}
	r.Derivation = Derivation{PassRule: t.family.Of().Pass, Method: certificate.EachMember, Engine: ReferenceEngine, Resumed: verdict.Basis().Resumed}
	if t.usedFast || verdict.Passes() && verdict.Basis().Fast { // until then, the basis depends on how far other cores ran ahead
		r.Engine = FastEngine
	}
	switch failure := t.failure; {
	case verdict.Passes() && !t.Share:
		r.Status, r.Proof = Proved, &Proof{IsLeast: t.requireLeast, verdict: verdict}
		family.Least = t.requireLeast && family.Theorem != nil
		r.describeProvedFamily()
	case failure.Status == Invalid || failure.Status == Rejected || failure.Status == Refuted && verdict.Refutes():
		return t.failed(r)
	default:
		r.Status, r.Message = Undecided, string(t.open)
		if r.Family.Classes, r.Family.Singles = nil, nil; failure.Status != "" {
			r = t.failed(r)
			r.Status, r.Finding, r.Family.Members, r.Family.Proved = Undecided, nil, t.Members, t.Proved
		} else if r.Message == "" && t.Share {
			r.Message, r.Family.ProvedShare = shareHolds(t.memberShard), ProvedShare(t.memberShard)
		}
	}
	return r
}

// failed tells of the failing member. Its result may be that of a family, which names its own.
func (t *trial) failed(whole Result) Result {
	r := t.failure.Result
	r.Repaired, r.Segments, r.Lifted, r.Proof = nil, nil, nil, nil
	if r.Family == nil && t.failure.Member != nil {
		member := memberOf(t.family, t.failure.Values())
		r.Family, r.Message = &Family{Member: member}, "for "+member.String()+": "+r.Message
	}
	if at := r.Counterexample(); at != nil {
		at.Member, at.MaybeNotLeast = r.Family.Member, at.MaybeNotLeast || t.isUnsure
	}
	if r.Status == Refuted {
		r.Proof = &Proof{verdict: t.roll.Verdict()}
	}
	if r.Status != Invalid {
		r.Certificate, r.Resumed, r.Family.Share = whole.Certificate, r.Resumed || whole.Resumed, t.Share
	}
	return r
}

func (r *Result) describeProvedFamily() {
	f := r.Family
	f.Proved, f.LastProved, f.Share = 0, nil, false
	if f.Members > 0 {
		r.Message = fmt.Sprintf("this covers only these %d members, and says nothing of any other", f.Members)
		r.Checks = []Check{{Name: "members", OK: true, Detail: fmt.Sprintf("each of the %d members is proved", f.Members)}}
		return
	}
	if len(f.Classes) > 0 {
		r.Method = certificate.Pumping
	}
	r.Checks = []Check{
		{Name: "classes", OK: true, Detail: fmt.Sprintf("pumping proves the claim on each residue class that has members, %d in all, from some member on", len(f.Classes))},
		{Name: "members", OK: true, Detail: fmt.Sprintf("those that come before, %d in all, are proved one by one", len(f.Singles))},
	}
}
