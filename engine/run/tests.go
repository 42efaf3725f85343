package run

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"baton/engine"
	"baton/engine/declared"
	"baton/engine/plan"
	"baton/engine/sandbox"
)

// MissingPrograms returns a warning for each of a plan's tests whose program is not installed.
func MissingPrograms(ctx context.Context, e *engine.Engine, p *plan.Plan) (warnings []string, err error) {
	for _, step := range p.Steps() {
		if len(step.Tests) == 0 {
			continue
		}
		tests, err := declared.Translate(ctx, e, e.Workspace().Main, step.Tests)
		if err != nil {
			return nil, err
		}
		for _, test := range tests {
			if test.Rejected == "" && !sandbox.Finds(e.Workspace(), test.Args[0], test.Dir) {
				warnings = append(warnings, fmt.Sprintf("[gate:declared-tests] step %s cannot pass: the program %q was not found; install it, or in the run: %s",
					step.ID, test.Args[0], swapTest(step.ID, test.Command)))
			}
		}
	}
	return warnings, nil
}

// swapTest returns the command with which a person replaces a test that baton accepts.
func swapTest(step, test string) string {
	return replaceTest(step) + " --drop-test " + shellWord(test) + " --force --justification 'WHY'"
}

// testRemedies returns the commands that replace a step's tests that could not start.
func testRemedies(step string, checks []Check) (remedies []string) {
	for _, c := range checks {
		if c.Gate == "declared-tests" && c.ExitCode < 0 {
			remedies = append(remedies, replaceTest(step))
		} else if c.Gate == "declared-tests" && c.ExitCode == sandbox.ExitNotFound {
			remedies = append(remedies, swapTest(step, c.Command))
		}
	}
	return union(remedies)
}

// dropTests takes tests from a step. The run then proves less, so it needs a justification.
func (t *turn) dropTests(id string, tests []string, justification string) (changes []string, err error) {
	_, step := t.Plan.Step(id)
	if step == nil {
		return nil, badInput("--drop-test needs --step, with a step of the plan; a team's tests are its step's")
	}
	for _, test := range union(tests) {
		at := slices.Index(step.Tests, strings.TrimSpace(test))
		if at < 0 {
			return nil, badInput("step %s has no test %q; it has: %s", id, test, list(step.Tests))
		}
		if justification == "" {
			return nil, refuse("[gate:declared-tests] only a person's override drops a test").then(swapTest(id, test))
		}
		step.Tests, changes = slices.Delete(step.Tests, at, at+1), append(changes, fmt.Sprintf("step %s drops the test %s", id, test))
	}
	if len(step.Tests) == 0 {
		return nil, badInput("step %s would have no test; give another with --test", id)
	}
	return changes, nil
}
