package presentation

import (
	"fmt"
	"strings"
)

var listBrackets = [][2]string{{"{", "}"}, {`\{`, `\}`}, {"[", "]"}, {"(", ")"}}

// SplitList cuts a list into the texts of its words. They are parted by
// commas, semicolons or line ends, or else all by spaces. The list may be in
// brackets, and {} or ∅ is the empty one.
func SplitList(text string) ([]string, error) {
	text = strings.Trim(strings.TrimSpace(text), "$")
	for _, pair := range listBrackets {
		if inner, opens := strings.CutPrefix(text, pair[0]); opens && strings.HasSuffix(inner, pair[1]) {
			text = strings.TrimSuffix(inner, pair[1])
			break
		}
	}
	if text == "∅" || text == `\emptyset` {
		return []string{}, nil
	}
	if !strings.ContainsAny(text, ",;") {
		return strings.Fields(text), nil
	}
	words := []string{}
	for line := range strings.Lines(strings.ReplaceAll(text, ";", ",")) {
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		for item := range strings.SplitSeq(strings.TrimSuffix(line, ","), ",") {
			switch parts := strings.Fields(item); len(parts) {
			case 0:
				return nil, fmt.Errorf("word %d is missing; the empty word is 1", len(words)+1)
			case 1:
				words = append(words, parts[0])
			default:
				return nil, fmt.Errorf("word %d, %.40q, may be one word or several; take out its spaces, or add commas",
					len(words)+1, strings.TrimSpace(item))
			}
		}
	}
	return words, nil
}

// ParseWords reads each text as a word. An error gives the word's place, from 1.
func (p Presentation) ParseWords(texts []string) ([]Word, error) {
	r := reader{p, map[string]int{}}
	for g, name := range p.Generators {
		r.index[name] = g
	}
	words := make([]Word, len(texts))
	for i, text := range texts {
		var err error
		if words[i], err = r.wholeWord(text); err != nil {
			return nil, fmt.Errorf("word %d, %.40q, %w", i+1, text, err)
		}
	}
	return words, nil
}
