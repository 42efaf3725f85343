package run

import (
	"fmt"
	"strings"

	"baton/engine/text"
)

// Refusal is a request that the run does not allow.
type Refusal struct {
	Message string `json:"message"`
	// Defects lists all that is wrong, and Checks the results behind that.
	Defects []string `json:"defects,omitempty"`
	Checks  []Check  `json:"checks,omitempty"`
	// Next holds the commands that lead on.
	Next []string `json:"next"`
	// BadInput is set when the request could not be right at any point of the run.
	BadInput bool `json:"-"`
}

func (e *Refusal) Error() string {
	lines := []string{e.Message}
	for _, defect := range e.Defects {
		lines = append(lines, "  "+text.Line(defect))
	}
	return strings.Join(lines, "\n")
}

// Hint gives the commands that lead on.
func (e *Refusal) Hint() string { return strings.Join(e.Next, "\nor ") }

func refuse(format string, args ...any) *Refusal {
	return &Refusal{Message: fmt.Sprintf(format, args...), Next: []string{}}
}

func badInput(format string, args ...any) *Refusal {
	refusal := refuse(format, args...)
	refusal.BadInput = true
	return refusal
}

func (e *Refusal) then(commands ...string) *Refusal {
	e.Next = append(e.Next, commands...)
	return e
}

// over adds the checks that failed.
func (e *Refusal) over(checks []Check) *Refusal {
	for _, check := range checks {
		if !check.Passed {
			e.Defects, e.Checks = append(e.Defects, check.defect()), append(e.Checks, check)
		}
	}
	return e
}

// outOfTurn refuses something that is not due, and says what is.
func (t *turn) outOfTurn(format string, args ...any) *Refusal {
	action := t.view.Actions[0]
	return refuse("%s. %s", fmt.Sprintf(format, args...), action.Message).then(action.Next...)
}

// open refuses any change to a run that has ended.
func (t *turn) open() error {
	if t.Status != Running {
		return t.outOfTurn("nothing more can be done in this run")
	}
	return nil
}

// find returns the unit that a user named, in any letter case.
func (t *turn) find(id string) (*unit, error) {
	if u := t.unit(id); u != nil {
		return u, nil
	}
	if alike := t.units(func(u unit) bool { return strings.EqualFold(u.ID, strings.TrimSpace(id)) }); len(alike) == 1 {
		return t.unit(alike[0].ID), nil
	}
	if members := t.units(func(u unit) bool { return u.Parent == id && id != "" }); len(members) > 0 {
		return nil, badInput("step %s is a team's; name one of its members: %s", id, strings.Join(ids(members), ", "))
	}
	return nil, badInput("there is no step %q; the run has %s", id, strings.Join(ids(t.view.Units), ", "))
}
