package main

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"baton/engine/plan/planner"
	"baton/engine/run"
)

const afterFailedGate = "baton execute next says how to go on"

func (x *runApp) gate() *cobra.Command {
	var req run.GateRequest
	var override forceFlags
	cmd := &cobra.Command{
		Use:     "gate",
		Short:   "Run a phase's gate",
		Long:    "It runs the commands itself, and exits 1 if one fails. Three failures end the run.\nA pass that --result reports is a claim, which baton checks.",
		Example: "  baton execute gate --phase-id 1\n  baton execute gate --phase-id 1 --result pass",
	}
	cmd.Flags().IntVar(&req.Phase, "phase-id", 0, "the `PHASE`, by its number")
	addChoice(cmd, &req.Claim, "result", "the `RESULT` that you saw", "pass", "fail")
	cmd.Flags().StringVar(&req.Notes, "notes", "", "`TEXT` to keep with the result; it is no evidence")
	override.declare(cmd, "the refusal of files outside every step's surface")
	mustGive(cmd, "phase-id")
	return x.command(cmd, func(ctx context.Context, r *run.Runner, _ []string) (err error) {
		if req.Justification, err = override.reason(); err != nil {
			return err
		}
		result, err := r.Gate(ctx, req)
		if err != nil {
			return err
		}
		err = x.out.Print(result, func(p *page) {
			p.Linef("Gate of phase %d: %s", result.Phase, passOrFail(result.Result == "pass"))
			drawChecks(p, result.Checks)
			drawAdvice(p, result.Advice)
			drawThen(p, result.Action)
		})
		switch {
		case err != nil || result.Result == "pass" || req.Claim == "fail":
			return err
		case req.Claim == "pass":
			return withHint(fmt.Errorf("you reported a pass, but the gate of phase %d failed when baton ran it", req.Phase), afterFailedGate)
		}
		return withHint(fmt.Errorf("the gate of phase %d failed", req.Phase), afterFailedGate)
	})
}

func (x *runApp) retryGate() *cobra.Command {
	cmd := x.gate()
	cmd.Use, cmd.Short, cmd.Example = "retry-gate", "Run a failed gate again; the same as gate", "  baton execute retry-gate --phase-id 1"
	return cmd
}

// decided is what approve prints.
type decided struct {
	Status string `json:"status"`
	run.Approval
	Action run.Action `json:"action"`
}

func (x *runApp) approve() *cobra.Command {
	var d run.Decision
	var key string
	var request int
	cmd := &cobra.Command{
		Use:   "approve",
		Short: "Decide the pending approval, as a person",
		Long:  `A rejection ends the run.`,
		Example: `  baton execute approve --phase-id 0 --result approve --request 2
  baton execute approve --phase-id 2 --result approve-with-feedback --feedback 'Mask the archive too' --key maria`,
	}
	cmd.Flags().IntVar(&d.Phase, "phase-id", 0, "the `PHASE`, by its number; 0 for what comes before the first")
	addChoice(cmd, &d.Result, "result", "the `RESULT`", "approve", "approve-with-feedback", "reject")
	cmd.Flags().IntVar(&request, "request", 0, "refuse unless the request that you read, number `N`, still stands")
	cmd.Flags().StringVar(&d.Feedback, "feedback", "", "`TEXT` that later steps are given")
	addSigningKeyFlag(cmd, &key, "the decision")
	mustGive(cmd, "phase-id", "result")
	return x.command(cmd, func(ctx context.Context, r *run.Runner, _ []string) (err error) {
		if d.Result == "approve-with-feedback" && strings.TrimSpace(d.Feedback) == "" {
			return withExample(cmd, "--feedback", badInput("approve-with-feedback needs --feedback"))
		}
		if cmd.Flags().Changed("request") {
			d.Request = &request
		}
		if d.Keys, err = x.witnessKeys(ctx, r.Engine.Workspace(), key); err != nil {
			return err
		}
		approval, next, err := r.Approve(ctx, d)
		if err != nil {
			return err
		}
		return x.out.Print(decided{"recorded", approval, next}, func(p *page) {
			p.Linef("Phase %d: %s, by %s; %s asked.", approval.Phase, approval.Result, approval.Decider, approval.Requester)
			if approval.Signed != nil {
				p.Linef("Signed with the key %s.", approval.Signed.KeyName)
			}
			p.Linef("Request: %d", approval.Seq)
			drawThen(p, next)
		})
	})
}

