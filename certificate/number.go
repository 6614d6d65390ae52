package certificate

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// ParseInteger reads a whole number in decimal, which may end in .0 as pandas writes it.
func ParseInteger(text string) (int64, error) {
	whole, fraction, pointed := strings.Cut(text, ".")
	number, err := strconv.ParseInt(whole, 10, 64)
	isWhole := !pointed || fraction != "" && strings.Trim(fraction, "0") == ""
	switch {
	case err == nil && isWhole:
		return number, nil
	case errors.Is(err, strconv.ErrRange) && isWhole:
		return 0, fmt.Errorf("%.40s is past the limit of 2^63 - 1", text)
	case strings.ContainsAny(text, "eE") && strings.ContainsAny(text, "0123456789") && strings.Trim(text, "0123456789.eE+-") == "":
		return 0, fmt.Errorf("%.40s has an exponent, so digits may have been dropped; write the number in full", text)
	}
	return 0, fmt.Errorf("%.40q is not a whole number", text)
}

func parseIntegers(items []string) (numbers []int64, err error) {
	numbers = make([]int64, len(items))
	for i, item := range items {
		if numbers[i], err = ParseInteger(item); err != nil {
			return nil, err
		}
	}
	return numbers, nil
}
