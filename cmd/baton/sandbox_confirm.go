package main

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"baton/engine/person"
	"baton/engine/sandbox"
)

func newSandboxConfirm(a *app) *cobra.Command {
	var dryRun bool
	cmd := &cobra.Command{
		Use:   "confirm PACK [GATE]",
		Short: "Let an installed pack's gate commands run",
		Long: `They run in the sandbox. The confirmation is logged, and holds on this machine until the command
changes.`,
		Example: "  baton sandbox confirm hipaa --dry-run\n  baton sandbox confirm hipaa",
		RunE: func(cmd *cobra.Command, args []string) error {
			e, err := a.engine(cmd.Context())
			if err != nil {
				return err
			}
			gates, err := sandbox.Gates(cmd.Context(), e)
			if err == nil {
				gates, err = chooseGates(gates, args)
			}
			if err == nil && !dryRun {
				err = sandbox.Confirm(cmd.Context(), e, gates, person.Name(a.env))
			}
			if err != nil {
				return err
			}
			return a.out.Print(gates, func(p *page) { drawConfirmations(p, gates) })
		},
	}
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "show the commands, and confirm nothing")
	return cmd
}

func chooseGates(gates []sandbox.Gate, args []string) ([]sandbox.Gate, error) {
	origin := "pack:" + strings.TrimPrefix(args[0], "pack:")
	gates = slices.DeleteFunc(gates, func(g sandbox.Gate) bool { return !strings.EqualFold(g.Origin, origin) })
	if len(gates) == 0 {
		return nil, withHint(fmt.Errorf("no pack called %q has gates here", args[0]), "baton packs list shows the packs")
	}
	if gates = slices.DeleteFunc(gates, func(g sandbox.Gate) bool { return len(args) > 1 && !strings.EqualFold(g.ID, args[1]) }); len(gates) == 0 {
		return nil, withHint(badInput("the pack %q has no gate %q", args[0], args[1]), "baton sandbox confirm %s --dry-run lists its gates", args[0])
	}
	return gates, nil
}

func drawConfirmations(p *page, gates []sandbox.Gate) {
	for _, g := range gates {
		if g.At.IsZero() {
			p.Linef("%s %s: %s", g.Origin, bold(g.ID), yellow("not confirmed"))
		} else {
			p.Linef("%s %s: %s by %s on %s", g.Origin, bold(g.ID), green("confirmed"), g.By, g.At.Format(time.DateOnly))
		}
		p.Linef("  %s", g.Command)
	}
}
