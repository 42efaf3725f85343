package run

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"baton/engine/submit"
)

// Critic judges acceptance criteria on captured output. It is given nothing that the implementer wrote about its work.
type Critic interface {
	Critique(ctx context.Context, criteria []submit.Item, evidence []Check) ([]submit.Judgement, error)
}

// NoModelError is a critic's or an evaluator's reply when the user has set up no model, and says why.
// After any other error of a critic's, the step does not pass.
type NoModelError string

func (e NoModelError) Error() string { return string(e) }

// criticise has the critic, if there is one, judge criteria on the output just captured, if all of that passed.
func (r *Runner) criticise(ctx context.Context, t *turn, u unit, items []submit.Item, c *capture) {
	if r.Critic == nil || len(items) == 0 || !c.passed() || !slices.ContainsFunc(c.checks, func(c Check) bool { return c.Command != "" }) {
		return
	}
	judgements, err := r.Critic.Critique(ctx, items, c.checks)
	if absent, ok := errors.AsType[NoModelError](err); ok {
		if c.noCritic = absent.Error(); c.noCritic != t.NoCritic {
			r.tellf("rules alone decided on the evidence, as they will at later steps: %v", absent)
		}
		return
	}
	var ruled struct {
		Faults []string `json:"faults"`
		Advice []string `json:"advice"`
	}
	if err == nil {
		err = r.Engine.Query(ctx, "data.baton.run.critic.result", submit.Critique{Criteria: judgements}, &ruled)
	}
	if c.unanswered = err != nil; c.unanswered {
		ruled.Faults = []string{fmt.Sprintf("the critic gave no answer, so nothing has passed: %v; "+
			"try again, or set BATON_MODEL=off to let rules alone decide", err)}
	}
	for _, said := range ruled.Advice {
		c.advice = append(c.advice, Advice{Gate: "evidence", Step: u.ID, Message: said})
	}
	check := r.finding("evidence", u, ruled.Faults)
	check.Fingerprint = c.files.fingerprint()
	c.checks = append(c.checks, check)
}

// criteria returns the units' acceptance criteria, each with an id such as 1.1-C2.
func criteria(units []unit) (items []submit.Item) {
	for _, u := range units {
		for i, text := range u.Criteria {
			items = append(items, submit.Item{ID: fmt.Sprintf("%s-C%d", u.ID, i+1), Text: text})
		}
	}
	return items
}
