// Package submit puts what an agent or a model submits into canonical form. It
// finds the objects in a text; policies/submit holds each form's fields, their
// aliases, and what is harmless drift and what a defect.
package submit

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"baton/engine"
	"baton/engine/text"
)

// MaxSize is the longest text that is read, in bytes.
const MaxSize = 256 << 10

// Form names one of the forms in data.baton.submit.forms.
type Form string

// The forms of a run.
const (
	FormReview     Form = "review"
	FormPlanReview Form = "plan_review"
	FormCheckpoint Form = "checkpoint"
	FormHandover   Form = "handover"
	FormCritique   Form = "critique"
)

// Expect is what baton already holds, and a submission may refer to.
type Expect struct {
	// Authority maps "task_id", "run_id", "step_id", "lease" and "actor" to their true values.
	// A submission need not give them, and one that it gives must be exact.
	Authority   map[string]string `json:"authority,omitempty"`
	Obligations []Item            `json:"obligations,omitempty"`
	Criteria    []Item            `json:"criteria,omitempty"`
	// Agents are those that a manifest may name; any, if there are none.
	Agents []string `json:"agents,omitempty"`
}

// Item is something that a submission names by its id.
type Item struct {
	ID   string `json:"id"`
	Text string `json:"text"`
}

// Defect is one thing that is wrong with a submission.
type Defect struct {
	Path    string `json:"path"`
	Message string `json:"message"`
}

// Rejection is the error for a submission whose meaning is not clear, or not allowed.
type Rejection struct {
	Form    Form     `json:"form"`
	Defects []Defect `json:"defects"`
	// Shape shows what to produce.
	Shape string `json:"shape"`
	// Authority is set when one of the defects is a wrong authority field.
	Authority bool `json:"authority"`
	// Silent is set for a text that does not even try to give the form's decision.
	Silent bool `json:"-"`
}

func (r *Rejection) Error() string {
	var b strings.Builder
	fmt.Fprintf(&b, "the %s was not accepted:", strings.ReplaceAll(string(r.Form), "_", " "))
	for _, d := range r.Defects {
		fmt.Fprintf(&b, "\n  - %s: %s", text.Line(d.Path), text.Line(d.Message))
	}
	return b.String() + "\nSubmit it again in this shape:\n" + r.Shape
}

type readInput struct {
	Form   Form   `json:"form"`
	Expect Expect `json:"expect"`
	Text   string `json:"text"`
	parts
}

const (
	resultRule = "data.baton.submit.result"
	shapeRule  = "data.baton.submit.shape"
)

// Read decodes the canonical form of a text into out, and returns a warning for
// each repair. If the text has defects, the error is a [*Rejection] and out is untouched.
func Read(ctx context.Context, e *engine.Engine, form Form, submitted string, expect Expect, out any) (warnings []string, err error) {
	if len(submitted) > MaxSize {
		return nil, overLimit(ctx, e, form, fmt.Sprintf("%d KiB", MaxSize>>10))
	}
	submitted = string(text.Decode([]byte(submitted)))
	found := scan(submitted)
	if found.values > maxValues {
		return nil, overLimit(ctx, e, form, fmt.Sprintf("%d JSON values", maxValues))
	}
	var result struct {
		Rejection
		Value    json.RawMessage `json:"value"`
		Warnings []string        `json:"warnings"`
		Silent   bool            `json:"silent"`
	}
	if err := e.Query(ctx, resultRule, readInput{form, expect, submitted, found}, &result); err != nil {
		return nil, err
	}
	if len(result.Defects) > 0 {
		result.Rejection.Silent = result.Silent
		return nil, &result.Rejection
	}
	return result.Warnings, json.Unmarshal(result.Value, out)
}

func overLimit(ctx context.Context, e *engine.Engine, form Form, limit string) error {
	shape, err := Shape(ctx, e, form)
	if err != nil {
		return err
	}
	return &Rejection{Form: form, Shape: shape, Defects: []Defect{{"text", "it is over the limit of " + limit}}}
}

// Shape returns an example of a form, for a prompt.
func Shape(ctx context.Context, e *engine.Engine, form Form) (shape string, err error) {
	err = e.Query(ctx, shapeRule, readInput{Form: form}, &shape)
	return shape, err
}
