package action

import (
	"regexp"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/pattern"
	"mvdan.cc/sh/v3/syntax"
)

// maxEditBytes bounds the values and patterns that ${x%…} and its kind are worked out for.
const maxEditBytes = 512

// values returns a variable's value, or a gap that is spelled source.
func (w *walker) values(f frame, name, source string) []string {
	if value, ok := w.lookup(f, name); ok {
		return value
	}
	return []string{w.unknown(source)}
}

// parameter expands $x or ${x…}. It gives several strings only for $@ and ${x[@]}.
func (w *walker) parameter(f frame, p *syntax.ParamExp) []string {
	value, known := w.selected(f, p)
	if p.Exp != nil && p.Param != nil {
		filled := strings.Join(value, "") != ""
		switch op := p.Exp.Op; op {
		case syntax.DefaultUnset, syntax.DefaultUnsetOrNull, syntax.AssignUnset, syntax.AssignUnsetOrNull:
			if filled || known && (op == syntax.DefaultUnset || op == syntax.AssignUnset) {
				return value
			}
			fallback := w.text(f, p.Exp.Word)
			if op == syntax.AssignUnset || op == syntax.AssignUnsetOrNull {
				f.scope.set(p.Param.Value, fallback)
				w.assigned(p.Param.Value)
			}
			if fallback != "" || known {
				return []string{fallback}
			}
		case syntax.AlternateUnset, syntax.AlternateUnsetOrNull:
			if known && !filled {
				return nil
			}
			return []string{w.text(f, p.Exp.Word)}
		case syntax.ErrorUnset, syntax.ErrorUnsetOrNull:
			known = filled
		}
	}
	if edit := w.editor(f, p); known && edit != nil {
		if edited, ok := edit(value); ok {
			return edited
		}
	}
	if _, given := w.get(f.scope, argsVar); given && !known && p.Param != nil && strings.Trim(p.Param.Value, "123456789") == "" {
		return []string{w.mark(gap{source: w.show(f.quote(p)), absent: true})}
	}
	return []string{w.unknown(f.quote(p), value...)}
}

// selected returns the variable, or the part of an array, that p names.
func (w *walker) selected(f frame, p *syntax.ParamExp) ([]string, bool) {
	if p.NestedParam != nil {
		w.substitutions(f, p.NestedParam)
	}
	if p.Param == nil || p.Flags != nil || p.Modifiers != nil {
		return nil, false
	}
	name, index := p.Param.Value, "0"
	if n, _ := strconv.Atoi(name); n > 0 {
		name, index = argsVar, strconv.Itoa(n-1)
	} else if name == "@" || name == "*" {
		name, index = argsVar, name
	} else if p.Index != nil {
		index = w.operand(f, p.Index)
	}
	value, known := w.lookup(f, name)
	if p.Excl && len(value) == 1 && p.Index == nil {
		value, known = w.lookup(f, value[0])
	} else if p.Excl {
		return nil, false
	}
	switch n, err := strconv.Atoi(index); {
	case index == "@":
		return value, known
	case index == "*":
		return []string{strings.Join(value, " ")}, known
	case err == nil && n >= 0 && n < len(value):
		return value[n : n+1], true
	}
	return nil, false
}

// operand returns an index or offset that is one word, and otherwise "".
func (w *walker) operand(f frame, expr syntax.ArithmExpr) string {
	if word, ok := expr.(*syntax.Word); ok {
		return w.text(f, word)
	}
	w.substitutions(f, expr)
	return ""
}

