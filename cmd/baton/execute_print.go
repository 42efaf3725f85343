package main

import (
	"strings"

	"baton/engine/run"
	"baton/engine/text"
)

func drawStart(p *page, s *run.Started) {
	if s.DryRun {
		p.Linef("Dry run of %s: nothing is stored.", s.TaskID)
	} else {
		p.Linef("Session binding: export BATON_TASK_ID=%s", s.TaskID)
	}
	p.Linef("Run: %s | Risk: %s | Preset: %s\n", s.RunID, s.Risk, s.Preset)
	p.Linef("Gates that baton will enforce:")
	for _, gate := range s.Gates {
		p.Linef("  [gate:%s] %s", gate.ID, gate.Summary)
		for _, detail := range gate.Details {
			p.Linef("      %s", dim(detail))
		}
	}
	drawNotices(p, s.Notices)
	p.Linef("")
	drawActions(p, s.Action)
}

func drawNotices(p *page, notices []string) {
	for _, notice := range notices {
		p.Linef("%s %s", yellow("Notice:"), notice)
	}
}

// drawActions prints actions in agent-baton's form, which orchestrators parse.
func drawActions(p *page, actions ...run.Action) {
	for i, a := range actions {
		if i > 0 {
			p.Linef("")
		}
		if a.Type == run.ActionWait {
			p.Linef("ACTION: wait")
		} else {
			p.Linef("ACTION: %s", bold(strings.ToUpper(a.Type)))
		}
		switch a.Type {
		case run.ActionDispatch:
			p.Linef("  Agent: %s\n  Model: %s\n  Step: %s", a.Agent, a.Model, a.Step)
			drawLease(p, a)
		case run.ActionGate:
			p.Linef("  Type: %s\n  Phase: %d\n  Command: %s", a.GateType, *a.Phase, *a.GateCommand)
		case run.ActionApproval:
			p.Linef("  Phase: %d", *a.Phase)
			if a.Request > 0 {
				p.Linef("  Request: %d", a.Request)
			}
		case run.ActionInteract:
			p.Linef("  Question: %d", a.Question)
		}
		if a.Summary != "" {
			p.Linef("  %s", a.Summary)
		} else {
			p.Linef("  Message: %s", a.Message)
		}
		drawTail(p, a)
	}
}

func drawLease(p *page, a run.Action) {
	if a.RunID != "" {
		p.Linef("  Run: %s\n  Lease: %d", a.RunID, a.Lease)
	}
	if a.Worktree != "" {
		p.Linef("  Worktree: %s", a.Worktree)
	}
}

// drawTail prints an action's commands, and its prompt or context.
func drawTail(p *page, a run.Action) {
	for _, command := range a.Next {
		p.Linef("  Next: %s", command)
	}
	if a.Prompt != "" {
		p.Linef("\n--- Delegation Prompt ---")
		p.Block(a.Prompt)
		p.Linef("--- End Prompt ---")
	}
	if a.ApprovalContext != "" {
		p.Linef("\n--- Approval Context ---")
		drawQuoted(p, "| ", a.ApprovalContext)
		p.Linef("--- End Context ---\nOptions: %s", strings.Join(a.ApprovalOptions, ", "))
	}
}

// drawQuoted marks each line of what others wrote, so that none can pass for one of baton's.
func drawQuoted(p *page, mark, quoted string) {
	for line := range strings.Lines(quoted) {
		p.Block(mark + strings.TrimRight(line, "\r\n"))
	}
}

// drawThen says how to go on after a command that is not itself asked what comes next.
func drawThen(p *page, a run.Action) {
	if a.Type == run.ActionBlocked || a.Type == run.ActionFailed {
		p.Linef("%s", red(a.Message))
	}
	p.Linef("Next: baton execute next")
}

func passOrFail(passed bool) styled {
	if passed {
		return green("PASS")
	}
	return red("FAIL")
}

func drawChecks(p *page, checks []run.Check) {
	for _, c := range checks {
		name := c.ID + c.Command
		if c.ID != "" && c.Command != "" {
			name = c.ID + ": " + c.Command
		}
		p.Linef("  %s [gate:%s] %s", passOrFail(c.Passed), c.Gate, name)
		if !c.Passed {
			if c.Description != "" {
				p.Linef("       Not met: %s", c.Description)
			}
			p.Linef("       %s", c.Problem)
			drawQuoted(p, "       | ", c.Output)
		}
	}
}

// drawOutputs shows what the commands behind a refusal printed. The refusal itself gives the reasons.
func drawOutputs(p *page, checks []run.Check) {
	for _, c := range checks {
		if c.Output != "" {
			p.Linef("  %s [gate:%s] %s", passOrFail(c.Passed), c.Gate, c.Command)
			drawQuoted(p, "       | ", c.Output)
		}
	}
}

func drawAdvice(p *page, advice []run.Advice) {
	for _, a := range advice {
		p.Linef("  %s [gate:%s] %s", yellow("Advice:"), a.Gate, a.Message)
	}
}

func drawReceipt(p *page, r *run.Receipt) {
	if r.Status == run.Tried {
		p.Linef("Dry run: step %s (%s) passes its gates. Nothing is submitted.", r.Step, r.Agent)
	} else {
		p.Linef("Recorded: step %s (%s) is %s.", r.Step, r.Agent, r.Result)
	}
	if len(r.Files) > 0 {
		p.Linef("  Changed: %s", text.Clip(strings.Join(r.Files, ", "), 400))
	}
	drawChecks(p, r.Checks)
	drawAdvice(p, r.Advice)
	if v := r.Verdict; v != nil {
		p.Linef("  Verdict: %s (%s)", bold(v.Verdict), attribution(*v))
		if len(v.Steps) > 0 {
			p.Linef("  Sent back: %s", strings.Join(v.Steps, ", "))
		}
	}
}

func attribution(v run.Verdict) string {
	if !v.Attribution.Attributed {
		return "unattributed"
	}
	return "attributed by " + v.Attribution.How
}
