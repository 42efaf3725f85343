package main

import (
	"slices"
	"strings"
	"testing"
)

func TestCompletion(t *testing.T) {
	t.Parallel()
	term := newRepository(t)
	for _, words := range batonLines(t, "baton execute start --plan plan.json; baton packs init ledger; baton spec import spec.md") {
		if got := term.run(words...); got.code != 0 {
			t.Fatalf("%q: %s", words, got.stderr)
		}
	}
	for line, want := range map[string]string{
		"check --format ":        "sarif",
		"init --client ":         "codex",
		"plan-edit --set-risk ":  "HIGH",
		"except add git.":        "git.force-push",
		"explain --preset ":      "pack:ledger",
		"packs test ":            "ledger",
		"packs remove other ":    "ledger",
		"packs install h":        "hipaa",
		"spec show ":             "spec",
		"report ":                "greet",
		"status --task-id ":      "greet",
		"execute record --step ": "1.1",
		"help packs ":            "install",
		"policy export ":         ":16", // folders
		"evidence verify ":       ":0",  // files
		"gates ":                 ":4",  // nothing
	} {
		got := term.run(strings.Split("baton __complete "+line, " ")...).stdout
		if !slices.Contains(strings.Split(got, "\n"), want) {
			t.Errorf("baton %s: want %s among:\n%s", line, want, got)
		}
	}
}
