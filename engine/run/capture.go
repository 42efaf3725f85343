package run

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"baton/engine/backstop"
	"baton/engine/change"
	"baton/engine/declared"
	"baton/engine/redact"
	"baton/engine/sandbox"
	"baton/engine/surface"
)

// capture is what baton learned by running checks on one checkout.
type capture struct {
	checks     []Check
	byproducts Tree
	advice     []Advice
	// files are as the checks left them.
	files files
	// unanswered is set if the only failure is that the critic gave no answer.
	unanswered bool
	// noCritic says why there was no critic to ask.
	noCritic string
}

func (c *capture) passed() bool {
	return !slices.ContainsFunc(c.checks, func(check Check) bool { return !check.Passed })
}

// keep stores the capture as the work of the present transition.
func (t *turn) keep(c *capture) {
	for i := range c.checks {
		c.checks[i].Seq = t.Seq
	}
	t.Checks, t.NoCritic = append(t.Checks, c.checks...), cmp.Or(c.noCritic, t.NoCritic)
	for _, advice := range c.advice {
		if !slices.Contains(t.Advice, advice) {
			t.Advice = append(t.Advice, advice)
		}
	}
	if len(c.byproducts) > 0 {
		if t.Byproducts == nil {
			t.Byproducts = Tree{}
		}
		maps.Copy(t.Byproducts, c.byproducts)
		t.files = t.files.without(t.Byproducts)
	}
}

// capture runs commands for a unit, or for a phase with a unit that has only
// that. Their output is bound to the files, which must not change meanwhile.
func (r *Runner) capture(ctx context.Context, t *turn, u unit, tree *Worktree, before files, orders []order) (*capture, error) {
	c := &capture{files: before, byproducts: Tree{}}
	var ran bool
	for _, o := range orders {
		check, reused := t.reusable(o, before.fingerprint())
		if !reused {
			var err error
			if check, err = r.execute(ctx, t, o, before.dir, time.Duration(u.Timeout)*time.Second); err != nil {
				return nil, err
			}
			ran = true
		}
		check.Gate, check.Phase, check.Step = o.Gate, u.Phase, u.ID
		c.checks = append(c.checks, check)
	}
	if ran {
		if err := r.compare(ctx, t, u, tree, c); err != nil {
			return nil, err
		}
	}
	for i := range c.checks {
		c.checks[i].Fingerprint = c.files.fingerprint()
	}
	return c, nil
}

// reusable returns a passing result that the same command gave on the same bytes.
func (s *State) reusable(o order, fingerprint string) (Check, bool) {
	for _, check := range slices.Backward(s.Checks) {
		if check.Command == o.Command && check.Fingerprint == fingerprint {
			return check, o.Reusable && check.Passed && fingerprint != ""
		}
	}
	return Check{}, false
}

func (r *Runner) execute(ctx context.Context, t *turn, o order, root string, limit time.Duration) (Check, error) {
	check := Check{Type: o.Type, Source: o.Source, ID: o.ID, Description: o.Description, Command: o.Command, ExitCode: -1, At: r.now()}
	request := sandbox.Request{
		Script: o.Command, Dir: root, Root: root, Origin: o.Source,
		Risk: t.view.Tier, AuditorConfirmed: t.view.Audited, Limits: sandbox.Limits{Time: limit},
	}
	if o.Declared {
		tests, err := declared.Translate(ctx, r.Engine, root, []string{o.Command})
		if err != nil {
			return check, err
		}
		if check.Problem = tests[0].Rejected; check.Problem != "" {
			return check, nil
		}
		request.Script, request.Args, request.Dir = "", tests[0].Args, tests[0].Dir
	}
	result, err := sandbox.Run(ctx, r.Engine, request)
	if err != nil {
		return check, err
	}
	if err := ctx.Err(); err != nil {
		return check, err // an interrupted command has not failed
	}
	r.tell(result.Notices...)
	if len(result.Needs) > 0 {
		return check, refuse("[gate:%s] %s", o.Gate, result.Refused).then(t.view.Confirmations...).then("baton execute next")
	}
	check.Passed, check.ExitCode, check.Isolated = result.Passed(), result.ExitCode, result.Isolated
	check.Output, check.Seconds = redact.Text(result.Output), float64(result.DurationMS)/1000
	if result.Refused != "" {
		check.Problem = "[gate:sandbox] " + result.Summary()
	} else if !check.Passed {
		check.Problem = result.Summary()
	}
	return check, nil
}

