package eval

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/util"

	"baton/engine/text"
	"baton/policies"
)

// maxRounds bounds the compiles of one check; a few reach every stage of the compiler.
const maxRounds = 10

// CheckPack compiles a pack's modules and tests alone, strictly and against the
// input schemas. Each error that it joins is a *text.FileError.
func CheckPack(name string, sources []Source) error {
	root := PackRoot(name)
	modules, unparsed := Parse(sources...)
	errs := []error{unparsed}
	for _, source := range sources {
		if module, ok := modules[source.Name]; ok {
			errs = append(errs, checkModule(source.Name, module, root)...)
		}
	}
	schemas, err := inputSchemas()
	if err != nil {
		return err
	}
	// The compiler stops at the first of its stages that fails. So each round
	// takes out what was at fault, and the next finds what lay behind it.
	sources = slices.Clone(sources)
	for round, again := 0, true; again && round < maxRounds; round++ {
		compiler := ast.NewCompiler().WithCapabilities(Capabilities()).WithStrict(true).SetErrorLimit(0).
			WithEnablePrintStatements(true).WithSchemas(schemas).WithUseTypeCheckAnnotations(true)
		compiler.Compile(modules)
		again = false
		for _, e := range compiler.Errors {
			// These follow from a rule that was taken out, or from a module that did not parse.
			knockOn := round > 0 && strings.HasPrefix(e.Message, "import ") ||
				unparsed != nil && (e.Code == ast.UnsafeVarErr || strings.HasPrefix(e.Message, "undefined function data."))
			if !knockOn {
				errs = append(errs, Located("", e))
			}
			again = takeOut(sources, modules, e.Location) || again
		}
		modules, _ = Parse(sources...)
	}
	return errors.Join(errs...)
}

// CheckTypes returns what the input schemas show to be wrong in sources, which may use lib.
func CheckTypes(sources, lib []Source) (errs []error) {
	modules, _ := Parse(slices.Concat(sources, lib)...) // loading names what does not parse
	schemas, err := inputSchemas()
	if err != nil {
		return []error{err}
	}
	compiler := ast.NewCompiler().WithCapabilities(Capabilities()).SetErrorLimit(0).WithSchemas(schemas).WithUseTypeCheckAnnotations(true)
	compiler.Compile(modules)
	for _, e := range compiler.Errors {
		if e.Code == ast.TypeErr && e.Location != nil && slices.ContainsFunc(sources, func(s Source) bool { return s.Name == e.Location.File }) {
			errs = append(errs, Located("", e))
		}
	}
	maps.DeleteFunc(modules, func(name string, _ *ast.Module) bool {
		return slices.ContainsFunc(lib, func(s Source) bool { return s.Name == name })
	})
	return append(errs, misspelt(modules)...)
}

// TestRoot returns the package under which a pack's tests may live, besides [PackRoot].
func TestRoot(name string) ast.Ref { return PackRoot(name + "_test") }

// checkModule finds what would compile, and yet not work in a pack.
func checkModule(file string, module *ast.Module, root ast.Ref) (errs []error) {
	fault := func(at *ast.Location, format string, args ...any) {
		errs = append(errs, &text.FileError{File: file, Line: at.Row, Message: fmt.Sprintf(format, args...)})
	}
	tests := TestRoot(string(root[len(root)-1].Value.(ast.String)))
	if IsModule(file) || !module.Package.Path.HasPrefix(tests) {
		errs = append(errs, Confined(map[string]*ast.Module{file: module}, root))
	}
	for _, meta := range module.Annotations {
		if action, ok := meta.Custom["action"]; ok && !slices.Contains([]any{"deny", "ask", "warn"}, action) {
			fault(meta.Location, "the action %q is not one of deny, ask, warn", fmt.Sprint(action))
		}
	}
	visible := []ast.Ref{root, tests, ast.DefaultRootRef.Append(ast.StringTerm("workspace"))}
	check := func(term *ast.Term) bool {
		ref, _ := term.Value.(ast.Ref)
		if IsModule(file) && ref.HasPrefix(ast.DefaultRootRef) && !slices.ContainsFunc(visible, ref.HasPrefix) && term.Location != nil {
			fault(term.Location, "%s is outside this pack, which is compiled alone; keep what it needs under %s, as baton packs init does with lib", ref, root)
		}
		return false
	}
	for _, imported := range module.Imports {
		check(imported.Path)
	}
	for _, rule := range module.Rules {
		ast.WalkTerms(rule, check)
	}
	return errs
}

// takeOut replaces the import or rule at a place with a stub of the same
// length in lines, and reports whether that changed the source.
func takeOut(sources []Source, modules map[string]*ast.Module, at *ast.Location) bool {
	i := slices.IndexFunc(sources, func(s Source) bool { return at != nil && s.Name == at.File })
	if i < 0 {
		return false
	}
	lines := strings.Split(sources[i].Text, "\n")
	replace := func(node *ast.Location, stub string) {
		if last := min(node.Row+strings.Count(string(node.Text), "\n"), len(lines)); node.Row <= at.Row && at.Row <= last {
			clear(lines[node.Row-1 : last])
			lines[node.Row-1] = stub
		}
	}
	for _, imported := range modules[at.File].Imports {
		replace(imported.Location, "")
	}
	for _, rule := range modules[at.File].Rules {
		replace(rule.Location, stub(rule))
	}
	before := sources[i].Text
	sources[i].Text = strings.Join(lines, "\n")
	return sources[i].Text != before
}

// stub returns a rule of the same name and shape whose value may be of any type.
func stub(rule *ast.Rule) string {
	const anything = `json.unmarshal("0")`
	name := rule.Head.Ref().GroundPrefix().String()
	switch {
	case len(rule.Head.Args) > 0:
		return name + "(_" + strings.Repeat(", _", len(rule.Head.Args)-1) + ") := " + anything
	case !rule.Head.Ref().IsGround():
		return name + "[" + anything + "] := " + anything
	case rule.Head.RuleKind() == ast.MultiValue:
		return name + " contains " + anything
	}
	return name + " := " + anything
}

// inputSchemas returns every schema as schema.<name>.schema, and that of a call as the type of input.
func inputSchemas() (*ast.SchemaSet, error) {
	set := ast.NewSchemaSet()
	files, err := fs.Glob(policies.FS, "schemas/*/schema.json")
	for _, file := range files {
		var schema any
		raw, _ := policies.FS.ReadFile(file) // Glob has just found it
		if err := util.UnmarshalJSON(raw, &schema); err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		name := path.Base(path.Dir(file))
		set.Put(ast.SchemaRootRef.Append(ast.StringTerm(name)).Append(ast.StringTerm("schema")), schema)
		if name == "call" {
			set.Put(ast.SchemaRootRef, schema)
		}
	}
	return set, err
}
