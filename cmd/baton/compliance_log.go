package main

import (
	"cmp"
	"encoding/json"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/tidwall/gjson"

	"baton/engine/audit"
	"baton/engine/text"
)

// newLog is compliance log under a name that is easier to find.
func newLog(a *app) *cobra.Command {
	cmd := newComplianceLog(a)
	cmd.Short, cmd.Long = "Show what the agents did, and what was stopped", "It is the same as baton compliance log.\n"+cmd.Long
	cmd.Example = strings.ReplaceAll(cmd.Example, "compliance ", "")
	return cmd
}

func newComplianceLog(a *app) *cobra.Command {
	var (
		path   string
		count  uint
		filter audit.Filter
	)
	cmd := &cobra.Command{
		Use:   "log",
		Short: "Show the audit log's latest entries, oldest first",
		Long: `With --json, it prints them whole, and all of them unless --count is given.
A filter takes a list with commas, ignores letter case, and may hold * and ?.`,
		Example: "  baton compliance log --decision deny,ask --since 2d\n  baton compliance log --rule 'git.*' --json",
		RunE: func(cmd *cobra.Command, _ []string) error {
			if a.out.json && !cmd.Flags().Changed("count") {
				count = 0
			}
			if err := a.checkLog(path); err != nil {
				return err
			}
			found, err := a.auditLog(path).Last(int(min(count, math.MaxInt32)), filter)
			if err != nil {
				return err
			}
			a.warnUnreadable(int64(found.Unreadable))
			entries := make([]json.RawMessage, len(found.Records))
			for i, record := range found.Records {
				entries[i] = record.Raw
			}
			err = a.out.Print(entries, func(p *page) { drawLog(p, found, a.now().Location()) })
			if slices.ContainsFunc(found.Records, func(r audit.Record) bool { return len(r.Findings) > 0 }) {
				a.out.Tipf("baton policy rules RULE explains a rule; for a false alarm, baton except add RULE sets it aside")
			}
			return err
		},
	}
	addLogFlag(cmd, &path)
	flags := cmd.Flags()
	flags.UintVarP(&count, "count", "n", 50, "show only the newest `N`; 0 for all")
	addChoices(cmd, &filter.Decisions, "decision", "only this `DECISION`", "deny", "ask", "warn", "neutral")
	flags.StringSliceVar(&filter.Rules, "rule", nil, "only entries with a finding of `RULE` (repeatable)")
	flags.StringSliceVar(&filter.Tools, "tool", nil, "only calls of `TOOL` (repeatable)")
	flags.StringSliceVar(&filter.Agents, "agent", nil, "only the entries of `AGENT` (repeatable)")
	flags.StringSliceVar(&filter.Sessions, "session", nil, "only the entries of `SESSION` (repeatable)")
	flags.StringSliceVar(&filter.Tasks, "task-id", nil, "only the entries of `TASK_ID` (repeatable)")
	flags.StringSliceVar(&filter.EventTypes, "event-type", nil, "only events of `TYPE`, such as hook_decision (repeatable)")
	addPeriodFlags(a, cmd, &filter)
	return cmd
}

func drawLog(p *page, found audit.Selection, zone *time.Location) {
	if len(found.Records) == 0 {
		p.Linef("No entries.")
		return
	}
	rows := [][]string{{"TIME", "EVENT", "DECISION", "WHO", "TOOL", "WHAT"}}
	for _, r := range found.Records {
		when := "-"
		if !r.Timestamp.IsZero() {
			when = r.Timestamp.In(zone).Format(time.DateTime)
		}
		rows = append(rows, []string{when, cmp.Or(r.EventType, "-"), cmp.Or(r.Decision, "-"), cmp.Or(r.Who(), "-"), cmp.Or(r.ToolName, "-"), whatOf(r)})
	}
	p.Table("", rows)
	if found.More {
		p.Linef("%s", dim("Earlier entries are left out; --count 0 shows all."))
	}
}

// whatOf says what an entry is about, and which rules spoke.
func whatOf(r audit.Record) string {
	what := r.Subject()
	if what == string(r.Details) {
		var facts []string
		for name, value := range gjson.ParseBytes(r.Details).ForEach {
			if !value.IsObject() && !value.IsArray() && value.String() != "" {
				facts = append(facts, name.Str+": "+value.String())
			}
		}
		what = cmp.Or(strings.Join(facts, ", "), what)
	}
	rules := mapped(r.Findings, func(f audit.Finding) string { return f.Rule })
	rules = append(rules, mapped(r.Excepted, func(x audit.Excepted) string { return x.Rule + " excepted" })...)
	if what = text.Clip(what, 100); len(rules) > 0 {
		slices.Sort(rules)
		what += "  [" + strings.Join(slices.Compact(rules), ", ") + "]"
	}
	return what
}
