package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"baton/bundle/pack"
	"baton/engine/eval"
)

type validatedPack struct {
	Name     string        `json:"name"`
	Defects  []pack.Defect `json:"defects"`
	Warnings []pack.Defect `json:"warnings"`
}

func newPacksValidate(a *packsApp) *cobra.Command {
	return &cobra.Command{
		Use:     "validate [PACK...]",
		Short:   "Report every defect in a pack's files and Rego",
		Long:    `PACK is a name or a folder; with none, it takes all of the project's. It exits 2 on a defect.`,
		Example: "  baton packs validate\n  baton packs validate payments",
		RunE: func(_ *cobra.Command, args []string) error {
			names, err := a.chosen(args)
			if err != nil {
				return err
			}
			result := struct {
				Valid bool            `json:"valid"`
				Packs []validatedPack `json:"packs"`
			}{true, []validatedPack{}}
			for _, name := range names {
				v := validatedPack{Name: name, Warnings: []pack.Defect{}}
				if p, err := pack.Read(a.folder(name)); err != nil {
					v.Defects = []pack.Defect{{File: name, Message: err.Error()}}
				} else {
					v.Name, v.Defects = p.Name, append([]pack.Defect{}, p.Validate()...)
					if len(v.Defects) == 0 {
						v.Warnings = append(v.Warnings, p.Doubts()...)
					}
				}
				result.Valid, result.Packs = result.Valid && len(v.Defects) == 0, append(result.Packs, v)
			}
			err = a.out.Print(result, func(p *page) {
				for _, v := range result.Packs {
					if drawDefects(p, v.Defects); len(v.Defects) == 0 {
						p.Linef("%s %s", green("[OK]"), v.Name)
					}
					drawWarnings(p, v.Warnings)
				}
				if len(names) == 0 {
					p.Linef("No packs found.")
				} else if result.Valid {
					p.Linef("All packs valid.")
				}
			})
			if !result.Valid {
				return exitWith(exitBadInput, err)
			}
			return err
		},
	}
}

func drawDefects(p *page, defects []pack.Defect) {
	for _, defect := range defects {
		p.Linef("%s %s", red("[ERROR]"), defect.Error())
	}
}

func drawWarnings(p *page, warnings []pack.Defect) {
	for _, warning := range warnings {
		p.Linef("%s %s", yellow("[WARNING]"), warning.Error())
	}
}

func newPacksTest(a *packsApp) *cobra.Command {
	var threshold float64
	cmd := &cobra.Command{
		Use:     "test [PACK...]",
		Short:   "Run a pack's Rego tests, with coverage, and the real calls in its cases.json",
		Long:    `PACK is a name or a folder; with none, it takes all of the project's. It exits 1 if a test fails.`,
		Example: "  baton packs test payments --threshold 95",
		RunE: func(cmd *cobra.Command, args []string) error {
			if !(threshold >= 0 && threshold <= 100) {
				return badInput("--threshold is a percentage, from 0 to 100")
			}
			names, err := a.chosen(args)
			if err != nil {
				return err
			}
			if len(names) == 0 {
				return withHint(fmt.Errorf("%s has no packs to test", a.workspace().Root), "start one with baton packs init NAME")
			}
			result := struct {
				Passed bool          `json:"passed"`
				Packs  []pack.Report `json:"packs"`
			}{Passed: true}
			for _, name := range names {
				p, err := pack.Read(a.folder(name))
				if err != nil {
					return err
				}
				report, err := p.Test(cmd.Context())
				if err != nil {
					return err
				}
				if c := report.Coverage; c != nil && c.Percent < threshold {
					message := fmt.Sprintf("coverage is %.1f%%, below the threshold of %g%%", c.Percent, threshold)
					report.Defects = append(report.Defects, pack.Defect{File: p.Name, Message: message})
				}
				result.Passed, result.Packs = result.Passed && report.Err() == nil, append(result.Packs, report)
			}
			err = a.out.Print(result, func(p *page) {
				for _, report := range result.Packs {
					drawPackTests(p, report)
				}
				if result.Passed && len(names) == 1 {
					p.Linef("Next, to share it: baton packs build %s", shellWord(names[0]))
				}
			})
			if !result.Passed {
				return exitWith(exitFailed, err)
			}
			return err
		},
	}
	cmd.Flags().Float64Var(&threshold, "threshold", 0, "fail if less than `PERCENT` of the lines are covered")
	return cmd
}

func drawPackTests(p *page, r pack.Report) {
	passed := func(results []eval.TestResult) string {
		others := func(t eval.TestResult) bool { return t.Status != "pass" }
		return fmt.Sprintf("%d/%d", len(slices.DeleteFunc(slices.Clone(results), others)), len(results))
	}
	verdict, coverage := green("[PASS]"), eval.Coverage{}
	if r.Err() != nil {
		verdict = red("[FAIL]")
	}
	summary := passed(r.Tests) + " Rego tests"
	if len(r.Cases) > 0 {
		summary += ", " + passed(r.Cases) + " cases"
	}
	if len(r.Tests)+len(r.Cases) == 0 && len(r.Defects) > 0 {
		summary = "no test was run"
	}
	if r.Coverage != nil {
		coverage = *r.Coverage
		summary += fmt.Sprintf(", coverage %.1f%%", coverage.Percent)
	}
	p.Linef("%s %s: %s", verdict, r.Name, summary)
	drawDefects(p, r.Defects)
	drawWarnings(p, r.Warnings)
	for _, t := range r.Failures() {
		p.Linef("  %s %s:%d: %s", red("FAIL"), t.File, t.Line, t.Name)
		for line := range strings.Lines(t.Detail) {
			p.Linef("    %s", strings.TrimSpace(line))
		}
	}
	for _, file := range slices.Sorted(maps.Keys(coverage.Missed)) {
		p.Linef("  not covered: %s, lines %s", file, strings.Trim(fmt.Sprint(coverage.Missed[file]), "[]"))
	}
}
