package kernel

import "github.com/mexcheck/mexcheck/certificate"

// exceptionCountOf is the part of a regularity that counts its exceptions.
type exceptionCountOf struct {
	sequence certificate.Sequence
	count    int64
}

// CheckExceptionCount decides how many heaps [Exceptions] lists, given a true relation
// of the sequence. If there are more, the condition fails at the first that is one too many.
func CheckExceptionCount(source Source, regular Fact, count int64) (Outcome, error) {
	actual, err := Exceptions(source, regular, int(count))
	if err != nil {
		return Outcome{}, err
	}
	c, _ := regular.regularity()
	claim := exceptionCountOf{c.Sequence(), count}
	condition := Condition{Name: "exception_count", OK: int64(len(actual)) == count}
	if condition.OK {
		return Outcome{Fact: proved(claim, nil), Conditions: []Condition{condition}}, nil
	}
	if int64(len(actual)) > count {
		condition.Heap = &actual[count]
	}
	return Outcome{Fact: refuted(claim, nil, nil), Conditions: []Condition{condition}}, nil
}
