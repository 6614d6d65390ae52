package coq

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/mexcheck/mexcheck/certificate/internal/formula"
	"github.com/mexcheck/mexcheck/certificate/internal/loops"
)

// parameters prints terms, given the names that a family's parameters have in Coq.
type parameters []string

// A statement uses no other word of one letter and some digits than these.
var (
	shortName  = regexp.MustCompile(`^[A-Za-z][0-9]*$`)
	takenNames = []string{"v", "e", "p", "Q", "N", "Z", "I", "O", "S"}
)

// parametersOf keeps a name that cannot mean anything else. Any other, which has only letters and digits, ends in _ as no word of Coq's or ours does.
func parametersOf(l loops.Loops) parameters {
	names := l.Names()
	for i, name := range names {
		if !shortName.MatchString(name) || slices.Contains(takenNames, name) {
			names[i] += "_"
		}
	}
	return names
}

// phrase is some of Coq's text, with the level of its outermost notation.
type phrase struct {
	text  string
	level int
}

const (
	atoms, applications, powers, products, sums = 0, 10, 30, 40, 50
	joins, comparisons, choices                 = 60, 70, 200
)

// at brackets a phrase that binds more loosely than a level.
func (x phrase) at(level int) string {
	if x.level > level {
		return "(" + x.text + ")"
	}
	return x.text
}

// inZ is the phrase as an argument, with its numbers and signs read as those of the integers.
func (x phrase) inZ() string {
	if x.level == atoms && !strings.HasPrefix(x.text, "[") {
		return x.text
	}
	return x.at(atoms) + "%Z"
}

func infix(x phrase, sign string, y phrase, level int) phrase {
	return phrase{x.at(level) + " " + sign + " " + y.at(level-1), level}
}

func applied(name string, arguments ...phrase) phrase {
	for _, x := range arguments {
		name += " " + x.at(atoms)
	}
	return phrase{name, applications}
}

func choice(test, x, y phrase) phrase {
	otherwise := " else "
	if y.level == choices {
		otherwise = " else\n    "
	}
	return phrase{"if " + test.text + " then " + x.at(comparisons) + otherwise + y.text, choices}
}

// listed is the phrase of a listTerm, which may be in parts.
func listed(list string) phrase {
	if strings.Contains(list, "] ++") {
		return phrase{list, joins}
	}
	return phrase{list, atoms}
}

func joined(lists []phrase) phrase {
	switch len(lists) {
	case 0:
		return listed("[]")
	case 1:
		return lists[0]
	}
	texts := make([]string, len(lists))
	for i, list := range lists {
		texts[i] = list.at(joins)
	}
	return phrase{strings.Join(texts, " ++ "), joins}
}

func hasParameter(e *formula.Expr) bool {
	return e.Op == formula.Parameter || slices.ContainsFunc(e.Args, hasParameter)
}

var (
	signs     = map[formula.Op]phrase{formula.Add: {"+", sums}, formula.Sub: {"-", sums}, formula.Mul: {"*", products}, formula.Div: {"/", products}, formula.Mod: {"mod", products}}
	functions = map[formula.Op]string{
		formula.GCD: "Z.gcd", formula.LCM: "Z.lcm", formula.Min: "Z.min", formula.Max: "Z.max",
		formula.Xor: "Z.lxor", formula.Lowbit: "Formula.lowbit", formula.Or: "Terms.either",
	}
)

// integer is the value of a term without n.
func (p parameters) integer(e *formula.Expr) phrase {
	arg := func(i int) phrase { return p.integer(e.Args[i]) }
	switch sign, function := signs[e.Op], functions[e.Op]; {
	case sign.text != "":
		return infix(arg(0), sign.text, arg(1), sign.level)
	case function != "" && len(e.Args) == 1:
		return applied(function, arg(0))
	case function != "":
		return applied(function, arg(0), arg(1))
	}
	switch e.Op {
	case formula.Int:
		if e.Value.Sign() < 0 {
			return phrase{e.Value.String(), sums}
		}
		return phrase{e.Value.String(), atoms}
	case formula.Parameter:
		return phrase{p[e.Value.Int64()], atoms}
	case formula.Neg:
		return phrase{"-" + arg(0).at(atoms), sums}
	case formula.Power:
		return phrase{arg(0).at(applications) + " ^ " + arg(1).at(atoms), powers}
	case formula.If:
		return choice(p.truth(e.Args[0]), arg(1), arg(2))
	case formula.And:
		return choice(p.truth(e.Args[0]), arg(1), phrase{"0", atoms})
	case formula.Pick:
		return applied("Terms.item", p.list(e.Args[1:]), arg(0))
	}
	return applied("Z.b2z", p.condition(e))
}

