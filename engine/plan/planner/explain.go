package planner

import (
	"fmt"
	"strings"
	"unicode"

	"baton/engine/markdown"
	"baton/engine/plan"
)

// Explanation says, in Markdown, why the plan is as it is.
func (r *Result) Explanation() string {
	var d markdown.Doc
	p := r.Plan
	d.Linef("# Why this plan: %s\n", p.Summary)
	d.Linef("Task ID: %s\n\n## Classification\n", markdown.Code{p.TaskID})
	d.List("- %s", p.Reasons())
	for _, file := range r.in.Repository.Files {
		d.Linef("- File %s: lines: %d; commits that changed it: %d of the last %d", markdown.Code{file.Path}, file.Lines, file.Commits, r.in.Repository.Commits)
	}
	r.explainRisk(&d)
	r.explainRouting(&d)

	d.Linef("\n## Foresight\n\nA rule fires at a confidence of %g or more, since the risk is %s.\n", r.foresight.Threshold, p.Risk)
	d.Linef("| Rule | Result | Confidence | Why |\n|---|---|---|---|")
	for _, v := range r.foresight.Foresight {
		result := "did not fire"
		if v.Fired {
			result = "fired: " + v.Phase
		}
		d.Linef("| %s | %s | %g | %s |", v.Rule, result, v.Confidence, v.Why)
	}

	cost := p.Forecast.Cost
	d.Linef("\n## Forecast\n\n- Cost: %s\n- Wall-clock: %s", cost.String(), p.Forecast.WallClock.String())
	d.Linef("- Estimate from the tables: %d tokens, of which %d are documents; expected retries add %d",
		p.Forecast.Baseline.Tokens, cost.KnowledgeTokens, cost.RetryTokens)
	d.Linef("- Prices: %s", cost.Prices)

	d.Linef("\n## Validation\n\n- Quality: %d of 100; budget: %s", p.Quality.Score, p.Budget)
	for _, defect := range p.Quality.Defects {
		d.Linef("- %s (%s): %s", defect.Code, defect.Severity, defect.Message)
	}
	d.List("- Warning: %s", p.Warnings)
	d.Linef("\n## The plan\n")
	return d.String() + mermaid(p)
}

func (r *Result) explainRisk(d *markdown.Doc) {
	d.Linef("\n## Risk signals\n\n%s Preset: %s.\n", r.in.Classified.Explanation, r.Plan.Preset)
	for _, signal := range r.in.Classified.Signals {
		d.Linef("- %s (%s), in the %s: %s", signal.Name, signal.Tier, signal.Where, markdown.Code{signal.Text})
	}
	d.List("- The pack %s applies.", r.Plan.Packs)
}

func (r *Result) explainRouting(d *markdown.Doc) {
	d.Linef("\n## Routing\n")
	if r.in.Request.Mode == modeNew {
		d.List("- %s", r.in.Roster.Routing)
		d.List("- %s: a part of a plan of this type and complexity, or asked for", r.in.Roster.Others)
	} else {
		d.Linef("- The plan keeps the agents that it came with.")
	}
	for _, need := range r.in.Risk.Required {
		d.Linef("- %s: required by %s", need.Agent, need.By)
	}
	d.List("- %s: advised at this risk", r.in.Risk.Advised)

	d.Linef("\n## History's influence\n\nEarlier runs read: %d.\n", len(r.in.History))
	d.List("- %s", r.in.Roster.History)
	for _, step := range r.Plan.Steps() {
		for _, hint := range step.Hints {
			d.Linef("- Step %s: %s", step.ID, hint)
		}
	}
	d.Linef("- The cost's band: %s", r.Plan.Forecast.Cost.Band.Basis)
}

// mermaid draws the plan as a flowchart: a box for each phase, then its approval and its gates.
func mermaid(p *plan.Plan) string {
	var b strings.Builder
	b.WriteString("```mermaid\nflowchart TD\n")
	var chain []string
	for i, phase := range p.Phases {
		id := fmt.Sprintf("phase%d", i+1)
		fmt.Fprintf(&b, "  subgraph %s[\"%d. %s\"]\n", id, phase.ID, label(phase.Name))
		nodes := map[string]string{}
		for j, step := range phase.Steps {
			node := fmt.Sprintf("%s_step%d", id, j+1)
			fmt.Fprintf(&b, "    %s[\"%s %s\"]\n", node, label(step.ID), label(step.Agent))
			for _, needed := range step.DependsOn {
				if from, ok := nodes[needed]; ok {
					fmt.Fprintf(&b, "    %s --> %s\n", from, node)
				}
			}
			nodes[step.ID] = node
		}
		b.WriteString("  end\n")
		chain = append(chain, id)
		if phase.ApprovalRequired {
			chain = append(chain, id+`_approval(["approval"])`)
		}
		for j, gate := range phase.Gates() {
			chain = append(chain, fmt.Sprintf(`%s_gate%d{{"%s"}}`, id, j+1, label(gate.Name())))
		}
	}
	return b.String() + "  " + strings.Join(chain, " --> ") + "\n```\n"
}

// label writes each character that Mermaid might obey as an entity.
func label(s string) string {
	var b strings.Builder
	for _, r := range s {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(" .,/-_:", r) {
			b.WriteRune(r)
		} else {
			fmt.Fprintf(&b, "#%d;", r)
		}
	}
	return b.String()
}
