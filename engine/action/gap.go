package action

import (
	"strconv"
	"strings"
)

// A gap is text that cannot be known without running the call. Within the
// walk a gap is a numbered mark inside an ordinary string, so it survives
// variables, quoting, pipes and being parsed again by a nested shell.
type gap struct {
	// source is how the script spells it, and what the facts show in its place.
	source string
	// from lists the commands that make it.
	from []int
	// file is set when it is the contents of that file. They are read only to
	// be followed as code, so that no secret gets into the facts.
	file string
	// search is set when it is any of the paths that a search finds.
	search *search
	// pipe is set when it is the name of a process substitution.
	pipe *stream
	// absent is set for an argument that a script was not given. It is not taken as
	// empty, since scripts test for that and stop, and the walk follows no test.
	absent bool
}

// search stands for the paths under root whose names match a filter, or all if there is none.
type search struct {
	root   string
	filter []string
	empty  bool
}

// Marks are Unicode noncharacters, which are reserved for a program's own use.
const (
	gapOpen  = "\ufdd0"
	gapClose = "\ufdd1"
)

// stream is a command's input or output.
type stream struct {
	text string
	from []int
	// open tells an empty input from a terminal.
	open bool
}

func withoutGaps(s string) string { return strings.ReplaceAll(s, gapOpen, "\ufffd") }

func hasGap(s string) bool { return strings.Contains(s, gapOpen) }

func (w *walker) mark(g gap) string {
	w.gaps = append(w.gaps, g)
	return gapOpen + strconv.Itoa(len(w.gaps)-1) + gapClose
}

// unknown returns a gap that is spelled source and is worked out from the parts.
func (w *walker) unknown(source string, parts ...string) string {
	return w.mark(gap{source: w.show(source), from: w.makers(parts...)})
}

// leadingGap returns the gap that s starts with, or nil, and the rest of s.
func (w *walker) leadingGap(s string) (*gap, string) {
	rest, ok := strings.CutPrefix(s, gapOpen)
	if !ok {
		return nil, s
	}
	digits := len(rest) - len(strings.TrimLeft(rest, "0123456789"))
	n, err := strconv.Atoi(rest[:digits])
	rest, closed := strings.CutPrefix(rest[digits:], gapClose)
	if err != nil || !closed || n >= len(w.gaps) {
		return nil, s
	}
	return &w.gaps[n], rest
}

// onlyGap returns the gap that is all of s but for white space, or nil.
func (w *walker) onlyGap(s string) *gap {
	if g, rest := w.leadingGap(strings.TrimSpace(s)); rest == "" {
		return g
	}
	return nil
}

// fill replaces each gap in s.
func (w *walker) fill(s string, with func(g gap, mark string) string) string {
	at := strings.Index(s, gapOpen)
	if at < 0 {
		return s
	}
	var b strings.Builder
	for ; at >= 0; at = strings.Index(s, gapOpen) {
		b.WriteString(s[:at])
		s = s[at:]
		if g, rest := w.leadingGap(s); g != nil {
			filling := with(*g, s[:len(s)-len(rest)])
			if w.spend(len(filling)) {
				b.WriteString(filling)
			}
			s = rest
		} else {
			s = s[len(gapOpen):]
		}
	}
	b.WriteString(s)
	return b.String()
}

// show spells each gap as the script does.
func (w *walker) show(s string) string {
	return w.fill(s, func(g gap, _ string) string { return g.source })
}

func (w *walker) showAll(words []string) []string {
	shown := make([]string, len(words))
	for i, word := range words {
		shown[i] = w.show(word)
	}
	return shown
}

// makers lists the commands that make the gaps in the texts.
func (w *walker) makers(texts ...string) (from []int) {
	for _, s := range texts {
		w.fill(s, func(g gap, _ string) string {
			if w.spend(len(g.from)) {
				from = append(from, g.from...)
			}
			return ""
		})
	}
	return union(from)
}

// load fills the gaps that stand for files which can be read.
func (w *walker) load(s string) string {
	return w.fill(s, func(g gap, mark string) string {
		if !w.step() {
			return mark
		}
		content, err := readText(g.file)
		if err != nil {
			return mark
		}
		return content
	})
}
