package run

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"baton/engine/plan"
	"baton/engine/redact"
	"baton/engine/submit"
	"baton/engine/text"
)

// The most that a prompt quotes of one command's output, of one handover, and of the diff, in bytes.
const (
	quotedOutput   = 2 << 10
	quotedHandover = 8 << 10
	quotedPatch    = 16 << 10
)

// prompt is the text that an agent is given. Whatever goes into it stays on its
// line or in its quotation, so that it cannot pass for baton's own words.
type prompt struct{ strings.Builder }

func (p *prompt) linef(format string, args ...any) {
	p.WriteString(text.Line(fmt.Sprintf(format, args...)) + "\n")
}

func (p *prompt) section(title string, items []string) {
	if len(items) > 0 {
		p.WriteString("\n## " + title + "\n")
		for _, item := range items {
			p.linef("- %s", item)
		}
	}
}

func (p *prompt) quote(quoted string) {
	for line := range strings.Lines(quoted) {
		p.WriteString("    | " + text.Safe(strings.TrimRight(line, "\r\n")) + "\n")
	}
}

// offer gives each dispatch among some actions its prompt.
func (r *Runner) offer(ctx context.Context, t *turn, actions []Action) (_ []Action, err error) {
	actions = slices.Clone(actions)
	for i, action := range actions {
		if action.Type == ActionDispatch {
			if actions[i].Prompt, err = r.prompt(ctx, t, *t.unit(action.Step)); err != nil {
				return nil, err
			}
		}
	}
	return actions, nil
}

// leased returns the action of a unit that has been handed out.
func (r *Runner) leased(ctx context.Context, t *turn, u unit) (action Action, err error) {
	step := t.Step(u.ID)
	action = Action{
		Type: ActionDispatch, Message: fmt.Sprintf("Step %s is dispatched to %s.", u.ID, cmp.Or(step.Holder, u.Agent)),
		Phase: &u.Phase, Step: u.ID, Agent: u.Agent, Model: u.Model, RunID: t.RunID, Lease: step.Lease, Next: []string{t.submitLeased(u)},
	}
	if step.Worktree != nil {
		action.Worktree = step.Worktree.Dir
	}
	action.Prompt, err = r.prompt(ctx, t, u)
	return action, err
}

// submitLeased returns the command that submits a unit, with the lease if a role holds it.
func (t *turn) submitLeased(u unit) string {
	if step := t.Step(u.ID); step != nil && step.Holder != "" {
		return fmt.Sprintf("%s --lease %d", submitCommand(u, true), step.Lease)
	}
	return submitCommand(u, false)
}

