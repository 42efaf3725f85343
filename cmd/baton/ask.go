package main

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"baton/engine/run"
)

func newAsk(a *app) *cobra.Command {
	x := &runApp{app: a}
	cmd := &cobra.Command{
		Use:     "ask QUESTION...",
		Short:   "Put a question to the orchestrator, and wait for the answer",
		Example: "  BATON_ROLE=implementer baton ask 'May I also change receipts/format.go?'",
	}
	return x.waiting(cmd, "no answer came", func(ctx context.Context, r *run.Runner, role string, args []string) error {
		asked := strings.TrimSpace(strings.Join(args, " "))
		question, err := r.Ask(ctx, role, asked)
		if err != nil {
			return err
		}
		return x.out.Print(question, func(p *page) { p.Block(question.Answer) })
	})
}
