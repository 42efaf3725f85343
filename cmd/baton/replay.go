package main

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"baton/bundle/pack"
	"baton/engine/replay"
	"baton/engine/text"
)

func newReplay(a *app) *cobra.Command {
	var (
		candidate replay.Candidate
		opts      replay.Options
		path      string
	)
	cmd := &cobra.Command{
		Use:   "replay",
		Short: "Show what a pack or a preset would change, on the calls in the audit log",
		Long: `It judges each recorded call by the present policy and by the candidate, and groups the changes by
rule. With no candidate, it compares the recorded decisions with the present policy.
Nothing is run or logged.`,
		Example: "  baton replay --pack .claude/packs/payments\n  baton replay --preset regulated --since 7d",
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			if cmd.Flags().Changed("pack") {
				if candidate.Pack, err = a.candidatePack(candidate.Pack); err != nil {
					return err
				}
			}
			if cmd.Flags().Changed("preset") && strings.TrimSpace(candidate.Preset) == "" {
				return withHint(badInput("--preset needs a name"), "baton policy lists the presets")
			}
			if opts.Examples < 0 {
				return badInput("--examples takes a whole number from 0 up")
			}
			if err := a.checkLog(path); err != nil {
				return err
			}
			comparison, err := replay.Load(cmd.Context(), a.engineOptions(), candidate)
			if err != nil {
				return replayError(err)
			}
			for _, problem := range comparison.Problems {
				a.out.Warnf("%s", problem.Message)
			}
			a.warnOfDoubts(comparison.Problems, candidate.Pack)
			report, err := comparison.Run(cmd.Context(), a.auditLog(path), opts)
			if err != nil {
				return replayError(err)
			}
			return a.out.Print(report, func(p *page) { drawReplay(p, report) })
		},
	}
	cmd.Flags().StringVar(&candidate.Pack, "pack", "", "try `PACK`, by its name or its folder")
	cmd.Flags().StringVar(&candidate.Preset, "preset", "", "try `PRESET` in place of the active one")
	exclusive(cmd, "pack", "preset")
	cmd.Flags().IntVar(&opts.Examples, "examples", 3, "show `N` calls for each rule")
	addLogFlag(cmd, &path)
	addPeriodFlags(a, cmd, &opts.Filter)
	return cmd
}

// candidatePack returns the folder that --pack names.
func (a *app) candidatePack(arg string) (string, error) {
	dirs := []string{a.abs(arg)}
	if arg == filepath.Base(arg) {
		dirs = append(dirs, pack.Dir(a.workspace(), arg))
	}
	for _, dir := range dirs {
		if _, err := os.Stat(filepath.Join(dir, "pack.json")); err == nil {
			return dir, nil
		}
	}
	return "", withHint(badInput("%q is not a pack: it is no folder with a pack.json", arg), "baton packs init NAME makes one")
}

func replayError(err error) error {
	if _, ok := errors.AsType[replay.CandidateError](err); ok {
		return exitWith(exitBadInput, err)
	}
	return err
}

func drawReplay(p *page, r replay.Report) {
	p.Linef("Before: %s", r.Before)
	p.Linef("After:  %s", r.After)
	p.Linef("")
	if r.Calls == 0 {
		p.Linef("The audit log has no calls to replay.")
	} else {
		p.Linef("Judged %d of %d recorded calls; the decision would change on %d.", r.Judged, r.Calls, r.Changed)
	}
	for _, d := range r.Decisions {
		p.Linef("  %s -> %s: %d", d.From, d.To, d.Calls)
	}
	for _, rule := range r.Rules {
		sign, verb := red("+"), "would now"
		if rule.Change == "removed" {
			sign, verb = green("-"), "would no longer"
		}
		p.Linef("")
		p.Linef("%s %s %s %s: %d (%s)", sign, bold(rule.Rule), verb, rule.Action, rule.Calls, rule.Source)
		for _, e := range rule.Examples {
			p.Linef("    line %d, %s: %s", e.Line, e.Tool, text.Clip(e.Call, 120))
			p.Linef("      %s", dim(text.Clip(e.Reason, 200)))
		}
	}
	gap := true
	for _, apart := range []struct {
		label string
		count int
	}{
		{"Not judged, because a secret was redacted from the call", r.NotJudged.Redacted},
		{"Not judged, because the call was too long to keep", r.NotJudged.Clipped},
		{"Not judged, because the recorded finding may rest on a file's content", r.NotJudged.Content},
		{"Not judged, because the entry does not hold the call (agent-baton's do not)", r.NotJudged.NoCall},
		{"Not judged, because a policy failed (" + r.NotJudged.FirstFailure + ")", r.NotJudged.Failed},
		{"Judged without the file's content, so no rule on content could fire", r.WithoutContent},
		{"Torn or damaged lines passed over", r.Unreadable},
	} {
		if apart.count == 0 {
			continue
		}
		if gap {
			p.Linef("")
		}
		gap = false
		p.Linef("%s: %d", apart.label, apart.count)
	}
}
