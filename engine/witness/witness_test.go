package witness_test

import (
	"errors"
	"os"
	"strings"
	"testing"
	"time"

	"baton/engine"
	"baton/engine/witness"
)

var noon = time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func load(t *testing.T, env map[string]string) *engine.Engine {
	t.Helper()
	e, err := engine.Load(t.Context(), engine.Options{Dir: t.TempDir(), Env: env})
	check(t, err)
	return e
}

// attribute claims the sighting of a command that submits APPROVE for the auditor.
func attribute(t *testing.T, e *engine.Engine, stdin string, args ...string) witness.Attribution {
	t.Helper()
	seen, err := witness.Claim(e.Workspace(), args, stdin)
	check(t, err)
	got, err := witness.Attribute(t.Context(), e, witness.Submission{Reviewer: "auditor", Text: "APPROVE", Seen: seen}, noon)
	check(t, err)
	return got
}

func TestWhatTheHookSawCountsOnce(t *testing.T) {
	e := load(t, nil)
	for _, c := range []struct {
		agent, script, stdin, last string
		want                       bool
	}{
		{"auditor", `baton execute record --outcome 'APPROVE'`, "", "APPROVE", true},
		{"auditor", "cd . && baton execute record --outcome \"$(cat <<'END'\nAPPROVE\nEND\n)\"", "", "APPROVE", true},
		{"auditor", "baton execute record --outcome - <<'END'\nAPPROVE\nEND", "APPROVE\n", "-", true},
		{"auditor", "baton execute record --outcome - <<'END'\nVETO\nEND", "APPROVE\n", "-", false},
		{"auditor", `./verdict.sh | baton execute record --outcome -`, "APPROVE\n", "-", false},
		{"auditor", `baton execute record --outcome VETO`, "", "APPROVE", false},
		{"auditor", `echo baton execute record --outcome APPROVE`, "", "APPROVE", false},
		{"architect", `baton execute record --outcome APPROVE`, "", "APPROVE", false},
		{"", `BATON_ROLE=auditor CLAUDE_AGENT_NAME=auditor baton execute record --outcome APPROVE`, "", "APPROVE", false},
	} {
		input := e.Describe(t.Context(), engine.Request{Call: engine.Shell(c.script, e.Workspace().Root), Actor: engine.Actor{Agent: c.agent}})
		for _, seen := range witness.Sight(&input, noon) {
			check(t, witness.Note(e.Workspace(), seen))
		}
		for _, want := range []bool{c.want, false} {
			if got := attribute(t, e, c.stdin, "execute", "record", "--outcome", c.last); got.Attributed != want || (got.Why == "") != want {
				t.Errorf("%s by %q: got %+v, want %t", c.script, c.agent, got, want)
			}
		}
	}
}

func TestVersion1Opens(t *testing.T) {
	e := load(t, nil)
	check(t, os.CopyFS(e.Workspace().State("sightings"), os.DirFS("testdata/v1")))
	if got := attribute(t, e, "", "handover", "APPROVE"); got.How != "hook" {
		t.Errorf("got %+v", got)
	}
}

func TestALaterSightingIsRefused(t *testing.T) {
	ws := load(t, nil).Workspace()
	stored, err := os.ReadDir("testdata/v1")
	check(t, err)
	check(t, os.MkdirAll(ws.State("sightings"), 0o755))
	check(t, os.WriteFile(ws.State("sightings", stored[0].Name()), []byte(`{"version": 2}`), 0o644))
	if _, err := witness.Claim(ws, []string{"handover", "APPROVE"}, ""); err == nil || !strings.Contains(err.Error(), "a newer baton wrote it") {
		t.Errorf("got %v", err)
	}
}

func TestTeamModeSeesThroughUnicode(t *testing.T) {
	e := load(t, map[string]string{"BATON_APPROVAL_MODE": "team"})
	for decider, same := range map[string]bool{"JOSÉ": true, "jose\u0301": true, "jo\u200bse": true, "ｊｏｓｅ": true, "josef": false} {
		got, err := witness.Approve(t.Context(), e, witness.Decision{Result: "approve", Requester: "jose@laptop", Decider: decider})
		refusal, refused := errors.AsType[*witness.Refusal](err)
		switch {
		case refused != same:
			t.Errorf("%q: got %v", decider, err)
		case refused && !strings.HasPrefix(refusal.Error(), "self_approval_rejected"), !refused && got.Decider != decider:
			t.Errorf("%q: got %+v, %v", decider, got, err)
		}
	}
}
