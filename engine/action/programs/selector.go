package programs

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
)

// Selector picks values from a command line: those of the first alternative that has any.
type Selector [][]term

type termKind int

const (
	flagTerm termKind = iota
	operandsTerm
	afterDashesTerm
	stdinTerm
	literalTerm
)

type term struct {
	kind termKind
	text string
	// first and last count operands from 1, or from the end if negative.
	first, last int
}

func parseSelector(text string) (Selector, error) {
	var selector Selector
	for alternative := range strings.SplitSeq(text, "|") {
		var terms []term
		for word := range strings.SplitSeq(alternative, ",") {
			t, err := parseTerm(word)
			if err != nil {
				return nil, err
			}
			terms = append(terms, t)
		}
		selector = append(selector, terms)
	}
	return selector, nil
}

func parseTerm(word string) (term, error) {
	switch {
	case word == "":
		return term{}, errors.New("a selector is empty")
	case word == "stdin":
		return term{kind: stdinTerm}, nil
	case word == "$--":
		return term{kind: afterDashesTerm}, nil
	case word == "$@":
		return term{kind: operandsTerm, first: 1, last: -1}, nil
	case word[0] == '\'':
		return term{kind: literalTerm, text: strings.Trim(word, "'")}, nil
	case word[0] != '$':
		return term{text: word}, nil
	}
	from, to, isRange := strings.Cut(word[1:], "..")
	if !isRange {
		to = from
	} else if to == "" {
		to = "-1"
	}
	first, _ := strconv.Atoi(from)
	last, err := strconv.Atoi(to)
	if err != nil || first == 0 {
		return term{}, fmt.Errorf("%q is no range of operands", word)
	}
	return term{kind: operandsTerm, first: first, last: last}, nil
}

func (t term) values(l *Line) []string {
	switch t.kind {
	case literalTerm:
		return []string{t.text}
	case stdinTerm:
		if l.Stdin == "" {
			return nil
		}
		return []string{l.Stdin}
	case afterDashesTerm:
		return l.Operands[len(l.Operands)-l.afterDashes:]
	case operandsTerm:
		operands := l.Operands[l.Subs:]
		first, last := t.first, min(t.last, len(operands))
		if first < 0 {
			first += len(operands) + 1
		}
		if last < 0 {
			last += len(operands) + 1
		}
		if first < 1 || first > last {
			return nil
		}
		return operands[first-1 : last]
	default:
		return l.Flags[t.text]
	}
}

// Values returns the values that s picks from l.
func (s Selector) Values(l *Line) (values []string) {
	for _, terms := range s {
		for _, t := range terms {
			values = append(values, t.values(l)...)
		}
		if len(values) > 0 {
			break
		}
	}
	return values
}

// Flag returns the flag that s starts with, if it starts with one.
func (s Selector) Flag() string {
	if s[0][0].kind != flagTerm {
		return ""
	}
	return s[0][0].text
}

// Condition is a list of tests of which one must hold. The zero value never holds.
type Condition struct {
	always bool
	tests  []test
}

type test struct {
	term
	glob string
}

func parseCondition(text string) (Condition, error) {
	if text == "" {
		return Condition{always: true}, nil
	}
	tests, err := parseTests(text)
	return Condition{tests: tests}, err
}

func parseTests(text string) (tests []test, err error) {
	for word := range strings.SplitSeq(text, ",") {
		var t test
		word, t.glob, _ = strings.Cut(word, ":")
		if t.term, err = parseTerm(word); err != nil {
			return nil, err
		}
		tests = append(tests, t)
	}
	return tests, nil
}

// Holds reports whether the condition holds for l.
func (c Condition) Holds(l *Line) bool {
	return c.always || slices.ContainsFunc(c.tests, func(t test) bool { return t.holds(l) })
}

func (t test) holds(l *Line) bool {
	switch {
	case strings.HasPrefix(t.glob, ":"):
		return slices.ContainsFunc(t.values(l), func(value string) bool { return Match(t.glob[1:], strings.ToLower(value)) })
	case t.glob != "":
		return slices.ContainsFunc(t.values(l), func(value string) bool { return Match(t.glob, value) })
	case t.kind == flagTerm:
		return l.Has(t.text)
	default:
		return len(t.values(l)) > 0
	}
}

// Match reports whether value matches a glob whose stars also match slashes.
func Match(glob, value string) bool {
	glob = strings.ReplaceAll(glob, "[!", "[^")
	ok, _ := path.Match(strings.ReplaceAll(glob, "/", "\x00"), strings.ReplaceAll(value, "/", "\x00"))
	return ok
}
