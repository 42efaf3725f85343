package engine

import (
	"context"
	"sync/atomic"
	"time"

	"baton/engine/eval"
)

const (
	// extensionDeadline is the time that the extensions have, side by side, to judge one call.
	extensionDeadline = 2 * time.Second
	// verdictTime is kept back from a caller's deadline, so that what was found still gets its verdict.
	verdictTime = 500 * time.Millisecond
	// headStart is how long extensions take turns, which is cheapest. After it, those that still wait all start.
	headStart = 10 * time.Millisecond
	// timeToStop is how long an evaluation may take to heed its deadline.
	timeToStop = 200 * time.Millisecond
)

// An opinion is what one extension made of an input.
type opinion[T any] struct {
	values   []T
	problems []Problem
}

// consult starts to ask extensions about a rule. The function that it returns
// gives their opinions, in time whatever they do: one that is slow, stuck or
// crashes costs no other its say.
func consult[T any](
	ctx context.Context, e *Engine, rule string, asked []*extension, ask func(context.Context, *extension) ([]T, []Problem),
) func() ([]T, []Problem) {
	if len(asked) == 0 {
		return func() ([]T, []Problem) { return nil, nil }
	}
	limit := extensionDeadline
	if deadline, ok := ctx.Deadline(); ok {
		limit = min(limit, max(time.Until(deadline)-verdictTime, headStart))
	}
	ctx, cancel := context.WithTimeout(ctx, limit)

	opinions, done := make([]atomic.Pointer[opinion[T]], len(asked)), make(chan struct{})
	var started, finished atomic.Int64
	work := func() {
		eval.GrowStack()
		for i := started.Add(1) - 1; i < int64(len(asked)); i = started.Add(1) - 1 {
			opinions[i].Store(opinionOf(ctx, asked[i], rule, ask))
			if finished.Add(1) == int64(len(asked)) {
				close(done)
			}
		}
	}
	go work()
	relief := time.AfterFunc(headStart, func() {
		for range asked[1:] {
			go work()
		}
	})
	late := time.NewTimer(limit + timeToStop)
	return func() (all []T, problems []Problem) {
		defer cancel()
		defer relief.Stop()
		select {
		case <-done:
		case <-late.C:
		}
		stuck := false
		for i, x := range asked {
			if o := opinions[i].Load(); o != nil {
				all, problems = append(all, o.values...), append(problems, o.problems...)
			} else {
				stuck, problems = true, append(problems, x.problem(rule, "%v", eval.ErrDeadline))
			}
		}
		if stuck && e.opts.OnStuck != nil {
			e.opts.OnStuck()
		}
		return all, problems
	}
}

func opinionOf[T any](ctx context.Context, x *extension, rule string, ask func(context.Context, *extension) ([]T, []Problem)) (o *opinion[T]) {
	o = &opinion[T]{}
	defer func() {
		if cause := recover(); cause != nil {
			o.problems = []Problem{x.problem(rule, "the evaluator crashed on this policy: %v", cause)}
		}
	}()
	o.values, o.problems = ask(ctx, x)
	return o
}
