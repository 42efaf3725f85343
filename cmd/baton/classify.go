package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"baton/engine/plan"
	"baton/engine/preset"
	"baton/engine/risk"
)

type classification struct {
	risk.Result
	Model     plan.Consultation `json:"model_call"`
	Activated *preset.Change    `json:"activated,omitempty"`
}

func newClassify(a *app) *cobra.Command {
	var files trailingFlag
	var activate bool
	cmd := &cobra.Command{
		Use:   "classify TASK",
		Short: "Give a task its risk tier and its preset",
		Example: `  baton classify "Mask card numbers in receipts"
  baton classify "Tidy the helpers" --files src/auth/jwt.go Dockerfile --activate`,
		Args: func(cmd *cobra.Command, args []string) error {
			own, _ := files.split(args, true)
			return oneText(cmd, own)
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			e, err := a.engine(cmd.Context())
			if err != nil {
				return err
			}
			own, paths := files.split(args, true)
			task := own[0]
			for i, path := range paths {
				paths[i] = a.abs(path)
			}
			var c classification
			if c.Result, err = risk.Classify(cmd.Context(), e, task, paths); errors.Is(err, risk.ErrInput) {
				return exitWith(exitBadInput, err)
			} else if err != nil {
				return err
			}
			if c.Result, c.Model, err = a.secondOpinion(cmd.Context(), e, task, paths, c.Result); err != nil {
				return err
			}
			for _, problem := range c.Problems {
				a.out.Warnf("%s", problem)
			}
			if activate {
				active := preset.ForTask(task, c.Result)
				active.At, active.By = a.now(), "baton classify --activate"
				change, err := preset.Activate(cmd.Context(), e, active)
				if err != nil {
					return err
				}
				c.Activated = &change
			}
			return a.out.Print(c, c.render)
		},
	}
	files.declare(cmd, "files", "the `PATHS` that the task touches, with spaces or commas between them")
	cmd.Flags().BoolVar(&activate, "activate", false, "make the task's preset the active one")
	return cmd
}

func (c classification) render(p *page) {
	p.Linef("Risk Level: %s", bold(c.Level))
	p.Linef("Preset: %s", c.DisplayName)
	p.Linef("Confidence: %s", c.Confidence)
	if len(c.Found) > 0 {
		p.Linef("Signals: %s", strings.Join(c.Found, ", "))
	}
	rows := make([][]string, len(c.Signals))
	for i, s := range c.Signals {
		rows[i] = []string{s.Name, s.Tier, fmt.Sprintf("%q in the %s", s.Text, s.Where), ""}
		if s.Pack != "" {
			rows[i][3] = "from the pack " + s.Pack
		}
	}
	p.Table("  ", rows)
	p.Linef("Explanation: %s", c.Explanation)
	if len(c.StackedOn) > 1 {
		p.Linef("Stacked on: %s", strings.Join(c.StackedOn, ", "))
	}
	if len(c.Agents) > 0 {
		p.Linef("Required agents: %s", strings.Join(c.Agents, ", "))
	}
	if c.Model.Answered {
		p.Linef("Classified by: rules and %s", c.Model.Model)
	}
	if c.Activated != nil {
		renderActivation(p, *c.Activated)
	}
}