// compare looks at the files again after the commands. A new file is their
// byproduct. A change to any other leaves it unknown which bytes they saw.
func (r *Runner) compare(ctx context.Context, t *turn, u unit, tree *Worktree, c *capture) error {
	before := c.files
	after, err := r.look(ctx, t.State, tree)
	if err != nil {
		return err
	}
	var beside []unit
	if tree == nil {
		beside = t.beside(u.ID)
	}
	own, _, err := r.hold(ctx, u, beside, after.since(before.change.Digests()))
	if err != nil {
		return err
	}
	var disturbed []string
	counted := before.change.Digests()
	for _, file := range own.Files {
		if file.Status == change.Added && counted[file.Path] == "" {
			c.byproducts[file.Path] = after.all[file.Path]
		} else {
			disturbed = append(disturbed, file.Path)
		}
	}
	c.files = after.without(c.byproducts)
	if len(c.byproducts) > 0 {
		left := "the commands left files that are no part of the change; ignore them in git, or remove them: " +
			list(slices.Sorted(maps.Keys(c.byproducts)))
		c.advice = append(c.advice, Advice{Gate: "evidence", Step: u.ID, Message: left})
	}
	if len(disturbed) > 0 {
		c.checks = append(c.checks, r.finding("evidence", u, []string{
			fmt.Sprintf("%s changed while the commands ran, so their output proves nothing; run them again", list(disturbed)),
		}))
	}
	return nil
}

// finding returns the result of a check that runs no command. It passes if there is no fault.
func (r *Runner) finding(gate string, u unit, faults []string) Check {
	check := Check{Gate: gate, Type: gate, Phase: u.Phase, Step: u.ID, Passed: len(faults) == 0, At: r.now()}
	if !check.Passed {
		check.ExitCode, check.Problem = 1, redact.Text(strings.Join(few(faults), "; "))
	}
	return check
}

// backstop holds a change against the policy.
func (r *Runner) backstop(ctx context.Context, u unit, c *capture, paths []string) error {
	if c.files.checkout == nil {
		return nil
	}
	var faults []string
	if ch := c.files.whole.Only(paths); len(ch.Files) > 0 {
		report, err := backstop.Check(ctx, r.Engine, c.files.checkout, ch, backstop.Options{InRun: true, Agent: u.Agent})
		if err != nil {
			return err
		}
		for _, f := range report.Findings {
			said := strings.TrimSpace(fmt.Sprintf("%s: %s: %s %s", f.Place(), f.Rule, f.Reason, f.Instead))
			if f.Level == backstop.Error {
				faults = append(faults, said)
			} else {
				c.advice = append(c.advice, Advice{Gate: "backstop", Step: u.ID, Message: redact.Text(said)})
			}
		}
	}
	check := r.finding("backstop", u, faults)
	check.Fingerprint = c.files.fingerprint()
	c.checks = append(c.checks, check)
	return nil
}

// advise notes what a reviewer should know of a change: files that grow too large, and altered test scripts.
func (r *Runner) advise(ctx context.Context, u unit, c *capture, base string, ch *change.Change) error {
	if len(ch.Files) == 0 {
		return nil
	}
	large, err := surface.Altitude(ctx, r.Engine, ch)
	if err != nil {
		return err
	}
	for _, f := range large {
		c.advice = append(c.advice, Advice{Gate: "altitude", Step: u.ID, Message: strings.TrimSpace(f.Reason + " " + f.Instead)})
	}
	scripts, err := declared.ScriptChanges(ctx, r.Engine, c.files.dir, base, ch.Paths())
	for _, script := range scripts {
		message := fmt.Sprintf("%s changed in %s, so the tests may not prove what they did", script.What, script.Path)
		if script.Before != script.After {
			message += fmt.Sprintf(": it was %q, and is %q", script.Before, script.After)
		}
		c.advice = append(c.advice, Advice{Gate: "declared-tests", Step: u.ID, Message: redact.Text(message)})
	}
	return err
}

// defect says in a line why a check did not pass.
func (c Check) defect() string {
	if c.Command == "" {
		return fmt.Sprintf("[gate:%s] %s", c.Gate, c.Problem)
	}
	return fmt.Sprintf("[gate:%s] %s: %s", c.Gate, c.Command, c.Problem)
}
