package proof

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel/class"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
	"github.com/mexcheck/mexcheck/certificate/internal/search"
)

// An endless family is first tried on a few members, since most false claims fail early. If no rule covers it, more are tried, for a few seconds.
const (
	firstMembers, laterMembers = 4, 256
	sampleTime                 = 3 * time.Second
	sampleRange                = 1 << 20 // of the last parameter
)

// endless judges each pass of the last loop. Once one is left open, the rest get only the first look, for a few seconds.
func (t *trial) endless(ctx context.Context, runs int64) (Result, error) {
	if runs == 1 {
		err := t.pump(ctx)
		if t.roll.Verdict().Passes() {
			t.Theorem = search.Theorem(ctx, t.family)
		}
		return t.result(), err
	}
	var done int64
	err := t.callRoll(ctx, t.roll.Members(), t.judgeRuns(0, (*trial).pump), func(a answer) bool {
		if done++; a.Status != Proved {
			t.take(a)
			return false
		}
		t.Classes, t.Singles = append(t.Classes, a.Family.Classes...), append(t.Singles, a.Family.Singles...)
		t.show(done, runs)
		return true
	})
	if t.failure.Status == Undecided && err == nil {
		t.Proved = t.failure.Family.Proved
		briefly, cancel := context.WithTimeout(ctx, sampleTime)
		defer cancel()
		err = unlessOver(briefly, ctx, t.callRoll(briefly, t.roll.Members(), t.judgeRuns(done, (*trial).glance), t.take))
	}
	return t.result(), err
}

// judgeRuns gives each pass of the last loop, from the one with this index on, a trial of its own.
func (t *trial) judgeRuns(first int64, work func(*trial, context.Context) error) memberJudge {
	return func(ctx context.Context, index int64, m *kernel.Member) (answer, error) {
		if index < first {
			return answer{isSkipped: true}, nil
		}
		pinned, _ := m.Claim() // a family is always one
		run := t.try(pinned.(certificate.Family))
		if err := work(run, ctx); err != nil {
			return answer{}, err
		}
		r := run.result()
		if r.Status == Undecided && r.Family.Member == nil {
			r.Message = "for " + memberOf(t.family, m.Values()).String() + ": " + r.Message
		}
		return answered(m, r), nil
	}
}

func (t *trial) glance(ctx context.Context) error {
	_, err := t.sample(ctx, firstMembers)
	return err
}

// pump judges a family with one endless loop.
func (t *trial) pump(ctx context.Context) error {
	if err := t.glance(ctx); err != nil || t.failure.Status != "" {
		return err
	}
	t.roll, t.Family = t.try(t.family).roll, Family{} // those members are no part of the proof
	p, err := t.Pumping(ctx, t.family)
	if err == nil {
		err = t.follow(ctx, p)
	}
	return t.leaveOpen(ctx, err)
}

// Pumping finds the plan for a family with one endless loop. A result does not keep it, as it may be large.
func (v *Verifier) Pumping(ctx context.Context, family certificate.Family) (plan.Pumping, error) {
	return v.findPumping(ctx, kernel.Goal{Claim: family, Least: v.requireLeast}, v.limits)
}

// follow has the kernel prove the classes, and then judges the members before them.
func (t *trial) follow(ctx context.Context, p plan.Pumping) error {
	singles, err := within(ctx, t.Verifier, t.limits, func(l *lab) (_ memberCall, err error) {
		kept, singles, err := l.checker.Pump(t.roll, p, t.limits.MaxMembers)
		run, _ := kernel.OnlyRun(t.family.Loops())
		for _, on := range kept {
			t.Classes = append(t.Classes, Class{memberOf(t.family, append(run.Outer, on.First)), on.Step})
		}
		return singles, asLimit(err)
	})
	if _, isLimit := errors.AsType[LimitError](err); err != nil && !isLimit && ctx.Err() == nil {
		return fmt.Errorf("%w on %s: %w", ErrFault, t.family.Subject(), err)
	} else if err != nil {
		return err
	}
	return t.callRoll(ctx, singles, t.judgeMember, func(a answer) bool {
		if a.Member != nil {
			t.Singles = append(t.Singles, memberOf(t.family, a.Values()))
		}
		return t.take(a)
	})
}

