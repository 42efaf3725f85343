package main

import (
	"github.com/spf13/cobra"

	"baton/engine/run"
)

func newGates(a *app) *cobra.Command {
	return &cobra.Command{
		Use:     "gates",
		Short:   "List the gates, each with its rule, its Rego module and its conformance test",
		Example: "  baton gates\n  baton gates --json",
		RunE: func(cmd *cobra.Command, _ []string) error {
			e, err := a.engine(cmd.Context())
			if err != nil {
				return err
			}
			gates, err := run.Gates(cmd.Context(), e)
			if err != nil {
				return err
			}
			return a.out.Print(gates, func(p *page) {
				for _, gate := range gates {
					p.Linef("%s\n  %s", bold(gate.ID), gate.Summary)
					p.Linef("  Rule: %s, in %s\n  Test: %s\n", dim(gate.Rule), dim(gate.Module), dim(gate.Test))
				}
			})
		},
	}
}
