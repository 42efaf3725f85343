package run

import (
	"context"
	"os"
	"slices"
	"time"
)

// Standing is where a run stands.
type Standing struct {
	TaskID  string `json:"task_id"`
	RunID   string `json:"run_id"`
	Summary string `json:"task_summary"`
	// Status is a run's own, or while it is running perhaps approval_pending, gate_pending, blocked or failed.
	Status    string    `json:"status"`
	Reason    string    `json:"reason,omitempty"`
	Risk      string    `json:"risk_level"`
	Preset    string    `json:"preset"`
	StartedAt time.Time `json:"started_at"`
	// Phase is the current one's id; absent once all have passed.
	Phase *int `json:"current_phase,omitempty"`
	// The counts are of the plan's own steps and members, without the reviews that baton adds.
	StepsComplete int             `json:"steps_complete"`
	StepsTotal    int             `json:"steps_total"`
	GatesPassed   int             `json:"gates_passed"`
	GatesFailed   int             `json:"gates_failed"`
	Tokens        int             `json:"tokens"`
	Phases        []PhaseStanding `json:"phases"`
	Verdicts      []Verdict       `json:"verdicts"`
	Concerns      []string        `json:"concerns"`
	Approvals     []Approval      `json:"approvals"`
	Overrides     []Override      `json:"overrides"`
	Advice        []Advice        `json:"advice"`
	Goals         []GoalCheck     `json:"goal_checks"`
	Unowned       []string        `json:"unowned_obligations"`
	Action        Action          `json:"action"`
}

// PhaseStanding is where a phase stands. Phase 0 holds the review of the plan.
type PhaseStanding struct {
	ID     int    `json:"phase_id"`
	Name   string `json:"name"`
	Passed bool   `json:"passed"`
	// Gate is pass, fail, or empty before its first run.
	Gate  string `json:"gate,omitempty"`
	Steps []Step `json:"steps"`
}

// Status says where the run stands. It runs no command, and changes nothing but to finish what a kill cut short.
func (r *Runner) Status(ctx context.Context) (*Standing, error) {
	if _, err := os.Stat(r.store().intentPath()); err == nil {
		unlock, err := r.lock(ctx)
		if err != nil {
			return nil, err
		}
		unlock()
	}
	t, err := r.read(ctx)
	for err == nil && r.tidy(t) {
		err = r.judge(ctx, t)
	}
	if err != nil {
		return nil, err
	}
	s := &Standing{
		TaskID: t.TaskID, RunID: t.RunID, Summary: t.Plan.Summary, Status: t.view.Status, Reason: t.Reason, Risk: t.Plan.Risk,
		Preset: t.Plan.Preset, StartedAt: t.StartedAt, Phase: t.view.Phase, Unowned: t.view.Unowned, Action: t.view.Actions[0],
		Verdicts: filled(t.Verdicts), Concerns: t.view.Concerns, Approvals: filled(t.Approvals), Overrides: filled(t.Overrides),
		Advice: filled(t.Advice), Goals: filled(t.Goals),
	}
	if t.view.Chore != nil {
		s.Status, s.Action = Running, Action{Type: ActionWait, Message: "baton has checks of its own to run.", Next: []string{"baton execute next"}}
	}
	s.count(t)
	return s, nil
}

func (s *Standing) count(t *turn) {
	gates := map[int]string{}
	for _, run := range t.Gates {
		if run.Passed {
			gates[run.Phase], s.GatesPassed = "pass", s.GatesPassed+1
		} else {
			gates[run.Phase], s.GatesFailed = "fail", s.GatesFailed+1
		}
	}
	s.Phases = []PhaseStanding{{Name: "Before the work", Passed: t.view.Audited}}
	for i, phase := range t.Plan.Phases {
		s.Phases = append(s.Phases, PhaseStanding{ID: phase.ID, Name: phase.Name, Passed: i < len(t.Passed), Gate: gates[phase.ID]})
	}
	for _, u := range t.view.Units {
		step := t.progress(u)
		phase := &s.Phases[slices.IndexFunc(s.Phases, func(p PhaseStanding) bool { return p.ID == u.Phase })]
		phase.Steps, s.Tokens = append(phase.Steps, *step), s.Tokens+step.Tokens
		if u.Parent != "" {
			if s.StepsTotal++; u.Status == Complete {
				s.StepsComplete++
			}
		}
	}
	s.Phases = slices.DeleteFunc(s.Phases, func(p PhaseStanding) bool { return len(p.Steps) == 0 })
}

// filled returns a list that is [] in JSON, and never null.
func filled[T any](items []T) []T { return append([]T{}, items...) }
