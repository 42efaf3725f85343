package main

import (
	"cmp"
	"fmt"
	"strings"

	"baton/engine"
	"baton/engine/action"
	"baton/engine/text"
)

func drawFacts(p *page, in engine.Input) {
	section := func(title string, rows [][]string) {
		if len(rows) > 0 {
			p.Linef("%s", bold(title))
			p.Table("  ", rows)
		}
	}
	var commands, effects, unreadable [][]string
	for i, c := range in.Commands {
		row := []string{fmt.Sprint(i + 1), text.Clip(strings.Join(append([]string{c.Program}, c.Args...), " "), 100)}
		if len(c.Via) > 0 {
			row = append(row, "via "+strings.Join(c.Via, ", "))
		}
		commands = append(commands, row)
	}
	for _, e := range in.Effects {
		effects = append(effects, []string{string(e.Op), cmp.Or(e.Rel, e.Path, e.URL, e.Host), effectRemarks(e)})
	}
	for _, u := range in.Unreadable {
		unreadable = append(unreadable, []string{text.Clip(u.Text, 60), u.Why})
	}
	section("Commands", commands)
	section("Effects", effects)
	section("Cannot be known beforehand", unreadable)
}

func effectRemarks(e action.Effect) string {
	var remarks []string
	if e.How != "" {
		remarks = append(remarks, e.How)
	}
	if e.Recursive {
		remarks = append(remarks, "recursive")
	}
	if e.Remote {
		remarks = append(remarks, "remote")
	}
	if e.Command != nil {
		remarks = append(remarks, fmt.Sprintf("by command %d", *e.Command+1))
	}
	return strings.Join(remarks, ", ")
}

func drawDecision(p *page, d engine.Decision, preset string) {
	paint := map[engine.Action]func(string) styled{engine.Deny: red, engine.Ask: yellow, engine.Warn: yellow, engine.Neutral: green}
	if len(d.Findings)+len(d.Excepted) > 0 {
		p.Linef("%s", bold("Findings"))
	}
	for _, f := range d.Findings {
		p.Linef("  %s %s: %s", paint[f.Action](string(f.Action)), f.Rule, f.Reason)
		if f.Part != "" {
			p.Linef("    %s %s", dim("in:"), text.Clip(f.Part, 200))
		}
		if f.Instead != "" {
			p.Linef("    %s %s", dim("instead:"), strings.TrimSpace(f.Instead))
		}
	}
	for _, x := range d.Excepted {
		p.Linef("  %s %s: %s", dim("excepted"), x.Rule, x.Reason)
		p.Linef("    %s %s: %s", dim("by"), x.By, x.Why)
	}
	for _, notice := range d.Notices {
		p.Linef("%s", notice)
	}
	remark := ""
	if d.Action == engine.Neutral {
		remark = "; the client's own permission prompts still apply"
	}
	p.Linef("%s %s (preset %s%s)", bold("Decision:"), paint[d.Action](string(d.Action)), preset, remark)
}
