package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"baton/engine"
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
		defer a.tipException(cmd.Context(), d.Findings)
		return a.out.Print(result, func(p *page) {
			drawFacts(p, r.Input)
			drawDecision(p, d, r.Input.Project.Preset)
		})
	})
}

// tipException tells a person how to set aside the first rule that would stop the call, unless it is locked.
func (a *app) tipException(ctx context.Context, findings []engine.Finding) {
	i := slices.IndexFunc(findings, func(f engine.Finding) bool { return f.Action != engine.Warn })
	if i < 0 || !a.out.watched {
		return
	}
	e, err := engine.Load(ctx, a.engineOptions())
	if err == nil {
		_, err = e.Exceptable(ctx, findings[i].Rule, false)
	}
	if err == nil {
		a.out.Tipf("for a false alarm: baton except add %s --reason 'WHY', with --path, --command, --for or --once to narrow it", findings[i].Rule)
	}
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
			for _, problem := range e.Problems() {
				if !strings.Contains(problem.Message, "unknown preset") { // its file may be there, and broken
					a.out.Warnf("%s", problem.Message)
				}
			}
			return engine.Result{}, exitWith(exitBadInput, err)
		}
	}
	result, err := e.Check(ctx, request)
	for _, problem := range result.Decision.Problems {
		a.out.Warnf("%s", problem.Message)
	}
	a.warnOfDoubts(result.Decision.Problems)
	return result, err
}
