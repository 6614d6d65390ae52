package read

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/mexcheck/mexcheck/certificate"
)

// IgnoreAll, in [Options.Ignore], passes over every column or key that is no field.
const IgnoreAll = "*"

var (
	// usualLabels are the folded headers under which nothing is claimed of a game.
	usualLabels = strings.Fields(`note notes comment comments remark remarks name author authors author(s) foundby
		reference references citation url year date index no. status message origin`)

	// ownFindings are the other headers of a table that we wrote. Elsewhere, they may well head claims.
	ownFindings = strings.Fields(`rule leaste leastp leasts leastresidues leastpreperiod leastword searched searchedsequence wrongheap expected actual order psize mexchecktable`)

	// An index has no header, or the one that pandas or R gives it on reading such a table.
	indexHeaders = []string{"", "unnamed:0", "unnamed:0.1", "...1"}
)

// isLabel reports whether a column that is no field is known to claim nothing.
func (h header) isLabel(i int, ours bool) bool {
	name := foldHeader(h[i].header)
	if slices.Contains(indexHeaders, name) {
		return h[i].header != "" || !slices.ContainsFunc(h[:i], func(c column) bool { return c.header != "" })
	}
	return slices.Contains(usualLabels, name) || ours && slices.Contains(ownFindings, name)
}

// passOver records that a column or a key is not checked.
func (in *input) passOver(name string, isUnknown bool) {
	wasUnknown, isListed := in.passedOver[name]
	if !isListed {
		in.summary.UncheckedColumns = append(in.summary.UncheckedColumns, name)
	}
	if isUnknown && !wasUnknown && !in.options.ignoresAll() {
		in.summary.UnknownColumns = append(in.summary.UnknownColumns, name)
	}
	in.passedOver[name] = wasUnknown || isUnknown
}

func ignoreHint(name string) string {
	return "if it is no part of the claim, add " + IgnoreFlag(fmt.Sprintf("%.200s", name))
}

// qualifiers are the fields that change what the others say. A true claim may be false without one.
var qualifiers = []certificate.Field{certificate.SaltusField, certificate.ResiduesField, certificate.WithPassField, certificate.PassRuleField, certificate.ValuesFromField}

// checkQualifiers refuses a column that seems meant as a qualifier which the table lacks.
func (h header) checkQualifiers() error {
	for _, f := range qualifiers {
		if h.has(f) {
			continue
		}
		for _, c := range h {
			if c.isUnknown() && suggests(c.header, f) {
				return fmt.Errorf("the column %.40q looks like the field %s, which the table lacks; rename it, or use %s; %s",
					c.title, longName(f), shellFlag("column", longName(f)+"="+c.title), ignoreHint(c.title))
			}
		}
	}
	return nil
}

// longName is a word, for a field whose usual name may be a letter.
func longName(f certificate.Field) string {
	names := f.Spec().Names
	return names[min(1, len(names)-1)]
}

// An aside is in brackets, or is a footnote's mark, punctuation or markup.
var aside = regexp.MustCompile(`\(.*\)|\[.*\]|\\[a-z]+|[^\pL ]`)

// suggests reports whether a header holds one of the field's names, or is one edit from it.
func suggests(header string, f certificate.Field) bool {
	bare, long := foldName(aside.ReplaceAllString(header, "")), foldName(longName(f))
	return bare == f.String() || strings.Contains(foldName(header), long) || isOneEditApart(bare, long) ||
		f == certificate.WithPassField && strings.HasSuffix(bare, "pass")
}
