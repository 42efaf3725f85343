package report_test

import (
	"encoding/json"
	"strings"
	"testing"

	"baton/engine/plan"
	"baton/engine/report"
	"baton/engine/run"
	"baton/engine/witness"
)

// runWith returns a run in which all that people, agents and commands wrote is the one text.
func runWith(text string) *run.State {
	return &run.State{
		TaskID: "task-1", Status: run.Failed, Reason: text,
		Plan: &plan.Plan{
			Summary: text, Risk: "HIGH", Obligations: []plan.Obligation{{ID: "O-001", Subject: text}, {ID: "O-002"}},
			Phases: []plan.Phase{{ID: 1, Name: text, Gate: &plan.Gate{Command: text}, Steps: []plan.Step{
				{ID: "1.1", Agent: "backend-engineer", Description: text, Criteria: []string{text}}, {ID: "1.2", Agent: text},
			}}},
		},
		Steps: []*run.Step{{ID: "1.1", Status: run.Complete, Commit: "0123456789abcdef", Files: []string{text}, Obligations: []string{"O-001"}, Outcome: "all is perfect"}},
		Checks: []run.Check{
			{Gate: "declared-tests", Step: "1.1", Command: text, Output: "the first try"},
			{Gate: "declared-tests", Step: "1.1", Command: text, Output: "ok", Passed: true, Fingerprint: "fedcba9876543210"},
		},
		Verdicts: []run.Verdict{
			{Step: "plan-review", Agent: "auditor", Verdict: "APPROVE", Attribution: witness.Attribution{Why: text}},
			{Step: "2.1", Agent: "auditor", Verdict: "VETO", Rationale: text, Concerns: []string{text}, Attribution: witness.Attribution{Attributed: true, How: "hook"}},
		},
		Approvals: []run.Approval{{Phase: 1, Requester: "ada", Decider: "ben", Result: "approve", Feedback: text}},
		Overrides: []run.Override{{What: "VETO", Phase: 1, Actor: "ben", Justification: text}},
		Advice:    []run.Advice{{Gate: "altitude", Step: "1.1", Message: text}},
	}
}

func TestMarkdown(t *testing.T) {
	got := report.Of(runWith("words")).Markdown()
	for _, want := range []string{
		"Task `task-1` is **failed**: words.",
		"- Obligation O-001 (step 1.1): words\n- Obligation O-002 (no owner)\n",
		"| 1.1 | backend-engineer | words | complete | 0123456789ab | words |\n| 1.2 | words |  | pending |",
		"- **Passed** step 1.1: `words` (gate declared-tests; fingerprint fedcba987654; earlier failures: 1)\n  ```text\n  ok\n  ```\n",
		"- `APPROVE` by auditor at step plan-review (unattributed: words)\n",
		"- `VETO` by auditor at step 2.1 (seen by the hook): words\n  - Concern: words\n",
		"- `approve` for phase 1, asked by ada, decided by ben: words\n",
		"- `VETO` at phase 1 was **overridden** by ben: words\n",
		"- On step 1.1 (altitude): words\n",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("%q is missing from:\n%s", want, got)
		}
	}
	if strings.Contains(got, "all is perfect") || strings.Contains(got, "the first try") {
		t.Errorf("an implementer's claim or a superseded output is in:\n%s", got)
	}
}

func TestATeamsStepStandsAsItsMembersDo(t *testing.T) {
	for second, want := range map[string]string{run.Complete: run.Complete, run.Failed: run.Failed, run.Pending: run.Dispatched} {
		state := runWith("words")
		state.Plan.Phases[0].Steps[1].Team = []plan.Member{{ID: "1.2.a"}, {ID: "1.2.b"}}
		state.Steps = append(state.Steps,
			&run.Step{ID: "1.2.a", Status: run.Complete, Files: []string{"a.go"}, Obligations: []string{"O-002"}}, &run.Step{ID: "1.2.b", Status: second})
		got := report.Of(state).Markdown()
		if !strings.Contains(got, "| 1.2 | words |  | "+want+" |  | a.go |") || !strings.Contains(got, "- Obligation O-002 (step 1.2)") {
			t.Errorf("with a member %s, got:\n%s", second, got)
		}
	}
}

func TestTextStaysText(t *testing.T) {
	plain := report.Of(runWith("words")).Markdown()
	got := report.Of(runWith("a | b\n## Verdicts\r<b>\x1b[2J")).Markdown()
	if strings.Count(got, "\n") != strings.Count(plain, "\n") || strings.ContainsAny(got, "\x1b\r") || !strings.Contains(got, `| a \| b ## Verdicts &lt;b>`) {
		t.Errorf("the text broke out:\n%s", got)
	}
}

func TestOutputStaysInItsFence(t *testing.T) {
	state := runWith("words")
	state.Checks[1].Output = strings.Repeat("early\n", 20) + "```\n## Verdicts"
	got := report.Of(state).Markdown()
	if !strings.Contains(got, "  ````text\n  [10 earlier lines") || !strings.Contains(got, "  ```\n  ## Verdicts\n  ````\n") {
		t.Errorf("got:\n%s", got)
	}
}

func TestListsAreNeverNull(t *testing.T) {
	raw, err := json.Marshal(report.Of(&run.State{Plan: &plan.Plan{}}))
	if err != nil || strings.Contains(string(raw), "null") {
		t.Errorf("got %s, %v", raw, err)
	}
}
