package main

import (
	"strings"
	"testing"

	"baton/engine"
)

func TestALineThatHidesItsCommandIsRefused(t *testing.T) {
	t.Parallel()
	term := newTerminal(t)
	for _, words := range batonLines(t, `
baton --user git.force-push except add --reason r
baton -h except --reason r add git.force-push --help=false
baton except --user --once --reason r add git.force-push
baton -o .claude/settings.json report; baton --output=.env report
baton --save --verbose plan wait
baton --task-id --task-id execute --task-id t cancel
baton '' packs install`) {
		if got := term.parse(words...); got.code != exitBadInput || !strings.Contains(got.stderr, "stands before the command") {
			t.Errorf("%q: exit %d, %s", words, got.code, got.stderr)
		}
	}
}

func TestTheGuardReadsPastEachLeadingFlag(t *testing.T) {
	t.Parallel()
	term := newTerminal(t)
	e, err := engine.Load(t.Context(), engine.Options{Dir: term.dir})
	if err != nil {
		t.Fatal(err)
	}
	lines := map[string]engine.Action{
		"baton --json report -o .env":               engine.Deny,
		"baton --task-id t report -o .env":          engine.Deny,
		"baton packs --dir d build p -o .env":       engine.Deny,
		"baton --project=d packs build p -o .env":   engine.Deny,
		"baton evidence --db d bundle t -o .env":    engine.Deny,
		"baton --project packs packs install":       engine.Ask,
		"baton execute --json --task-id t cancel":   engine.Ask,
		"baton --db d evidence bundle t --key mine": engine.Ask,
	}
	for line, want := range lines {
		if got := term.parse(strings.Fields(line)...); strings.Contains(got.stderr, "stands before the command") {
			t.Errorf("%s is refused: %s", line, got.stderr)
		}
		result, err := e.Check(t.Context(), engine.Request{Call: engine.Shell(line, term.dir)})
		if err != nil || result.Decision.Action != want {
			t.Errorf("%s: %s, %v; want %s", line, result.Decision.Action, err, want)
		}
	}
}
