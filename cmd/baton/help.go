package main

import (
	"strings"

	"github.com/spf13/cobra"
)

// showHelp prints a command's Short, then its Long, which goes on from there, and its usage.
func showHelp(cmd *cobra.Command, _ []string) {
	cmd.Printf("%s.\n\n", cmd.Short)
	if cmd.Long != "" {
		cmd.Printf("%s\n\n", cmd.Long)
	}
	const noise = "[=true|false]" // pflag writes it after each switch
	cmd.Print(strings.ReplaceAll(cmd.UsageString(), noise, strings.Repeat(" ", len(noise))))
}

func newHelp(root *cobra.Command) *cobra.Command {
	return &cobra.Command{
		Use:     "help [COMMAND...]",
		Short:   "Show how a command is used",
		Example: "  baton help packs install",
		ValidArgsFunction: func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
			cmd, _, _ := root.Find(args)
			return commandNames(cmd), cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(_ *cobra.Command, args []string) error {
			cmd, rest, _ := root.Find(args) // it fails only for a root with no Args
			if err := noSuchCommand(cmd, rest); err != nil && cmd.HasSubCommands() {
				return exitWith(exitBadInput, err)
			}
			cmd.InitDefaultHelpFlag()
			return cmd.Help()
		},
	}
}
