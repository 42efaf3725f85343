package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"baton/engine/declared"
	"baton/engine/plan"
	"baton/engine/plan/planner"
	"baton/engine/redact"
	"baton/engine/submit"
)

// AmendRequest is a change to the plan of a run. Without an override, it can only add.
type AmendRequest struct {
	Description string
	// Phases go after the phase AfterPhase, or with 0 at the end. Each has one step.
	Phases     []planner.NewPhase
	AfterPhase int
	Steps      []NewStep
	// Detail is added to its step or, if it names none, to each new one.
	Detail Detail
	// DropTests are taken from Detail's step, which needs a person's Justification.
	DropTests     []string
	Justification string
}

// NewStep is a step to add at the end of a phase.
type NewStep struct {
	Phase       int
	Agent, Text string
}

// Detail is what to add to a step.
type Detail struct {
	Step                                  string
	Files, Tests, Criteria, Claims, After []string
}

// Amended is what came of an amendment.
type Amended struct {
	Status string `json:"status"`
	Amendment
	Notices []string `json:"notices"`
	Unowned []string `json:"unowned_obligations"`
	Action  Action   `json:"action"`
}

// Amend changes the plan, which must then pass validation again.
func (r *Runner) Amend(ctx context.Context, req AmendRequest) (*Amended, error) {
	t, err := r.change(ctx, func(t *turn) error {
		if err := t.open(); err != nil {
			return err
		}
		passed := t.Passed
		added, changes, err := t.extend(req)
		if err != nil {
			return err
		}
		named := req.Detail.Step
		if named != "" {
			added = []string{named}
		}
		for _, id := range added {
			req.Detail.Step = id
			more, err := r.detail(ctx, t, req.Detail)
			if err != nil {
				return err
			}
			changes = append(changes, more...)
		}
		if len(req.DropTests) > 0 {
			dropped, err := t.dropTests(named, req.DropTests, req.Justification)
			if err != nil {
				return err
			}
			changes = append(changes, dropped...)
		}
		if len(changes) == 0 {
			return badInput("the amendment changes nothing").
				then("baton execute amend --add-step PHASE:AGENT:TEXT", "baton execute amend --step STEP --files PATH,FOLDER/")
		}
		for _, passage := range passed[len(t.Passed):] {
			changes = append(changes, fmt.Sprintf("phase %d had passed, and is reopened", passage.Phase))
		}
		err = r.amend(ctx, t, Amendment{Description: req.Description, Source: "orchestrator", Changes: changes})
		if phase, _ := t.Plan.Step(named); err == nil && len(req.DropTests) > 0 {
			r.override(t, Override{What: "test", Phase: phase.ID, Step: named}, req.Justification)
		}
		return err
	})
	next, err := r.then(ctx, t, err)
	if err != nil {
		return nil, err
	}
	return &Amended{"amended", t.Amendments[len(t.Amendments)-1], t.view.Notices, t.view.Unowned, next}, nil
}

// extend adds the request's phases and steps, and returns the new steps' ids.
func (t *turn) extend(req AmendRequest) (added, changes []string, err error) {
	p := t.Plan
	index := func(id int) int {
		return slices.IndexFunc(p.Phases, func(phase plan.Phase) bool { return phase.ID == id })
	}
	at := len(p.Phases)
	if req.AfterPhase != 0 {
		if at = index(req.AfterPhase) + 1; at == 0 {
			return nil, nil, badInput("there is no phase %d", req.AfterPhase)
		}
	}
	if len(req.Phases) > 0 && at < len(p.Phases) && (at < len(t.Passed) || t.begun(p.Phases[at].ID)) {
		return nil, nil, refuse("phase %d has begun, so nothing can be put before it", p.Phases[at].ID)
	}
	for i, wanted := range req.Phases {
		id := slices.MaxFunc(p.Phases, func(a, b plan.Phase) int { return a.ID - b.ID }).ID + 1
		step := plan.Step{ID: fmt.Sprintf("%d.1", id), Agent: wanted.Agent, Description: cmp.Or(req.Description, wanted.Name+": "+p.Summary)}
		p.Phases = slices.Insert(p.Phases, at+i, plan.Phase{ID: id, Name: wanted.Name, Steps: []plan.Step{step}})
		added, changes = append(added, step.ID), append(changes, fmt.Sprintf("added phase %d (%s), with step %s for %s", id, wanted.Name, step.ID, step.Agent))
	}
	for _, wanted := range req.Steps {
		i := index(wanted.Phase)
		if i < 0 {
			return nil, nil, badInput("there is no phase %d", wanted.Phase)
		}
		phase := &p.Phases[i]
		step := plan.Step{Agent: wanted.Agent, Description: wanted.Text}
		for n, taken := len(phase.Steps)+1, &step; taken != nil; n++ {
			step.ID = fmt.Sprintf("%d.%d", phase.ID, n)
			_, taken = p.Step(step.ID)
		}
		for _, earlier := range phase.Steps {
			step.DependsOn = append(step.DependsOn, earlier.ID)
		}
		phase.Steps = append(phase.Steps, step)
		if i < len(t.Passed) {
			t.reopen(nil, &phase.ID, "a step was added to the phase")
		}
		added, changes = append(added, step.ID), append(changes, fmt.Sprintf("added step %s for %s", step.ID, step.Agent))
	}
	return added, changes, nil
}

func (s *State) begun(phase int) bool {
	return slices.ContainsFunc(s.Steps, func(step *Step) bool { return step.Phase == phase && step.Status != Pending })
}

