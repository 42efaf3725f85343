package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"

	"github.com/spf13/cobra"

	"baton/engine/audit"
	"baton/engine/person"
)

func newComplianceRechain(a *app) *cobra.Command {
	var path, out string
	cmd := &cobra.Command{
		Use:   "rechain",
		Short: "Give hashes to a log from before entries were hashed",
		Long: `Only entries at the start of the log that have no hash get one, and the log records that.
The original is kept. A log with any other fault is refused: rechain never mends a chain.`,
		Example: "  baton compliance rechain\n  baton compliance rechain --log old.jsonl --out chained.jsonl",
		RunE: func(cmd *cobra.Command, _ []string) error {
			log := a.auditLog(path)
			done, err := log.Rechain(cmd.Context(), a.abs(cmp.Or(out, log.Path())), person.Name(a.env), a.now())
			if _, broken := errors.AsType[*audit.Fault](err); broken {
				return withHint(fmt.Errorf("nothing was rechained. %w", err), "new hashes would hide that fault; compare the log with a backup")
			}
			missing := errors.Is(err, fs.ErrNotExist)
			if err != nil && !missing {
				return err
			}
			return a.out.Print(done, func(p *page) {
				if missing {
					p.Linef("No audit log at %s — nothing to rechain.", a.workspace().Rel(log.Path()))
					return
				}
				p.Linef("Rechained %d entries -> %s", done.Entries, cmp.Or(out, path, done.Path))
				if done.Hashed == 0 {
					p.Linef("All had their hashes already, so none was changed.")
				} else {
					p.Linef("%d got their hashes now, and a new entry records that.", done.Hashed)
				}
				if done.Original != "" {
					p.Linef("The original is kept at %s", done.Original)
				}
			})
		},
	}
	addLogFlag(cmd, &path)
	addOutPathFlag(cmd, &out, "write to the new `FILE`, and leave the log as it is")
	return cmd
}
