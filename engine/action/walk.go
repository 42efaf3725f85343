package action

import (
	"fmt"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// frame is what surrounds a piece of shell code.
type frame struct {
	scope *scope
	// source is the code that the nodes were parsed from, and file where it was read, if from a file.
	source, file string
	// text is the current command as it was written.
	text   string
	via    []string
	remote *machine
	stdin  stream
	// height counts the statements around it. Each link of a pipeline or && list is one.
	height int
	// captured is set when something reads the output, and substituted when it becomes a word.
	captured, substituted bool
	// diverted is set when the output goes elsewhere than to the agent.
	diverted bool
	// checked is set when the script looks at whether the command succeeds.
	checked bool
	// sourced is set in a file that is sourced, whose values may be secrets.
	sourced bool
}

// machine is another host or a container.
type machine struct {
	// mounts maps its folders to the local ones that they share.
	mounts map[string]string
}

func (f frame) quote(node syntax.Node) string { return f.between(node.Pos(), node.End()) }

func (f frame) between(from, to syntax.Pos) string {
	end := min(int(to.Offset()), len(f.source))
	return f.source[min(int(from.Offset()), end):end]
}

// enter returns the frame inside a wrapper, and whether that is within the limit on nesting.
func (w *walker) enter(f frame, wrapper string) (frame, bool) {
	if len(f.via) >= maxDepth {
		w.overLimit(fmt.Sprintf("commands are nested more than %d deep", maxDepth), f.text)
		return f, false
	}
	f.via = append(slices.Clip(f.via), wrapper)
	return f, true
}

// output gathers what several commands print.
type output struct {
	text strings.Builder
	from []int
}

func (w *walker) collect(f frame, o *output, s stream) {
	if f.captured && w.spend(len(s.text)+len(s.from)) {
		o.text.WriteString(s.text)
		o.from = append(o.from, s.from...)
	}
}

func (o *output) stream() stream { return stream{text: o.text.String(), from: o.from, open: true} }

func (w *walker) list(f frame, stmts []*syntax.Stmt) stream {
	if len(stmts) == 1 {
		return w.stmt(f, stmts[0])
	}
	var out output
	for _, stmt := range stmts {
		w.collect(f, &out, w.stmt(f, stmt))
	}
	return out.stream()
}

func (w *walker) subshell(f frame, stmts ...*syntax.Stmt) (out stream) {
	f.scope.try(func() { w.trapping(func() { out = w.list(f, stmts) }) })
	return out
}

func (w *walker) stmt(f frame, stmt *syntax.Stmt) stream {
	if stmt == nil || !w.step() {
		return stream{}
	}
	if f.height++; f.height > maxHeight {
		w.overLimit(fmt.Sprintf("more than %d statements are chained or nested", maxHeight), "")
		return stream{}
	}
	var out output
	run := func() { w.collect(f, &out, w.redirected(f, stmt)) }
	switch stmt.Cmd.(type) {
	case *syntax.CallExpr, *syntax.DeclClause, nil:
		once := run
		run = func() { w.eachChoice(f, once) }
	}
	if stmt.Background {
		f.scope.try(run)
	} else {
		run()
	}
	return out.stream()
}

func (w *walker) compound(f frame, cmd syntax.Command) stream {
	switch cmd := cmd.(type) {
	case *syntax.BinaryCmd:
		return w.binary(f, cmd)
	case *syntax.Block:
		return w.list(f, cmd.Stmts)
	case *syntax.Subshell:
		return w.subshell(f, cmd.Stmts...)
	case *syntax.IfClause:
		return w.conditional(f, cmd)
	case *syntax.WhileClause:
		return w.while(f, cmd)
	case *syntax.ForClause:
		return w.loop(f, cmd)
	case *syntax.CaseClause:
		return w.cases(f, cmd)
	case *syntax.TimeClause:
		return w.stmt(f, cmd.Stmt)
	case *syntax.CoprocClause:
		return w.subshell(f, cmd.Stmt)
	case *syntax.DeclClause:
		w.declare(f, cmd)
	case *syntax.FuncDecl:
		if cmd.Name != nil {
			f.scope.functions[cmd.Name.Value] = function{cmd.Body, f.source}
		}
	default:
		w.substitutions(f, cmd)
	}
	return stream{}
}

// substitutions describes the commands inside a node whose value is of no interest.
func (w *walker) substitutions(f frame, node syntax.Node) {
	syntax.Walk(node, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.CmdSubst:
			w.substitute(f, node)
		case *syntax.ProcSubst:
			w.process(f, node)
		default:
			return w.step()
		}
		return false
	})
}
