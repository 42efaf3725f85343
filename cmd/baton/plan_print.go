package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"baton/engine"
	"baton/engine/plan"
	"baton/engine/plan/planner"
	"baton/engine/run"
	"baton/engine/text"
	"baton/engine/workspace"
)

// planPreview is the JSON of plan --dry-run. Its phases and steps are counts, as agent-baton's are.
type planPreview struct {
	*plan.Plan
	Phases    int            `json:"phases"`
	Steps     int            `json:"steps"`
	Outline   []plan.Phase   `json:"outline"`
	Cost      plan.Cost      `json:"cost_forecast"`
	WallClock plan.WallClock `json:"wall_clock"`
	// Explanation is set under --explain.
	Explanation string `json:"explanation,omitempty"`
}

// blockedPlan is the JSON of a plan that the hard gate refused.
type blockedPlan struct {
	Blocked bool          `json:"blocked"`
	Defects []plan.Defect `json:"defects"`
}

// planOutline is the part of a plan that a person writes.
type planOutline struct {
	Version int          `json:"version"`
	Summary string       `json:"task_summary"`
	Risk    string       `json:"risk_level"`
	Phases  []plan.Phase `json:"phases"`
}

var planTemplate = planOutline{Version: plan.Version, Summary: "Describe the task", Risk: "LOW", Phases: []plan.Phase{
	{ID: 1, Name: "Implement", Gate: &plan.Gate{Type: "test", Command: "make test"}, Steps: []plan.Step{{
		ID: "1.1", Agent: "backend-engineer", Description: "Describe the step", Model: "sonnet", Type: "developing",
		AllowedPaths: []string{"src/"}, Tests: []string{"make test"}, Criteria: []string{"Say what must be true afterwards"},
	}}},
	{ID: 2, Name: "Review", Steps: []plan.Step{{
		ID: "2.1", Agent: "code-reviewer", Description: "Review the result", Model: "sonnet", Type: "reviewing", DependsOn: []string{"1.1"},
	}}},
}}

// deliver saves and prints a plan, as the flags ask.
func (f *planFlags) deliver(ctx context.Context, a *app, e *engine.Engine, result *planner.Result) error {
	ws := e.Workspace()
	p, store := result.Plan, plan.NewStore(ws)
	a.warnOfPlan(p)
	if f.dryRun {
		preview := planPreview{Plan: p, Phases: len(p.Phases), Steps: countSteps(p), Outline: p.Phases, Cost: p.Forecast.Cost, WallClock: p.Forecast.WallClock}
		if f.explain {
			preview.Explanation = result.Explanation()
		}
		return a.out.Print(preview, func(pg *page) {
			drawPlan(pg, p, f.verbose)
			if f.explain {
				pg.Block("\n" + preview.Explanation)
			}
			pg.Linef("%s", dim("Dry run: nothing was written."))
		})
	}
	if f.save {
		if err := store.Save(ctx, p, a.now()); err != nil {
			return err
		}
		if err := a.noteSaved(ctx, e, p); err != nil {
			return err
		}
	}
	if f.explain {
		if err := workspace.WriteFile(ws.State("explanation.md"), []byte(result.Explanation()), 0o644); err != nil {
			return err
		}
	}
	return a.out.Print(p, func(pg *page) {
		drawPlan(pg, p, f.verbose || !f.save)
		if f.explain {
			pg.Linef("Plan explanation: %s", ws.Rel(ws.State("explanation.md")))
		}
		if !f.save {
			pg.Linef("%s", dim("Not saved: add --save to keep this plan for baton execute."))
			return
		}
		pg.Linef("Plan saved: %s", ws.Rel(store.Path("")))
		pg.Linef("Plan markdown: %s", ws.Rel(ws.State("plan.md")))
		drawPlanSummary(pg, p)
		pg.Linef("Next: baton execute start")
	})
}

