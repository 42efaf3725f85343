// Package report turns a run into the text of its pull request. [Of] gathers a
// [Report], which holds all that any rendering shows.
package report

import (
	"cmp"
	"slices"
	"time"

	"baton/engine/plan"
	"baton/engine/run"
)

// Report is the account of one run. It holds what baton saw, and no implementer's claim.
type Report struct {
	TaskID  string `json:"task_id"`
	Summary string `json:"task_summary"`
	// Goal is the plan's completion condition, or else its summary.
	Goal string `json:"goal"`
	// GoalCheck is the last evaluation of the goal, if there was one.
	GoalCheck *run.GoalCheck `json:"goal_check,omitempty"`
	Status    string         `json:"status"`
	Reason    string         `json:"reason,omitempty"`
	Risk      string         `json:"risk_level"`
	Preset    string         `json:"preset,omitempty"`
	Base      string         `json:"base,omitempty"`
	StartedBy string         `json:"started_by"`
	StartedAt time.Time      `json:"started_at"`
	EndedAt   time.Time      `json:"ended_at,omitzero"`

	Phases      []Phase         `json:"phases"`
	Amendments  []run.Amendment `json:"amendments"`
	Steps       []Step          `json:"steps"`
	Obligations []Obligation    `json:"obligations"`
	Evidence    []Evidence      `json:"evidence"`
	Verdicts    []run.Verdict   `json:"verdicts"`
	Approvals   []run.Approval  `json:"approvals"`
	Overrides   []run.Override  `json:"overrides"`
	Advice      []run.Advice    `json:"advice"`
}

// Phase is one phase of the plan, as amended.
type Phase struct {
	ID     int      `json:"phase_id"`
	Name   string   `json:"name"`
	Gates  []string `json:"gates"`
	Passed bool     `json:"passed"`
}

// Step is a step of the plan, or a member of a team's.
type Step struct {
	ID          string   `json:"step_id"`
	Agent       string   `json:"agent_name"`
	Description string   `json:"task_description"`
	Status      string   `json:"status"`
	Commit      string   `json:"commit,omitempty"`
	Files       []string `json:"files"`
	Criteria    []string `json:"acceptance_criteria"`
	// Retries counts the times that it was refused or sent back.
	Retries int `json:"retries"`
}

// Obligation is one of the contract's, with the steps that claim it.
type Obligation struct {
	plan.Obligation
	Owners []string `json:"owners"`
}

// Evidence is the latest run of one check.
type Evidence struct {
	run.Check
	// EarlierFailures counts the runs of it that failed before.
	EarlierFailures int `json:"earlier_failures"`
}

// Of returns the report of a run, at whatever point it stands.
func Of(s *run.State) *Report {
	r := &Report{
		TaskID: s.TaskID, Summary: s.Plan.Summary, Goal: cmp.Or(s.Plan.Goal, s.Plan.Summary),
		Status: s.Status, Reason: s.Reason, Risk: s.Plan.Risk, Preset: s.Plan.Preset, Base: s.Base,
		StartedBy: s.StartedBy, StartedAt: s.StartedAt, EndedAt: s.EndedAt,
		Phases: phases(s), Steps: steps(s), Obligations: obligations(s), Evidence: evidence(s.Checks),
		Amendments: list(s.Amendments), Verdicts: list(s.Verdicts), Approvals: list(s.Approvals),
		Overrides: list(s.Overrides), Advice: list(s.Advice),
	}
	if len(s.Goals) > 0 {
		r.GoalCheck = &s.Goals[len(s.Goals)-1]
	}
	return r
}

// list returns a copy that is never null in JSON.
func list[T any](items []T) []T { return append([]T{}, items...) }

func phases(s *run.State) []Phase {
	all := []Phase{}
	for _, p := range s.Plan.Phases {
		phase := Phase{ID: p.ID, Name: p.Name, Gates: []string{}}
		phase.Passed = slices.ContainsFunc(s.Passed, func(passage run.Passage) bool { return passage.Phase == p.ID })
		for _, gate := range p.Gates() {
			phase.Gates = append(phase.Gates, cmp.Or(gate.ID, gate.Name()))
		}
		all = append(all, phase)
	}
	return all
}

func steps(s *run.State) []Step {
	all := []Step{}
	add := func(progress *run.Step, agent, description string, criteria []string) {
		all = append(all, Step{
			ID: progress.ID, Agent: agent, Description: description, Criteria: list(criteria),
			Status: progress.Status, Commit: progress.Commit, Files: list(progress.Files), Retries: progress.Retries,
		})
	}
	for _, step := range s.Plan.Steps() {
		add(progressOf(s, step), step.Agent, step.Description, step.Criteria)
		for _, member := range step.Team {
			add(progressOf(s, &plan.Step{ID: member.ID}), member.Agent, cmp.Or(member.Description, member.Role), nil)
		}
	}
	return all
}

// progressOf returns a step's progress. A run keeps none for a team, so that is the sum of its members'.
func progressOf(s *run.State, step *plan.Step) *run.Step {
	sum := &run.Step{ID: step.ID, Status: run.Pending}
	if len(step.Team) == 0 {
		return cmp.Or(s.Step(step.ID), sum)
	}
	has := map[string]int{}
	for _, member := range step.Team {
		own := progressOf(s, &plan.Step{ID: member.ID})
		has[own.Status]++
		sum.Files, sum.Obligations = append(sum.Files, own.Files...), append(sum.Obligations, own.Obligations...)
	}
	switch {
	case has[run.Complete] == len(step.Team):
		sum.Status = run.Complete
	case has[run.Failed] > 0:
		sum.Status = run.Failed
	case has[run.Pending] < len(step.Team):
		sum.Status = run.Dispatched
	}
	sum.Files = slices.Compact(slices.Sorted(slices.Values(sum.Files)))
	return sum
}

func obligations(s *run.State) []Obligation {
	all := []Obligation{}
	for _, o := range s.Plan.Obligations {
		owners := []string{}
		for _, step := range s.Plan.Steps() {
			if slices.Contains(slices.Concat(step.Obligations, progressOf(s, step).Obligations), o.ID) {
				owners = append(owners, step.ID)
			}
		}
		all = append(all, Obligation{o, owners})
	}
	return all
}

func evidence(checks []run.Check) []Evidence {
	all := []Evidence{}
	for _, check := range checks {
		at := slices.IndexFunc(all, func(e Evidence) bool {
			// The goal is one check, though it runs after every phase.
			same := e.Gate == check.Gate && e.Step == check.Step && e.ID == check.ID && e.Command == check.Command
			return same && (e.Phase == check.Phase || e.Gate == "goal")
		})
		if at < 0 {
			all = append(all, Evidence{Check: check})
			continue
		}
		if !all[at].Passed {
			all[at].EarlierFailures++
		}
		all[at].Check = check
	}
	return all
}