// asLimit tells apart those errors of the kernel that an honest plan may meet.
func asLimit(err error) error {
	if reason, ok := errors.AsType[kernel.Unpumpable](err); ok {
		return LimitError(reason)
	} else if errors.Is(err, class.ErrTooMany) {
		return LimitError(fmt.Sprintf("pumping needs more than %d classes, or more members before them than --max-members allows", class.MaxClasses))
	}
	return err
}

// convict judges a member that seems to fail. If it does, those before it get a tenth of the time, to see if one fails as badly.
func (t *trial) convict(ctx context.Context, suspect search.Suspect) error {
	x := int64(suspect)
	if err := t.callRoll(ctx, t.roll.Between(x, x), t.judgeMember, t.take); err != nil {
		return err
	} else if !isWorse(t.failure.Status, Undecided) {
		return LimitError(fmt.Sprintf("%v, but that could not be confirmed within the limits", suspect))
	}
	convicted := t.failure
	t.failure = answer{}
	briefly, cancel := context.WithTimeout(ctx, t.limits.Timeout/10)
	defer cancel()
	err := t.callRoll(briefly, t.roll.Between(math.MinInt64, x-1), t.judgeMember, func(a answer) bool { return t.take(a) && a.Status != convicted.Status })
	if t.failure.Status != Refuted && isWorse(convicted.Status, t.failure.Status) {
		t.failure, t.isUnsure = convicted, t.isUnsure || err != nil
	}
	return unlessOver(briefly, ctx, err)
}

// unlessOver forgives the error of some work that only used up its own share of the time.
func unlessOver(share, whole context.Context, err error) error {
	if errors.Is(err, context.DeadlineExceeded) && share.Err() != nil {
		return whole.Err()
	}
	return err
}

// sample judges the first members, or solves them if the family claims nothing, until one is not proved. It returns their least forms.
func (t *trial) sample(ctx context.Context, count int64) (samples []search.Sample, _ error) {
	run, err := kernel.OnlyRun(t.family.Loops())
	if err != nil {
		return nil, err
	}
	judge := t.judgeMember
	if certificate.ClaimsNothing(t.family) {
		judge = t.solveMember
	}
	briefly, cancel := context.WithTimeout(ctx, sampleTime)
	defer cancel()
	t.Proved, t.LastProved, t.failure, t.isUnsure = 0, nil, answer{}, false
	err = t.callRoll(briefly, t.roll.Between(run.First, min(run.First, math.MaxInt64-sampleRange)+sampleRange), judge, func(a answer) bool {
		if t.take(a); a.Status != Proved {
			return false
		}
		t.LastProved = memberOf(t.family, a.Values())
		if sample, ok := sampleOf(a); ok {
			samples = append(samples, sample)
		}
		return t.Proved < count
	})
	if t.failure.Status == Undecided {
		t.failure = answer{}
	}
	return samples, unlessOver(briefly, ctx, err)
}

func sampleOf(a answer) (_ search.Sample, ok bool) {
	least, values := Found[LeastForm](a.Result), a.Values()
	if least == nil || least.Relation == nil || !least.Relation.IsPeriodic() {
		return search.Sample{}, false
	}
	return search.Sample{X: values[len(values)-1], E: *least.Preperiod - 1, P: least.Relation.P}, true
}

// leaveOpen deals with the reason why no plan proved the family. Unless a member fails, it says what is known of the first ones.
func (t *trial) leaveOpen(ctx context.Context, why error) error {
	if suspect, ok := errors.AsType[search.Suspect](why); ok {
		why = t.convict(ctx, suspect)
	}
	reason, stoppedShort := errors.AsType[LimitError](why)
	if !stoppedShort {
		return why
	}
	samples, err := t.sample(ctx, laterMembers)
	t.open = "the family is endless, and " + reason
	if t.Proved > 0 {
		t.open += LimitError(fmt.Sprintf("; its first %d members are proved, up to %s, and nothing is proved of the rest", t.Proved, t.LastProved))
	}
	if growth := search.Growth(t.family, samples); growth != "" {
		t.open += LimitError("; " + growth)
	}
	return err
}
