package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"baton/engine"
	"baton/engine/action"
	"baton/engine/client"
	"baton/engine/preset"
	"baton/engine/resident/wire"
	"baton/engine/text"
)

// explanation is a decision with the facts that it rests on.
type explanation struct {
	Action   engine.Action     `json:"decision"`
	Findings []engine.Finding  `json:"findings"`
	Excepted []engine.Excepted `json:"excepted"`
	Problems []engine.Problem  `json:"problems"`
	Notices  []string          `json:"notices"`
	Input    engine.Input      `json:"input"`
}

func newExplain(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "explain COMMAND",
		Short: "Show the facts, the findings and the decision for a shell command",
		Long: `Nothing is run or logged, and it exits 0 whatever the decision.
Quote the command, or give - to read it from stdin.`,
		Example: "  baton explain 'cd web && echo KEY=1 >> ../.env'\n  baton explain --preset regulated 'npm test'",
	}
	return trialCommand(a, cmd, func(r engine.Result) error {
		d := r.Decision
		result := explanation{d.Action, d.Findings, d.Excepted, d.Problems, d.Notices, r.Input}
		return a.out.Print(result, func(p *page) {
			drawFacts(p, r.Input)
			drawDecision(p, d, r.Input.Project.Preset)
		})
	})
}

func newInput(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "input COMMAND",
		Short:   "Print the input that rules get for a shell command, as JSON",
		Example: "  baton input 'git push --force' | opa eval --stdin-input --data .claude/packs/mine data.packs.mine.findings",
	}
	return trialCommand(a, cmd, func(r engine.Result) error {
		return a.out.PrintJSON(r.Input)
	})
}

// trialCommand makes cmd judge a call that will not run, and hand the result to show.
func trialCommand(a *app, cmd *cobra.Command, show func(engine.Result) error) *cobra.Command {
	var t trial
	cmd.Flags().StringVar(&t.preset, "preset", "", "judge under `PRESET`, not the active one")
	cmd.Flags().StringVar(&t.actor.Agent, "agent", "", "judge it as a call of `AGENT` (default $CLAUDE_AGENT_NAME)")
	cmd.Flags().StringVar(&t.actor.Role, "role", "", "judge it as a call of `ROLE` (default $BATON_ROLE)")
	cmd.Flags().BoolVar(&t.payload, "payload", false, "read a client's hook payload, for any tool, in place of a command")
	cmd.Annotations = map[string]string{strayFlagHint: fmt.Sprintf("put the whole command in quotes: baton %s 'git push --force'", cmd.Name())}
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if len(args) == 1 || len(args) == 0 && t.payload {
			return nil
		}
		return oneText(cmd, args)
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if !cmd.Flags().Changed("agent") {
			t.actor.Agent = a.env["CLAUDE_AGENT_NAME"]
		}
		if !cmd.Flags().Changed("role") {
			t.actor.Role = a.env["BATON_ROLE"]
		}
		result, err := t.judge(cmd.Context(), a, append(args, "-")[0])
		if err != nil {
			return err
		}
		return show(result)
	}
	return cmd
}

type trial struct {
	preset  string
	actor   engine.Actor
	payload bool
}

func (t trial) judge(ctx context.Context, a *app, subject string) (engine.Result, error) {
	if subject == "-" {
		raw, err := io.ReadAll(io.LimitReader(a.stdin, wire.MaxPayload+1))
		if err != nil {
			return engine.Result{}, err
		}
		if len(raw) > wire.MaxPayload {
			return engine.Result{}, badInput("the input is over the limit of %d MiB", wire.MaxPayload>>20)
		}
		subject = string(text.Decode(raw))
	}
	request := engine.Request{Call: engine.Shell(subject, a.dir), Client: client.Claude, Actor: t.actor}
	if t.payload {
		event, err := client.Parse([]byte(subject))
		if err != nil {
			return engine.Result{}, badInput("%w", err)
		}
		request.Call, request.Client, request.CannotAsk = event.Call, event.Client, !event.CanAsk
		request.Call.Dir = a.abs(event.Call.Dir)
		request.Actor.Agent, request.Actor.Session = cmp.Or(event.Agent, t.actor.Agent), event.Session
	}
	opts := a.engineOptions()
	opts.Preset, opts.OneCall = t.preset, true
	e, err := engine.Load(ctx, opts)
	if err != nil {
		return engine.Result{}, err
	}
	if t.preset != "" && len(e.Problems()) > 0 {
		presets, err := preset.List(ctx, e)
		if err != nil {
			return engine.Result{}, err
		}
		if _, err := preset.Find(presets, t.preset); err != nil {
			return engine.Result{}, exitWith(exitBadInput, err)
		}
	}
	result, err := e.Check(ctx, request)
	for _, problem := range result.Decision.Problems {
		a.out.Warnf("%s", problem.Message)
	}
	return result, err
}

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
