package engine_test

import (
	"flag"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"baton/engine"
)

var updateReference = flag.Bool("update", false, "rewrite docs/rules.md from the rules' METADATA")

const referenceHead = "# Rules\n\n" +
	"The built-in rules. `baton policy rules [ID]` shows the same, with the project's and the packs' rules.\n" +
	"This page is made from each rule's METADATA by `go test ./engine -run TestRuleReference -update`.\n"

func TestRuleReference(t *testing.T) {
	if testing.Short() {
		t.Skip("it parses all the built-in rules")
	}
	e, err := engine.Load(t.Context(), engine.Options{Dir: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	rules, err := e.Rules(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	const path = "../docs/rules.md"
	want := ruleReference(rules)
	if *updateReference {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(path); err != nil || strings.ReplaceAll(string(got), "\r\n", "\n") != want {
		t.Errorf("docs/rules.md is stale (%v); run: go test ./engine -run TestRuleReference -update", err)
	}
}

func ruleReference(rules []engine.Rule) string {
	var b strings.Builder
	b.WriteString(referenceHead)
	family := ""
	for _, rule := range rules {
		if name, _, _ := strings.Cut(rule.ID, "."); name != family {
			family = name
			fmt.Fprintf(&b, "\n## %s\n", family)
		}
		fmt.Fprintf(&b, "\n### %s\n\n**%s.** %s\n\n", rule.ID, rule.Title, strings.TrimSpace(rule.Description))
		for _, field := range [][2]string{
			{"Action", string(rule.Action)}, {"Instead", rule.Instead}, {"Preset", rule.Preset}, {"Agent in the examples", rule.Agent},
			{"Source", fmt.Sprintf("[%s](../%[1]s)", rule.File)},
		} {
			if field[1] != "" {
				fmt.Fprintf(&b, "- %s: %s\n", field[0], strings.TrimSpace(field[1]))
			}
		}
		if len(rule.Stops) > 0 {
			fmt.Fprintf(&b, "\n```sh\n# stops\n%s\n", strings.Join(rule.Stops, "\n"))
			if len(rule.Passes) > 0 {
				fmt.Fprintf(&b, "# passes\n%s\n", strings.Join(rule.Passes, "\n"))
			}
			b.WriteString("```\n")
		}
	}
	return b.String()
}

func TestRulesOfEverySource(t *testing.T) {
	const meta = "# METADATA\n# title: T\n# custom: {id: %s, action: warn}\n"
	e := newProject(t, files{
		".claude/baton.json": `{"rules": {"own.A": "off", "own.bare": "off", "own.typo": "off"}}`,
		".claude/policies/a.rego": "package own\n" + fmt.Sprintf(meta, "own.a") + "findings contains 1 if input.x == \"own.bare\"\n" +
			"# METADATA\n# title: No rule\nhelper := 1\n",
	}).load()
	rules, err := e.Rules(t.Context())
	must(t, err)
	want := engine.Rule{
		ID: "own.a", Title: "T", Action: engine.Warn, Stops: []string{}, Passes: []string{}, Source: "project", File: ".claude/policies/a.rego", Line: 2,
	}
	if !slices.ContainsFunc(rules, func(r engine.Rule) bool { return reflect.DeepEqual(r, want) }) {
		t.Errorf("the project's rule is not among the %d", len(rules))
	}
	if rules[0].ID == "" || !slices.IsSortedFunc(rules, func(a, b engine.Rule) int { return strings.Compare(a.ID, b.ID) }) {
		t.Error("the rules are not listed by id")
	}
	if unknown, err := e.UnknownRules(t.Context()); !slices.Equal(unknown, []string{"own.typo"}) {
		t.Errorf("the unknown rules are %q, %v", unknown, err)
	}
}

func TestBadMetadataIsNamed(t *testing.T) {
	e := newProject(t, files{
		".claude/baton.json":      `{"rules": {"a": "off"}}`,
		".claude/policies/a.rego": "package own\n# METADATA\n# custom: {id: a, stops: 1}\nfindings contains 1 if false\n",
	}).load()
	if _, err := e.UnknownRules(t.Context()); err == nil || !strings.HasPrefix(err.Error(), ".claude/policies/a.rego:2: METADATA") {
		t.Errorf("got %v", err)
	}
	if _, err := e.Exceptable(t.Context(), "a", false); err == nil || !strings.Contains(err.Error(), "METADATA") {
		t.Errorf("asked for an exception, got %v", err)
	}
}

func TestALockedRuleCannotBeExcepted(t *testing.T) {
	p := newProject(t, files{"../.config/baton/config.json": `{"locked": ["own.*"]}`})
	e := p.load()
	for rule, want := range map[string]string{"self.write": "…protects baton itself…", "own.a": "…is locked in ~/.config/baton/config.json…"} {
		_, err := e.Exceptable(t.Context(), rule, false)
		p.want(err, want)
	}
}

func TestOnlyARuleThatExistsCanBeExcepted(t *testing.T) {
	p := newProject(t, files{
		"../.config/baton/config.json": `{"locked": ["own.*"]}`,
		".claude/policies/a.rego":      "package own\n# METADATA\n# custom: {id: a.a}\nfindings contains 1 if input.x == \"own.bare\"\n",
	})
	e := p.load()
	for _, c := range []struct {
		rule string
		own  bool
		want string
	}{{"A.A", false, "[a.a <nil>]"}, {"own.bare", true, "[own.bare <nil>]"}, {"typo", false, `[ …no rule has the id "typo"…]`}} {
		id, err := e.Exceptable(t.Context(), c.rule, c.own)
		p.want([]any{id, err}, c.want)
	}
}
