package coq

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel"
	"github.com/mexcheck/mexcheck/certificate/internal/kernel/pump"
	"github.com/mexcheck/mexcheck/certificate/internal/plan"
	"github.com/mexcheck/mexcheck/certificate/internal/poly"
	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/engine"
)

// familyTheorem states a family in its author's own terms. Each member that is proved by itself has the script of a single claim.
func familyTheorem(family certificate.Family, r proof.Result) (t theorem, err error) {
	members := r.Proof.Members
	if len(members) == 0 {
		return theorem{}, refusal("the result holds no proof of its members")
	} else if t.statement, err = familyStatement(family, r); err != nil {
		return theorem{}, err
	}
	if r.Status == proof.Refuted {
		member, err := refuteMember(members[0])
		return theorem{"~ (" + t.statement + ")", member.after("Loops.fails_at " + integersTerm(members[0].Family.Member.Values()))}, err
	}
	each := script{"Loops.each", loopsCost(family.Loops())}
	if family.Loops().IsEndless() {
		t.script, err = forEach(each, members, pumpingScript)
	} else {
		t.script, err = forEach(each, blocksOf(members), func(block []proof.Result) (script, error) {
			return forEach(script{tactic: "Loops.members"}, block, memberScript)
		})
	}
	t.cost.bytes += membersCost(float64(r.Family.Members) + float64(len(r.Family.Singles))).bytes
	return t, err
}

// blocksOf groups a bounded family's members as library/Loops.v does.
func blocksOf(members []proof.Result) (blocks [][]proof.Result) {
	var previous []int64
	for _, member := range members {
		block := member.Family.Member.Values()
		if block[len(block)-1] >>= 8; !slices.Equal(block, previous) {
			blocks, previous = append(blocks, nil), block
		}
		blocks[len(blocks)-1] = append(blocks[len(blocks)-1], member)
	}
	return blocks
}

func integersTerm(numbers []int64) string { return "(" + numbersTerm(numbers) + ")%Z" }

func memberScript(r proof.Result) (script, error) {
	member, err := theoremOf(r)
	return script{member.tactic, member.cost.plus(membersCost(1))}, err
}

// refuteMember allows for a word with a relation beside it, of which the kernel compares more than the one block that a family's statement lists.
func refuteMember(r proof.Result) (script, error) {
	if word, ok := r.Certificate.Claim.(certificate.Word); ok && r.Proof.FalsePart == kernel.Printed {
		if own, heap := word.Relation(), r.Proof.Heap.Int64(); own != nil && heap > own.E+own.P {
			wrong := relationReader(word.Sequence, *own, float64(heap)).by("Refuter.wrong_relation", heap, integerTerm(own.E), own.P)
			member, err := refutation("", wrong).payingForSums(r)
			return member.script, err
		}
	}
	return memberScript(r)
}

// forEach follows a script that leaves some goals with a script for each.
func forEach[Goal any](first script, goals []Goal, prove func(Goal) (script, error)) (script, error) {
	var tactics []string
	for _, goal := range goals {
		s, err := prove(goal)
		if err != nil {
			return script{}, err
		}
		tactics, first.cost = append(tactics, s.tactic), first.cost.plus(s.cost)
	}
	const secondsAPair = 1.5e-6 // of goals that are open at once
	first.cost.seconds += float64(len(goals)) * float64(len(goals)) * secondsAPair
	if len(slices.Compact(slices.Clone(tactics))) == 1 {
		return script{first.tactic + ";\n  [> " + tactics[0] + " .. ]", first.cost}, nil
	}
	const goalsAPart = 1000 // many more would overflow Coq's stack
	parts := []string{first.tactic}
	for part := range slices.Chunk(tactics, goalsAPart) {
		parts = append(parts, fmt.Sprintf("(only 1-%d: [> %s ])", len(part), strings.Join(part, "\n  | ")))
	}
	return script{strings.Join(parts, ";\n  "), first.cost}, nil
}

// pumpingScript proves one pass of an endless loop.
func pumpingScript(pass proof.Result) (script, error) {
	family := pass.Certificate.Claim.(certificate.Family)
	run, _ := kernel.OnlyRun(family.Loops()) // the kernel has pumped it
	how, singles := pass.Proof.Plan.(plan.Pumping), []int64{}
	for _, single := range pass.Proof.Members {
		singles = append(singles, single.Family.Member[len(run.Outer)].Value)
	}
	cover, err := coverTerm(how, run.First, 1)
	if err != nil {
		return script{}, err
	}
	tactic := fmt.Sprintf("Endless.pump %s\n    (%s)%%Z\n    (%s : list Z)%%Z", recursionTerm(family.Of()), cover, numbersTerm(singles))
	return forEach(script{tactic, pumpingCost(family, how)}, pass.Proof.Members, memberScript)
}