func (r *Runner) prompt(ctx context.Context, t *turn, u unit) (string, error) {
	p, step := &prompt{}, cmp.Or(t.Step(u.ID), &Step{})
	_, planned := t.Plan.Step(u.Parent)
	planned = cmp.Or(planned, &plan.Step{})
	p.linef("You are %s, on step %s of the task: %s", u.Agent, u.ID, t.Plan.Summary)
	p.linef("Your step: %s", u.Task)
	if u.Command != "" {
		p.linef("Run: %s", u.Command)
	}
	if step.Worktree != nil {
		p.linef("Work only in %s. baton commits and merges what you leave there.", step.Worktree.Dir)
	}
	p.section("Why this step is back", step.Feedback)
	reading := slices.Clone(planned.ContextFiles)
	for _, doc := range planned.Knowledge {
		reading = append(reading, doc.Path)
	}
	p.section("Read first", reading)
	p.section("Context", slices.DeleteFunc(append([]string{t.Plan.SharedContext}, planned.Hints...), func(s string) bool { return s == "" }))
	p.section("Deliver", planned.Deliverables)
	p.section("Acceptance criteria", u.Criteria)
	p.section("Contract", t.contract(u, planned))
	p.section("Concerns so far", t.view.Concerns)
	form, binds := submit.FormReview, "reviewers"
	switch u.Kind {
	case KindWork, KindDesign:
		form, binds = submit.FormHandover, "writers"
		t.brief(p, u)
	case KindPlanReview:
		form = submit.FormPlanReview
		t.outline(p)
	case KindCheckpoint:
		form = submit.FormCheckpoint
		fallthrough
	default:
		if err := r.evidence(ctx, p, t, u); err != nil {
			return "", err
		}
	}
	var gates []string
	for _, gate := range t.view.Gates {
		if gate.Binds == binds && (u.Writes || u.judges()) {
			gates = append(gates, fmt.Sprintf("[gate:%s] %s", gate.ID, gate.Summary))
		}
	}
	p.section("Gates", gates)
	shape, err := submit.Shape(ctx, r.Engine, form)
	p.WriteString("\n## Hand back\n")
	switch {
	case u.judges():
		p.linef("Change no file. Submit your verdict yourself, so that it counts as yours: %s", t.submitLeased(u))
		p.linef("VERDICT has this shape:")
	case len(t.undeclared(u)) > 0:
		p.linef(`End with one JSON object. Prose declares nothing, and the run stops at the first step that is missing from "steps".`)
		if step.Holder != "" {
			p.linef("Give it as SUMMARY in: %s", t.submitLeased(u))
		}
	case step.Holder != "":
		p.linef("When you are done, run: %s", t.submitLeased(u))
		p.linef("If you are stuck, run: baton ask 'QUESTION'. SUMMARY is prose, or has this shape:")
	default:
		p.linef("End with a summary. It is prose, or has this shape:")
	}
	p.WriteString(shape)
	return p.String(), err
}

// contract returns the invariants, and the obligations that a unit must meet or judge.
func (t *turn) contract(u unit, planned *plan.Step) (lines []string) {
	for _, invariant := range t.Plan.Invariants {
		lines = append(lines, fmt.Sprintf("Invariant %s: %s", invariant.ID, invariant.Text))
	}
	for _, o := range t.Plan.Obligations {
		switch line := strings.TrimSuffix(fmt.Sprintf("Obligation %s: %s. Evidence: %s", o.ID, obligationText(o), list(o.Evidence)), " Evidence: "); {
		case slices.Contains(t.view.Unowned, o.ID):
			lines = append(lines, line+" (no owner yet; a step claims it by its id)")
		case u.judges() || slices.Contains(planned.Obligations, o.ID):
			lines = append(lines, line)
		}
	}
	return lines
}

// brief adds what a writer or a designer needs: its bounds, and what came before it.
func (t *turn) brief(p *prompt, u unit) {
	bounds := []string{"Change no file."}
	if u.Writes {
		bounds = []string{"You may write only: " + strings.Join(u.Allowed, ", ")}
		if len(u.Blocked) > 0 {
			bounds = append(bounds, "Never: "+strings.Join(u.Blocked, ", "))
		}
		for _, other := range t.units(func(o unit) bool { return o.Due && o.ID != u.ID && len(o.Allowed) > 0 }) {
			bounds = append(bounds, fmt.Sprintf("Step %s (%s) owns %s. If you need those, say so and wait.", other.ID, other.Agent, list(other.Allowed)))
		}
	}
	for _, m := range t.view.Manifests {
		if m.Agent == u.Agent && len(m.Paths)+len(m.Tools) > 0 {
			bounds = append(bounds, "The auditor permits only: "+list(slices.Concat(m.Paths, m.Tools)))
		}
	}
	p.section("Bounds", bounds)
	if p.section("Tests that baton will run", u.Tests); len(u.Tests) > 0 {
		p.linef("To have them run before you hand the step back: %s", tryCommand(u, cmp.Or(t.Step(u.ID), &Step{}).Holder != ""))
	}
	var undeclared []string
	for _, later := range t.undeclared(u) {
		undeclared = append(undeclared, fmt.Sprintf("Step %s (%s): %s", later.ID, later.Agent, later.Task))
	}
	p.section(`Declare these steps' files, tests and criteria, under "steps"`, undeclared)
	for _, earlier := range t.Steps {
		if earlier.Kind == KindDesign && earlier.Status == Complete && earlier.Outcome != "" {
			p.WriteString("\n")
			p.linef("## From step %s (%s)", earlier.ID, earlier.Agent)
			p.quote(text.Clip(earlier.Outcome, quotedHandover))
		}
	}
	if step := t.Step(u.ID); step != nil && step.Retries > 0 {
		for _, check := range t.latest(func(c Check) bool { return c.Command != "" && cmp.Or(c.Step, u.ID) == u.ID }) {
			if !check.Passed {
				p.WriteString("\n")
				p.linef("## Output of %s (%s)", check.Command, check.Problem)
				p.quote(tail(check.Output))
			}
		}
	}
}

