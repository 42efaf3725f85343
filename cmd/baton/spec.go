package main

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"baton/engine/person"
	"baton/engine/spec"
)

func newSpec(a *app) *cobra.Command {
	cmd := group("spec", "Import requests for work, see their risk and cost, and approve or bounce them",
		newSpecImport(a), newSpecList(a), newSpecShow(a), newSpecDecide(a, spec.Approved), newSpecDecide(a, spec.Bounced))
	cmd.Example = "  baton spec import docs/refunds.md\n  baton spec approve refunds\n  baton plan --spec refunds --save"
	a.ignoreFlag(cmd.PersistentFlags(), "db", "baton keeps specs in files")
	return cmd
}

// specs returns the project's queue, for the named actor or else the user.
func (a *app) specs(ctx context.Context, actor string) (*spec.Queue, error) {
	e, err := a.engine(ctx)
	if err != nil {
		return nil, err
	}
	return spec.Open(e, cmp.Or(actor, person.Name(a.env)), a.now), nil
}

func newSpecList(a *app) *cobra.Command {
	var state, author string
	var count uint
	cmd := &cobra.Command{
		Use:     "list",
		Short:   "List the specs, with the state, risk and forecast of each",
		Example: "  baton spec list --state pending",
		RunE: func(cmd *cobra.Command, _ []string) error {
			want := spec.State(state)
			queue, err := a.specs(cmd.Context(), "")
			if err != nil {
				return err
			}
			all, skipped := queue.List()
			for _, err := range skipped {
				a.out.Warnf("%v", err)
			}
			specs := slices.DeleteFunc(all, func(s *spec.Spec) bool {
				return want != "" && s.State != want || author != "" && !strings.EqualFold(cmp.Or(s.Source.Author, s.Submitter), author)
			})
			specs = newest(specs, count)
			return a.out.Print(specs, func(p *page) { drawSpecs(p, specs) })
		},
	}
	addChoice(cmd, &state, "state", "only specs in `STATE`", string(spec.Pending), string(spec.Approved), string(spec.Bounced))
	cmd.Flags().StringVar(&author, "author", "", "only specs by `NAME`")
	cmd.Flags().UintVarP(&count, "count", "n", 0, "show only the newest `N`; 0 for all")
	a.ignoreFlag(cmd.Flags(), "project", "each project has a queue of its own, and this lists the one here")
	return cmd
}

func newSpecShow(a *app) *cobra.Command {
	return &cobra.Command{
		Use:     "show SPEC",
		Short:   "Show a spec's text, its assessment, and the decisions on it",
		Example: "  baton spec show refunds",
		RunE: func(cmd *cobra.Command, args []string) error {
			queue, err := a.specs(cmd.Context(), "")
			if err != nil {
				return err
			}
			s, err := queue.Find(args[0])
			if err != nil {
				return err
			}
			return a.out.Print(s, func(p *page) { drawSpec(p, s) })
		},
	}
}

func newSpecDecide(a *app, result spec.State) *cobra.Command {
	answer := spec.Answer{Result: result}
	var actor, key string
	cmd := &cobra.Command{
		Use:     "approve SPEC",
		Short:   "Approve a spec's present text; a change to it needs a new approval",
		Example: "  baton spec approve refunds",
		RunE: func(cmd *cobra.Command, args []string) error {
			if answer.Feedback = strings.TrimSpace(answer.Feedback); result == spec.Bounced && answer.Feedback == "" {
				return withHint(badInput("a bounce needs feedback"), `say what must change: --feedback "…"`)
			}
			queue, err := a.specs(cmd.Context(), actor)
			if err != nil {
				return err
			}
			if answer.Keys, err = a.witnessKeys(cmd.Context(), a.workspace(), key); err != nil {
				return err
			}
			s, err := queue.Decide(cmd.Context(), args[0], answer)
			if err != nil {
				return err
			}
			decision := s.Decisions[len(s.Decisions)-1]
			for _, notice := range decision.Notices {
				a.out.Notef("%s", notice)
			}
			return a.out.Print(s, func(p *page) {
				p.Linef("The spec %s is %s by %s, for the text with the digest %.12s.", s.ID, s.State, decision.Decider, s.Digest)
				if result == spec.Approved {
					p.Linef("Next: baton plan --spec %s --save", s.ID)
				}
			})
		},
	}
	if result == spec.Bounced {
		cmd.Use, cmd.Short = "bounce SPEC", "Send a spec back, with feedback"
		cmd.Long = "It cannot be planned until it changes or is approved."
		cmd.Example = `  baton spec bounce refunds --feedback "Say who may refund."`
	}
	cmd.Flags().StringVar(&answer.Feedback, "feedback", "", "`TEXT` that the spec's author should know")
	cmd.Flags().StringVar(&answer.Digest, "digest", "", "refuse unless the spec's digest still starts with `DIGEST`")
	cmd.Flags().StringVar(&actor, "actor", "", "decide as `NAME` (default $BATON_ACTOR, else user@host)")
	addSigningKeyFlag(cmd, &key, "the decision")
	return cmd
}