func (x *runApp) amend() *cobra.Command {
	var req run.AmendRequest
	var phases, steps []string
	var override forceFlags
	cmd := &cobra.Command{
		Use:   "amend",
		Short: "Add to the running plan",
		Long: `It adds phases or steps. With --files, --test, --criterion, --claim or --after, it adds to the step
that --step names, or else to each new step. Only --drop-test takes anything away.`,
		Example: `  baton execute amend --step 1.2 --files receipts/mask_test.go --test 'go test ./receipts' --criterion 'Short numbers are covered'
  baton execute amend --description 'Mask the archive' --add-phase Fix:backend-engineer --after-phase 1 --files archive/
  baton execute amend --add-step '2:test-engineer:Cover spaced numbers'`,
	}
	flags := cmd.Flags()
	flags.StringVar(&req.Description, "description", "", "the `TEXT` that says why; it is also the task of each new phase")
	flags.StringArrayVar(&phases, "add-phase", nil, "add a phase with one step, as `NAME:AGENT` (repeatable)")
	flags.IntVar(&req.AfterPhase, "after-phase", 0, "put the new phases after `PHASE`, not last")
	flags.StringArrayVar(&steps, "add-step", nil, "add a step, as `PHASE:AGENT:TEXT` (repeatable)")
	flags.StringVar(&req.Detail.Step, "step", "", "add to `STEP`, not to each new step")
	flags.StringSliceVar(&req.Detail.Files, "files", nil, "the `PATHS`, folders and globs that it may write, with commas between them")
	flags.StringArrayVar(&req.Detail.Tests, "test", nil, "a `COMMAND` that it must pass (repeatable)")
	flags.StringArrayVar(&req.Detail.Criteria, "criterion", nil, "the `TEXT` of an acceptance criterion (repeatable)")
	flags.StringSliceVar(&req.Detail.Claims, "claim", nil, "an `OBLIGATION` that it owns, by its id (repeatable)")
	flags.StringSliceVar(&req.Detail.After, "after", nil, "an earlier `STEP` that it waits for (repeatable)")
	flags.StringArrayVar(&req.DropTests, "drop-test", nil, "a `COMMAND` that it need no longer pass; needs --force (repeatable)")
	override.declare(cmd, "the refusal to drop a test")
	return x.command(cmd, func(ctx context.Context, r *run.Runner, _ []string) (err error) {
		if req.Justification, err = override.reason(); err != nil {
			return err
		}
		if err := parseAdditions(&req, phases, steps); err != nil {
			return err
		}
		amended, err := r.Amend(ctx, req)
		if err != nil {
			return err
		}
		return x.out.Print(amended, func(p *page) {
			p.Linef("Plan amended:")
			for _, change := range amended.Changes {
				p.Linef("  %s", change)
			}
			drawNotices(p, amended.Notices)
			drawThen(p, amended.Action)
		})
	})
}

func parseAdditions(req *run.AmendRequest, phases, steps []string) error {
	fields := func(value string, n int) []string {
		parts := strings.SplitN(value, ":", n)
		for i := range parts {
			parts[i] = strings.TrimSpace(parts[i])
		}
		if len(parts) < n || slices.Contains(parts, "") {
			return nil
		}
		return parts
	}
	for _, value := range phases {
		parts := fields(value, 2)
		if parts == nil {
			return badInput("--add-phase %q is not NAME:AGENT, as in Fix:backend-engineer", value)
		}
		req.Phases = append(req.Phases, planner.NewPhase{Name: parts[0], Agent: parts[1]})
	}
	for _, value := range steps {
		parts := append(fields(value, 3), "")
		phase, err := strconv.Atoi(parts[0])
		if err != nil {
			return badInput("--add-step %q is not PHASE:AGENT:TEXT, as in '2:test-engineer:Cover short numbers'", value)
		}
		req.Steps = append(req.Steps, run.NewStep{Phase: phase, Agent: parts[1], Text: parts[2]})
	}
	return nil
}
