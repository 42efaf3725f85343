package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"baton/bundle/pack"
	"baton/engine"
)

func newPolicyTest(a *app) *cobra.Command {
	return &cobra.Command{
		Use:     "test",
		Short:   "Run the Rego tests in .claude/policies, with coverage",
		Long:    `It needs no opa. It exits 1 if a test fails, or if there is none. A pack has baton packs test.`,
		Example: "  baton policy test",
		RunE: func(cmd *cobra.Command, _ []string) error {
			report, err := pack.TestProject(cmd.Context(), a.workspace())
			if err != nil {
				return err
			}
			err = a.out.Print(report, func(p *page) { drawPackTests(p, report) })
			if report.Err() != nil {
				return exitWith(exitFailed, err)
			}
			return err
		},
	}
}

// warnOfDoubts names the rules that load and may never match, in the project and in the packs that are tried
// beside it. It is for the commands by which people try rules; said holds what they have been told already.
func (a *app) warnOfDoubts(said []engine.Problem, tried ...string) {
	doubts := pack.ProjectDoubts(a.workspace())
	for _, dir := range tried {
		if p, err := pack.Read(dir); err == nil { // the caller has loaded it, or has no pack to try
			doubts = append(doubts, p.Doubts()...)
		}
	}
	for i, doubt := range doubts {
		same := func(p engine.Problem) bool {
			return strings.Contains(p.Message, fmt.Sprintf("%s:%d:", doubt.File, doubt.Line))
		}
		if !slices.ContainsFunc(said, same) && !slices.Contains(doubts[:i], doubt) {
			a.out.Warnf("%s", doubt.Error())
		}
	}
}
