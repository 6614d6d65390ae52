package read

import (
	"fmt"
	"strings"
	"testing"
)

func BenchmarkStream(b *testing.B) {
	const records = 10_000
	var bFile strings.Builder
	for n := range records {
		fmt.Fprintln(&bFile, n, n%7)
	}
	for _, input := range []struct{ name, text string }{
		{"t.csv", "game,e,p,s,heaps\n" + strings.Repeat("0.77,70,12,0,360\n", records)},
		{"t.jsonl", strings.Repeat(kayles+"\n", records)},
		{"b.txt", bFile.String()},
	} {
		b.Run(input.name, func(b *testing.B) {
			for b.SetBytes(int64(len(input.text))); b.Loop(); {
				Stream(input.name, strings.NewReader(input.text), bFileOf(), func(r Record) bool {
					if r.Err != nil {
						b.Fatal(r.Err)
					}
					return true
				})
			}
		})
	}
}
