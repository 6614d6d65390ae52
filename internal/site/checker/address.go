package checker

import (
	"cmp"
	"net/url"
	"reflect"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/mexcheck/mexcheck/certificate"
)

// AddressOf is the part of an address after # that puts a claim in the form, and checks it.
func AddressOf(claim certificate.Claim) string {
	var entries map[string]jsontext.Value
	json.Unmarshal([]byte(certificate.Certificate{Claim: claim}.Fingerprint()), &entries) // which is JSON
	texts := map[certificate.Field]string{}
	for name, value := range entries {
		f, _ := certificate.FieldNamed(name)
		text := string(value)
		if value.Kind() == '"' {
			json.Unmarshal(value, &text)
		} else if text != "[]" {
			text = strings.Trim(text, "[]")
		}
		texts[f] = text
	}
	if s, ok := certificate.SequenceOf(claim); ok {
		texts[certificate.GameField] = s.Game.Name() // so that a set stays a set
	}

	form := url.Values{"job": {"claim"}, "kind": {strings.ToLower(reflect.TypeOf(claim).Name())}}
	for f, text := range texts {
		switch {
		case f == certificate.SaltusField && text == "0", f == certificate.ResiduesField && text == "[]", f == certificate.MethodField && text == string(certificate.Auto):
		case f == certificate.AnyPreperiodField && text == "true", len(f.Spec().Flags) > 0:
			form.Set(f.String(), text)
		case f == certificate.WithPassField && text == "true":
			form.Set("pass", cmp.Or(texts[certificate.PassRuleField], "heap"))
		case f == certificate.WithPassField:
			form.Set("pass", "none")
		case f == certificate.OutcomesField && texts[certificate.MisereField] != "":
			form.Set("measure", "misere")
		case f == certificate.OutcomesField:
			form.Set("measure", "outcomes")
		}
	}
	return form.Encode()
}
