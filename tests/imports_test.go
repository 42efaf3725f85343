package tests

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"baton/tests/harness"
)

// goFiles returns the Go files of every platform but not their tests, each by its path from the top.
func goFiles(t *testing.T, mode parser.Mode) map[string]*ast.File {
	t.Helper()
	files := map[string]*ast.File{}
	err := fs.WalkDir(os.DirFS(harness.Source()), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case entry.IsDir() && (name != "." && entry.Name()[0] == '.' || entry.Name() == "testdata"):
			return fs.SkipDir
		case path.Ext(name) == ".go" && !strings.HasSuffix(name, "_test.go"):
			files[name], err = parser.ParseFile(token.NewFileSet(), filepath.Join(harness.Source(), name), nil, mode)
		}
		return err
	})
	if err != nil || files["engine/engine.go"] == nil {
		t.Fatalf("read %d files: %v", len(files), err)
	}
	return files
}

// forTests reports whether a folder holds what only tests may use.
func forTests(dir string) bool {
	return strings.HasPrefix(dir, "tests") || strings.HasSuffix(dir, "test")
}

// importFault says why the package in dir may not import another; "" if it may.
func importFault(dir, imported string) string {
	layers := []string{"policies", "packs", "engine", "bundle", "cmd", "tests"}
	layer := func(dir string) int { return slices.Index(layers, strings.Split(dir, "/")[0]) }
	target, own := strings.CutPrefix(imported, "baton/")
	opa, isOPA := strings.CutPrefix(imported, "github.com/open-policy-agent/opa/")
	switch {
	case layer(dir) < 0:
		return "its folder is in no layer"
	case own && layer(target) > layer(dir):
		return "imports run from cmd to bundle to engine to policies"
	case forTests(dir):
	case own && forTests(target), imported == "testing":
		return "that is for tests"
	case isOPA && opa != "v1/ast" && opa != "v1/version" && dir != "engine/eval":
		return "all of OPA but its syntax tree and its version belongs in engine/eval"
	}
	return ""
}

func TestImportsRunOneWay(t *testing.T) {
	t.Parallel()
	for name, file := range goFiles(t, parser.ImportsOnly) {
		for _, imported := range file.Imports {
			if why := importFault(path.Dir(name), strings.Trim(imported.Path.Value, `"`)); why != "" {
				t.Errorf("%s imports %s: %s", name, imported.Path.Value, why)
			}
		}
	}
}

func TestEachWrongImportIsAFault(t *testing.T) {
	const opa = "github.com/open-policy-agent/opa/"
	for dir, wrong := range map[string][]string{
		"policies":    {"baton/packs", "baton/engine", "baton/bundle/pack", "baton/cmd/baton"},
		"packs":       {"baton/engine/text", "baton/bundle/pack", "baton/cmd/baton"},
		"engine":      {"baton/bundle/signing", "baton/cmd/baton", "baton/engine/git/gittest", "testing", opa + "v1/topdown"},
		"bundle/pack": {"baton/cmd/baton", opa + "v1/rego", opa + "rego", opa + "v1/tester"},
		"cmd/baton":   {"baton/tests/harness", opa + "v1/sdk"},
		"internal":    {"fmt"},
	} {
		for _, imported := range wrong {
			if importFault(dir, imported) == "" {
				t.Errorf("%s may import %s", dir, imported)
			}
		}
	}
}

func TestTheThinClientStaysThin(t *testing.T) {
	t.Parallel()
	for _, system := range []string{"linux", "darwin", "windows"} {
		cmd := exec.Command("go", "list", "-deps", "./cmd/baton-hook")
		cmd.Dir, cmd.Env = harness.Source(), append(os.Environ(), "GOOS="+system)
		out, err := cmd.Output()
		if err != nil {
			t.Fatal(err)
		}
		for linked := range strings.FieldsSeq(string(out)) {
			heavy := strings.Contains(linked, ".") || slices.Contains([]string{"net", "fmt", "reflect"}, linked)
			if heavy || strings.HasPrefix(linked, "baton/") && linked != "baton/cmd/baton-hook" && linked != "baton/engine/resident/wire" {
				t.Errorf("on %s, baton-hook links %s", system, linked)
			}
		}
	}
}
