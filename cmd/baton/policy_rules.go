package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"baton/engine"
)

func newPolicyRules(a *app) *cobra.Command {
	return &cobra.Command{
		Use:     "rules [RULE]",
		Short:   "List every rule, or show one rule or one family of them",
		Example: "  baton policy rules\n  baton policy rules secrets.env-write\n  baton policy rules secrets",
		RunE: func(cmd *cobra.Command, args []string) error {
			e, err := a.engine(cmd.Context())
			if err != nil {
				return err
			}
			a.warnOfDoubts(e.Problems())
			rules, err := e.Rules(cmd.Context())
			if err != nil {
				return err
			}
			if len(args) == 0 {
				return a.out.Print(rules, func(p *page) { renderRuleTable(p, rules) })
			}
			family := strings.ToLower(args[0]) + "."
			rules = slices.DeleteFunc(rules, func(r engine.Rule) bool { return !strings.HasPrefix(strings.ToLower(r.ID)+".", family) })
			if len(rules) == 0 {
				return withHint(badInput("no rule has the id %q", args[0]), "baton policy rules lists them")
			}
			return a.out.Print(rules, func(p *page) {
				for i, rule := range rules {
					if i > 0 {
						p.Linef("")
					}
					renderRule(p, rule)
				}
			})
		},
	}
}

func renderRuleTable(p *page, rules []engine.Rule) {
	rows := [][]string{{"ID", "ACTION", "SOURCE", "TITLE"}}
	for _, rule := range rules {
		rows = append(rows, []string{rule.ID, string(rule.Action), rule.Source, rule.Title})
	}
	p.Table("", rows)
}

func renderRule(p *page, rule engine.Rule) {
	p.Linef("%s: %s", bold(rule.ID), rule.Title)
	field := func(name string, values ...string) {
		for _, value := range values {
			if value != "" {
				p.Linef("  %-8s %s", name+":", strings.TrimSpace(value))
			}
		}
	}
	field("Why", rule.Description)
	field("Action", string(rule.Action))
	field("Instead", rule.Instead)
	field("Preset", rule.Preset)
	field("Agent", rule.Agent)
	field("Stops", rule.Stops...)
	field("Passes", rule.Passes...)
	if rule.Line > 0 {
		p.Linef("  Source:  %s, %s:%d", rule.Source, rule.File, rule.Line)
	} else {
		p.Linef("  Source:  %s, %s", rule.Source, rule.File)
	}
}
