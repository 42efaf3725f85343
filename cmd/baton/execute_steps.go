package main

import (
	"context"
	"io"
	"math"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"baton/engine/run"
	"baton/engine/submit"
	"baton/engine/text"
	"baton/engine/witness"
)

// dispatch is what dispatched prints.
type dispatch struct {
	Status string `json:"status"`
	run.Action
}

func (x *runApp) dispatched() *cobra.Command {
	var req run.DispatchRequest
	var prompt bool
	cmd := &cobra.Command{
		Use:     "dispatched",
		Short:   "Note that a step has gone to its agent",
		Long:    `The guard then holds the agent to the step's files.`,
		Example: "  baton execute dispatched --step 1.1 --agent backend-engineer\n  baton execute dispatched --step 1.2 --worktree",
	}
	cmd.Flags().StringVar(&req.Step, "step", "", "the `STEP`, by its id")
	cmd.Flags().StringVar(&req.Agent, "agent", "", "the step's `AGENT`, as the plan names it")
	cmd.Flags().BoolVar(&req.Worktree, "worktree", false, "give the step a git worktree of its own, and print the prompt that names it")
	cmd.Flags().BoolVar(&prompt, "prompt", false, "print the delegation prompt")
	mustGive(cmd, "step")
	return x.command(cmd, func(ctx context.Context, r *run.Runner, _ []string) error {
		action, err := r.Dispatch(ctx, req)
		if err != nil {
			return err
		}
		if !prompt && !req.Worktree {
			action.Prompt = ""
		}
		return x.out.Print(dispatch{run.Dispatched, action}, func(p *page) {
			p.Linef("%s", action.Message)
			drawLease(p, action)
			drawTail(p, action)
		})
	})
}

// submission holds the flags that record and handover share.
type submission struct {
	run.Submission
	status, file, key string
	runID, lease, by  string
}

func (s *submission) declare(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&s.Step, "step", "", "the `STEP`, by its id")
	s.status = run.Complete
	addChoice(cmd, &s.status, "status", "the step's `STATUS`", run.Complete, run.Failed)
	flags.StringVar(&s.Outcome, "outcome", "", "the `TEXT` of the agent's summary or the reviewer's verdict; - reads stdin")
	flags.StringVar(&s.file, "outcome-file", "", "read the outcome from `FILE`")
	flags.StringVar(&s.Error, "error", "", "the `TEXT` that says why the step failed")
	flags.StringSliceVar(&s.Files, "files", nil, "the `PATHS` that the agent says it changed, with commas between them")
	flags.StringSliceVar(&s.Obligations, "claim", nil, "an `OBLIGATION` that the step claims, by its id (repeatable)")
	flags.StringVar(&s.Commit, "commit", "", "the `COMMIT` that holds the work")
	flags.IntVar(&s.Tokens, "tokens", 0, "the step took `N` tokens")
	flags.Float64Var(&s.Seconds, "duration", 0, "the `SECONDS` that it took (default the time since it was dispatched)")
	addSigningKeyFlag(cmd, &s.key, "the verdict")
	flags.StringVar(&s.runID, "run-id", "", "refuse unless the run is `RUN_ID`")
	flags.StringVar(&s.lease, "lease", "", "refuse unless the step's lease is `N`")
	flags.StringVar(&s.by, "actor", "", "refuse unless the step is in the hands of `NAME`")
	exclusive(cmd, "outcome", "outcome-file")
	flags.BoolVar(&s.DryRun, "dry-run", false, "run the step's tests and gates, and submit nothing")
}

// submit checks the flags, and records the submission.
func (x *runApp) submit(ctx context.Context, cmd *cobra.Command, r *run.Runner, s *submission) (*run.Receipt, error) {
	stdin, readErr := x.readOutcome(s)
	// The hook's sighting is spent first, so that a command that fails leaves none for another to use.
	seen, err := witness.Claim(r.Engine.Workspace(), x.args, stdin)
	if err != nil {
		return nil, err
	}
	if readErr != nil {
		return nil, readErr
	}
	if s.Tokens < 0 || s.Seconds < 0 || math.IsNaN(s.Seconds) || math.IsInf(s.Seconds, 0) {
		return nil, badInput("--tokens and --duration must be numbers from 0 up")
	}
	s.Seen, s.Failed, s.Authority = seen, s.status == run.Failed, map[string]string{}
	for flag, value := range map[string]string{"run-id": s.runID, "lease": s.lease, "actor": s.by} {
		if cmd.Flags().Changed(flag) {
			s.Authority[strings.ReplaceAll(flag, "-", "_")] = value
		}
	}
	if s.Keys, err = x.witnessKeys(ctx, r.Engine.Workspace(), s.key); err != nil {
		return nil, err
	}
	return r.Record(ctx, s.Submission)
}

