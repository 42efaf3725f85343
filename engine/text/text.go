// Package text turns the files that people save into values, and values into
// text that is safe to show.
package text

import (
	"strconv"
	"strings"
	"unicode"
)

// Safe spells out the characters that a terminal would obey or that reorder
// text. Newlines and tabs stay.
func Safe(s string) string {
	return escape(s, func(r rune) bool { return r != '\n' && r != '\t' && isControl(r) })
}

// Line is Safe for a value that must stay on one line.
func Line(s string) string { return escape(s, isControl) }

// Clip shortens s to at most n characters, and marks the cut.
func Clip(s string, n int) string {
	seen, cut := 0, 0
	for i := range s {
		if seen == n {
			return s[:cut] + "…"
		}
		seen, cut = seen+1, i
	}
	return s
}

func isControl(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

func escape(s string, unsafe func(rune) bool) string {
	var b strings.Builder
	for _, r := range s {
		if unsafe(r) {
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}
