package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"
)

// needsNoFolder marks a command that can run with no working directory.
const needsNoFolder = "needs-no-folder"

func newRoot(a *app) *cobra.Command {
	root := group("baton", "The policy engine for AI coding agents")
	root.Example = "  baton init\n  baton explain 'git push --force origin main'"
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetOut(a.out.stdout)
	root.SetErr(a.out.stderr)
	root.PersistentFlags().BoolVar(&a.out.json, "json", false, "print JSON")
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		err := errors.Join(cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups())
		if a.parsed = err == nil; a.parsed && a.dirErr != nil && cmd.Annotations[needsNoFolder] == "" {
			return fmt.Errorf("the working directory cannot be read: %w", a.dirErr)
		}
		return err
	}
	section := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
		for _, command := range commands {
			command.GroupID = title
			root.AddCommand(command)
		}
	}
	section("Guard", newInit(a), newDoctor(a), newExplain(a), newExcept(a), newIntegrity(a), newCheck(a), newSandbox(a))
	section("Policy", newPolicy(a), newClassify(a), newPacks(a), newKeys(a), newInput(a), newReplay(a))
	section("Plan and run", newSpec(a), newPlan(a), newPlanEdit(a), newGoal(a), newExecute(a), newStatus(a), newGates(a))
	section("Evidence", newCompliance(a), newEvidence(a), newReport(a))
	section("For agents in a role", newWait(a), newHandover(a), newAsk(a))
	section("For the clients' hooks", newPolicyCheck(a), newComplyRecord(a), newHook(a), newResident(a))
	addVersion(a, root)
	return root
}

// group returns a command that only holds others. Alone, it prints its help.
func group(use, short string, children ...*cobra.Command) *cobra.Command {
	cmd := &cobra.Command{
		Use:                        use,
		Short:                      short,
		SuggestionsMinimumDistance: 2,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return nil
			}
			err := fmt.Errorf("%q is not a command of %s", args[0], cmd.CommandPath())
			if near := cmd.SuggestionsFor(args[0]); len(near) > 0 {
				return withHint(err, "did you mean %s %s?", cmd.CommandPath(), near[0])
			}
			return err
		},
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(children...)
	return cmd
}