func recursionTerm(s engine.Sequence) string {
	switch {
	case s.IsMisere():
		return "MisereLetters.outcomes"
	case s.IsOutcomes():
		return "(Letters.outcomes " + passTerm(s) + ")"
	}
	return "(Letters.values " + passTerm(s) + ")"
}

// coverTerm arranges the classes that part the numbers first + j·step as a cover of library/Endless.v.
func coverTerm(classes plan.Pumping, first, step int64) (string, error) {
	if c := classes[0]; c.Step == step && c.Plan.Q == 0 {
		return fmt.Sprint("Endless.no_member ", (c.First-first)/step), nil
	} else if c.Step == step {
		return fmt.Sprintf("Endless.Class %d %s", (c.First-first)/step, shapeTerm(c.Plan)), nil
	}
	var count int64 // the greatest common divisor of their strides
	for _, c := range classes {
		count = kernel.GCD(count, c.Step/step)
	}
	if count == 1 {
		return "", refusal("its classes do not come from parting by one modulus after another")
	}
	groups, parts := make([]plan.Pumping, count), make([]string, count)
	for _, c := range classes {
		i := (c.First - first) / step % count
		groups[i] = append(groups[i], c)
	}
	for i, group := range groups {
		var err error
		if parts[i], err = coverTerm(group, first+int64(i)*step, count*step); err != nil {
			return "", err
		}
	}
	return "Endless.parted " + argument(listTerm(parts, 1)), nil
}

// shapeTerm prints a plan of library/Pumping.v.
func shapeTerm(p pump.Plan) string {
	stages := func(stages []pump.Stage) string {
		terms := make([]string, len(stages))
		for i, stage := range stages {
			runs := make([]string, len(stage))
			for k, r := range stage {
				runs[k] = fmt.Sprintf("(%d, %d, %d)", r.Length, r.Slope, r.Drift)
			}
			terms[i] = listTerm(runs, 10)
		}
		return argument(listTerm(terms, 4))
	}
	offsets := make([]string, len(p.Offsets))
	for i, d := range p.Offsets {
		offsets[i] = fmt.Sprintf("[%d; %d]", d.Length, d.Slope)
	}
	return fmt.Sprintf("(Pumping.Plan %d %s %s\n       %s %s %d %s)", p.Q, stages(p.Prefix), stages(p.Cycle),
		polynomialTerm(p.Relation.E), polynomialTerm(p.Relation.P), p.Landmark, argument(listTerm(offsets, 10)))
}

func polynomialTerm(f poly.Poly) string {
	coefficients := make([]*big.Int, f.Degree()+1)
	for i := range coefficients {
		coefficients[i] = f.Big(i)
	}
	return numbersTerm(coefficients)
}

// pumpingCost is that of reading the plans, computing each sample, and scanning its shape.
func pumpingCost(family certificate.Family, how plan.Pumping) cost {
	const (
		secondsAPass, secondsAClass, secondsARun = 50e-3, 1e-3, 3 * secondsAnItem
		secondsALetter, secondsASkip             = 2e-6, 0.3e-6
		bytesAHeap, bytesARun                    = 200, 5000
	)
	members, _ := family.Game().Set()
	total, moves := cost{seconds: secondsAPass}, float64(len(members)+1)
	for _, c := range how {
		var heaps, runs float64
		stages := slices.Concat(c.Plan.Prefix, c.Plan.Cycle, c.Plan.Cycle)
		for _, stage := range stages {
			count, _ := stage.Heaps().At(pump.Sample)
			heaps, runs = heaps+float64(count), runs+float64(len(stage))
		}
		offsets := moves + float64(len(c.Plan.Offsets))
		seconds := secondsAClass + runs*secondsARun + heaps*offsets*secondsALetter + runs*offsets*(float64(len(stages))+offsets)*secondsASkip
		total = total.plus(cost{heaps, seconds, heaps * bytesAHeap})
		total.bytes += runs * bytesARun
	}
	return total
}
