package main

import (
	"fmt"
	"strings"
)

// series writes items as a sentence lists them: "a, b or c".
func series(items []string, conjunction string) string {
	last := len(items) - 1
	if last < 1 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
}

// counted writes a number with its noun: "1 file", "2 entries".
func counted[N int | int64](n N, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	if stem, ok := strings.CutSuffix(noun, "ry"); ok {
		noun = stem + "rie"
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// mapped returns what f makes of each item; nil if there is none.
func mapped[From, To any](items []From, f func(From) To) (all []To) {
	for _, item := range items {
		all = append(all, f(item))
	}
	return all
}
