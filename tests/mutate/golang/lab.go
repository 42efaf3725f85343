//go:build unix

package main

import (
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

//go:embed probe/probe.go
var probeSource string

// A lab is a scratch folder. It holds a copy of the module, in which all building and testing is done.
type lab struct {
	dir, module string
	mutants     []*mutant
}

func (l *lab) tree(name string) string { return filepath.Join(l.dir, "tree", name) }

// copyModule copies the files that git tracks or would track, as they are now.
func (l *lab) copyModule(root string) error {
	names, err := output(root, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard")
	if err != nil {
		return err
	}
	for name := range strings.SplitSeq(names, "\x00") {
		// A tracked file may have been deleted.
		if content, err := os.ReadFile(filepath.Join(root, name)); err == nil {
			if err := l.write(name, string(content)); err != nil {
				return err
			}
		}
	}
	if l.module, err = output(l.tree("."), "go", "list", "-m"); err != nil {
		return err
	}
	return l.write("mutantprobe/probe.go", probeSource)
}

func (l *lab) write(name, content string) error {
	if err := os.MkdirAll(filepath.Dir(l.tree(name)), 0o755); err != nil {
		return err
	}
	return os.WriteFile(l.tree(name), []byte(content), 0o644)
}

// prepare instruments the packages and builds their tests. It returns their mutants and their tests.
func (l *lab) prepare(patterns []string) (mutants []*mutant, tests []*test, err error) {
	list := func(format string) ([]string, error) {
		out, err := output(l.tree("."), "go", append([]string{"list", "-f", format}, patterns...)...)
		return strings.Fields(strings.ReplaceAll(out, l.module+"/", "")), err
	}
	files, err := list(`{{range .GoFiles}}{{$.ImportPath}}/{{.}} {{end}}`)
	if err != nil {
		return nil, nil, err
	}
	first := len(l.mutants)
	for _, name := range files {
		if err := l.instrumentFile(name); err != nil {
			return nil, nil, err
		}
	}
	tested, err := list(`{{if or .TestGoFiles .XTestGoFiles}}{{.ImportPath}}/.{{end}}`)
	if err != nil {
		return nil, nil, err
	}
	for _, dir := range tested {
		built, err := l.build(l.tree(dir))
		if err != nil {
			return nil, nil, err
		}
		tests = append(tests, built...)
	}
	return l.mutants[first:], tests, nil
}

func (l *lab) instrumentFile(name string) error {
	source, err := os.ReadFile(l.tree(name))
	if err != nil {
		return err
	}
	changed, mutants, err := instrument(name, string(source), l.module+"/mutantprobe", l.mutants)
	if err != nil {
		return err
	}
	l.mutants = mutants
	return l.write(name, changed)
}

func (l *lab) build(dir string) (tests []*test, err error) {
	binary := filepath.Join(dir, "mutants.test")
	if _, err := output(dir, "go", "test", "-c", "-vet=off", "-o", binary); err != nil {
		return nil, err
	}
	names, err := output(dir, binary, "-test.list", "^(Test|Example|Fuzz)")
	for name := range strings.FieldsSeq(names) {
		tests = append(tests, &test{binary: binary, name: name})
	}
	return tests, err
}

func output(dir, program string, args ...string) (string, error) {
	var complaint strings.Builder
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Stderr = dir, &complaint
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", cmd, err, &complaint)
	}
	return strings.TrimSpace(string(out)), nil
}
