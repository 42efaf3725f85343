package main

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
)

// A mutant is one edit to the text of one rule.
type mutant struct {
	rule *ast.Rule
	// text is the whole rule after the edit, or empty if the rule is dropped.
	text   string
	change string
	// Only a test that reaches a line from first to last can notice the edit.
	first, last int
	// unindexed is set if the edit drops the index test that a guard rule must open with.
	unindexed bool
}

func (m mutant) String() string {
	return fmt.Sprintf("%s:%d: %s: %s", m.rule.Location.File, m.first, nameOf(m.rule), m.change)
}

// nameOf returns a guard rule's id, and any other rule's name.
func nameOf(rule *ast.Rule) string {
	for _, notes := range rule.Annotations {
		if id, ok := notes.Custom["id"].(string); ok {
			return id
		}
	}
	return rule.Head.Ref()[0].String()
}

// An editor collects the mutants of one rule. Offsets count from the start of source.
type editor struct {
	source  string
	rule    *ast.Rule
	mutants []mutant
}

func mutantsOf(source string, rule *ast.Rule) []mutant {
	e := &editor{source: source, rule: rule}
	whole := mutant{rule: rule, change: "drop the rule", first: rule.Location.Row, last: rule.Location.Row}
	if rule.Else != nil {
		whole.last = lastLine(rule.Location)
	}
	e.mutants = append(e.mutants, whole)
	for branch := rule.Else; branch != nil; branch = branch.Else {
		to := end(rule.Location)
		if branch.Else != nil {
			to = branch.Else.Location.Offset
		}
		e.replace(branch.Location, branch.Location.Offset, to, "", "drop `"+oneLine(source[branch.Location.Offset:to])+"`")
	}
	ast.WalkBodies(rule, func(body ast.Body) bool {
		for i, expr := range body {
			if term, ok := expr.Terms.(*ast.Term); !ok || term.Value != ast.Boolean(true) {
				e.drop(expr)
				e.invert(expr, body[i+1:])
			}
		}
		return false
	})
	e.swapComparisons()
	slices.SortStableFunc(e.mutants, func(a, b mutant) int { return a.first - b.first })
	return e.mutants
}

// replace adds the mutant that has text between two offsets. A test must reach at to notice it.
func (e *editor) replace(at *ast.Location, from, to int, text, change string) {
	e.mutants = append(e.mutants, mutant{
		rule: e.rule, change: change, first: at.Row, last: lastLine(at),
		text: e.source[e.rule.Location.Offset:from] + text + e.source[to:end(e.rule.Location)],
	})
}

// opensIndexed is the form that TestEveryGuardRuleOpensWithAnIndexTest, in engine/eval, demands of mustBeIndexed.
var (
	mustBeIndexed = []string{"data.baton.guard.findings", "data.baton.guard.git_paths"}
	opensIndexed  = regexp.MustCompile(`^\w+ contains .* if \{\n\s*("[^"\\\s]*" in input\.\S+|input\.\S+ == "[^"\\\s]*")\n`)
)

func (e *editor) drop(expr *ast.Expr) {
	at := expr.Location
	e.replace(at, at.Offset, end(at), "true", "drop `"+oneLine(string(at.Text))+"`")
	if expr == e.rule.Body[0] && slices.Contains(mustBeIndexed, pathOf(e.rule).String()) {
		without := e.source[e.rule.Location.Offset:at.Offset] + strings.TrimSpace(e.source[end(at):end(e.rule.Location)])
		e.mutants[len(e.mutants)-1].unindexed = !opensIndexed.MatchString(without)
	}
}

// overNames matches each use of some that every has too: it cannot take a value apart.
var overNames = regexp.MustCompile(`^some \w+(, \w+)? in `)

// invert negates a condition, or turns one quantifier into the other. The rest of the body follows expr.
func (e *editor) invert(expr *ast.Expr, rest ast.Body) {
	at, text := expr.Location, string(expr.Location.Text)
	shown := "`" + oneLine(text) + "`"
	switch {
	case expr.IsEvery():
		domain := expr.Terms.(*ast.Every).Domain.Location
		body := strings.TrimSpace(e.source[end(domain):end(at)])
		some := "some" + e.source[at.Offset+len("every"):end(domain)]
		e.replace(at, at.Offset, end(at), "[1 | "+some+"\n"+body[1:len(body)-1]+"] != []", "every to some in "+shown)
	case expr.IsSome():
		if len(rest) > 0 && overNames.MatchString(text) {
			to := end(rest[len(rest)-1].Location)
			body := strings.TrimLeft(e.source[end(at):to], "; ")
			e.replace(at, at.Offset, to, "every"+strings.TrimPrefix(text, "some")+" {"+body+"}", "some to every in "+shown)
		}
	case strings.HasPrefix(text, "not "):
		e.replace(at, at.Offset, end(at), strings.TrimPrefix(text, "not "), "negate "+shown)
	case !expr.IsAssignment() && !slices.Contains([]string{"equal", "neq"}, expr.Operator().String()):
		e.replace(at, at.Offset, end(at), "not "+text, "negate "+shown)
	}
}

var swaps = map[string]string{"==": "!=", "!=": "==", "<": "<=", "<=": "<", ">": ">=", ">=": ">"}

// swapComparisons turns each test of equality round, and moves each bound by one.
func (e *editor) swapComparisons() {
	swap := func(operator *ast.Term, within *ast.Location) {
		if at := operator.Location; at != nil && swaps[string(at.Text)] != "" {
			to := swaps[string(at.Text)]
			e.replace(within, at.Offset, end(at), to, fmt.Sprintf("%s to %s in `%s`", at.Text, to, oneLine(string(within.Text))))
		}
	}
	ast.NewGenericVisitor(func(node any) bool {
		switch node := node.(type) {
		case *ast.Expr:
			if node.IsCall() {
				swap(node.OperatorTerm(), node.Location)
			}
		case *ast.Term:
			if call, ok := node.Value.(ast.Call); ok {
				swap(call[0], node.Location)
			}
		}
		return false
	}).Walk(e.rule)
}

func pathOf(rule *ast.Rule) ast.Ref { return rule.Ref().GroundPrefix() }

func end(at *ast.Location) int { return at.Offset + len(at.Text) }

func lastLine(at *ast.Location) int { return at.Row + strings.Count(string(at.Text), "\n") }

func oneLine(text string) string {
	return fmt.Sprintf("%.100s", strings.Join(strings.Fields(text), " "))
}
