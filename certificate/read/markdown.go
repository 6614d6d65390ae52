package read

import (
	"bytes"
	"regexp"
	"strings"
)

const markdownSeparator = '|'

var (
	markdownLink = regexp.MustCompile(`^\[(.+?)\]\((\S*)(?: "[^"]*")?\)$`)
	// Without an address, [0](n%1) and [1,2](3) are no links but a formula and a list.
	linkAddress    = regexp.MustCompile(`^<?([a-z]+://|#|\.{0,2}/)|\.[a-z]{2,}(#\S*)?>?$`)
	markdownEscape = regexp.MustCompile(`\\([[:punct:]])`)
)

// withoutMarkdown is the text of a cell that is wholly code, emphasis, mathematics or a link.
// Unless anyTarget is set, a link must lead to an address.
func withoutMarkdown(content string, anyTarget bool) string {
	if content == "" || strings.IndexByte("`*_$[", content[0]) < 0 && !strings.Contains(content, `\`) {
		return content
	}
	// Marks seldom nest deeper than a bold link to code.
	for range 6 {
		last := len(content) - 1
		if link := markdownLink.FindStringSubmatch(content); link != nil && (anyTarget || linkAddress.MatchString(link[2])) {
			content = strings.TrimSpace(link[1])
		} else if last > 1 && content[0] == content[last] && strings.ContainsRune("`*_$", rune(content[0])) {
			content = strings.TrimSpace(content[1:last])
		} else {
			break
		}
	}
	return markdownEscape.ReplaceAllString(content, "$1")
}

func plainHeaders(cells []string, separator rune) []string {
	if separator != markdownSeparator {
		return cells
	}
	plain := make([]string, len(cells))
	for i, content := range cells {
		plain[i] = withoutMarkdown(content, true)
	}
	return plain
}

// isProse reports whether a line is text that follows a Markdown table. Like a title, it must not look like a claim.
func (t *table) isProse(l line) bool {
	isFramed := t.separator == markdownSeparator && t.columns[0].header == ""
	return isFramed && !t.options.Lenient && !bytes.ContainsRune(l.text, markdownSeparator) && !t.hidesClaim(l)
}

// plain is a cell without what its table's format has put round it.
func (t *table) plain(content string) string {
	if t.ours {
		return strings.TrimPrefix(content, "'")
	}
	return withoutMarkdown(content, t.options.Lenient)
}

// joinEscaped undoes the splitting of a cell at each \|, which is Markdown's | within a cell.
func joinEscaped(pieces []string, separator rune) (cells []string) {
	if separator != markdownSeparator {
		return pieces
	}
	start := 0
	for i, piece := range pieces {
		if !strings.HasSuffix(piece, `\`) || i == len(pieces)-1 {
			cells, start = append(cells, strings.Join(pieces[start:i+1], "|")), i+1
		}
	}
	return cells
}
