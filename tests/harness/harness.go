// Package harness holds what baton's end-to-end tests share.
package harness

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
)

// Source returns the top of baton's source tree.
func Source() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..")
}

// Build brings bin/baton and bin/baton-hook up to date, and returns their folder.
func Build() (string, error) {
	cmd := exec.Command("make", "-s", "build")
	cmd.Dir = Source()
	if out, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("make build: %w\n%s", err, out)
	}
	return filepath.Join(Source(), "bin"), nil
}

// MustBuild is [Build] for a TestMain. It ends the process if the build fails.
func MustBuild() string {
	bin, err := Build()
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	return bin
}

// Skip skips a test that cannot run on this machine, aloud. With
// BATON_TEST_NO_SKIP=1, as in CI, it fails the test instead.
func Skip(t testing.TB, why string) {
	t.Helper()
	if os.Getenv("BATON_TEST_NO_SKIP") == "1" {
		t.Fatalf("this test may not be skipped here: %s", why)
	}
	// go test hides what a passing package prints, so make test collects these lines in a file.
	if list, err := os.OpenFile(os.Getenv("BATON_TEST_SKIPS"), os.O_WRONLY|os.O_APPEND, 0); err == nil {
		_, _ = fmt.Fprintf(list, "SKIPPED %s: %s\n", t.Name(), why)
		_ = list.Close()
	}
	t.Skip(why)
}

// Program returns the path of a program in .tools or on PATH, or skips the test.
func Program(t testing.TB, name string) string {
	t.Helper()
	for _, candidate := range []string{filepath.Join(Source(), ".tools", name), name} {
		if path, err := exec.LookPath(candidate); err == nil {
			return path
		}
	}
	Skip(t, name+" is not installed")
	return ""
}
