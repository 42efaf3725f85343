package planner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"baton/engine/plan"
	"baton/engine/risk"
)

const root = "data.baton.plan."

var stages = []struct {
	name string
	do   func(*run, context.Context) error
}{
	{"classification", (*run).classify},
	{"roster", (*run).staff},
	{"risk", (*run).assess},
	{"decomposition", (*run).decompose},
	{"enrichment", (*run).enrich},
	{"validation", (*run).validate},
	{"assembly", (*run).assemble},
}

// all runs the stages in order.
func (r *run) all(ctx context.Context) (_ *Result, err error) {
	defer r.req.Trace.span("plan")(&err)
	r.Plan.Phases = nonNil(r.Plan.Phases)
	for i := range r.Plan.Phases {
		r.Plan.Phases[i].Steps = nonNil(r.Plan.Phases[i].Steps)
	}
	if err := r.checkSize(); err != nil {
		return nil, err
	}
	// The stages compile while the facts are gathered.
	compiled := make(chan error, 1)
	go func() { compiled <- r.compile() }()
	if err := errors.Join(r.gather(ctx), <-compiled); err != nil {
		return nil, err
	}
	if err := r.vet(ctx); err != nil {
		return nil, err
	}
	for _, stage := range stages {
		end := r.req.Trace.span("plan." + stage.name)
		err := stage.do(r, ctx)
		if end(&err); err != nil {
			return nil, err
		}
	}
	return &r.Result, nil
}

func (r *run) compile() error {
	refs := []string{root + "request.problems", "data.baton.risk.result"}
	for _, stage := range stages {
		refs = append(refs, root+stage.name+".result")
	}
	return r.e.Prepare(refs...)
}

func (r *run) ask(ctx context.Context, rule string, out any) error {
	return r.e.Query(ctx, root+rule, r.in, out)
}

func (r *run) classify(ctx context.Context) error {
	c, p := &classification{}, r.Plan
	if err := r.ask(ctx, "classification.result", c); err != nil {
		return err
	}
	r.in.Classification = c
	r.note(c.Notes...)

	// A value that stays keeps the reason for which it was first picked.
	was := p.Classification
	p.Classification = plan.Classification{
		Source: cmp.Or(was.Source, "rules"), Confidence: c.Confidence, Vague: c.Vague, Type: c.TypeReason, Complexity: c.ComplexityReason,
	}
	if p.Type == c.Type && was.Type != "" {
		p.Classification.Type, p.Classification.Confidence = was.Type, was.Confidence
	}
	if p.Complexity == c.Complexity && was.Complexity != "" {
		p.Classification.Complexity = was.Complexity
	}
	p.Version, p.TaskID, p.Type, p.Complexity = plan.Version, cmp.Or(p.TaskID, c.TaskID), c.Type, c.Complexity
	p.Stacks, p.Files = nil, nil
	for _, project := range c.Projects {
		p.Stacks = append(p.Stacks, plan.Stack{Name: project.Name, Framework: project.Framework, Dir: project.Dir})
	}
	if len(c.Targets) > 0 {
		p.Stack = c.Targets[0].Name
	}
	for _, file := range r.in.Repository.Files {
		p.Files = append(p.Files, file.Path)
	}
	return nil
}

func (r *run) staff(ctx context.Context) error {
	staffed := &roster{}
	err := r.ask(ctx, "roster.result", staffed)
	r.in.Roster = staffed
	return err
}

func (r *run) assess(ctx context.Context) error {
	p := r.Plan
	said, files := subject(p)
	classified, err := risk.Classify(ctx, r.e, said, files)
	if errors.Is(err, risk.ErrInput) {
		return &InputError{[]string{err.Error()}}
	}
	if err != nil {
		return err
	}
	r.in.Classified = &classified
	r.note(classified.Problems...)
	a := &assessment{}
	if err := r.ask(ctx, "risk.result", a); err != nil {
		return err
	}
	r.in.Risk = a
	if a.Lowered {
		if strings.TrimSpace(r.justification) == "" {
			return &InputError{[]string{fmt.Sprintf(`lowering the risk to %s needs --justification "why", which is logged`, a.Level)}}
		}
		r.Lowered = &plan.RiskOverride{From: a.From, To: a.Level, Justification: r.justification}
		p.RiskOverride = r.Lowered
	} else if a.Raised && !a.Overridden {
		p.RiskOverride = nil
	}
	if a.Raised && p.Risk != "" && r.in.Request.Chosen.Risk == "" {
		r.note(fmt.Sprintf("the risk rose from %s to %s: %s", p.Risk, a.Level, a.Reason))
	}
	p.Risk, p.Preset, p.Packs, p.Classification.Risk, p.RequiredAgents = a.Level, a.Preset, a.Packs, a.Reason, nil
	for _, need := range a.Required {
		p.RequiredAgents = append(p.RequiredAgents, need.Agent)
	}
	return nil
}

func (r *run) decompose(ctx context.Context) error {
	p := r.Plan
	added, problems := r.e.Collect(ctx, "foresight", ruleInput{Task: p.Summary, Files: nonNil(p.Files), Type: p.Type, Risk: p.Risk})
	for _, problem := range problems {
		r.note(fmt.Sprintf("%s: its foresight rules are left out: %s", problem.Source, problem.Message))
	}
	for _, rule := range added {
		r.in.Rules = append(r.in.Rules, addedRule(rule))
	}
	if err := r.ask(ctx, "decomposition.result", &r.foresight); err != nil {
		return err
	}
	r.in.Phases = r.foresight.Phases
	r.note(r.foresight.Notes...)
	p.Foresight = nonNil(p.Foresight)
	for _, verdict := range r.foresight.Foresight {
		if verdict.Fired && r.in.Request.Mode == modeNew {
			p.Foresight = append(p.Foresight, verdict.Insight)
		}
	}
	return nil
}

func (r *run) enrich(ctx context.Context) error {
	var enriched layout
	if err := r.ask(ctx, "enrichment.result", &enriched); err != nil {
		return err
	}
	r.note(enriched.Notes...)
	if r.renumber || slices.ContainsFunc(enriched.Phases, func(phase draftPhase) bool { return phase.Fresh }) {
		number(enriched.Phases)
		r.Plan.Budget = ""
	}
	r.in.Phases, r.Plan.Phases = nil, make([]plan.Phase, len(enriched.Phases))
	for i, phase := range enriched.Phases {
		r.Plan.Phases[i] = phase.Phase
	}
	return nil
}

func (r *run) validate(ctx context.Context) error {
	var v validation
	if err := r.ask(ctx, "validation.result", &v); err != nil {
		return err
	}
	if slices.ContainsFunc(v.Quality.Defects, func(d plan.Defect) bool { return d.Blocks }) {
		return &BlockedError{v.Quality.Defects, v.Missing}
	}
	r.note(v.Notes...)
	r.Plan.Quality, r.Plan.Budget = v.Quality, v.Budget
	return nil
}

func (r *run) assemble(ctx context.Context) error {
	var a assembly
	if err := r.ask(ctx, "assembly.result", &a); err != nil {
		return err
	}
	p := r.Plan
	p.ExecutionMode, p.GitStrategy, p.Forecast = a.ExecutionMode, a.GitStrategy, a.Forecast
	p.Warnings = append(r.notes, a.Notes...)
	return nil
}

func nonNil[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}
