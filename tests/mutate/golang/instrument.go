//go:build unix

package main

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"math"
	"slices"
	"strings"
)

// A mutant is one small change to the source. Its id, from 1, switches it on.
type mutant struct {
	id               int
	file             string
	line             int
	function, change string
	outcome          outcome
}

func (m *mutant) String() string {
	return fmt.Sprintf("%s:%d: %s: %s", m.file, m.line, m.function, m.change)
}

// An edit replaces source[from:to]. Of those at one place, the lowest rank comes first.
type edit struct {
	from, to, rank int
	text           string
}

type instrumenter struct {
	file     *token.File
	source   string
	function string
	mutants  []*mutant
	edits    []edit
	// needed holds the statements without which their function would not compile.
	needed map[ast.Stmt]bool
}

// instrument returns the source with every mutant built in and switched off, and appends them to the list.
func instrument(name, source, probePath string, mutants []*mutant) (string, []*mutant, error) {
	files := token.NewFileSet()
	tree, err := parser.ParseFile(files, name, source, parser.SkipObjectResolution)
	if err != nil {
		return "", nil, err
	}
	in := &instrumenter{file: files.File(tree.Pos()), source: source, mutants: mutants, needed: map[ast.Stmt]bool{}}
	for _, decl := range tree.Decls {
		in.function = "var"
		if function, ok := decl.(*ast.FuncDecl); ok {
			in.function = function.Name.Name
		}
		ast.Inspect(decl, in.visit)
	}
	if len(in.edits) > 0 {
		in.replace(tree.Name.End(), tree.Name.End(), 0, fmt.Sprintf("; import _probe %q", probePath))
	}
	slices.SortFunc(in.edits, func(a, b edit) int { return cmp.Or(a.from-b.from, cmp.Compare(a.rank, b.rank)) })
	var out strings.Builder
	done := 0
	for _, e := range in.edits {
		out.WriteString(source[done:e.from] + e.text)
		done = e.to
	}
	return out.String() + source[done:], in.mutants, nil
}

func (in *instrumenter) visit(node ast.Node) bool {
	switch node := node.(type) {
	case *ast.GenDecl:
		return node.Tok == token.VAR
	case *ast.FuncDecl:
		in.needed[node.Body] = node.Type.Results != nil
	case *ast.FuncLit:
		in.needed[node.Body] = node.Type.Results != nil
	case *ast.BlockStmt:
		in.statements(node, node.List)
	case *ast.CaseClause:
		in.statements(node, node.Body)
	case *ast.CommClause:
		in.statements(node, node.Body)
	case *ast.IfStmt:
		in.needed[node.Body], in.needed[node.Else] = in.needed[node], in.needed[node]
		in.negate(node.Cond)
	case *ast.ForStmt:
		in.negate(node.Cond)
	case *ast.SwitchStmt:
		for _, clause := range node.Body.List {
			in.needed[clause] = in.needed[node]
			for _, condition := range clause.(*ast.CaseClause).List {
				if node.Tag == nil {
					in.negate(condition)
				}
			}
		}
	case *ast.TypeSwitchStmt:
		in.clauses(node, node.Body)
	case *ast.SelectStmt:
		in.clauses(node, node.Body)
	case *ast.BinaryExpr:
		in.operator(node)
	}
	return true
}

func (in *instrumenter) clauses(parent ast.Stmt, body *ast.BlockStmt) {
	for _, clause := range body.List {
		in.needed[clause] = in.needed[parent]
	}
}

func (in *instrumenter) statements(parent ast.Stmt, list []ast.Stmt) {
	for i, stmt := range list {
		if i == len(list)-1 && in.needed[parent] {
			in.needed[stmt] = true
		} else if droppable(stmt) {
			in.wrap(stmt, fmt.Sprintf("if !_probe.On(%d) { ", in.add(stmt.Pos(), "drop `%s`", in.quote(stmt))), " }")
		}
	}
}

func droppable(stmt ast.Stmt) bool {
	switch stmt := stmt.(type) {
	case *ast.AssignStmt:
		return stmt.Tok != token.DEFINE
	case *ast.BranchStmt:
		return stmt.Tok != token.FALLTHROUGH
	case *ast.ExprStmt, *ast.IncDecStmt, *ast.ReturnStmt, *ast.DeferStmt, *ast.GoStmt, *ast.SendStmt:
		return true
	}
	return false
}

func (in *instrumenter) negate(condition ast.Expr) {
	// Turning == into != is the same mutant.
	if e, ok := condition.(*ast.BinaryExpr); condition == nil || ok && (e.Op == token.EQL || e.Op == token.NEQ) {
		return
	}
	in.wrap(condition, fmt.Sprintf("_probe.Negate(%d, ", in.add(condition.Pos(), "negate `%s`", in.quote(condition))), ")")
}

var swaps = map[token.Token]struct{ to, probe string }{
	token.EQL: {"!=", "Negate"}, token.NEQ: {"==", "Negate"}, token.LAND: {"||", "Join"}, token.LOR: {"&&", "Join"},
	token.LSS: {"<=", "Less"}, token.LEQ: {"<", "AtMost"}, token.GTR: {">=", "Greater"}, token.GEQ: {">", "AtLeast"},
}

func (in *instrumenter) operator(e *ast.BinaryExpr) {
	swap, ok := swaps[e.Op]
	if !ok {
		return
	}
	call := fmt.Sprintf("_probe.%s(%d, ", swap.probe, in.add(e.OpPos, "%s to %s in `%s`", e.Op, swap.to, in.quote(e)))
	switch swap.probe {
	case "Negate":
		in.wrap(e, call, ")")
	case "Join":
		in.add(e.X.Pos(), "drop `%s %s`", in.quote(e.X), e.Op)
		in.add(e.Y.Pos(), "drop `%s %s`", e.Op, in.quote(e.Y))
		in.wrap(e, fmt.Sprintf("%s%t, %t, func() bool { return ", call, e.Op == token.LOR, hasCall(e)), " })")
		in.replace(e.X.End(), e.Y.Pos(), math.MaxInt, " }, func() bool { return ")
	default:
		in.wrap(e, call, ")")
		in.replace(e.X.End(), e.Y.Pos(), math.MaxInt, ", ")
	}
}

// hasCall reports whether an expression may do more than give a value.
func hasCall(e ast.Expr) bool {
	for node := range ast.Preorder(e) {
		if call, ok := node.(*ast.CallExpr); ok && types.ExprString(call.Fun) != "len" {
			return true
		}
	}
	return false
}

func (in *instrumenter) add(at token.Pos, format string, args ...any) (id int) {
	id = len(in.mutants) + 1
	in.mutants = append(in.mutants, &mutant{
		id: id, file: in.file.Name(), line: in.file.Line(at), function: in.function, change: fmt.Sprintf(format, args...),
	})
	return id
}

// wrap puts text around a node. Later calls go inside earlier ones.
func (in *instrumenter) wrap(node ast.Node, before, after string) {
	rank := len(in.edits) + 1
	in.replace(node.Pos(), node.Pos(), rank, before)
	in.replace(node.End(), node.End(), -rank, after)
}

func (in *instrumenter) replace(from, to token.Pos, rank int, text string) {
	in.edits = append(in.edits, edit{in.file.Offset(from), in.file.Offset(to), rank, text})
}

func (in *instrumenter) quote(node ast.Node) string {
	words := strings.Fields(in.source[in.file.Offset(node.Pos()):in.file.Offset(node.End())])
	return fmt.Sprintf("%.90s", strings.Join(words, " "))
}
