package engine

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestNoExtensionCostsAnotherItsSay(t *testing.T) {
	for _, c := range []struct {
		extensions string
		deadline   time.Duration
		took       time.Duration
		want       string
	}{
		{"", time.Hour, 0, "[] [] false"},
		{"a silent b", time.Hour, 0, "[a b] [] false"},
		{"crash a", time.Hour, 0, "[a] [{crash f.rego: the evaluator crashed on this policy: oops}] false"},
		{"slow slow a", time.Hour, extensionDeadline, "[slow slow a] [] false"},
		{"slow a", time.Second, time.Second - verdictTime, "[slow a] [] false"},
		{"slow", verdictTime, headStart, "[slow] [] false"},
		{"stuck a", time.Hour, extensionDeadline + timeToStop, "[a] [{stuck f.rego: the policy did not finish in time}] true"},
	} {
		synctest.Test(t, func(t *testing.T) {
			stuck := false
			e := &Engine{project: &project{}, opts: Options{OnStuck: func() { stuck = true }}}
			for name := range strings.FieldsSeq(c.extensions) {
				x := &extension{source: name}
				if name != "silent" {
					x.rules = map[string][]definition{"r": {{file: "f.rego"}}}
				}
				e.project.extensions = append(e.project.extensions, x)
			}
			asked, _ := e.defining("r", nil)()
			ask := func(ctx context.Context, x *extension) ([]string, []Problem) {
				switch x.source {
				case "crash":
					panic("oops")
				case "slow":
					<-ctx.Done()
				case "stuck":
					<-t.Context().Done()
				}
				return []string{x.source}, nil
			}
			ctx, cancel := context.WithTimeout(t.Context(), c.deadline)
			defer cancel()
			start := time.Now()
			all, problems := consult(ctx, e, "r", asked, ask)()
			if got := fmt.Sprint(all, problems, stuck); got != c.want || time.Since(start) != c.took {
				t.Errorf("%q: got %s after %s, want %s after %s", c.extensions, got, time.Since(start), c.want, c.took)
			}
			e.opts.OnStuck = nil
			if again, _ := consult(t.Context(), e, "r", asked, ask)(); len(again) != len(all) {
				t.Errorf("%q: with no deadline and no OnStuck, got %s", c.extensions, again)
			}
		})
	}
}
