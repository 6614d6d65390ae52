package main

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/alecthomas/kong"
)

var shortWithEquals = regexp.MustCompile(`^(-[A-Za-z])=(.+)$`)

// disambiguate rewrites the things that mathematicians type and the parser
// would misread. In -e -1 the number is a value, and in -e=70 the = is not. And -h is the certificate's h,
// unless it ends a line with no other flag: a call for help exits 0, so an empty
// variable in -h $H must never become one.
func disambiguate(args []string) (plain []string) {
	isFlag := func(arg string) bool { return len(arg) > 1 && arg[0] == '-' }
	for i, arg := range args {
		if arg == "--" {
			return append(plain, args[i:]...)
		}
		if arg == "-h" && (i < len(args)-1 || slices.ContainsFunc(plain, isFlag)) {
			arg = "--h"
		}
		if short := shortWithEquals.FindStringSubmatch(arg); short != nil && short[1] == "-h" {
			arg = "-" + arg
		} else if short != nil {
			arg = short[1] + short[2]
		}
		previous := ""
		if len(plain) > 0 {
			previous = plain[len(plain)-1]
		}
		isNegativeValue := isFlag(arg) && '0' <= arg[1] && arg[1] <= '9' && isFlag(previous) && !strings.Contains(previous, "=")
		switch {
		case isNegativeValue && strings.HasPrefix(previous, "--"):
			plain[len(plain)-1] += "=" + arg
		case isNegativeValue && len(previous) == len("-e"):
			plain[len(plain)-1] += arg
		default:
			plain = append(plain, arg)
		}
	}
	return plain
}

var splitMember = regexp.MustCompile(`^(?i:s=?|sub|subtraction)?([0-9]+|\.\.+|…)$`)

var splitFormula = regexp.MustCompile(`^(?:S=?|subtraction)?([\w*+-]+)$`)

// refuseSplitSet explains games that are bare members, which is what a shell makes of {4,8}, S{4,8} or {1,...,5}.
// In a family some of those may be formulas.
func refuseSplitSet(games []string, isFamily bool) error {
	var pieces, members []string
	for _, game := range games {
		if match := splitMember.FindStringSubmatch(game); match != nil {
			pieces, members = append(pieces, game), append(members, match[1])
		} else if match := splitFormula.FindStringSubmatch(game); match != nil && isFamily {
			pieces, members = append(pieces, game), append(members, match[1])
		}
	}
	if len(members) < 2 || isFamily && !slices.ContainsFunc(games, splitMember.MatchString) {
		return nil
	}
	return usageError("%.40s may be a set that the shell split at its braces; write 'subtraction(%.40s)' in quotes, or each game's code with its point, as in 4.0",
		strings.Join(pieces, " "), strings.Join(members, ","))
}

// splitGame explains a surplus of arguments, in a command that takes one game and a last heap, if the game may be such a set.
func splitGame(fault error, args []string) error {
	parsed, ok := errors.AsType[*kong.ParseError](fault)
	isOfArgument := strings.HasPrefix(fault.Error(), "unexpected argument") || strings.HasPrefix(fault.Error(), "<n>")
	if !ok || !isOfArgument || parsed.Context == nil || parsed.Context.Selected() == nil {
		return nil
	}
	command := parsed.Context.Selected()
	if len(command.Positional) != 2 || command.Positional[0].Name != "game" {
		return nil
	}
	takesValue := func(arg string) bool {
		return slices.ContainsFunc(command.Flags, func(f *kong.Flag) bool { return !f.IsBool() && (arg == "--"+f.Name || arg == "-"+string(f.Short)) })
	}
	var pieces []string
	for i := command.Depth() + 1; i < len(args); i++ {
		if !strings.HasPrefix(args[i], "-") && !takesValue(args[i-1]) {
			pieces = append(pieces, args[i])
		}
	}
	return refuseSplitSet(pieces[:max(0, len(pieces)-1)], slices.Contains(args, "--for"))
}

var leadingZeros = regexp.MustCompile(`^([+-]?)[0_]+([0-9])`)

// decimalIntegers makes 010 ten in every flag and argument, where the parser would take it for octal.
func decimalIntegers() kong.Option {
	decode := kong.MapperFunc(func(ctx *kong.DecodeContext, target reflect.Value) error {
		token, err := ctx.Scan.PopValue("whole number")
		if err != nil {
			return err
		}
		text := fmt.Sprint(token.Value)
		number, err := strconv.ParseInt(leadingZeros.ReplaceAllString(text, "$1$2"), 0, target.Type().Bits())
		if err != nil {
			return fmt.Errorf("expected a whole number below 2^%d, with its digits in full, but got %.40q", target.Type().Bits()-1, text)
		}
		target.SetInt(number)
		return nil
	})
	return kong.OptionFunc(func(k *kong.Kong) error {
		return errors.Join(kong.KindMapper(reflect.Int, decode).Apply(k), kong.KindMapper(reflect.Int64, decode).Apply(k))
	})
}

// applyDenials makes --x=false mean --no-x, and --no-x=false mean --x, where a
// command has both. The parser would take either for a flag that was not given.
func applyDenials(command *kong.Context) {
	for _, step := range command.Path {
		given := step.Flag
		if given == nil || given.Target.Kind() != reflect.Bool || command.FlagValue(given) != false {
			continue
		}
		for _, other := range command.Flags() {
			if other.Name == "no-"+given.Name || given.Name == "no-"+other.Name {
				other.Target.SetBool(true)
			}
		}
	}
}
