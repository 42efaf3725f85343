package planner

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"baton/engine"
	"baton/engine/plan"
)

// Edits are changes to a plan. Their ids are those from before any of them.
type Edits struct {
	Risk, Type, Complexity string
	// Justification is needed to lower the risk.
	Justification string
	// Agents, Descriptions, Models and Files each set that field of a step. Files are separated by commas.
	Agents, Descriptions, Models, Files []StepValue
	RemovePhases                        []int
	AddPhases                           []NewPhase
	// Now dates the task's id, if the plan has none.
	Now time.Time
}

// StepValue is a new value for a field of a step.
type StepValue struct{ Step, Value string }

// NewPhase is a phase to add, with one step. With no Agent, the phase's name picks one.
type NewPhase struct {
	Name  string `json:"name"`
	Agent string `json:"agent"`
}

// Edit returns an edited copy of p, which has passed the hard gate again. An
// edit that raises the risk brings in the review and the audit that it needs.
func Edit(ctx context.Context, e *engine.Engine, p *plan.Plan, edits Edits) (*Result, error) {
	r := newRun(e, modeEdit, p.Clone(), Request{Type: edits.Type, Complexity: edits.Complexity, Now: edits.Now})
	r.justification = edits.Justification
	asked := &r.in.Request
	asked.Chosen.Risk, asked.AddedPhases = edits.Risk, edits.AddPhases
	if edits.Risk != "" {
		asked.DeclaredRisk = edits.Risk
	}
	for _, change := range edits.Agents {
		asked.Chosen.Agents = append(asked.Chosen.Agents, change.Value)
	}
	for _, phase := range edits.AddPhases {
		if strings.TrimSpace(phase.Name) == "" {
			r.refuse("a phase needs a name")
		}
		if phase.Agent != "" {
			asked.Chosen.Agents = append(asked.Chosen.Agents, phase.Agent)
		}
	}
	r.set(edits.Agents, func(step *plan.Step, agent string) { step.Agent = agent })
	r.set(edits.Models, func(step *plan.Step, model string) { step.Model = model })
	r.set(edits.Descriptions, (*plan.Step).Reword)
	r.set(edits.Files, func(step *plan.Step, files string) {
		step.AllowedPaths = nil
		for file := range strings.SplitSeq(files, ",") {
			if file = strings.TrimSpace(file); file != "" {
				step.AllowedPaths = append(step.AllowedPaths, file)
			}
		}
	})
	r.remove(edits.RemovePhases)
	return r.all(ctx)
}

func (r *run) set(changes []StepValue, set func(*plan.Step, string)) {
	for _, change := range changes {
		_, step := r.Plan.Step(change.Step)
		switch {
		case step == nil:
			var ids []string
			for _, step := range r.Plan.Steps() {
				ids = append(ids, step.ID)
			}
			r.refuse(fmt.Sprintf("there is no step %q; the plan has %s", change.Step, strings.Join(ids, ", ")))
		case strings.TrimSpace(change.Value) == "":
			r.refuse(fmt.Sprintf("the new value for step %s is empty", change.Step))
		default:
			set(step, change.Value)
		}
	}
}

// remove takes phases out. What waited for one of their steps now waits for what that step did.
func (r *run) remove(ids []int) {
	p := r.Plan
	for _, id := range slices.Compact(slices.Sorted(slices.Values(ids))) {
		at := slices.IndexFunc(p.Phases, func(phase plan.Phase) bool { return phase.ID == id })
		if at < 0 {
			r.refuse(fmt.Sprintf("there is no phase %d", id))
			continue
		}
		gone := p.Phases[at]
		p.Phases = slices.Delete(p.Phases, at, at+1)
		p.Foresight = slices.DeleteFunc(p.Foresight, func(insight plan.Insight) bool { return insight.Rule == gone.Foresight })
		for _, removed := range slices.Backward(gone.Steps) {
			for _, step := range p.Steps() {
				if i := slices.Index(step.DependsOn, removed.ID); i >= 0 {
					step.DependsOn = slices.Compact(slices.Sorted(slices.Values(slices.Replace(step.DependsOn, i, i+1, removed.DependsOn...))))
				}
			}
		}
		r.renumber = true
	}
}
