package hook

import (
	"context"
	"fmt"

	"baton/engine/eval"
)

var errLate = fmt.Errorf("the policy gave no answer within %s", decideDeadline)

// A task is work that a hook can stop waiting for: Rego's built-ins and a stuck disk do not heed a context.
type task[T any] chan outcome[T]

type outcome[T any] struct {
	value T
	err   error
}

// start begins work. A panic in it becomes its error.
func start[T any](work func() (T, error)) task[T] {
	done := make(task[T], 1)
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				done <- outcome[T]{err: fmt.Errorf("baton has a bug, and crashed: %v", cause)}
			}
		}()
		eval.GrowStack()
		value, err := work()
		done <- outcome[T]{value, err}
	}()
	return done
}

// wait returns the task's outcome, or errLate when ctx ends first.
func (t task[T]) wait(ctx context.Context) (T, error) {
	select {
	case o := <-t:
		return o.value, o.err
	case <-ctx.Done():
		var none T
		return none, errLate
	}
}
