package main

import (
	"cmp"
	"fmt"
	"strings"

	"baton/engine/spec"
	"baton/engine/text"
)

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
