package main

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// spellings gives a flag's other names, most of them agent-baton's. They hold on every command that has the flag.
// A flag that the guard's rules look for, such as --force, must have none.
var spellings = map[string][]string{
	"claim":         {"obligation", "obligations"},
	"count":         {"limit"},
	"criterion":     {"criteria"},
	"feedback":      {"notes"},
	"files":         {"paths"},
	"import":        {"import-plan"},
	"justification": {"reason"},
	"log":           {"compliance-log"},
	"notes":         {"gate-output"},
	"out":           {"output"},
	"outcome":       {"summary"},
	"phase-id":      {"phase"},
	"plan":          {"plan-file"},
	"project":       {"dir"},
	"reason":        {"justification"},
	"step":          {"step-id"},
	"task-id":       {"task"},
	"test":          {"tests"},
	"use":           {"for"},
}

// acceptSpellings makes cmd take the other names of its flags.
func acceptSpellings(cmd *cobra.Command) {
	meant := map[string]string{}
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		for _, other := range spellings[flag.Name] {
			if cmd.Flags().Lookup(other) == nil {
				meant[other] = flag.Name
			}
		}
	})
	if len(meant) > 0 {
		cmd.Flags().SetNormalizeFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
			return pflag.NormalizedName(cmp.Or(meant[name], name))
		})
	}
}

// lackedCommands are agent-baton's that baton lacks, and what to do without each.
var lackedCommands = map[string]string{
	"baton execute feedback":      "baton execute approve --result approve-with-feedback passes feedback on to later steps",
	"baton execute interact":      "an agent puts a question with baton ask, and baton execute answer replies",
	"baton execute resume-budget": "baton does not pause a run for its budget; baton execute resume picks one up after a crash",
	"baton execute run":           "baton runs no agents; baton init --agents installs an orchestrator that drives baton execute next",
	"baton spec create":           "write a Markdown file, and run baton spec import FILE",
	"baton spec export":           "run baton spec show SPEC --json",
	"baton spec link":             "baton plan --spec SPEC --save links the spec to its task",
	"baton spec score":            "baton keeps no scorecards; baton report shows how a task went",
}

// lackedPlanFlags are agent-baton's flags for features that baton lacks, and what to do without each.
var lackedPlanFlags = map[string]string{
	"release":          "baton does not group plans into releases",
	"manager-mode":     "baton has no manager mode; approvals follow the plan's risk",
	"workflow":         "baton has no named workflows; shape the plan with --task-type and baton plan-edit",
	"intervention":     "baton has no intervention levels; approvals follow the plan's risk",
	"save-as-template": "baton keeps no templates; copy the saved plan.json, and read it with --import",
	"from-template":    "baton keeps no templates; read a copy of a plan.json with --import",
	"skip-init":        "baton plan never generates agents, so there is nothing to skip",
}

func declareLackedPlanFlags(cmd *cobra.Command) {
	for name := range lackedPlanFlags {
		cmd.Flags().String(name, "", "")
		cmd.Flag(name).NoOptDefVal, cmd.Flag(name).Hidden = "given", true
	}
}

func refuseLackedPlanFlags(cmd *cobra.Command) error {
	var problems []error
	for _, name := range slices.Sorted(maps.Keys(lackedPlanFlags)) {
		if cmd.Flags().Changed(name) {
			problems = append(problems, fmt.Errorf("--%s is a flag of agent-baton's that baton does not support: %s", name, lackedPlanFlags[name]))
		}
	}
	if len(problems) > 0 {
		return exitWith(exitBadInput, errors.Join(problems...))
	}
	return nil
}

// ignoreFlag accepts a flag of agent-baton's whose value baton has no use for, and says so.
func (a *app) ignoreFlag(flags *pflag.FlagSet, name, why string) {
	flags.Func(name, "", func(value string) error {
		a.out.Notef("--%s %s is not used: %s", name, value, why)
		return nil
	})
	flags.Lookup(name).Hidden = true
}
