package main

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
)

// Every integer of every command, whenever it was added, reads 010 as ten.
func TestEveryIntegerIsDecimal(t *testing.T) {
	parser, seen := kong.Must(newCommandLine(), limitDefaults(), decimalIntegers(), kong.Vars{"version": ""}), 0
	kong.Visit(parser.Model, func(node kong.Visitable, next kong.Next) error {
		value, ok := node.(*kong.Value)
		if !ok {
			return next(nil)
		}
		target := reflect.New(value.Target.Type()).Elem()
		if value.Parse(kong.Scan("010"), target) != nil {
			return next(nil)
		}
		if target = reflect.Indirect(target); target.Kind() == reflect.Slice && target.Len() > 0 {
			target = target.Index(0)
		}
		if target.CanInt() || target.CanUint() {
			if seen++; !target.Equal(reflect.ValueOf(10).Convert(target.Type())) {
				t.Errorf("%s reads 010 as %v", value.Name, target)
			}
		}
		return next(nil)
	})
	if seen < 10 {
		t.Errorf("only %d integers were found", seen)
	}
}

// A misspelt range would allow only 0, and a flag that is no integer would panic.
func TestEveryRangeIsKnown(t *testing.T) {
	parser := kong.Must(newCommandLine(), limitDefaults(), decimalIntegers(), kong.Vars{"version": ""})
	kong.Visit(parser.Model, func(node kong.Visitable, next kong.Next) error {
		if value, ok := node.(*kong.Value); ok && value.Tag.Has("range") {
			if _, isKnown := ranges[value.Tag.Get("range")]; !isKnown || !value.Target.CanInt() {
				t.Errorf("--%s cannot have the range %q", value.Name, value.Tag.Get("range"))
			}
		}
		return next(nil)
	})
}

func TestDisambiguate(t *testing.T) {
	for typed, want := range map[string]string{
		"verify -e=70 -p=12": "verify -e70 -p12",
		"verify -e=-1 -h=4":  "verify -e-1 --h=4",
		"verify -e -1 -h 4":  "verify -e-1 --h 4",
		"verify -e= x":       "verify -e= x",
		"verify -- -e=70":    "verify -- -e=70",
	} {
		if got := disambiguate(strings.Fields(typed)); !slices.Equal(got, strings.Fields(want)) {
			t.Errorf("%s becomes %q, not %s", typed, got, want)
		}
	}
}
