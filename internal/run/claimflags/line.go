package claimflags

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/mexcheck/mexcheck/certificate/read"
	"github.com/mexcheck/mexcheck/engine"
)

// spellings say how a field's text is written in JSON. Any other field is text.
var spellings = map[string]func(string) []byte{
	"e": jsonDecimal, "preperiod": jsonDecimal, "p": jsonDecimal, "s": jsonDecimal, "h": jsonDecimal, "values_from": jsonDecimal,
	"exception_count": jsonDecimal,
	"S":               jsonList, "values": jsonList, "exceptions": jsonList,
	"tame": jsonLiteral, "with_pass": jsonLiteral,
}

// Line is the claim as one line of JSON. The reader judges it like any other, so a repeated
// flag is a repeated key. Reports hold its digest, so a claim's line must never change.
func (c Claim) Line(reading read.Options) []byte {
	isGame := func(flag Flag) bool { return flag.Field == "game" }
	if game := slices.IndexFunc(c, isGame); game >= 0 && reading.WithPass != nil {
		pass := Claim{{"with_pass", strconv.FormatBool(*reading.WithPass)}}
		if *reading.WithPass && reading.PassRule == engine.OneTimePass {
			pass = append(pass, Flag{"pass_rule", string(reading.PassRule)})
		}
		for game < len(c) && isGame(c[game]) {
			game++
		}
		c = slices.Concat(c[:game], pass, c[game:])
	}
	var members [][]byte
	for _, flag := range c {
		spell, isSpecial := spellings[flag.Field]
		if !isSpecial {
			spell = jsonText
		}
		members = append(members, slices.Concat(jsonText(flag.Field), []byte(":"), spell(flag.Text)))
	}
	return slices.Concat([]byte("{"), bytes.Join(members, []byte(",")), []byte("}\n"))
}

func jsonText(text string) []byte {
	quoted, _ := jsontext.AppendQuote(nil, text) // bytes that are not UTF-8 are replaced
	return quoted
}

func jsonLiteral(text string) []byte { return []byte(text) }

// jsonNumber quotes what is not a number, for the reader to refuse.
func jsonNumber(text string) []byte {
	if literal := jsontext.Value(strings.TrimSpace(text)); literal.Kind() == '0' && literal.IsValid() {
		return literal
	}
	return jsonText(text)
}

// jsonDecimal also takes 070 and +70, which JSON does not.
func jsonDecimal(text string) []byte {
	if number, err := strconv.ParseInt(strings.TrimSpace(text), 10, 64); err == nil {
		return strconv.AppendInt(nil, number, 10)
	}
	return jsonNumber(text)
}

var listSeparator = regexp.MustCompile(`\s*,\s*|\s+`)

func jsonList(text string) []byte {
	var items [][]byte
	if inside := strings.Trim(text, "[]{}() "); inside != "" {
		// A gap between commas becomes an item that is no number.
		for _, item := range listSeparator.Split(inside, -1) {
			items = append(items, jsonNumber(item))
		}
	}
	return slices.Concat([]byte("["), bytes.Join(items, []byte(",")), []byte("]"))
}