// editor returns what p's operator does to a value, or nil if that is unknown.
// It describes the commands in the operator's own words either way.
func (w *walker) editor(f frame, p *syntax.ParamExp) func([]string) ([]string, bool) {
	switch {
	case p.Length:
		return nil
	case p.Slice != nil:
		return w.slicer(f, p)
	case p.Repl != nil:
		glob, with := w.pattern(f, p.Repl.Orig), w.text(f, p.Repl.With)
		return w.editEach(glob+with, func(s string) string { return replaceGlob(s, glob, with, p.Repl.All) })
	case p.Exp == nil:
		return func(value []string) ([]string, bool) { return value, true }
	}
	glob := w.pattern(f, p.Exp.Word)
	switch op := p.Exp.Op; op {
	case syntax.ErrorUnset, syntax.ErrorUnsetOrNull:
		return func(value []string) ([]string, bool) { return value, true }
	case syntax.UpperAll:
		return w.editEach(glob, strings.ToUpper)
	case syntax.LowerAll:
		return w.editEach(glob, strings.ToLower)
	case syntax.RemSmallPrefix, syntax.RemLargePrefix, syntax.RemSmallSuffix, syntax.RemLargeSuffix:
		return w.editEach(glob, func(s string) string { return trimGlob(s, glob, op) })
	}
	return nil
}

func (w *walker) editEach(operand string, edit func(string) string) func([]string) ([]string, bool) {
	tooHard := func(s string) bool { return hasGap(s) || len(s) > maxEditBytes }
	return func(value []string) ([]string, bool) {
		// Trimming tries the pattern at each position, so its cost is counted as the square.
		all := strings.Join(value, " ")
		if tooHard(operand) || tooHard(all) || !w.spend(4*len(all)*(len(all)+len(operand))) {
			return nil, false
		}
		edited := make([]string, len(value))
		for i, s := range value {
			edited[i] = edit(s)
		}
		return edited, true
	}
}

func (w *walker) slicer(f frame, p *syntax.ParamExp) func([]string) ([]string, bool) {
	offset, length := 0, maxScriptBytes
	var offsetErr, lengthErr error
	if p.Slice.Offset != nil {
		offset, offsetErr = strconv.Atoi(w.operand(f, p.Slice.Offset))
	}
	if p.Slice.Length != nil {
		length, lengthErr = strconv.Atoi(w.operand(f, p.Slice.Length))
	}
	switch {
	case offsetErr != nil || lengthErr != nil || offset < 0 || length < 0 || p.Index != nil || p.Param == nil:
		return nil
	case p.Param.Value == argsVar:
		return func(args []string) ([]string, bool) {
			args = args[min(max(offset-1, 0), len(args)):]
			return args[:min(length, len(args))], true
		}
	}
	return w.editEach("", func(s string) string {
		s = s[min(offset, len(s)):]
		return s[:min(length, len(s))]
	})
}

// compileGlob returns nil for a glob that is not valid, or too long to be meant as one.
func compileGlob(glob string, mode pattern.Mode) *regexp.Regexp {
	if len(glob) > maxEditBytes {
		return nil
	}
	expr, err := pattern.Regexp(glob, mode)
	if err != nil {
		return nil
	}
	re, _ := regexp.Compile(expr)
	return re
}

func matchesGlob(glob, s string) bool {
	if glob == "*" || !strings.ContainsAny(glob, `*?[\`) {
		return glob == "*" || glob == s
	}
	re := compileGlob(glob, pattern.EntireString)
	return re != nil && re.MatchString(s)
}

func replaceGlob(s, glob, with string, all bool) string {
	re := compileGlob(glob, 0)
	switch {
	case re == nil || glob == "":
	case all:
		return re.ReplaceAllLiteralString(s, with)
	default:
		if at := re.FindStringIndex(s); at != nil {
			return s[:at[0]] + with + s[at[1]:]
		}
	}
	return s
}

func trimGlob(s, glob string, op syntax.ParExpOperator) string {
	re := compileGlob(glob, pattern.EntireString)
	prefix := op == syntax.RemSmallPrefix || op == syntax.RemLargePrefix
	for n := 0; re != nil && n <= len(s); n++ {
		cut := n
		if op == syntax.RemLargePrefix || op == syntax.RemSmallSuffix {
			cut = len(s) - n
		}
		if prefix && re.MatchString(s[:cut]) {
			return s[cut:]
		} else if !prefix && re.MatchString(s[cut:]) {
			return s[:cut]
		}
	}
	return s
}
