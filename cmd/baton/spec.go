package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"baton/engine/person"
	"baton/engine/spec"
	"baton/engine/text"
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

func drawSpecs(p *page, specs []*spec.Spec) {
	if len(specs) == 0 {
		p.Linef("No specs. Add one with baton spec import.")
		return
	}
	rows := [][]string{{"ID", "STATE", "RISK", "FORECAST", "TITLE"}}
	for _, s := range specs {
		rows = append(rows, []string{s.ID, string(s.State), s.Risk, costBand(s), text.Clip(s.Title, 70)})
	}
	p.Table("", rows)
}

func costBand(s *spec.Spec) string {
	if s.Forecast == nil {
		return "none"
	}
	return fmt.Sprintf("$%.2f to $%.2f", s.Forecast.Cost.Band.Low, s.Forecast.Cost.Band.High)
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

func drawSpec(p *page, s *spec.Spec) {
	list := func(items []string) string { return cmp.Or(strings.Join(items, ", "), "none") }
	p.Linef("%s %s", bold(s.ID+":"), s.Title)
	rows := [][]string{
		{"State:", string(s.State)},
		{"Source:", cmp.Or(s.Source.URL, s.Source.Name)},
		{"Imported:", s.ImportedAt.Format("2006-01-02 15:04 MST") + " by " + s.Submitter},
		{"Digest:", s.Digest},
		{"Risk:", s.Risk + ", preset " + s.Preset},
		{"Signals:", list(s.Signals)},
		{"Packs:", list(s.Packs)},
		{"Reviewers:", list(s.Reviewers)},
	}
	if s.Forecast != nil {
		rows = append(rows, []string{"Cost:", s.Forecast.Cost.String()}, []string{"Time:", s.Forecast.WallClock.String()})
	}
	for _, warning := range s.Warnings {
		rows = append(rows, []string{"Warning:", warning})
	}
	for _, d := range s.Decisions {
		said := fmt.Sprintf("%s by %s on %s", d.Result, d.Decider, d.At.Format("2006-01-02"))
		if d.Digest != s.Digest {
			said += ", for an earlier text"
		}
		rows = append(rows, []string{"Decision:", strings.TrimSuffix(said+": "+d.Feedback, ": ")})
	}
	for _, task := range s.Tasks {
		rows = append(rows, []string{"Task:", task})
	}
	p.Table("", rows)
	// The text is a stranger's. The margin keeps it from passing for the lines above.
	p.Linef("")
	for line := range strings.Lines(s.Body) {
		p.Block("> " + line)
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
