package tests

import (
	"go/ast"
	"go/parser"
	"path"
	"slices"
	"strings"
	"testing"

	"baton/engine/eval"
)

// policyWords returns the tiers, presets, agents and verdicts that the built-in rules know.
func policyWords(t *testing.T) (words []string) {
	t.Helper()
	program, err := eval.BuiltinProgram("data.baton.risk.tiers", "data.baton.catalog.builtin", "data.baton.plan.agents.builtin", "data.baton.submit.forms")
	if err != nil {
		t.Fatal(err)
	}
	for _, query := range []string{
		"data.baton.risk.tiers", "object.keys(data.baton.catalog.builtin)", "data.baton.plan.agents.builtin",
		"object.keys(data.baton.submit.forms.review.fields.verdict.values)",
		"object.keys(data.baton.submit.forms.checkpoint.fields.decision.values)",
		"object.keys(data.baton.submit.forms.critique.fields.criteria.fields.result.values)",
	} {
		var more []string
		if _, err := program.Eval(t.Context(), query, eval.Value{}, &more); err != nil || len(more) == 0 {
			t.Fatalf("%s has no words: %v", query, err)
		}
		words = append(words, more...)
	}
	return words
}

func TestGoHoldsNoWordOfThePolicies(t *testing.T) {
	t.Parallel()
	// The first lists what a pack's files may hold, and its own test holds it to the policies. The others
	// decide nothing: a plan to fill in, and what a shell offers to complete.
	exempt := []string{"bundle/pack/validate.go", "cmd/baton/plan_print.go", "cmd/baton/completion.go"}
	words := policyWords(t)
	for name, file := range goFiles(t, parser.SkipObjectResolution) {
		if forTests(path.Dir(name)) || slices.Contains(exempt, name) {
			continue
		}
		for node := range ast.Preorder(file) {
			if literal, ok := node.(*ast.BasicLit); ok && slices.Contains(words, strings.Trim(literal.Value, "\"`")) {
				t.Errorf("%s holds %s; let a rule in policies/ say what that means", name, literal.Value)
			}
		}
	}
}
