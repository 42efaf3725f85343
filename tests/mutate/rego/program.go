package main

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"baton/engine/eval"
)

// A program is every module and test, compiled once. A mutant is compiled by
// itself, and takes its rule's place in the index through which OPA finds rules.
type program struct {
	text     map[string]string
	parsed   map[string]*ast.Module
	compiler *ast.Compiler
	// byName holds a definition of each rule, under its name and then its path.
	byName map[string]map[string]*ast.Rule
}

func compile(sources []eval.Source) (*program, error) {
	parsed, err := eval.Parse(sources...)
	if err != nil {
		return nil, err
	}
	p := &program{text: map[string]string{}, parsed: parsed, compiler: newCompiler(), byName: map[string]map[string]*ast.Rule{}}
	for _, source := range sources {
		p.text[source.Name] = source.Text
		for _, rule := range parsed[source.Name].Rules {
			name := rule.Head.Ref()[0].String()
			if p.byName[name] == nil {
				p.byName[name] = map[string]*ast.Rule{}
			}
			p.byName[name][pathOf(rule).String()] = rule
		}
	}
	if p.compiler.Compile(parsed); p.compiler.Failed() {
		return nil, p.compiler.Errors
	}
	return p, nil
}

func newCompiler() *ast.Compiler { return ast.NewCompiler().WithCapabilities(eval.Capabilities()) }

// apply puts a mutant into the program until undo is called. It returns nil if the mutant does not compile.
func (p *program) apply(m mutant) (undo func(), err error) {
	path, file := pathOf(m.rule), m.rule.Location.File
	node := p.compiler.RuleTree.Find(path)
	index := swapped{RuleIndex: node.Index, old: p.compiler.Modules[file].Rules[slices.Index(p.parsed[file].Rules, m.rule)]}
	if m.text == "" {
		if len(node.Values) == 1 && p.needed(index.old) {
			return nil, nil
		}
	} else {
		modules, err := p.alone(m)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", m, err)
		}
		small := newCompiler()
		if small.Compile(modules); small.Failed() || len(p.compiler.PassesTypeCheckRules(small.Modules[file].Rules)) > 0 {
			return nil, nil
		}
		index.mutant = small.RuleIndex(path)
	}
	node.Index = index
	return func() { node.Index = index.RuleIndex }, nil
}

// needed reports whether the program compiles only with this rule. Another package may name a value that is not there.
func (p *program) needed(rule *ast.Rule) bool {
	for user := range p.compiler.Graph.Dependents(rule) {
		if len(rule.Head.Args) > 0 || user.(*ast.Rule).Module.Package.Equal(rule.Module.Package) {
			return true
		}
	}
	return false
}

var word = regexp.MustCompile(`\w+`)

// alone returns a module with only the mutant, and a stand-in for each rule that it may name.
func (p *program) alone(m mutant) (map[string]*ast.Module, error) {
	module, at := m.rule.Module, m.rule.Location
	text := module.Package.String() + "\n"
	for _, imported := range module.Imports {
		text += imported.String() + "\n"
	}
	if strings.Contains(m.text, "rego.metadata.") {
		before := p.text[at.File][:at.Offset]
		text += before[strings.LastIndex(before, "\n\n"):]
	}
	sources := []eval.Source{{Name: at.File, Text: text + m.text}}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(word.FindAllString(m.text, -1)))) {
		for path, rule := range p.byName[name] {
			head := name
			if arity := len(rule.Head.Args); arity > 0 {
				head += "(_" + strings.Repeat(", _", arity-1) + ")"
			}
			if path != pathOf(m.rule).String() {
				sources = append(sources, eval.Source{Name: path, Text: fmt.Sprintf("%s\n%s := input.any", rule.Module.Package, head)})
			}
		}
	}
	return eval.Parse(sources...)
}

// swapped is an index in which a mutant, or nothing, stands for one rule.
type swapped struct {
	ast.RuleIndex
	old    *ast.Rule
	mutant ast.RuleIndex
}

func (s swapped) Lookup(resolver ast.ValueResolver) (*ast.IndexResult, error) {
	found, err := s.RuleIndex.Lookup(resolver)
	if err != nil {
		return nil, err
	}
	// The index may answer with one of the rule's else branches in its place.
	for branch := s.old; branch != nil; branch = branch.Else {
		found.Rules = slices.DeleteFunc(found.Rules, func(rule *ast.Rule) bool { return rule == branch })
	}
	if found.Default == s.old {
		found.Default = nil
	}
	if s.mutant == nil {
		return found, nil
	}
	added, err := s.mutant.Lookup(resolver)
	if err != nil {
		return nil, err
	}
	found.EarlyExit = false
	for _, rule := range added.Rules {
		found.Rules = append(found.Rules, rule)
		if found.Else == nil {
			found.Else = map[*ast.Rule][]*ast.Rule{}
		}
		found.Else[rule] = added.Else[rule]
	}
	return found, nil
}
