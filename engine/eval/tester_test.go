package eval

import (
	"slices"
	"strings"
	"testing"
)

func TestRunTestsReportsFailuresAndMissedLines(t *testing.T) {
	results, coverage, err := RunTests(t.Context(), Suite{Sources: []Source{
		{Name: "a.rego", Text: "package a\n\none := 1\n\nspare := 2 if input.x\n"},
		{Name: "a_test.rego", Text: `package a_test
test_passes if data.a.one == 1
test_rows[name] if {
	some name, n in {"right": 1, "wrong": 2}
	data.a.one == n
}
test_builtin_error if not to_number("x") == 1
todo_test_later if false
`},
	}})
	if err != nil {
		t.Fatal(err)
	}
	var statuses []string
	for _, r := range results {
		statuses = append(statuses, r.Status)
	}
	if !slices.Equal(statuses, []string{"pass", "fail", "fail", "skip"}) || results[1].Detail != "fails for wrong" ||
		!strings.Contains(results[2].Detail, "to_number") {
		t.Errorf("results: %+v", results)
	}
	if !slices.Equal(coverage.Missed["a.rego"], []int{5}) {
		t.Errorf("coverage: %+v", coverage)
	}
}

func TestRunTestsSaysWhatWentWrong(t *testing.T) {
	for text, want := range map[string]string{"package": "a.rego:1: unexpected", "package a\n\ntest_a if x": "a.rego:3: var x is unsafe"} {
		if _, _, err := RunTests(t.Context(), Suite{Sources: []Source{{"a.rego", text}}}); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}
