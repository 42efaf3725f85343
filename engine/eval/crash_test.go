package eval

import (
	"strings"
	"testing"

	"github.com/open-policy-agent/opa/v1/ast"
)

func TestACrashOfTheCompilerIsAnError(t *testing.T) {
	crash := ast.CompilerStageDefinition{Name: "crash", Stage: func(*ast.Compiler) *ast.Error { panic("out of range") }}
	program, err := compile(ast.NewCompiler().WithStageAfterID(ast.StageResolveRefs, crash), nil, Value{})
	if program != nil || err == nil || !strings.Contains(err.Error(), "crashed on this policy: out of range") {
		t.Errorf("got %v, %v", program, err)
	}
}