// undeclared returns the units whose files, tests or criteria a design step is to declare.
func (t *turn) undeclared(design unit) []unit {
	return t.units(func(u unit) bool { return design.Kind == KindDesign && u.Unready != nil })
}

// outline adds the plan, for its review.
func (t *turn) outline(p *prompt) {
	p.WriteString("\n## The plan\n")
	p.quote(t.Plan.Markdown())
	var changes []string
	for _, amendment := range t.Amendments {
		changes = append(changes, amendment.Changes...)
	}
	p.section("Amendments", changes)
	for _, gate := range t.view.Gates {
		if gate.ID == "pack-gate" {
			p.section("Approving the plan also confirms these commands from packs, for the auditor's part", gate.Details)
		}
	}
}

// evidence adds what a critic judges: the criteria, the captured output and the diff. It adds nothing that an implementer said.
func (r *Runner) evidence(ctx context.Context, p *prompt, t *turn, u unit) error {
	writers, f := t.judged(u), t.files
	var lines, paths, notes []string
	for _, item := range criteria(writers) {
		lines = append(lines, item.ID+": "+item.Text)
	}
	p.section("Criteria to judge", lines)
	if paths = t.Changed(); u.Of != "" {
		paths = t.Step(u.Of).Files
		if !t.inMain(*t.unit(u.Of)) {
			var err error
			if f, err = r.look(ctx, t.State, t.Step(u.Of).Worktree); err != nil {
				return err
			}
		}
	}
	for _, advice := range t.Advice {
		notes = append(notes, fmt.Sprintf("[gate:%s] %s", advice.Gate, advice.Message))
	}
	p.section("Take note", notes)
	checks := t.latest(func(c Check) bool { return c.Command != "" && cmp.Or(u.Of, c.Step) == c.Step })
	if len(writers) > 0 && len(checks) == 0 {
		p.section("Output that baton captured", []string{"None yet: the phase's gate is still to run."})
	} else if len(checks) > 0 {
		p.WriteString("\n## Output that baton captured\n")
	}
	for _, check := range checks {
		age := "fresh"
		if check.Fingerprint != f.fingerprint() {
			age = "stale: files have changed since"
		}
		p.linef("- %s: %s; fingerprint %.12s (%s)", check.Command, cmp.Or(check.Problem, "passed"), check.Fingerprint, age)
		p.quote(tail(check.Output))
	}
	if f.checkout == nil || len(paths) == 0 {
		return nil
	}
	patch, cut, err := f.checkout.Patch(ctx, f.change.Only(paths), quotedPatch)
	p.section("Changed files", paths)
	p.WriteString("\n## The diff\n")
	if p.quote(redact.Text(patch)); cut {
		p.linef("The diff is cut short here. Read the rest in %s.", f.dir)
	}
	return err
}

// latest returns the last result of each command, among the checks that match.
func (s *State) latest(match func(Check) bool) (checks []Check) {
	for _, check := range slices.Backward(s.Checks) {
		if match(check) && !slices.ContainsFunc(checks, func(c Check) bool { return c.Command == check.Command }) {
			checks = append(checks, check)
		}
	}
	slices.Reverse(checks)
	return checks
}

// tail returns the end of a command's output, where its summary is.
func tail(output string) string {
	if len(output) <= quotedOutput {
		return output
	}
	return "…" + strings.ToValidUTF8(output[len(output)-quotedOutput:], "")
}