// truth is whether a term without n is other than 0.
func (p parameters) truth(e *formula.Expr) phrase {
	switch {
	case e.Op == formula.And:
		return applied("andb", p.truth(e.Args[0]), p.truth(e.Args[1]))
	case e.Op == formula.Or:
		return applied("orb", p.truth(e.Args[0]), p.truth(e.Args[1]))
	case e.Op >= formula.Less && e.Op <= formula.Not, e.Op == formula.In, e.Op == formula.IsPow2:
		return p.condition(e)
	}
	return applied("negb", infix(p.integer(e), "=?", phrase{"0", atoms}, comparisons))
}

// condition is the truth of an operation that gives 0 or 1.
func (p parameters) condition(e *formula.Expr) phrase {
	compare := func(x int, sign string) phrase {
		return infix(p.integer(e.Args[x]), sign, p.integer(e.Args[1-x]), comparisons)
	}
	switch e.Op {
	case formula.Less:
		return compare(0, "<?")
	case formula.LessOrEqual:
		return compare(0, "<=?")
	case formula.Greater:
		return compare(1, "<?")
	case formula.GreaterOrEqual:
		return compare(1, "<=?")
	case formula.Equal:
		return compare(0, "=?")
	case formula.NotEqual:
		return applied("negb", compare(0, "=?"))
	case formula.Not:
		return applied("negb", p.truth(e.Args[0]))
	case formula.In:
		return applied("Terms.among", p.integer(e.Args[0]), p.list(e.Args[1:]))
	case formula.IsPow2:
		return applied("Terms.is_pow2", p.integer(e.Args[0]))
	}
	panic(fmt.Sprint("a term has no operation ", e.Op))
}

func (p parameters) list(items []*formula.Expr) phrase {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = p.integer(item).at(comparisons)
	}
	return listed(listTerm(texts, 18))
}

func (p parameters) set(members []loops.Range) phrase {
	var parts []phrase
	var lone []*formula.Expr
	for i, r := range members {
		isLone := r.From.String() == r.To.String()
		if isLone {
			lone = append(lone, r.From.Tree())
		}
		if lone != nil && (!isLone || i == len(members)-1) {
			parts, lone = append(parts, p.list(lone)), nil
		}
		if !isLone {
			parts = append(parts, applied("Terms.from_to", p.integer(r.From.Tree()), p.integer(r.To.Tree())))
		}
	}
	return joined(parts)
}

// formula is a term with n, as a tree of library/Formula.v. A branch that the parameters rule out is no part of a member's tree.
func (p parameters) formula(e *formula.Expr) string {
	if e.IsConstant() {
		return "(Int " + p.integer(e).inZ() + ")"
	} else if e.Op == formula.N {
		return constructors[e.Op]
	}
	arg := func(i int) string { return p.formula(e.Args[i]) }
	either := func(x, y string) string {
		return fmt.Sprintf("(if %s then %s else %s)", p.truth(e.Args[0]).inZ(), x, y)
	}
	switch isDecided := e.Args[0].IsConstant(); {
	case isDecided && e.Op == formula.If:
		return either(arg(1), arg(2))
	case isDecided && e.Op == formula.And:
		return either(arg(1), "(Int 0)")
	case isDecided && e.Op == formula.Or:
		return either(arg(0), arg(1))
	case e.Op == formula.In:
		return fmt.Sprintf("(Terms.one_of %s %s)", arg(0), p.list(e.Args[1:]).inZ())
	case e.Op == formula.Pick:
		return fmt.Sprintf("(Index %s %s)", p.list(e.Args[1:]).inZ(), arg(0))
	}
	words := []string{constructors[e.Op]}
	for i := range e.Args {
		words = append(words, arg(i))
	}
	return "(" + strings.Join(words, " ") + ")"
}
