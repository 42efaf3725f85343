package eval

import (
	"slices"
	"testing"
)

func TestStopsPutsTheNearestRuleFirst(t *testing.T) {
	t.Parallel()
	sources := []Source{module("a.rego", "a",
		"# METADATA", "# custom: {id: early}", `findings contains 1 if "git" in input.programs`,
		"findings contains 2 if {", "\tsome n in [1, 2]", "\tn == 2", "\tn == 3", "}",
		`findings contains {"rule": "inline"} if input.absent`,
		"findings contains 4 if {", "\tsome n in [1, 2]", "\tn == 2", "}",
	)}
	early, late := `a.rego:4: findings contains 1 if "git" in input.programs`, "a.rego:8: n == 3"
	inline := `a.rego:10: findings contains {"rule": "inline"} if input.absent`
	for wanted, want := range map[string][]string{"": {late, early, inline}, "early": {early, late, inline}, "inline": {inline, late, early}} {
		if got := Stops(t.Context(), sources, PlainValueOf(&struct{}{}), wanted); !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", wanted, got, want)
		}
	}
}
