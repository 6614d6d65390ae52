package main

import (
	"fmt"
	"reflect"
	"strconv"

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
		for _, flag := range f.Spec().Flags {
			member := reflect.StructField{Name: fmt.Sprint("Flag", len(members)), Type: reflect.TypeFor[givenTexts]()}
			tag := fmt.Sprintf("field:%q group:%q name:%q short:%q aliases:%q placeholder:%q help:%q",
				flag.Name, group, flag.Long, flag.Short, flag.Alias, flag.Placeholder, flag.Help)
			if f.Type() == certificate.Boolean {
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
		if value.IsNil() {
			continue
		}
		texts, areTexts := value.Interface().(givenTexts)
		if !areTexts {
			texts = givenTexts{strconv.FormatBool(value.Elem().Bool())}
		}
		claim[member.Tag.Get("field")] = texts
	}
	if len(claim) == 0 {
		return nil
	}
	return claim
}
