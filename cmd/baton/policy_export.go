package main

import (
	"github.com/spf13/cobra"

	"baton/bundle/pack"
)

func newPolicyExport(a *app) *cobra.Command {
	var force bool
	cmd := &cobra.Command{
		Use:     "export FOLDER",
		Short:   "Write the built-in Rego and the input schemas, for editors, opa and Regal",
		Example: "  baton policy export builtin\n  opa check --strict --schema builtin/schemas/call/schema.json .claude/packs/payments",
		RunE: func(_ *cobra.Command, args []string) error {
			dir := a.abs(args[0])
			files, err := pack.ExportBuiltin(a.workspace(), dir, force)
			if err != nil {
				return err
			}
			return a.out.Print(struct {
				Dir   string   `json:"dir"`
				Files []string `json:"files"`
			}{dir, files}, func(p *page) {
				p.Linef("Wrote %d files to %s. They are a copy to read: baton does not load them.", len(files), dir)
			})
		},
	}
	cmd.Flags().BoolVar(&force, "force", false, "replace files that differ")
	return cmd
}
