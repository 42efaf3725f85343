package main

import (
	"context"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"baton/bundle/pack"
	"baton/bundle/signing"
	"baton/engine"
	"baton/engine/config"
	"baton/engine/preset"
	"baton/engine/run"
	"baton/engine/spec"
	"baton/engine/workspace"
)

func newCompletion(a *app, root *cobra.Command) *cobra.Command {
	shell := func(name, load string, write func(io.Writer) error) *cobra.Command {
		return &cobra.Command{
			Use: name, Short: "Print the completion script for " + name, Example: "  " + load,
			RunE: func(*cobra.Command, []string) error {
				var script strings.Builder
				if err := write(&script); err != nil {
					return err
				}
				return a.out.Print(struct {
					Shell  string `json:"shell"`
					Script string `json:"script"`
				}{name, script.String()}, func(p *page) { p.Block(script.String()) })
			},
		}
	}
	cmd := group("completion", "Print a script that makes a shell complete baton's commands",
		shell("bash", "source <(baton completion bash)", func(w io.Writer) error { return root.GenBashCompletionV2(w, true) }),
		shell("zsh", "source <(baton completion zsh)", root.GenZshCompletion),
		shell("fish", "baton completion fish | source", func(w io.Writer) error { return root.GenFishCompletion(w, true) }),
		shell("powershell", "baton completion powershell | Out-String | Invoke-Expression", root.GenPowerShellCompletionWithDesc))
	cmd.Long = "It completes commands, flags and their values, and the project's rules, presets, packs, keys,\n" +
		"specs, runs and steps. To keep it, put the example's line in the shell's start-up file.\n" +
		"In bash it needs the bash-completion package, and in zsh it needs compinit."
	cmd.Example = "  source <(baton completion bash)"
	return cmd
}

// completing reports whether a shell is asking what may come next on a command line.
func (a *app) completing() bool {
	return len(a.args) > 0 && strings.HasPrefix(a.args[0], cobra.ShellCompRequestCmd)
}

// offerValues makes a shell complete each of cmd's arguments and flags, by its placeholder.
func (a *app) offerValues(cmd *cobra.Command) {
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		// A flag that two commands share is refused the second time, which is as good.
		_ = cmd.RegisterFlagCompletionFunc(flag.Name, func(cmd *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
			if c, ok := flag.Value.(*choice); ok {
				return c.words, cobra.ShellCompDirectiveNoFileComp
			}
			placeholder, _ := pflag.UnquoteUsage(flag)
			return a.offer(cmd.Context(), placeholder, typed)
		})
	})
	if cmd.ValidArgsFunction != nil {
		return
	}
	cmd.ValidArgsFunction = func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		switch names := placeholders(cmd); {
		case len(args) < len(names):
			return a.offer(cmd.Context(), names[len(args)], typed)
		case strings.Contains(cmd.Use, "..."):
			return a.offer(cmd.Context(), names[len(names)-1], typed)
		}
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
}

// offer returns the values of a placeholder, such as PACK|FILE, that start with what was typed.
func (a *app) offer(ctx context.Context, placeholder, typed string) (values []string, also cobra.ShellCompDirective) {
	also = cobra.ShellCompDirectiveNoFileComp
	first, _, _ := strings.Cut(placeholder, " ")
	for kind := range strings.SplitSeq(strings.Trim(first, "[.]"), "|") {
		if kind == "FOLDER" {
			return nil, cobra.ShellCompDirectiveFilterDirs
		}
		if slices.Contains([]string{"FILE", "PATH", "PATHS", "KEY", "SOURCE", "ARG"}, kind) {
			also = cobra.ShellCompDirectiveDefault
		}
		values = append(values, a.valuesOf(ctx, kind)...)
	}
	return slices.DeleteFunc(values, func(value string) bool { return value == "" || !strings.HasPrefix(value, typed) }), also
}

// valuesOf lists what one kind of placeholder can stand for here. What cannot be read is not offered.
func (a *app) valuesOf(ctx context.Context, kind string) []string {
	ws := a.workspace()
	switch kind {
	case "TIER":
		return []string{"LOW", "MEDIUM", "HIGH", "CRITICAL"}
	case "COMPLEXITY":
		return []string{"light", "medium", "heavy"}
	case "SCOPE":
		return []string{"full", "focused", "smoke"}
	case "USE":
		return []string{"pack", "evidence", "checkpoint", "approval", "verdict"}
	case "PACK":
		names, _ := pack.Names(ws)
		return names
	case "FIRST_PARTY":
		packs, _ := pack.Available()
		return mapped(packs, func(s pack.Status) string { return s.Name })
	case "KEY":
		keys, _ := a.keyring().List(ctx)
		return mapped(keys, func(k signing.Listed) string { return k.Name })
	case "EXCEPTION":
		set, _ := config.Load(new(workspace.Files), ws)
		return mapped(set.Exceptions, func(e config.Exception) string { return e.ID })
	case "TASK_ID":
		runs, _ := run.NewStore(ws).List()
		return mapped(runs, func(s *run.State) string { return s.TaskID })
	case "STEP":
		return stepIDs(ws)
	case "RULE", "PRESET", "SPEC":
		return a.valuesOfPolicy(ctx, kind)
	}
	return nil
}

func (a *app) valuesOfPolicy(ctx context.Context, kind string) []string {
	e, err := engine.Load(ctx, a.engineOptions())
	switch {
	case err != nil:
		return nil
	case kind == "RULE":
		rules, _ := e.Rules(ctx)
		return mapped(rules, func(r engine.Rule) string { return r.ID })
	case kind == "PRESET":
		presets, _ := preset.List(ctx, e)
		return mapped(presets, func(p preset.Preset) string { return p.Key })
	}
	specs, _ := spec.Open(e, "", a.now).List()
	return mapped(specs, func(s *spec.Spec) string { return s.ID })
}

// stepIDs returns the steps of the active run.
func stepIDs(ws *workspace.Workspace) (ids []string) {
	if state, err := run.NewStore(ws).Load(""); err == nil {
		for _, step := range state.Plan.Steps() {
			ids = append(ids, step.ID)
		}
	}
	return ids
}