// detail adds to a step, and says what was new. A step that has more to prove than when it was accepted is done again.
func (r *Runner) detail(ctx context.Context, t *turn, d Detail) (changes []string, err error) {
	_, step := t.Plan.Step(d.Step)
	var paths *[]string
	if step != nil {
		paths = &step.AllowedPaths
	} else if u := t.unit(d.Step); u != nil && u.Parent != "" {
		_, step = t.Plan.Step(u.Parent)
		member := &step.Team[slices.IndexFunc(step.Team, func(m plan.Member) bool { return m.ID == u.ID })]
		paths = &member.AllowedPaths
	} else {
		return nil, badInput("the plan has no step %q", d.Step)
	}
	if err := r.dropRejected(ctx, step, d.Tests, &changes); err != nil {
		return nil, err
	}
	add := func(to *[]string, what string, items []string) (grew bool) {
		for _, item := range items {
			if item = strings.TrimSpace(item); item != "" && !slices.Contains(*to, item) {
				*to, changes, grew = append(*to, item), append(changes, fmt.Sprintf("step %s %s %s", d.Step, what, item)), true
			}
		}
		return grew
	}
	for i, id := range d.Claims {
		if at := slices.IndexFunc(t.Plan.Obligations, func(o plan.Obligation) bool { return strings.EqualFold(o.ID, id) }); at >= 0 {
			d.Claims[i] = t.Plan.Obligations[at].ID
		}
	}
	add(paths, "may write", d.Files)
	add(&step.DependsOn, "waits for", d.After)
	tests, criteria := add(&step.Tests, "must pass", d.Tests), add(&step.Criteria, "must show:", d.Criteria)
	claims := add(&step.Obligations, "claims", d.Claims)
	if ended := t.units(func(u unit) bool {
		return u.Parent == step.ID && u.Status == Complete && (claims || (tests || criteria) && !u.judges())
	}); len(ended) > 0 {
		t.sendBack(ids(ended), "the step has more to prove: "+strings.Join(changes, "; "))
		changes = append(changes, fmt.Sprintf("step %s had finished, and is done again", list(ids(ended))))
	}
	return changes, nil
}

// dropRejected refuses new tests that cannot be translated, and lets sound ones replace a step's own that cannot.
func (r *Runner) dropRejected(ctx context.Context, step *plan.Step, tests []string, changes *[]string) error {
	if len(tests) == 0 {
		return nil
	}
	rejected, err := r.rejected(ctx, slices.Concat(tests, step.Tests))
	refusal := badInput("[gate:declared-tests] baton cannot run this as a test:")
	for _, test := range rejected {
		if slices.Contains(tests, test.Command) {
			refusal.Defects = append(refusal.Defects, test.Command+": "+test.Rejected)
		}
		*changes = append(*changes, fmt.Sprintf("step %s drops the rejected test %s", step.ID, test.Command))
	}
	if len(refusal.Defects) > 0 {
		return refusal
	}
	step.Tests = slices.DeleteFunc(step.Tests, func(command string) bool {
		return slices.ContainsFunc(rejected, func(test declared.Test) bool { return test.Command == command })
	})
	return err
}

// declare gives later steps the files, tests and criteria that a design step chose for them.
func (r *Runner) declare(ctx context.Context, t *turn, design unit, surfaces []submit.Surface) error {
	var changes []string
	for _, s := range surfaces {
		if begun := t.units(func(u unit) bool { return (u.ID == s.StepID || u.Parent == s.StepID) && u.Status != Pending }); len(begun) > 0 {
			return badInput("step %s has begun, so a design cannot change it", s.StepID)
		}
		more, err := r.detail(ctx, t, Detail{Step: s.StepID, Files: s.Paths, Tests: s.Tests, Criteria: s.Criteria})
		if err != nil {
			return err
		}
		changes = append(changes, more...)
	}
	if len(changes) == 0 {
		return nil
	}
	err := r.amend(ctx, t, Amendment{Description: "declared by step " + design.ID, Source: "design", Changes: changes})
	if err == nil {
		r.tell(t.view.Notices...)
	}
	return err
}

// amend validates the plan as it now is, and records the amendment.
func (r *Runner) amend(ctx context.Context, t *turn, a Amendment) error {
	result, err := planner.Check(ctx, r.Engine, t.Plan)
	if blocked, ok := errors.AsType[*planner.BlockedError](err); ok {
		return blockedAmendment(blocked)
	}
	if err != nil {
		return err
	}
	if result.Plan.Risk != t.Plan.Risk {
		a.Changes = append(a.Changes, fmt.Sprintf("the risk rose from %s to %s", t.Plan.Risk, result.Plan.Risk))
	}
	t.Plan = result.Plan
	a.Description, a.Actor, a.Seq, a.At = redact.Text(a.Description), r.Actor, t.tick(), r.now()
	t.Amendments = append(t.Amendments, a)
	t.log(EventAmended, "", a)
	return r.vet(ctx, t, "the plan is not amended", "baton execute amend --step STEP --after EARLIER_STEP")
}

// blockedAmendment lists the defects and, where a risen risk is their cause, the phases that mend them.
func blockedAmendment(blocked *planner.BlockedError) error {
	refusal := refuse("the plan is not amended, because it would have these defects:")
	for _, defect := range blocked.Defects {
		if defect.Blocks {
			refusal.Defects = append(refusal.Defects, defect.Code+": "+defect.Message)
		}
	}
	command := "baton execute amend"
	for _, phase := range blocked.Missing {
		command += " --add-phase " + phase.Name + ":" + phase.Agent
	}
	if len(blocked.Missing) > 0 {
		refusal.Message = "the plan is not amended; add the phases in the hint, and repeat this. As it is, it would have these defects:"
		refusal.Next = []string{command}
	}
	return refusal
}
