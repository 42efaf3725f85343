package run

import (
	"fmt"
	"slices"
	"strings"

	"baton/engine/text"
)

// An agent reads all of a refusal, so a list in one has at most listLength bytes of names, or mostSentences.
const (
	listLength    = 400
	mostSentences = 5
)

// list names some paths or ids, and counts those that do not fit a line.
func list(items []string) string {
	length := 0
	for i, item := range items {
		if length += len(item) + len(", "); length > listLength && i > 0 {
			return fmt.Sprintf("%s and %d more", list(items[:i]), len(items)-i)
		}
	}
	return text.Clip(strings.Join(items, ", "), listLength)
}

// few returns the first sentences, and one that counts the rest.
func few(sentences []string) []string {
	if len(sentences) <= mostSentences+1 {
		return sentences
	}
	return append(slices.Clone(sentences[:mostSentences]), fmt.Sprintf("There are %d more", len(sentences)-mostSentences))
}

// crowded returns a sentence on the folder that holds most of many stray files, if one does.
func crowded(paths []string) string {
	counts := map[string]int{}
	for _, path := range paths {
		if folder, _, ok := strings.Cut(path, "/"); ok {
			counts[folder]++
		}
	}
	for folder, n := range counts {
		if n > mostSentences && 2*n > len(paths) {
			return fmt.Sprintf(" %d of the files are in %s/; if a tool made them, remove them, or have git ignore them in a .gitignore that a step may write.", n, folder)
		}
	}
	return ""
}

// shellList joins paths with commas, as one word. Too many for a line are left to the reader.
func shellList(paths []string) string {
	if joined := strings.Join(paths, ","); len(joined) <= listLength {
		return shellWord(joined)
	}
	return "'PATH,FOLDER/'"
}

// shellWord quotes a word so that a shell leaves it alone.
func shellWord(word string) string { return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'" }
