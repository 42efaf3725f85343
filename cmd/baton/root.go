package main

import (
	"fmt"

	"github.com/spf13/cobra"
)

// The annotations that mark a command.
const (
	// needsNoFolder: it can run with no working directory.
	needsNoFolder = "needs-no-folder"
	// answersHook: its handler reads the command line itself, and answers as a client expects.
	answersHook = "answers-hook"
)

func newRoot(a *app) *cobra.Command {
	root := group("baton", "The policy engine for AI coding agents")
	root.Example = "  baton init\n  baton explain 'git push --force origin main'"
	root.Long = "Start with baton init, which installs the guard. Each command has --help, with examples.\n" +
		"A command exits 0 when it is done, 1 when it failed or was refused, and 2 on bad input."
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetOut(a.out.stdout)
	root.SetErr(a.out.stderr)
	root.SetHelpFunc(showHelp)
	root.SetFlagErrorFunc(a.flagMistake)
	root.PersistentFlags().BoolVar(&a.out.json, "json", false, "print the result, or the error, as one JSON value")
	root.PersistentFlags().BoolP("help", "h", false, "show how the command is used")
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		if a.parsed = true; a.dirErr != nil && cmd.Annotations[needsNoFolder] == "" {
			return withHint(fmt.Errorf("the working directory cannot be read: %w", a.dirErr), "change to a folder that exists")
		}
		return nil
	}
	section := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
		for _, command := range commands {
			command.GroupID = title
			root.AddCommand(command)
		}
	}
	section("Guard", newInit(a), newDoctor(a), newExplain(a), newLog(a), newExcept(a), newIntegrity(a), newCheck(a), newSandbox(a))
	section("Policy", newPolicy(a), newClassify(a), newPacks(a), newKeys(a), newInput(a), newReplay(a))
	section("Plan and run", newSpec(a), newPlan(a), newPlanEdit(a), newGoal(a), newExecute(a), newStatus(a), newGates(a))
	section("Evidence", newCompliance(a), newEvidence(a), newReport(a))
	section("For agents in a role", newWait(a), newHandover(a), newAsk(a))
	section("For the clients' hooks", newPolicyCheck(a), newComplyRecord(a), newHook(a), newResident(a))
	help := newHelp(root)
	section("About baton", help, newVersion(a, root), newCompletion(a, root))
	root.SetHelpCommand(help)
	a.applyConventions(root)
	return root
}

// applyConventions gives cmd, and each command under it, what all commands share.
func (a *app) applyConventions(cmd *cobra.Command) {
	a.checkUsage(cmd)
	if cmd.Annotations[answersHook] == "" {
		acceptSpellings(cmd)
	}
	if a.completing() {
		a.offerValues(cmd)
	}
	for _, child := range cmd.Commands() {
		a.applyConventions(child)
	}
}

// group returns a command that only holds others. Alone, it prints its help.
func group(use, short string, children ...*cobra.Command) *cobra.Command {
	cmd := &cobra.Command{
		Use:                        use,
		Short:                      short,
		SuggestionsMinimumDistance: 2,
		Args:                       noSuchCommand,
		RunE:                       helpOfGroup,
	}
	cmd.AddCommand(children...)
	return cmd
}

func helpOfGroup(cmd *cobra.Command, _ []string) error {
	if asJSON, _ := cmd.Flags().GetBool("json"); asJSON {
		return withHint(badInput("%s needs a command", cmd.CommandPath()), "its commands are %s", series(commandNames(cmd), "and"))
	}
	return cmd.Help()
}
