// Package replay judges the calls in an audit log again, to show what a change
// of policy would change. Start with [Load], then [Comparison.Run].
//
// It runs nothing and logs nothing. Files and git are seen as they are now.
package replay

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"baton/engine"
	"baton/engine/audit"
	"baton/engine/client"
)

// callDeadline is the time that two policies have to judge one call.
const callDeadline = 10 * time.Second

// Options says which calls to replay, and how much to show.
type Options struct {
	Filter audit.Filter
	// Examples is how many different calls to keep for each rule.
	Examples int
}

// Report is what would change.
type Report struct {
	Before string `json:"before"`
	After  string `json:"after"`
	// Calls is Judged plus all of NotJudged.
	Calls     int       `json:"calls"`
	Judged    int       `json:"judged"`
	NotJudged NotJudged `json:"not_judged"`
	// WithoutContent counts the judged calls that wrote content which the log has only as a digest.
	WithoutContent int `json:"without_content"`
	// Changed counts the calls whose decision differs, and Decisions sorts them.
	Changed   int              `json:"changed"`
	Decisions []DecisionChange `json:"decisions"`
	// Rules lists the rules whose findings differ, the busiest first.
	Rules []RuleChange `json:"rules"`
	// Unreadable counts the log's torn or damaged lines.
	Unreadable int `json:"unreadable_lines"`
}

// NotJudged counts the calls that could not be judged again, by cause.
type NotJudged struct {
	Redacted int `json:"redacted"`
	Clipped  int `json:"clipped"`
	// Content counts calls whose recorded findings may rest on content that the log does not hold.
	Content int `json:"content"`
	// NoCall counts entries that do not describe their call, such as agent-baton's.
	NoCall int `json:"no_call"`
	// Failed counts calls on which a policy failed; FirstFailure says how it did on the first.
	Failed       int    `json:"failed"`
	FirstFailure string `json:"first_failure,omitempty"`
}

// DecisionChange counts the calls that go from one decision to another.
type DecisionChange struct {
	From  engine.Action `json:"from"`
	To    engine.Action `json:"to"`
	Calls int           `json:"calls"`
}

// RuleChange counts the calls on which a rule would newly fire, or no longer fire.
type RuleChange struct {
	Rule   string        `json:"rule"`
	Action engine.Action `json:"action"`
	Source string        `json:"source"`
	// Change is "added" or "removed".
	Change   string    `json:"change"`
	Calls    int       `json:"calls"`
	Examples []Example `json:"examples"`
}

// Example is one call that a rule's change touches.
type Example struct {
	Line   int64  `json:"line"`
	Tool   string `json:"tool"`
	Call   string `json:"call"`
	Reason string `json:"reason"`
}

// outcome is one call under both policies.
type outcome struct {
	before, after verdict
	// failure says why a policy could not judge it.
	failure string
}

// Run judges each of the log's calls once.
func (c *Comparison) Run(ctx context.Context, log audit.Log, opts Options) (Report, error) {
	r := Report{Before: c.Before, After: c.After, Decisions: []DecisionChange{}, Rules: []RuleChange{}}
	seen, known := calls{}, map[fingerprint]outcome{}
	for record, err := range log.Records() {
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return r, err
		}
		if record.Unreadable {
			r.Unreadable++
		}
		e := &record.Entry
		if !seen.first(e) || !opts.Filter.Match(e) || !r.admit(e.Call) {
			continue
		}
		key := fingerprintOf(e.Call, e.ToolName, e.Client, e.Role, e.AgentName, e.Decision, e.Findings)
		o, ok := known[key]
		if !ok {
			if o, err = c.judge(ctx, e); err != nil {
				return r, fmt.Errorf("on the call in line %d of the log: %w", record.Line, err)
			}
			if len(known) < maxRemembered {
				known[key] = o
			}
		}
		switch {
		case o.failure != "":
			r.NotJudged.Failed++
			r.NotJudged.FirstFailure = cmp.Or(r.NotJudged.FirstFailure, o.failure)
		case c.before == nil && e.Call.Digested && len(o.before.beyond(o.after)) > 0:
			r.NotJudged.Content++
		default:
			r.add(record, o, opts.Examples)
		}
	}
	slices.SortStableFunc(r.Decisions, func(a, b DecisionChange) int { return b.Calls - a.Calls })
	slices.SortStableFunc(r.Rules, func(a, b RuleChange) int { return b.Calls - a.Calls })
	return r, nil
}

// judge returns an error only when it is the candidate that fails.
func (c *Comparison) judge(ctx context.Context, e *audit.Entry) (o outcome, err error) {
	ctx, cancel := context.WithTimeout(ctx, callDeadline)
	defer cancel()
	req := request(e, c.after.Workspace().Root)
	check := func(policy *engine.Engine) verdict {
		result, failure := policy.Check(ctx, req)
		if failure != nil {
			o.failure = failure.Error()
		}
		for _, problem := range result.Decision.Problems {
			if o.failure = problem.Message; problem.Source == c.source && policy == c.after {
				err = CandidateError{fmt.Errorf("the candidate failed: %s", problem.Message)}
			}
		}
		return verdict{result.Decision.Action, result.Decision.Findings}
	}
	o.after = check(c.after)
	if c.before != nil {
		o.before = check(c.before)
		return o, err
	}
	// The log does not say whether a client could ask, and Claude Code alone always can.
	if o.before = recorded(e); o.before.action == engine.Deny && o.after.action == engine.Ask && e.Client != client.Claude {
		req.CannotAsk = true
		o.after = check(c.after)
	}
	return o, err
}

// admit counts a call, and reports whether the log holds enough of it to judge.
func (r *Report) admit(call *audit.Call) bool {
	r.Calls++
	switch {
	case call == nil:
		r.NotJudged.NoCall++
	case call.Redacted:
		r.NotJudged.Redacted++
	case call.Clipped:
		r.NotJudged.Clipped++
	default:
		return true
	}
	return false
}

func (r *Report) add(record audit.Record, o outcome, examples int) {
	if r.Judged++; record.Call.Digested {
		r.WithoutContent++
	}
	if from, to := o.before.action, o.after.action; from != to {
		r.Changed++
		row(&r.Decisions, DecisionChange{From: from, To: to}, func(d DecisionChange) bool { return d.From == from && d.To == to }).Calls++
	}
	note := func(change string, findings []engine.Finding) {
		for _, f := range findings {
			rule := row(&r.Rules, RuleChange{Rule: f.Rule, Action: f.Action, Source: f.Source, Change: change, Examples: []Example{}},
				func(c RuleChange) bool { return c.Rule == f.Rule && c.Action == f.Action && c.Change == change })
			if rule.Calls++; len(rule.Examples) < examples {
				example := Example{Line: record.Line, Tool: record.ToolName, Call: record.Subject(), Reason: f.Reason}
				row(&rule.Examples, example, func(e Example) bool { return e.Call == example.Call })
			}
		}
	}
	note("added", o.after.beyond(o.before))
	note("removed", o.before.beyond(o.after))
}

// row returns the first of rows that matches, after adding fresh if none does.
func row[T any](rows *[]T, fresh T, matches func(T) bool) *T {
	i := slices.IndexFunc(*rows, matches)
	if i < 0 {
		i, *rows = len(*rows), append(*rows, fresh)
	}
	return &(*rows)[i]
}
