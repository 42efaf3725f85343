//go:build unix

package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const sample = `package sample

func Sum(limit int, odd bool) (sum int) {
	for i := 0; ; {
		if i >= limit {
			return sum
		}
		i++
		if !odd ||
			i%2 == 1 {
			sum += i
		}
	}
}

func Unused(n int) int {
	if n < 0 {
		return 0
	} else {
		return n
	}
}
`

const sampleTest = `package sample

import "testing"

func TestSum(t *testing.T) {
	if Sum(3, true) != 4 {
		t.Fail()
	}
}
`

func TestSurvivorsAreReportedAndCanBeTriedAgain(t *testing.T) {
	root := t.TempDir()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	put := func(name, content string) { must(os.WriteFile(filepath.Join(root, name), []byte(content), 0o644)) }
	run := func(only string) (string, bool) {
		mutants, err := mutate(root, []string{"."}, only, 2)
		must(err)
		var out strings.Builder
		met := report(&out, mutants)
		return out.String(), met
	}
	_, err := output(root, "git", "init", "-q")
	must(err)
	put("go.mod", "module sample\n\ngo 1.26\n")
	put("a.go", sample)
	put("a_test.go", sampleTest)

	got, met := run("")
	want := "a.go:5: Sum: >= to > in `i >= limit`\n" +
		"a.go:9: Sum: drop `!odd ||` (unreached)\n" +
		"a.go:17: Unused: negate `n < 0` (unreached)\n" +
		"a.go:17: Unused: < to <= in `n < 0` (unreached)\n\n" +
		"package  mutants  failed a test  ran away  survived  unreached  caught\n" +
		".        12       6              2         1         3          66.7%\n" +
		"total    12       6              2         1         3          66.7%\n"
	if got != want || met {
		t.Errorf("the goal is met: %v; got\n%swant\n%s", met, got, want)
	}
	if after, _ := os.ReadFile(filepath.Join(root, "a.go")); string(after) != sample {
		t.Error("the source was changed")
	}

	put("report", got[:strings.Index(got, "a.go:17")])
	put("a.go", "\n"+sample)
	put("a_test.go", strings.Replace(sampleTest, "Sum(3, true) != 4", "Sum(3, false) != 6", 1))
	if got, met = run(filepath.Join(root, "report")); !met || !strings.Contains(got, "total    2 ") {
		t.Errorf("with a better test, got\n%s", got)
	}
}
