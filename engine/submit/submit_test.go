package submit_test

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	"baton/engine"
	"baton/engine/duty"
	"baton/engine/submit"
)

func load(t testing.TB) *engine.Engine {
	t.Helper()
	e, err := engine.Load(t.Context(), engine.Options{Dir: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func rejection(t *testing.T, err error) *submit.Rejection {
	t.Helper()
	r, ok := errors.AsType[*submit.Rejection](err)
	if !ok {
		t.Fatalf("got %v, want a rejection", err)
	}
	return r
}

func fenced(body string) string { return "```json\n" + body + "\n```" }

var expect = submit.Expect{
	Authority:   map[string]string{"task_id": "task-1", "run_id": "r7", "step_id": "1.10", "lease": "2", "actor": "auditor"},
	Obligations: []submit.Item{{ID: "O-001", Text: "Names are masked"}, {ID: "O-010", Text: "Reads are logged"}},
	Criteria:    []submit.Item{{ID: "C1", Text: "It builds"}, {ID: "C2", Text: "No name is logged"}},
	Agents:      []string{"backend-engineer--go", "test-engineer"},
}

func TestVerdicts(t *testing.T) {
	e := load(t)
	const rejected = ""
	for text, want := range map[string]string{
		`{"verdict": "APPROVE"}`:                             "APPROVE",
		"\ufeffDone.\r\n" + fenced(`{"Verdict": "Ship"}`):    "APPROVE",
		`{'verdict': 'approved', rationale: 'a: b',}`:        "APPROVE",
		`{“verdict”: “approve”}`:                             "APPROVE",
		`{"review": {"verdict": "request changes"}}`:         "REQUEST_CHANGES",
		"```yaml\nverdict: block\n```":                       "VETO",
		`{"verdict": "APPROVE", "concerns": ["no index"]}`:   "APPROVE_WITH_CONCERNS",
		`{"verdict": "APPROVE", "concerns": ["None."]}`:      "APPROVE",
		`{"verdict": "ship-with-notes"}`:                     "APPROVE_WITH_CONCERNS",
		`No reason to VETO. {"verdict": "APPROVE"}`:          "APPROVE",
		`It reads {"port": 80}. {"verdict": "APPROVE"}`:      "APPROVE",
		`{"verdict": "VETO", "rationale": "a } and a \" {"}`: "VETO",
		`{"verdict": "VETO", "criteria": {"C2": false}}`:     "VETO",
		`{"verdict": "APPROVE", "criteria": {"C2": true}}`:   rejected,
		"approve":                              "APPROVE",
		"```\nAPPROVE\n```":                    "APPROVE",
		"REQUEST_CHANGES":                      "REQUEST_CHANGES",
		"Fine.\n\n**Final verdict:** Approve.": "APPROVE",
		"APPROVE - no name is logged":          "APPROVE",
		"APPROVE WITH CONCERNS: it is slow":    "APPROVE_WITH_CONCERNS",
		"VETO: it logs names":                  "VETO",
		"not approved, VETO":                   "VETO",

		"":                                          rejected,
		"ownership is clear":                        rejected,
		"this will unblock the team":                rejected,
		"not approved":                              rejected,
		"NOT APPROVED":                              rejected,
		"I would APPROVE a smaller change":          rejected,
		"APPROVE?":                                  rejected,
		"Verdict: APPROVE, once the tests run":      rejected,
		"Verdict: approve nothing":                  rejected,
		"> Verdict: APPROVE":                        rejected,
		"APPROVE\nOn reflection, VETO":              rejected,
		`{"verdict": "APPROVE`:                      rejected,
		`{"verdict": true}`:                         rejected,
		`{"verdict": null}`:                         rejected,
		`{"verdict": ["APPROVE"]}`:                  rejected,
		`{"verdict": "APPROVE | VETO"}`:             rejected,
		`{"verdict": "VETO", "verdict": "APPROVE"}`: rejected,
		`{"verdict": "APPROVE", "Verdict": "VETO"}`: rejected,
		`{"verdict": "APPROVE", "approved": false}`: rejected,
		`{"verdict": "APPROVE", "result": "veto"}`:  rejected,
		`{"verdict": "APPROVE", "rationale": "I cannot approve this."}`:             rejected,
		`{"verdict": "APPROVE", "criteria": {"C1": true, "C2": false}}`:             rejected,
		`{"verdict": "VETO", "quoting": {"verdict": "APPROVE"}`:                     rejected,
		fenced(`{"verdict": "APPROVE"}`) + "\nVerdict: VETO":                        rejected,
		fenced(`{"verdict": "APPROVE"}`) + "\n" + fenced(`{"verdict": "VETO"}`):     rejected,
		fenced(`{"verdict": "APPROVE"}`) + "\n" + fenced(`{"verdict": "VETO" "a"}`): rejected,
		strings.Repeat(`{"verdict": "APPROVE"}`, 1000):                              rejected,
		`{"verdict": "APPROVE"}` + strings.Repeat(" ", submit.MaxSize):              rejected,
	} {
		review, err := submit.ReadReview(t.Context(), e, text, expect)
		if _, isRejection := errors.AsType[*submit.Rejection](err); review.Verdict != want || isRejection != (want == rejected) {
			t.Errorf("%.90q: got %q and %v, want %q", text, review.Verdict, err, want)
		}
	}
}

func TestTheShapeIsNoApproval(t *testing.T) {
	e := load(t)
	for _, form := range []submit.Form{submit.FormReview, submit.FormPlanReview, submit.FormCheckpoint, submit.FormCritique} {
		shape, err := submit.Shape(t.Context(), e, form)
		if err != nil {
			t.Fatal(err)
		}
		_, err = submit.Read(t.Context(), e, form, shape, expect, new(submit.Review))
		if got := rejection(t, err).Shape; got != shape {
			t.Errorf("%s: the rejection shows %q", form, got)
		}
	}
}

func TestCanonicalTextHasNoWarning(t *testing.T) {
	text := `{"verdict": "APPROVE", "rationale": "ok", "manifests": [{"agent": "test-engineer", "paths": [], "tools": ["Read"]}]}`
	got, err := submit.ReadPlanReview(t.Context(), load(t), text, expect)
	want := submit.Review{
		Verdict: "APPROVE", Rationale: "ok", Warnings: []string{},
		Manifests: []duty.Manifest{{Agent: "test-engineer", Paths: []string{}, Tools: []string{"Read"}}},
	}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestManifestsAreRepaired(t *testing.T) {
	text := "Verdict: APPROVE\n" + fenced(`{"Permissions": {"Backend Engineer": {"allowedPaths": ["./src\\api/"], "tools": "Read, Edit", "mood": 1}}}`)
	got, err := submit.ReadPlanReview(t.Context(), load(t), text, expect)
	want := []duty.Manifest{{Agent: "backend-engineer--go", Paths: []string{"src/api/"}, Tools: []string{"Read", "Edit"}}}
	if err != nil || !reflect.DeepEqual(got.Manifests, want) || !strings.Contains(strings.Join(got.Warnings, "\n"), `"mood" is not a field`) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestARejectionListsEveryDefect(t *testing.T) {
	text := `{"verdict": "maybe", "manifests": [{"agent": "nobody", "paths": ["../up"]}, {"tools": []}, 3]}`
	_, err := submit.ReadPlanReview(t.Context(), load(t), text, expect)
	for _, want := range []string{"verdict:", "manifests[0].agent:", "manifests[0].paths:", "manifests[1].agent:", "manifests[2]:", `"rationale": "why"`} {
		if !strings.Contains(rejection(t, err).Error(), want) {
			t.Errorf("%q is missing from:\n%v", want, err)
		}
	}
}

func TestHandovers(t *testing.T) {
	e := load(t)
	for text, want := range map[string]submit.Handover{
		"":                   {Status: "complete"},
		"Masked the names.":  {Status: "complete", Summary: "Masked the names."},
		`{"Status": "FAIL"}`: {Status: "failed"},
		`{"claims": ["o-1 (masking)", "reads are logged."], "tokens": "1,200"}`: {Status: "complete", Tokens: 1200, Obligations: []string{"O-001", "O-010"}},
		`{"steps": [{"step": 2.10, "files": "a.go", "tests": "go test ./..."}]}`: {
			Status: "complete", Surfaces: []submit.Surface{{StepID: "2.10", Paths: []string{"a.go"}, Tests: []string{"go test ./..."}}},
		},
	} {
		got, err := submit.ReadHandover(t.Context(), e, text, expect)
		if got.Warnings = nil; err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %+v, %v", text, got, err)
		}
	}
	for _, text := range []string{`{"obligations": ["O-100"]}`, `{"obligations": ["O-001 but not O-010"]}`, `{"status": "half"}`} {
		_, err := submit.ReadHandover(t.Context(), e, text, expect)
		if rejection(t, err).Authority {
			t.Errorf("%q was rejected for its authority", text)
		}
	}
}

func TestCheckpoints(t *testing.T) {
	e := load(t)
	for text, want := range map[string]string{
		"CONTINUE": "CONTINUE", `{"verdict": "approve"}`: "CONTINUE", "Decision: pause": "PAUSE",
		"We must HALT here": "HALT", "do not CONTINUE": "", "discontinue": "",
	} {
		if got, err := submit.ReadCheckpoint(t.Context(), e, text, expect); got.Decision != want || (err != nil) != (want == "") {
			t.Errorf("%q: got %q, %v", text, got.Decision, err)
		}
	}
}

func TestCritiques(t *testing.T) {
	e := load(t)
	want := []submit.Judgement{{ID: "C1", Result: "met"}, {ID: "C2", Result: "unmet"}}
	for _, text := range []string{
		`{"criteria": {"c2": "FAIL", "c1": true}}`,
		`[{"id": 1, "met": true}, {"criterion": "C-2, on names", "status": "not met"}]`,
	} {
		var got submit.Critique
		if _, err := submit.Read(t.Context(), e, submit.FormCritique, text, expect, &got); err != nil || !reflect.DeepEqual(got.Criteria, want) {
			t.Errorf("%q: got %+v, %v", text, got, err)
		}
	}
	for _, text := range []string{"all met", `{"criteria": []}`, `{"criteria": {"C1": "met"}}`, `{"criteria": {"C1": "met", "C2": "met", "c2": "unmet"}}`} {
		_, err := submit.Read(t.Context(), e, submit.FormCritique, text, expect, new(submit.Critique))
		if rejection(t, err).Authority {
			t.Errorf("%q was rejected for its authority", text)
		}
	}
}

func TestAuthorityIsNeverRepaired(t *testing.T) {
	e := load(t)
	read := func(field string) error {
		_, err := submit.ReadReview(t.Context(), e, `{"verdict": "APPROVE", `+field+`}`, expect)
		return err
	}
	if err := read(`"runId": "r7", "step_id": 1.10, "lease_generation": 2, "actor": "auditor"`); err != nil {
		t.Fatal(err)
	}
	for _, field := range []string{
		`"run_id": "task-2"`, `"RUN-ID": "R7"`, `"task_id": " task-1"`, `"task_id": ["task-1"]`, `"task_id": ""`, `"step_id": 1.1`,
		`"lease": 1`, `"leaseGeneration": "02"`, `"actor": "Auditor"`, `"actor": "auditor", "actor": "architect"`,
	} {
		if !rejection(t, read(field)).Authority {
			t.Errorf("%s was rejected, but not for its authority", field)
		}
	}
}

func FuzzReadReview(f *testing.F) {
	e := load(f)
	f.Add(`{"verdict": "APPROVE", "manifests": {"a": {"paths": "x"}}, "criteria": [{"id": 1, "met": true}]}`)
	f.Add("Verdict: VETO\n```yaml\nconcerns: [a, {b: c}]\n```")
	f.Fuzz(func(t *testing.T, text string) {
		_, err := submit.ReadReview(t.Context(), e, text, expect)
		if _, isRejection := errors.AsType[*submit.Rejection](err); err != nil && !isRejection {
			t.Fatal(err)
		}
	})
}
