package sums

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/mexcheck/mexcheck/engine/genus"
)

// Filing sorts the pairs into files by some part of their two symbols. That
// part determines the sum's genus, in this census, exactly when none is split.
type Filing struct {
	Files int    `json:"files"`
	Split []File `json:"split"` // the files with two answers or more
}

// File holds the pairs with the same two labels, in either order.
type File struct {
	Labels  [2]string `json:"labels"`
	Answers []Answer  `json:"answers"`
}

// Answer is a genus that some pairs of a file add up to. The witness is the
// one whose larger heap is least.
type Answer struct {
	Genus   genus.Symbol `json:"genus"`
	Pairs   int          `json:"pairs"`
	Witness Pair         `json:"witness"`
}

// file returns the files in order of their labels.
func file(pairs []Pair, label func(genus.Symbol) string) (files []File) {
	index := map[[2]string]int{}
	for _, pair := range pairs {
		labels := [2]string{label(pair.Parts[0]), label(pair.Parts[1])}
		slices.SortFunc(labels[:], compareLabels)
		i, known := index[labels]
		if !known {
			i = len(files)
			index[labels] = i
			files = append(files, File{Labels: labels})
		}
		files[i].add(pair)
	}
	slices.SortFunc(files, func(a, b File) int { return slices.CompareFunc(a.Labels[:], b.Labels[:], compareLabels) })
	return files
}

func (f *File) add(pair Pair) {
	if i := slices.IndexFunc(f.Answers, func(a Answer) bool { return a.Genus == pair.Genus }); i >= 0 {
		f.Answers[i].Pairs++
	} else {
		f.Answers = append(f.Answers, Answer{pair.Genus, 1, pair})
	}
}

func summarise(files []File) Filing {
	return Filing{len(files), slices.DeleteFunc(slices.Clone(files), func(f File) bool { return len(f.Answers) == 1 })}
}

func baseText(s genus.Symbol) string { return strconv.FormatUint(s.Base(), 10) }

func superscriptText(s genus.Symbol) string { return strings.TrimPrefix(s.String(), baseText(s)) }

// compareLabels puts shorter bases first, so that bases are in numerical order.
func compareLabels(a, b string) int {
	baseA, _, _ := strings.Cut(a, "^")
	baseB, _, _ := strings.Cut(b, "^")
	return cmp.Or(cmp.Compare(len(baseA), len(baseB)), strings.Compare(a, b))
}
