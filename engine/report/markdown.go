package report

import (
	"cmp"
	"fmt"
	"strings"

	"baton/engine/markdown"
	"baton/engine/run"
	"baton/engine/text"
)

// GitHub takes a body of 65,536 characters, so the text shows only the end of each output.
const (
	outputLines = 12
	lineWidth   = 160
	maxFiles    = 8
)

// Markdown returns the pull request's text. What people, agents and commands wrote stays text in it.
func (r *Report) Markdown() string {
	d := &markdown.Doc{}
	d.Linef("# %s\n", text.Clip(r.Summary, 120))
	d.Linef("Task %s is **%s**%s. Risk: %s. Preset: %s.", code(r.TaskID), r.Status, after(r.Reason), r.Risk, code(cmp.Or(r.Preset, "unchanged")))
	for _, section := range []struct {
		title string
		empty bool
		write func(*markdown.Doc)
	}{
		{"Goal", false, r.writeGoal},
		{"Plan", false, r.writePlan},
		{"Steps", false, r.writeSteps},
		{"Evidence", len(r.Evidence) == 0, r.writeEvidence},
		{"Verdicts", len(r.Verdicts) == 0, r.writeVerdicts},
		{"Approvals", len(r.Approvals) == 0, r.writeApprovals},
		{"Overrides", len(r.Overrides) == 0, r.writeOverrides},
		{"Advice", len(r.Advice) == 0, r.writeAdvice},
	} {
		if d.Linef("\n## %s\n", section.title); section.empty {
			d.Linef("None.")
		} else {
			section.write(d)
		}
	}
	return d.String()
}

func (r *Report) writeGoal(d *markdown.Doc) {
	d.Linef("Goal: %s", r.Goal)
	if g := r.GoalCheck; g != nil {
		d.Linef("\n**%s**, by the %s evaluator: %s", pick(g.Met, "Met", "Not met"), g.Evaluator, g.Reason)
	}
}

func (r *Report) writePlan(d *markdown.Doc) {
	for _, p := range r.Phases {
		d.Linef("- Phase %d, %s: %s", p.ID, p.Name, pick(p.Passed, "passed", "not passed"))
		if len(p.Gates) > 0 {
			d.Linef("  - Gates: %s", markdown.Code(p.Gates))
		}
	}
	for _, a := range r.Amendments {
		d.Linef("- Amended (%s): %s", a.Source, cmp.Or(a.Description, strings.Join(a.Changes, "; ")))
	}
	for _, o := range r.Obligations {
		d.Linef("- Obligation %s (%s)%s", o.ID, pick(len(o.Owners) > 0, "step "+strings.Join(o.Owners, ", "), "no owner"),
			after(cmp.Or(o.ExpectedOutcome, o.Subject)))
	}
}

func (r *Report) writeSteps(d *markdown.Doc) {
	d.Linef("| Step | Agent | Task | Status | Commit | Files |\n|---|---|---|---|---|---|")
	for _, s := range r.Steps {
		files := strings.Join(s.Files[:min(len(s.Files), maxFiles)], ", ")
		if len(s.Files) > maxFiles {
			files += fmt.Sprintf(" and %d more", len(s.Files)-maxFiles)
		}
		status := s.Status
		if s.Retries > 0 {
			status += fmt.Sprintf(" (attempt %d)", s.Retries+1)
		}
		d.Linef("| %s | %s | %s | %s | %s | %s |", s.ID, s.Agent, text.Clip(s.Description, lineWidth), status, short(s.Commit), files)
	}
}

func (r *Report) writeEvidence(d *markdown.Doc) {
	for _, s := range r.Steps {
		if len(s.Files) > 0 && len(s.Criteria) > 0 {
			d.Linef("- Step %s must show:", s.ID)
			d.List("  - Criterion: %s", s.Criteria)
		}
	}
	for _, e := range r.Evidence {
		notes := []string{"gate " + e.Gate}
		if e.Fingerprint != "" {
			notes = append(notes, "fingerprint "+short(e.Fingerprint))
		}
		if e.EarlierFailures > 0 {
			notes = append(notes, fmt.Sprintf("earlier failures: %d", e.EarlierFailures))
		}
		if !e.Passed {
			notes = append(notes, cmp.Or(e.Problem, fmt.Sprintf("exit code %d", e.ExitCode)))
		}
		d.Linef("- **%s** %s: %s (%s)", pick(e.Passed, "Passed", "Failed"), place(e.Phase, e.Step),
			code(text.Clip(cmp.Or(e.ID, e.Command, e.Type, e.Gate), lineWidth)), strings.Join(notes, "; "))
		writeOutput(d, e.Output)
	}
}

// writeOutput writes the end of an output, in a fence that nothing in it can close.
func writeOutput(d *markdown.Doc, output string) {
	if output = strings.TrimSpace(strings.ReplaceAll(output, "\r\n", "\n")); output == "" {
		return
	}
	lines, fence := strings.Split(output, "\n"), "```"
	if cut := len(lines) - outputLines; cut > 0 {
		lines = append([]string{fmt.Sprintf("[%d earlier lines are in baton report --json]", cut)}, lines[cut:]...)
	}
	for strings.Contains(output, fence) {
		fence += "`"
	}
	d.WriteString("  " + fence + "text\n")
	for _, line := range lines {
		d.WriteString("  " + text.Safe(text.Clip(line, lineWidth)) + "\n")
	}
	d.WriteString("  " + fence + "\n")
}

func (r *Report) writeVerdicts(d *markdown.Doc) {
	for _, v := range r.Verdicts {
		d.Linef("- %s by %s at step %s (%s)%s", code(v.Verdict), v.Agent, v.Step, attribution(v), after(v.Rationale))
		d.List("  - Concern: %s", v.Concerns)
		for _, j := range v.Criteria {
			d.Linef("  - Criterion %s is %s%s", j.ID, j.Result, after(j.Reason))
		}
	}
}

func attribution(v run.Verdict) string {
	switch a := v.Attribution; {
	case !a.Attributed:
		return "unattributed" + after(a.Why)
	case a.How == "signature":
		return "signed with the key " + a.By
	}
	return "seen by the hook"
}

func (r *Report) writeApprovals(d *markdown.Doc) {
	for _, a := range r.Approvals {
		var decided string
		if a.Decider != "" {
			decided += ", decided by " + a.Decider
		}
		if a.Signed != nil {
			decided += ", signed with the key " + a.Signed.KeyName
		}
		d.Linef("- %s for %s, asked by %s%s%s", code(cmp.Or(a.Result, "pending")), place(a.Phase, a.Step), a.Requester, decided, after(a.Feedback))
	}
}

func (r *Report) writeOverrides(d *markdown.Doc) {
	for _, o := range r.Overrides {
		d.Linef("- %s at %s was **overridden** by %s: %s", code(o.What), place(o.Phase, o.Step), o.Actor, o.Justification)
		d.List("  - File: %s", o.Files)
	}
}

func (r *Report) writeAdvice(d *markdown.Doc) {
	for _, a := range r.Advice {
		d.Linef("- On %s (%s): %s", place(0, a.Step), a.Gate, a.Message)
	}
}

func place(phase int, step string) string {
	if step != "" {
		return "step " + step
	}
	return pick(phase == 0, "the run", fmt.Sprintf("phase %d", phase))
}

func code(s string) markdown.Code { return markdown.Code{s} }

func short(digest string) string { return digest[:min(len(digest), 12)] }

// after returns s behind a colon, or nothing for an empty one.
func after(s string) string { return pick(s == "", "", ": "+s) }

func pick(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}
