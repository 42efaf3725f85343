package hook

import (
	"strings"
	"testing"

	"baton/engine"
)

func TestReason(t *testing.T) {
	d := engine.Decision{Action: engine.Warn, Notices: []string{"A notice."}}
	for i, instead := range []string{"A.", "A.", "", "B.", "", "C.", "C.", ""} {
		d.Findings = append(d.Findings, engine.Finding{Rule: string(rune('a' + i)), Action: engine.Warn, Reason: "Why.", Instead: instead})
	}
	d.Findings[0].Part = "ls"
	want := `baton's guard let this call through, with a warning.
Rule a (warn): Why.
  In: ls
Rule b (warn): Why.
  Instead: A.
Rule c (warn): Why.
Rule d (warn): Why.
  Instead: B.
Rule e (warn): Why.
Rule f (warn): Why.
  Instead: C.
There are 2 more findings; baton explain lists them.
A notice.`
	if got := Reason(d); got != want {
		t.Errorf("got\n%s", got)
	}
	if d.Action = engine.Neutral; strings.TrimSpace(Reason(d)) != "" {
		t.Errorf("a neutral decision has the reason %q", Reason(d))
	}
}
