package eval

import (
	"embed"
	"io/fs"
	"strings"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"

	"baton/policies"
)

// Builtin returns the built-in modules, without their tests.
var Builtin = sync.OnceValue(func() []Source { return embedded(policies.FS, ".", "policies/") })

// embedded returns the modules under a folder of the program's own, which cannot fail to be read.
func embedded(files embed.FS, dir, prefix string) (sources []Source) {
	_ = fs.WalkDir(files, dir, func(path string, _ fs.DirEntry, _ error) error {
		if IsModule(path) {
			raw, _ := files.ReadFile(path)
			sources = append(sources, Source{Name: prefix + path, Text: string(raw)})
		}
		return nil
	})
	return sources
}

// compiled holds a func() (*Program, error) for each list of rules asked for so far.
var compiled sync.Map

// BuiltinProgram returns a program that has the given built-in rules, compiled
// once in the life of the process.
func BuiltinProgram(refs ...string) (*Program, error) {
	key := strings.Join(refs, " ")
	once, ok := compiled.Load(key)
	if !ok {
		once, _ = compiled.LoadOrStore(key, sync.OnceValues(func() (*Program, error) { return CompileSlice(nil, refs...) }))
	}
	return once.(func() (*Program, error))()
}

// CompileSlice compiles what [Slice] returns.
func CompileSlice(holds Holds, refs ...string) (*Program, error) {
	return compileTested(Slice(holds, refs...))
}

// checks are the compiler's stages that only look for faults.
var checks = []ast.StageID{
	ast.StageCheckUnusedImports, ast.StageCheckKeywordOverrides, ast.StageCheckDuplicateImports, ast.StageCheckVoidCalls,
	ast.StageCheckRuleConflicts, ast.StageCheckUndefinedFuncs, ast.StageCheckSafetyRuleHeads, ast.StageCheckRecursion,
	ast.StageCheckTypes, ast.StageCheckUnsafeBuiltins, ast.StageCheckDeprecatedBuiltins, ast.StageBuildRequiredCapabilities,
}

// compileTested compiles Rego that is part of this program. Its tests have made the checks already.
func compileTested(sources []Source) (*Program, error) {
	modules, err := Parse(sources...)
	if err != nil {
		return nil, err
	}
	return compile(ast.NewCompiler().WithSkipStages(checks...), modules, Value{})
}

// IsModule reports whether a file's name is that of a module, and not of a test.
func IsModule(name string) bool {
	name = strings.ToLower(name)
	return strings.HasSuffix(name, ".rego") && !strings.HasSuffix(name, "_test.rego")
}
