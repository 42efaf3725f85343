package run

import (
	"context"
	"slices"

	"baton/engine/redact"
)

// Ask puts a role's question to the orchestrator, and waits for the answer.
// Asking the role's last question again waits for the same answer.
func (r *Runner) Ask(ctx context.Context, role, text string) (asked Question, err error) {
	text = redact.Text(text)
	_, err = r.change(context.WithoutCancel(ctx), func(t *turn) error {
		if err := t.open(); err != nil {
			return err
		}
		asked = Question{ID: len(t.Questions) + 1, Role: role, Text: text, AskedAt: r.now()}
		if held := t.heldBy(role); held != nil {
			asked.Step = held.ID
		}
		for _, earlier := range slices.Backward(t.Questions) {
			if earlier.Role == role && earlier.Text == text && earlier.Step == asked.Step {
				asked = earlier
				return nil
			} else if earlier.Role == role {
				break
			}
		}
		t.tick()
		t.Questions = append(t.Questions, asked)
		t.log(EventAsked, role, asked)
		return nil
	})
	if err != nil {
		return asked, err
	}
	err = r.poll(ctx, func(context.Context) (bool, error) {
		state, err := r.store().Load(r.Task)
		if err != nil {
			return false, err
		}
		if asked = state.Questions[asked.ID-1]; asked.Answer == "" && state.Status != Running {
			return false, refuse("the run ended (%s) before the question was answered", state.Status)
		}
		return asked.Answer != "", nil
	})
	return asked, err
}

// Answer answers a question; with id 0, the oldest that is open.
func (r *Runner) Answer(ctx context.Context, id int, text string) (answered Question, err error) {
	_, err = r.change(ctx, func(t *turn) error {
		at := slices.IndexFunc(t.Questions, func(q Question) bool { return q.Answer == "" && (id == 0 || q.ID == id) })
		if at < 0 {
			return t.outOfTurn("no such question is open")
		}
		t.tick()
		t.Questions[at].Answer = redact.Text(text)
		answered = t.Questions[at]
		t.log(EventAnswered, answered.Role, answered)
		return nil
	})
	return answered, err
}
