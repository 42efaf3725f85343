package action

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// assign carries out name=value, name+=value or name=(…).
func (w *walker) assign(f frame, a *syntax.Assign) {
	if a.Naked {
		return
	}
	name := a.Name.Value
	w.assigned(name)
	var old []string
	if a.Append || a.Index != nil {
		old, _ = w.get(f.scope, name)
		w.spend(len(old))
	}
	switch {
	case a.Array != nil:
		old = slices.Clone(old)
		for _, element := range a.Array.Elems {
			if element.Value != nil {
				old = append(old, w.fields(f, element.Value)...)
			}
		}
		f.scope.set(name, old...)
	case a.Index != nil:
		n, err := strconv.Atoi(w.operand(f, a.Index))
		if value := w.text(f, a.Value); err == nil && n >= 0 && n < len(old) {
			f.scope.set(name, slices.Concat(old[:n], []string{value}, old[n+1:])...)
		} else {
			f.scope.set(name, append(slices.Clip(old), value)...)
		}
	default:
		value := strings.Join(old, "") + w.text(f, a.Value)
		if w.spend(len(value)) {
			f.scope.set(name, value)
		}
	}
}

// assigned notes that the call changes a variable.
func (w *walker) assigned(name string) {
	if syntax.ValidName(name) {
		w.facts.Variables = append(w.facts.Variables, name)
	}
}

// declare describes export, local, declare and readonly.
func (w *walker) declare(f frame, clause *syntax.DeclClause) {
	words := []string{clause.Variant.Value}
	exports := words[0] == "export"
	for _, a := range clause.Args {
		var names []string
		if a.Name != nil {
			if words[0] == "local" {
				f.scope.locals = append(f.scope.locals, change{a.Name.Value, f.scope.vars[a.Name.Value]})
			}
			w.assign(f, a)
			names = []string{a.Name.Value}
			if value, _ := w.get(f.scope, a.Name.Value); !a.Naked {
				words = append(words, a.Name.Value+"="+strings.Join(value, " "))
			} else {
				words = append(words, a.Name.Value)
			}
		} else {
			fields := w.fields(f, a.Value)
			words = append(words, fields...)
			exports = exports || slices.Contains(fields, "-x")
			names, _ = f.scope.assignWords(slices.DeleteFunc(fields, func(s string) bool { return strings.HasPrefix(s, "-") }))
		}
		for _, name := range names {
			if exports {
				f.scope.export(name)
			}
		}
	}
	if !f.sourced {
		f.text = f.quote(clause)
		w.command(f, words, nil)
	}
}

// assignWords sets a variable for each leading NAME=value, and returns the names and the other words.
func (s *scope) assignWords(words []string) (names, rest []string) {
	for i, word := range words {
		name, value, ok := strings.Cut(word, "=")
		if !ok || !syntax.ValidName(name) {
			return names, words[i:]
		}
		s.set(name, value)
		names = append(names, name)
	}
	return names, nil
}
