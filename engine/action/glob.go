package action

import (
	"fmt"
	"path"
	"strings"

	"mvdan.cc/sh/v3/pattern"
)

// glob returns the paths that match, spelled as the pattern spells them.
func (w *walker) glob(dir, glob string) []string {
	if len(glob) > maxPathBytes || hasGap(absolute(dir, glob)) || !isWild(glob) {
		return nil
	}
	matches := []string{""}
	names := strings.Split(glob, "/")
	for i, name := range names {
		last := i == len(names)-1
		var next []string
		for _, prefix := range matches {
			for _, found := range w.globNames(absolute(dir, prefix), name, last) {
				if !last {
					found += "/"
				}
				next = append(next, prefix+found)
			}
			if len(next) > maxWords {
				return w.globAsSearch(dir, glob)
			}
		}
		matches = next
	}
	if w.globs == nil {
		w.globs = map[string]string{}
	}
	for _, match := range matches {
		w.globs[path.Clean(absolute(dir, match))] = path.Clean(absolute(dir, glob))
	}
	return matches
}

func isWild(glob string) bool { return pattern.HasMeta(glob, 0) || isExtended(glob) }

func isExtended(glob string) bool {
	at := strings.IndexByte(glob, '(')
	return at > 0 && strings.IndexByte("!@+*?", glob[at-1]) >= 0
}

// globNames returns the names in a folder that match one part of a glob. All but the last must be folders.
func (w *walker) globNames(folder, glob string, last bool) (names []string) {
	fits := func(name string) bool {
		kind := w.disk.expected(w.disk.resolve(folder+"/"+name, !last))
		return w.step() && (kind == typeFolder || last && kind != typeMissing)
	}
	if !isWild(glob) {
		if name := dropBackslashes(glob, `*?[]\(`); name == "" || fits(name) {
			return []string{name}
		}
		return nil
	}
	matches := nameMatcher(glob)
	for _, name := range w.disk.list(folder) {
		if !w.step() || len(names) > maxWords {
			break
		}
		if (name[0] != '.' || glob[0] == '.') && matches(name) && (last || fits(name)) {
			names = append(names, name)
		}
	}
	return names
}

func nameMatcher(glob string) func(string) bool {
	if !strings.ContainsAny(glob, "[(") {
		return func(name string) bool {
			ok, _ := path.Match(glob, name)
			return ok
		}
	}
	rest, negated := strings.CutPrefix(glob, "!(")
	if negated {
		glob = "@(" + rest
	}
	re := compileGlob(glob, pattern.EntireString|pattern.ExtendedOperators)
	return func(name string) bool { return re != nil && re.MatchString(name) != negated }
}

// globAsSearch stands in for too many matches with all that the glob could reach.
func (w *walker) globAsSearch(dir, glob string) []string {
	w.overLimit(fmt.Sprintf("a glob matches more than %d paths", maxWords), glob)
	return []string{w.globSearch(dir, glob)}
}

// globSearch returns a gap for the paths under a glob's fixed start that match its last name.
func (w *walker) globSearch(dir, glob string) string {
	fixed := glob[:max(strings.IndexAny(glob, "*?[("), 0)]
	found := &search{root: absolute(dir, fixed[:strings.LastIndexByte(fixed, '/')+1])}
	if name := path.Base(glob); strings.Trim(name, "*") != "" {
		found.filter = []string{name}
	}
	return w.mark(gap{source: w.show(glob), search: found})
}

// ownGlob expands a pattern for a program that does so itself, with ** for any depth.
func (w *walker) ownGlob(dir, glob string) []string {
	if strings.Contains(glob, "**") && !hasGap(glob) {
		return []string{w.globSearch(dir, glob)}
	}
	if matches := w.glob(dir, glob); len(matches) > 0 {
		return matches
	}
	return []string{glob}
}
