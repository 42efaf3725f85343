package plan_test

import (
	"slices"
	"testing"

	"baton/engine/plan"
)

func TestRewordingReachesTheCriteriaThatQuoteTheStep(t *testing.T) {
	was := plan.Step{Description: "add search", Criteria: []string{"It does this: add search", "It builds"}}
	step := was
	step.Reword("add a search box")
	if !slices.Equal(step.Criteria, []string{"It does this: add a search box", "It builds"}) || was.Criteria[0] != "It does this: add search" {
		t.Errorf("got %q, and the original has %q", step.Criteria, was.Criteria)
	}
}
