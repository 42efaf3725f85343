package eval

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/tidwall/gjson"

	"baton/engine/text"
	"baton/policies"
)

// A speller finds the slips in a call's input that OPA's type checker passes: a
// value that a field never has, and a field of a function's argument, which has no type.
type speller struct {
	// fields names every field of the input, and own the keys of the objects that the modules make.
	fields, own map[string]bool
	// values holds what a field may be, by the end of its reference.
	values map[string][]string
	errs   []error
}

func misspelt(modules map[string]*ast.Module) []error {
	raw, _ := policies.FS.ReadFile("schemas/call/schema.json") // it is embedded
	s := speller{fields: map[string]bool{}, own: map[string]bool{}, values: map[string][]string{}}
	s.learn("input", gjson.ParseBytes(raw))
	for _, module := range modules {
		ast.WalkTerms(module, func(term *ast.Term) bool {
			if object, ok := term.Value.(ast.Object); ok {
				for _, key := range object.Keys() {
					s.own[strings.Trim(key.String(), `"`)] = true
				}
			}
			return false
		})
	}
	for _, name := range slices.Sorted(maps.Keys(modules)) {
		for _, rule := range modules[name].Rules {
			ast.WalkExprs(rule, s.checkValues)
			ast.WalkTerms(rule, func(term *ast.Term) bool { return s.checkField(rule.Head.Args, term) })
		}
	}
	return s.errs
}

// learn reads the schema of the value at path. A list's items may go by any name, so their paths start afresh.
func (s *speller) learn(path string, schema gjson.Result) {
	for _, value := range slices.Concat(schema.Get("enum").Array(), schema.Get("items.enum").Array()) {
		s.values[path] = append(s.values[path], value.Str)
	}
	for name, field := range schema.Get("properties").Map() {
		s.fields[name] = true
		s.learn(path+"."+name, field)
	}
	for _, key := range []string{"items", "additionalProperties"} {
		if item := schema.Get(key); item.Get("properties").Exists() {
			s.learn("", item)
		}
	}
}

func (s *speller) faultf(at *ast.Term, format string, args ...any) {
	s.errs = append(s.errs, &text.FileError{File: at.Location.File, Line: at.Location.Row, Message: fmt.Sprintf(format, args...)})
}

func (s *speller) checkValues(expr *ast.Expr) bool {
	compares := []string{ast.Equal.Name, ast.NotEqual.Name, ast.Equality.Name, ast.Member.Name}
	if !expr.IsCall() || len(expr.Operands()) != 2 || !slices.Contains(compares, expr.Operator().String()) {
		return false
	}
	for i, side := range expr.Operands() {
		ref, ok := side.Value.(ast.Ref)
		if !ok || ref.HasPrefix(ast.DefaultRootRef) || ref.HasPrefix(ast.MustParseRef("input.tool.input")) {
			continue
		}
		allowed := s.values[ref.String()]
		if last, ok := ref[len(ref)-1].Value.(ast.String); ok && allowed == nil && !s.own[string(last)] {
			allowed = s.values["."+string(last)]
		}
		other := expr.Operand(1 - i)
		constants := []*ast.Term{other}
		if set, ok := other.Value.(ast.Set); ok {
			constants = set.Slice()
		}
		for _, constant := range constants {
			if value, ok := constant.Value.(ast.String); ok && allowed != nil && !slices.Contains(allowed, string(value)) {
				s.faultf(other, "%s never has the value %s, only %s", ref, value, strings.Join(allowed, ", "))
			}
		}
	}
	return false
}

// checkField takes a field that nothing has, and that is one letter from a field of the input, for a slip.
func (s *speller) checkField(args ast.Args, term *ast.Term) bool {
	ref, ok := term.Value.(ast.Ref)
	if !ok || len(ref) < 2 || !slices.ContainsFunc(args, ref[0].Equal) {
		return false
	}
	field, ok := ref[1].Value.(ast.String)
	if !ok || s.fields[string(field)] || s.own[string(field)] {
		return false
	}
	for _, known := range slices.Sorted(maps.Keys(s.fields)) {
		if len(known) > 2 && levenshtein.ComputeDistance(known, string(field)) == 1 {
			s.faultf(term, "the input has no field %s, but has %q", field, known)
			break
		}
	}
	return false
}
