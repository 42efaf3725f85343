package main

import (
	"context"

	"github.com/spf13/cobra"

	"baton/engine/run"
)

func newHandover(a *app) *cobra.Command {
	x := &runApp{app: a}
	var s submission
	cmd := &cobra.Command{
		Use:   "handover [OUTCOME]",
		Short: "Submit the step that this agent's role holds",
		Long:  `It is accepted only if its gates pass. BATON_ROLE names the role.`,
		Example: `  BATON_ROLE=implementer baton handover 'Masks all but four digits' --lease 1
  BATON_ROLE=auditor baton handover '{"verdict": "APPROVE", "rationale": "No number is left."}'`,
		Args: oneText,
	}
	s.declare(cmd)
	return x.command(cmd, func(ctx context.Context, r *run.Runner, args []string) (err error) {
		if s.Role, err = x.role(); err != nil {
			return err
		}
		if len(args) > 0 {
			if s.Outcome != "" || s.file != "" {
				return withHint(badInput("the outcome is given twice"), "give it as the argument, with --outcome or with --outcome-file")
			}
			s.Outcome = args[0]
		}
		receipt, err := x.submit(ctx, cmd, r, &s)
		if err != nil {
			return err
		}
		receipt.Action = run.Action{Type: run.ActionWait, Message: "Wait for your next step.", Next: []string{"baton wait"}}
		if s.DryRun {
			receipt.Action.Message, receipt.Action.Next = "The step is still yours.", []string{"baton handover 'SUMMARY'"}
		}
		return x.out.Print(receipt, func(p *page) {
			drawReceipt(p, receipt)
			p.Linef("Next: %s", receipt.Action.Next[0])
		})
	})
}