// readOutcome reads the outcome from where the flags say, and returns what it took from stdin.
func (x *runApp) readOutcome(s *submission) (stdin string, err error) {
	piped, from := s.Outcome == "-" || s.file == "-", x.stdin
	if !piped && s.file == "" {
		return "", nil
	}
	if !piped {
		file, err := os.Open(x.abs(s.file))
		if err != nil {
			return "", exitWith(exitBadInput, err)
		}
		defer file.Close()
		from = file
	}
	raw, err := io.ReadAll(io.LimitReader(from, submit.MaxSize+1))
	if err != nil {
		return "", exitWith(exitBadInput, err)
	}
	if len(raw) > submit.MaxSize {
		return "", badInput("the outcome is longer than %d KiB", submit.MaxSize>>10)
	}
	if s.Outcome = string(text.Decode(raw)); piped {
		stdin = string(raw)
	} else if strings.TrimSpace(s.Outcome) == "" {
		return "", withHint(badInput("%s is empty", s.file), "write the outcome there, or leave out --outcome-file")
	}
	return stdin, nil
}

func (x *runApp) record() *cobra.Command {
	var s submission
	cmd := &cobra.Command{
		Use:   "record",
		Short: "Submit a step; baton accepts it only if its gates pass",
		Example: `  baton execute record --step 1.1 --agent backend-engineer --status complete --outcome 'Masks all but four digits' --tokens 5200
  baton execute record --step 3.1 --agent auditor --status complete --outcome '{"verdict": "APPROVE", "rationale": "No number is left."}'`,
	}
	s.declare(cmd)
	mustGive(cmd, "step")
	return x.recording(cmd, &s, func() {})
}

func (x *runApp) teamRecord() *cobra.Command {
	var s submission
	var member string
	cmd := &cobra.Command{
		Use:     "team-record",
		Short:   "Submit one member's part of a team step",
		Long:    `It is the same as baton execute record with the member's id.`,
		Example: "  baton execute team-record --step-id 1.1 --member-id 1.1.a --agent backend-engineer --status complete",
	}
	s.declare(cmd)
	cmd.Flags().StringVar(&member, "member-id", "", "the `MEMBER`, by its id")
	mustGive(cmd, "member-id")
	return x.recording(cmd, &s, func() { s.Step = member })
}

// recording finishes a command by which the orchestrator submits a step. It calls parsed before it does.
func (x *runApp) recording(cmd *cobra.Command, s *submission, parsed func()) *cobra.Command {
	var override forceFlags
	cmd.Flags().StringVar(&s.Agent, "agent", "", "the step's `AGENT`, as the plan names it")
	override.declare(cmd, "the refusal of files outside the step's surface")
	return x.command(cmd, func(ctx context.Context, r *run.Runner, _ []string) (err error) {
		parsed()
		if s.Justification, err = override.reason(); err != nil {
			return err
		}
		receipt, err := x.submit(ctx, cmd, r, s)
		if err != nil {
			return err
		}
		return x.out.Print(receipt, func(p *page) {
			drawReceipt(p, receipt)
			drawThen(p, receipt.Action)
		})
	})
}

// retried is what retry prints.
type retried struct {
	Status string     `json:"status"`
	Step   string     `json:"step_id"`
	Action run.Action `json:"action"`
}

func (x *runApp) retry() *cobra.Command {
	var step, reason string
	cmd := &cobra.Command{
		Use:     "retry",
		Short:   "Send a step back to its agent, after a failure, a HALT or a failed gate",
		Example: "  baton execute retry --step 1.1 --reason 'Spaces in a number are not handled'",
	}
	cmd.Flags().StringVar(&step, "step", "", "the `STEP`, by its id")
	cmd.Flags().StringVar(&reason, "reason", "", "the `TEXT` that tells its agent what to mend")
	mustGive(cmd, "step")
	return x.command(cmd, func(ctx context.Context, r *run.Runner, _ []string) error {
		next, err := r.Retry(ctx, step, reason)
		if err != nil {
			return err
		}
		return x.out.Print(retried{run.Pending, step, next}, func(p *page) {
			p.Linef("Step %s goes back to its agent.", step)
			drawThen(p, next)
		})
	})
}

func (x *runApp) answer() *cobra.Command {
	var id int
	var answer string
	cmd := &cobra.Command{
		Use:     "answer",
		Short:   "Answer a question that an agent put with baton ask",
		Example: "  baton execute answer --question 1 --text 'Keep the last four digits'",
	}
	cmd.Flags().IntVar(&id, "question", 0, "answer question `N` (default the oldest that is open)")
	cmd.Flags().StringVar(&answer, "text", "", "the `TEXT` of the answer")
	mustGive(cmd, "text")
	return x.command(cmd, func(ctx context.Context, r *run.Runner, _ []string) error {
		if strings.TrimSpace(answer) == "" {
			return badInput("the answer is empty")
		}
		question, err := r.Answer(ctx, id, answer)
		if err != nil {
			return err
		}
		return x.out.Print(question, func(p *page) { p.Linef("Answered question %d of %s.", question.ID, question.Role) })
	})
}
