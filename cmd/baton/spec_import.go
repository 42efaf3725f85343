package main

import (
	"context"
	"errors"
	"iter"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"baton/engine/spec"
	"baton/engine/spec/tracker"
)

func newSpecImport(a *app) *cobra.Command {
	var label string
	cmd := &cobra.Command{
		Use:   "import SOURCE...",
		Short: "Import GitHub issues, Azure DevOps work items or Markdown files",
		Long:  `Importing again updates a spec, and never duplicates it.`,
		Example: `  baton spec import docs/refunds.md
  baton spec import OWNER/REPO#12
  baton spec import OWNER/REPO --label ready
  AZURE_DEVOPS_ORG=ORG baton spec import 4711`,
		RunE: func(cmd *cobra.Command, args []string) error {
			queue, err := a.importQueue(cmd.Context(), len(args) > 1 || label != "")
			if err != nil {
				return err
			}
			imported := []spec.Imported{}
			var failures []error
			for draft, err := range a.drafts(cmd.Context(), args, label) {
				var one spec.Imported
				if err == nil {
					one, err = queue.Import(cmd.Context(), draft)
				}
				if err != nil {
					failures = append(failures, err)
				} else if !slices.ContainsFunc(imported, func(seen spec.Imported) bool { return seen.ID == one.ID }) {
					imported = append(imported, one)
				}
			}
			err = errors.Join(failures...)
			if _, bad := errors.AsType[*tracker.RefError](err); bad {
				err = exitWith(exitBadInput, err)
			}
			if len(imported) == 0 && err != nil {
				return err
			}
			return errors.Join(a.out.Print(imported, func(p *page) { drawImported(p, imported) }), err)
		},
	}
	cmd.Flags().StringVar(&label, "label", "", "import every open issue of a GitHub repository that has `LABEL`")
	cmd.Flags().Bool("overwrite", false, "")
	cmd.Flags().Lookup("overwrite").Hidden = true // agent-baton's flag for what an import always does
	return cmd
}

// drafts yields what each source holds, or why it could not be read.
func (a *app) drafts(ctx context.Context, sources []string, label string) iter.Seq2[spec.Draft, error] {
	return func(yield func(spec.Draft, error) bool) {
		for _, source := range sources {
			if info, err := os.Stat(a.abs(source)); err == nil && !info.IsDir() && label == "" {
				if !yield(spec.FromFile(a.workspace(), a.abs(source))) {
					return
				}
				continue
			}
			query := tracker.Query{Ref: source, Label: label, Env: a.env, Notify: func(message string) { a.out.Notef("%s", message) }}
			for item, err := range tracker.Fetch(ctx, query) {
				if !yield(spec.FromItem(item), err) {
					return
				}
			}
		}
	}
}

func drawImported(p *page, imported []spec.Imported) {
	if len(imported) == 0 {
		p.Linef("No open issue has this label.")
	}
	for _, one := range imported {
		p.Linef("%s %s: %s", one.Change, bold(one.ID), one.Title)
		p.Linef("  %s; risk %s; forecast %s", one.State, one.Risk, costBand(one.Spec))
		if one.Lapsed {
			p.Linef("  %s", yellow("Its text changed, so it needs a new approval."))
		}
	}
}
