package main

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/mexcheck/mexcheck/certificate"
	"github.com/mexcheck/mexcheck/certificate/read"
)

// claimFlags give one claim. The parser takes flags only from a struct, so one is made from the table of fields.
type claimFlags struct {
	Flags any `embed:""`
}

func newClaimFlags(group string, offers func(certificate.Field) bool) claimFlags {
	var members []reflect.StructField
	for f := range certificate.FieldCount {
		spec := f.Spec()
		for i, flag := range spec.Flags {
			member := reflect.StructField{Name: fmt.Sprint("Flag", len(members)), Type: reflect.TypeFor[givenTexts]()}
			tag := fmt.Sprintf("group:%q name:%q placeholder:%q help:%q ", group, strings.ReplaceAll(flag.Name, "_", "-"), flag.Placeholder, flag.Help)
			switch usual := f.String(); {
			case i > 0:
				tag += fmt.Sprintf("field:%q", flag.Name)
			case flag.Name != usual: // which is then a letter
				tag += fmt.Sprintf("field:%q short:%[1]q", usual)
			default:
				tag += fmt.Sprintf("field:%q aliases:%q", usual, strings.Join(spec.Names[1:], ","))
			}
			if f == certificate.GameField || f == certificate.SameAsField {
				tag += ` predictor:"game"`
			} else if f.Type() == certificate.Boolean {
				member.Type, tag = reflect.TypeFor[*bool](), tag+` negatable:""`
			}
			if member.Tag = reflect.StructTag(tag); offers(f) {
				members = append(members, member)
			}
		}
	}
	return claimFlags{reflect.New(reflect.StructOf(members)).Interface()}
}

// givenTexts is a flag's text each time that it is given.
type givenTexts []string

func (g *givenTexts) UnmarshalText(text []byte) error {
	*g = append(*g, string(text))
	return nil
}

// claim is the claim given as flags, or nil if there is none.
func (f claimFlags) claim() read.Flags {
	claim := read.Flags{}
	for member, value := range reflect.ValueOf(f.Flags).Elem().Fields() {
		if texts, areTexts := value.Interface().(givenTexts); areTexts && texts != nil {
			claim[member.Tag.Get("field")] = texts
		} else if !value.IsNil() {
			claim[member.Tag.Get("field")] = []string{strconv.FormatBool(value.Elem().Bool())}
		}
	}
	if len(claim) == 0 {
		return nil
	}
	return claim
}
