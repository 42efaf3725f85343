package hook

import (
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"baton/engine/audit"
	"baton/engine/resident/wire"
	"baton/engine/workspace"
	"baton/packs"
)

// The race detector's main subject: agents share one handler, its packs and its log, while the policy changes under them.
func TestSixteenAgentsShareOneHandler(t *testing.T) {
	if testing.Short() {
		t.Skip("it compiles every pack many times")
	}
	const agents, rounds = 16, 5
	for _, oneCall := range []bool{false, true} {
		inProject(t, files{".claude/policies/own.rego": judged}, func(p *project) {
			p.Options.OneCall = oneCall
			must(p.T, os.CopyFS(filepath.Join(p.root, ".claude/packs"), packs.FS))
			type step struct {
				request wire.Request
				exit    int
				parts   []string
			}
			var wg sync.WaitGroup
			for agent := range agents {
				var steps []step
				for range map[bool]int{false: rounds, true: 1}[oneCall] {
					steps = append(steps,
						step{p.request("policy-check", shell("git status")), 0, nil},
						step{p.request("comply-record", shell(fmt.Sprint("echo ", p.requests))), 0, nil},
						step{p.request("policy-check", shell(fmt.Sprint("psql -c 'truncate table audit_log' >.env #", p.requests))), 2,
							[]string{"secrets.env-write", "hipaa.audit-trail-erased"}},
					)
				}
				wg.Go(func() {
					for _, s := range steps {
						p.send(s.request, s.exit, s.parts...)
					}
				})
				if agent%8 == 7 {
					must(p.T, workspace.WriteFile(filepath.Join(p.root, ".claude/policies/own.rego"), fmt.Append(nil, judged, " # ", agent), 0o644))
				}
			}
			wg.Wait()
			report, err := audit.At(filepath.Join(p.root, logFile), nil).Verify(p.Context())
			if want := int64(p.requests / 3 * 2); err != nil || report.Entries != want {
				p.Errorf("the log has %d entries, %v; want %d", report.Entries, err, want)
			}
		})
	}
}

// The last call's policy starts to judge before its files are checked. That answer must never be given.
func TestTheFirstCallAfterAChangeMeetsTheNewPolicy(t *testing.T) {
	inProject(t, nil, func(p *project) {
		for range 3 {
			p.fire("policy-check", tool("deny"), 0)
			p.put(files{".claude/policies/own.rego": judged})
			p.fire("policy-check", tool("deny"), 2, "own.rule")
			must(p.T, os.Remove(filepath.Join(p.root, ".claude/policies/own.rego")))
		}
	})
}
