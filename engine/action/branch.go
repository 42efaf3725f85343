package action

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// branches gathers the parts of a script of which only one will run.
type branches struct {
	changes []outcome
	outputs []stream
}

// branch describes statements that may not run.
func (w *walker) branch(f frame, b *branches, stmts ...*syntax.Stmt) {
	b.changes = append(b.changes, f.scope.try(func() { b.outputs = append(b.outputs, w.list(f, stmts)) }))
}

// join ends the branches, and returns their output. As a value that is one
// branch's in each pass; as input to a command it is all of them.
func (w *walker) join(f frame, b *branches) stream {
	w.merge(f.scope, b.changes...)
	outputs := slices.DeleteFunc(b.outputs, func(s stream) bool { return s.text == "" })
	if f.substituted && len(outputs) > 0 && len(outputs) <= maxChoices {
		return outputs[w.fork.choose(len(outputs))]
	}
	var out output
	for _, s := range outputs {
		s.text = strings.TrimSuffix(s.text, "\n") + "\n"
		w.collect(f, &out, s)
	}
	return out.stream()
}

// maybe describes statements that run or are skipped.
func (w *walker) maybe(f frame, stmts ...*syntax.Stmt) stream {
	b := branches{changes: []outcome{{}}}
	w.branch(f, &b, stmts...)
	return w.join(f, &b)
}

func (w *walker) binary(f frame, cmd *syntax.BinaryCmd) stream {
	first := f
	if cmd.Op == syntax.Pipe || cmd.Op == syntax.PipeAll {
		first.captured, first.diverted = true, true
		f.stdin = w.subshell(first, cmd.X)
		return w.subshell(f, cmd.Y)
	}
	first.checked = true
	before := w.stmt(first, cmd.X)
	if cmd.Op == syntax.OrStmt {
		b := branches{changes: []outcome{{}}, outputs: []stream{before}}
		w.branch(f, &b, cmd.Y)
		return w.join(f, &b)
	}
	var out output
	if w.collect(f, &out, before); isTest(cmd.X) {
		w.collect(f, &out, w.maybe(f, cmd.Y))
	} else {
		w.collect(f, &out, w.stmt(f, cmd.Y))
	}
	return out.stream()
}

// isTest tells a question, which is as likely to fail, from a step that is meant to succeed.
func isTest(stmt *syntax.Stmt) bool {
	switch cmd := stmt.Cmd.(type) {
	case *syntax.TestClause, *syntax.ArithmCmd:
		return true
	case *syntax.CallExpr:
		return stmt.Negated || len(cmd.Args) > 0 && slices.Contains([]string{"[", "test", "false"}, cmd.Args[0].Lit())
	}
	return false
}

func (w *walker) conditional(f frame, clause *syntax.IfClause) stream {
	var b branches
	test := f
	test.checked = true
	for ; clause != nil; clause = clause.Else {
		w.list(test, clause.Cond)
		w.branch(f, &b, clause.Then...)
		if clause.Else == nil && len(clause.Cond) > 0 {
			w.branch(f, &b)
		}
	}
	return w.join(f, &b)
}

// cases describes the arms that the word can reach: all of them, unless it is known.
func (w *walker) cases(f frame, clause *syntax.CaseClause) stream {
	var b branches
	subject := w.text(f, clause.Word)
	if g := w.onlyGap(subject); g != nil && g.absent {
		subject = ""
	}
	open := hasGap(subject) || w.fork.passes > 1
	for _, item := range clause.Items {
		matches := false
		for _, word := range item.Patterns {
			glob := w.pattern(f, word)
			open = open || hasGap(glob) || strings.Contains(glob, "(") || len(glob) > maxEditBytes
			matches = matches || matchesGlob(glob, subject)
		}
		if open || matches {
			w.branch(f, &b, item.Stmts...)
		}
		if matches && !open && item.Op == syntax.Break {
			return w.join(f, &b)
		}
		open = open || matches
	}
	w.branch(f, &b)
	return w.join(f, &b)
}

// while describes the body once, or once for each line of a known input.
func (w *walker) while(f frame, clause *syntax.WhileClause) stream {
	var out output
	for _, f.stdin.text = range w.iterations(strings.Split(strings.TrimSpace(f.stdin.text), "\n"), "$(cat)") {
		w.collect(f, &out, w.list(f, clause.Cond))
		w.collect(f, &out, w.maybe(f, clause.Do...))
	}
	return out.stream()
}

func (w *walker) loop(f frame, clause *syntax.ForClause) stream {
	var out output
	iter, ok := clause.Loop.(*syntax.WordIter)
	if !ok {
		w.substitutions(f, clause.Loop)
		return w.maybe(f, clause.Do...)
	}
	w.assigned(iter.Name.Value)
	var items []string
	w.eachChoice(f, func() {
		if iter.InPos.IsValid() {
			items = append(items, w.fields(f, iter.Items...)...)
		} else {
			items = append(items, w.values(f, argsVar, "$@")...)
		}
	})
	for _, item := range w.iterations(items, "$"+iter.Name.Value) {
		f.scope.set(iter.Name.Value, item)
		w.collect(f, &out, w.list(f, clause.Do))
	}
	return out.stream()
}

// iterations lets one unknown item stand for those past the limit, or for an
// empty list, which earlier commands may fill.
func (w *walker) iterations(items []string, source string) []string {
	if len(items) > 0 && len(items) <= maxIterations {
		return items
	}
	return append(items[:min(len(items), maxIterations)], w.unknown(source))
}
