package eval

import (
	"fmt"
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

func TestCoverageIsOfTheSourcesAlone(t *testing.T) {
	suite := Suite{
		Sources: []Source{
			{"a.rego", "package a\n\ntested := data.lib.used\n\nfindings contains input.x\n"},
			{"z_test.rego", "package a\n\ntest_z if tested\n\nspare := 1\n"}, {"b_test.rego", "package z\n\ntest_b := true\n"},
		},
		Lib: []Source{{"lib.rego", "package lib\n\nused := true\n\nspare := 1\n"}},
	}
	for _, want := range []string{"b_test.rego {50 map[a.rego:[5]]}", "b_test.rego {100 map[]}"} {
		results, coverage, err := RunTests(t.Context(), suite)
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(results[0].File, " ", coverage); got != want {
			t.Errorf("with %d calls, got %s, want %s", len(suite.Calls), got, want)
		}
		call, _ := ValueOf(map[string]int{"x": 1})
		suite.Calls = []Value{call}
	}
}
