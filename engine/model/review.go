package model

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"baton/engine/plan"
	"baton/engine/plan/planner"
	"baton/engine/submit"
	"baton/engine/surface"
)

// revision is the model's review of a plan. It has no way to name a gate, an approval or a tier.
type revision struct {
	Summary      string       `json:"summary"`
	Parts        []part       `json:"parts,omitempty"`
	Dependencies []dependency `json:"dependencies,omitempty"`
	Scopes       []scope      `json:"scopes,omitempty"`
}

type scope struct {
	Step        string   `json:"step_id"`
	Description string   `json:"description,omitempty"`
	Paths       []string `json:"allowed_paths,omitempty"`
}

// part is one share of a step that is split.
type part struct {
	scope
	// Mode is parallel or team.
	Mode  string `json:"mode"`
	Agent string `json:"agent"`
}

type dependency struct {
	Step  string   `json:"step_id"`
	Needs []string `json:"depends_on,omitempty"`
}

// review has the model revise a plan, if that is due. A revision that the rules refuse goes back for repair.
func (a *Advisor) review(ctx context.Context, base *planner.Result, imported bool) (*planner.Result, error) {
	in := a.env
	in.Purpose, in.Plan, in.Imported, in.Facts = planRevision, base.Plan, imported, base.Facts()
	var due bool
	if err := a.e.Query(ctx, root+"setup.review_due", in, &due); err != nil || !due {
		return base, err
	}
	result := base
	c, err := a.consult(ctx, in, func(reply string) error {
		in.Revision = &revision{}
		if err := a.read(ctx, in, reply, in.Revision); err != nil {
			return err
		}
		revised, defects, err := a.revise(ctx, base, in)
		if len(defects) > 0 {
			return &submit.Rejection{Form: planRevision, Defects: defects}
		}
		result = revised
		return err
	})
	if err != nil {
		return nil, err
	}
	if c.Answered {
		c.Summary = oneLine(in.Revision.Summary)
	}
	return result, a.record(ctx, result, c)
}

// revise returns the plan that follows from in.Revision, or all that is wrong with that.
func (a *Advisor) revise(ctx context.Context, base *planner.Result, in input) (_ *planner.Result, defects []submit.Defect, err error) {
	r := in.Revision
	if len(r.Parts)+len(r.Dependencies)+len(r.Scopes) == 0 {
		return base, nil, nil
	}
	if err := a.e.Query(ctx, root+"revision.defects", in, &defects); err != nil || len(defects) > 0 {
		return nil, defects, err
	}
	revised, err := planner.Revise(ctx, a.e, r.apply(base.Plan))
	losses, err := a.losses(ctx, base, revised, err)
	if err == nil && len(losses) == 0 {
		losses, err = a.clashes(ctx, base.Plan, revised.Plan)
	}
	for _, loss := range losses {
		defects = append(defects, submit.Defect{Path: "the revised plan", Message: loss})
	}
	if err != nil || len(defects) > 0 {
		return nil, defects, err
	}
	if keepNotes(revised.Plan, base.Plan); revised.Plan.Risk == base.Plan.Risk {
		revised.Plan.Classification.Risk = base.Plan.Classification.Risk
	}
	return revised, nil, nil
}

// clashes names the steps that would own one file at once, if the revision has added any.
func (a *Advisor) clashes(ctx context.Context, base, revised *plan.Plan) (reasons []string, err error) {
	before, err := surface.Shared(ctx, a.e, base)
	if err != nil {
		return nil, err
	}
	after, err := surface.Shared(ctx, a.e, revised)
	if len(after) > len(before) {
		for _, finding := range after {
			reasons = append(reasons, finding.Reason)
		}
	}
	return reasons, err
}

// apply returns a changed copy of a plan. The new steps' ids last until it is numbered.
func (r *revision) apply(p *plan.Plan) *plan.Plan {
	p = p.Clone()
	for _, s := range r.Scopes {
		_, step := p.Step(s.Step)
		if step.Reword(cmp.Or(s.Description, step.Description)); len(s.Paths) > 0 {
			step.AllowedPaths = s.Paths
		}
	}
	for _, d := range r.Dependencies {
		_, step := p.Step(d.Step)
		step.DependsOn = slices.Compact(slices.Sorted(slices.Values(append(step.DependsOn, d.Needs...))))
	}
	added := map[string][]string{}
	for i, phase := range p.Phases {
		p.Phases[i].Steps = nil
		for _, step := range phase.Steps {
			for _, id := range step.DependsOn {
				step.DependsOn = slices.Concat(step.DependsOn, added[id])
			}
			steps := split(step, slices.DeleteFunc(slices.Clone(r.Parts), func(p part) bool { return p.Step != step.ID }))
			for _, other := range steps[1:] {
				added[step.ID] = append(added[step.ID], other.ID)
			}
			p.Phases[i].Steps = append(p.Phases[i].Steps, steps...)
		}
	}
	return p
}

// split returns the steps that replace one. Each keeps its tests and its blocked paths; the first, its id and its obligations.
func split(step plan.Step, parts []part) (steps []plan.Step) {
	for i, part := range parts {
		if part.Mode == "team" {
			step.Team = append(step.Team, plan.Member{
				ID: fmt.Sprintf("%s.%c", step.ID, 'a'+i), Agent: part.Agent, Role: "implementer",
				Description: part.Description, Model: step.Model, AllowedPaths: part.Paths,
			})
			continue
		}
		own := step
		own.Agent, own.AllowedPaths = part.Agent, part.Paths
		own.Reword(part.Description)
		if i > 0 {
			own.ID, own.Obligations = fmt.Sprintf("%s+%d", step.ID, i), nil
		}
		steps = append(steps, own)
	}
	if len(steps) == 0 {
		return []plan.Step{step}
	}
	return steps
}
