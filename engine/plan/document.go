package plan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"baton/engine/markdown"
	"baton/engine/text"
)

// Markdown returns the plan as people read it, in plan.md.
func (p *Plan) Markdown() string {
	var d markdown.Doc
	d.Linef("# Plan: %s\n", p.Summary)
	d.Linef("- Task ID: %s", markdown.Code{p.TaskID})
	d.List("- %s", p.Reasons())
	d.Linef("- Budget: %s; quality: %d of 100", p.Budget, p.Quality.Score)
	if p.Goal != "" {
		d.Linef("- Goal: %s (at most %d amendments)", p.Goal, p.MaxAmendCycles)
	}
	d.Linef("- Cost: %s", p.Forecast.Cost.String())
	d.Linef("- Wall-clock: %s", p.Forecast.WallClock.String())
	d.List("- Warning: %s", p.Warnings)
	for _, invariant := range p.Invariants {
		d.Linef("- Invariant %s: %s", invariant.ID, invariant.Text)
	}
	for _, o := range p.Obligations {
		d.Linef("- Obligation %s: %s; %s; %s", o.ID, o.Subject, o.Scenario, o.ExpectedOutcome)
	}
	for _, phase := range p.Phases {
		d.Linef("\n## Phase %d: %s", phase.ID, phase.Name)
		for _, step := range phase.Steps {
			step.describe(&d)
		}
		if phase.ApprovalRequired {
			d.Linef("\n**Approval required.** %s", phase.ApprovalDescription)
		}
		for _, gate := range phase.Gates() {
			if gate.Command == "" {
				d.Linef("\n**Gate (%s):** %s", gate.Type, cmp.Or(gate.Description, gate.ID))
			} else {
				d.Linef("\n**Gate (%s):** %s %s", gate.Type, markdown.Code{gate.Command}, gate.Description)
			}
		}
	}
	return d.String()
}

// Reasons returns a line for each thing that classification settled, with why.
func (p *Plan) Reasons() []string {
	c := p.Classification
	sure := fmt.Sprintf("Classified by %s, with %s confidence", c.Source, c.Confidence)
	if c.Vague {
		sure += ": the task is vague"
	}
	stacks := make([]string, len(p.Stacks))
	for i, stack := range p.Stacks {
		stacks[i] = strings.TrimSuffix(strings.TrimSuffix(stack.Name+"/"+stack.Framework, "/")+" in "+stack.Dir, " in .")
	}
	return []string{
		sure,
		fmt.Sprintf("Type: %s (%s)", p.Type, c.Type),
		fmt.Sprintf("Complexity: %s (%s)", p.Complexity, c.Complexity),
		fmt.Sprintf("Risk: %s, preset %s (%s)", p.Risk, p.Preset, c.Risk),
		"Stacks: " + cmp.Or(text.Clip(strings.Join(stacks, ", "), 200), "none found"),
	}
}

// Detail is one of a step's lists, with what people call it.
type Detail struct {
	Label string
	Items []string
}

// Details returns the step's lists of ids, paths and commands that are not empty.
func (s Step) Details() []Detail {
	var team, documents []string
	for _, member := range s.Team {
		team = append(team, member.ID+" "+member.Agent)
	}
	for _, doc := range s.Knowledge {
		documents = append(documents, doc.Path)
	}
	return slices.DeleteFunc([]Detail{
		{"After", s.DependsOn}, {"Team", team}, {"Writes", s.AllowedPaths}, {"Must not write", s.BlockedPaths},
		{"Reads", s.ContextFiles}, {"Knowledge", documents}, {"Tests", s.Tests}, {"Obligations", s.Obligations},
	}, func(d Detail) bool { return len(d.Items) == 0 })
}

func (s Step) describe(d *markdown.Doc) {
	d.Linef("\n### Step %s: %s (%s)\n", s.ID, s.Agent, s.Model)
	d.Linef("Task: %s\n", s.Description)
	for _, detail := range s.Details() {
		d.Linef("- %s: %s", detail.Label, markdown.Code(detail.Items))
	}
	d.List("- Delivers: %s", s.Deliverables)
	d.List("- Hint: %s", s.Hints)
	d.List("- [ ] %s", s.Criteria)
}

// String gives the cost with its band and what that rests on.
func (c Cost) String() string {
	return fmt.Sprintf("$%.2f ($%.2f to $%.2f; %s) for %d tokens", c.USD, c.Band.Low, c.Band.High, c.Band.Basis, c.Tokens)
}

// String gives the time with its band and what that rests on.
func (w WallClock) String() string {
	return fmt.Sprintf("%g min (%g to %g; %s)", w.Minutes, w.Band.Low, w.Band.High, w.Band.Basis)
}