// noteSaved says what saving a plan did to the preset, and which of its tests cannot start. e is from before it was saved.
func (a *app) noteSaved(ctx context.Context, e *engine.Engine, p *plan.Plan) error {
	var raising []string
	if err := e.Query(ctx, "data.baton.presets.raising_tiers", nil, &raising); err != nil {
		return err
	}
	if slices.Contains(raising, p.Risk) {
		a.out.Notef("this %s plan makes the preset regulated active, which limits agents' shell, until its run is complete or cancelled; "+
			"to leave it sooner: baton policy --activate %s", p.Risk, e.Preset())
	}
	warnings, err := run.MissingPrograms(ctx, e, p)
	for _, warning := range warnings {
		a.out.Warnf("%s", text.Line(warning))
	}
	return err
}

func (a *app) warnOfPlan(p *plan.Plan) {
	for _, warning := range p.Warnings {
		a.out.Warnf("%s", text.Line(warning))
	}
}

func countSteps(p *plan.Plan) (n int) {
	for range p.Steps() {
		n++
	}
	return n
}

func drawPlanSummary(pg *page, p *plan.Plan) {
	pg.Linef("Task ID: %s | Risk: %s | Budget: %s | Phases: %d | Steps: %d", p.TaskID, p.Risk, p.Budget, len(p.Phases), countSteps(p))
}

// drawPlan draws the preview, and with detail each step's files, tests and criteria too.
func drawPlan(pg *page, p *plan.Plan, detail bool) {
	pg.Linef("%s %s", bold("Plan:"), text.Clip(strings.Join(strings.Fields(p.Summary), " "), 200))
	for _, reason := range p.Reasons() {
		pg.Linef("  %s", reason)
	}
	drawConsultations(pg, p)
	if p.Goal != "" {
		pg.Linef("  Goal: %s (at most %d amendments)", p.Goal, p.MaxAmendCycles)
	}
	pg.Linef("")
	for _, phase := range p.Phases {
		pg.Linef("%s", bold(fmt.Sprintf("Phase %d: %s", phase.ID, phase.Name)))
		for _, insight := range p.Foresight {
			if phase.Foresight != "" && insight.Rule == phase.Foresight {
				pg.Linef("  %s %s (%g): %s", yellow("foresight"), insight.Rule, insight.Confidence, insight.Why)
			}
		}
		for _, step := range phase.Steps {
			drawPlanStep(pg, step, detail)
		}
		if phase.ApprovalRequired {
			pg.Linef("  %s %s", yellow("approval:"), phase.ApprovalDescription)
		}
		for _, gate := range phase.Gates() {
			name := gate.Name()
			if gate.Command == "" && gate.Description != "" {
				name += ", which reviewers judge: " + gate.Description
			}
			pg.Linef("  %s %s", yellow("blocking gate ("+gate.Type+"):"), name)
		}
	}
	pg.Linef("")
	pg.Linef("%s", bold("Forecast"))
	pg.Linef("  Cost: %s", p.Forecast.Cost)
	pg.Linef("  Wall-clock: %s", p.Forecast.WallClock)
	pg.Linef("  Prices: %s", p.Forecast.Cost.Prices)
	pg.Linef("  Budget: %s; quality: %d of 100", p.Budget, p.Quality.Score)
	for _, defect := range p.Quality.Defects {
		pg.Linef("    %s: %s", defect.Code, defect.Message)
	}
	pg.Linef("")
}

func drawPlanStep(pg *page, step plan.Step, detail bool) {
	description := strings.Join(strings.Fields(step.Description), " ")
	if !detail {
		pg.Linef("  %s %s: %s", step.ID, green(step.Agent), text.Clip(description, 100))
		return
	}
	pg.Linef("  %s %s (%s): %s", step.ID, green(step.Agent), step.Model, description)
	for _, fact := range step.Details() {
		pg.Linef("      %s %s", dim(fact.Label+":"), strings.Join(fact.Items, ", "))
	}
	for _, criterion := range step.Criteria {
		pg.Linef("      %s %s", dim("Accept:"), criterion)
	}
	for _, hint := range step.Hints {
		pg.Linef("      %s %s", dim("Hint:"), hint)
	}
}
