package evidence

import (
	"encoding/json"
	"fmt"
	"slices"

	"baton/engine/spec"
)

// specApproval is a person's answer on a spec. It comes before any run, so the log's entries name it.
type specApproval struct {
	SpecID string `json:"spec_id"`
	Title  string `json:"title"`
	Source string `json:"source"`
	spec.Decision
}

func (a specApproval) is(d spec.Decision) bool { return a.Digest == d.Digest && a.At.Equal(d.At) }

func (a specApproval) ruling() ruling {
	return ruling{file: approvalsFile, says: fmt.Sprintf("the answer %q on the spec %s (%.12s)", a.Result, a.SpecID, a.Digest)}
}

// specAnswers holds each answer once, however many entries record it. Its keys sort by time.
type specAnswers map[string]specApproval

func (all specAnswers) add(eventType string, details json.RawMessage) {
	var record spec.Record
	if !slices.Contains([]string{spec.EventPlanned, spec.EventApproved, spec.EventBounced}, eventType) || json.Unmarshal(details, &record) != nil {
		return
	}
	for _, d := range record.Decisions {
		all[fmt.Sprintf("%020d %s %s", d.At.UnixNano(), record.ID, d.Digest)] = specApproval{record.ID, record.Title, record.Source, d}
	}
}

// specApprovals prefers the queue's copy of each answer: the log redacts addresses, even in what was signed.
func (b *builder) specApprovals() []specApproval {
	all, queue := listOf(b.used.specs), spec.Open(b.Engine, "", b.Engine.Now)
	for i, a := range all {
		kept, err := queue.Find(a.SpecID)
		if err != nil {
			b.notef("the answers on the spec %s are as the log has them: %v", a.SpecID, err)
		} else if at := slices.IndexFunc(kept.Decisions, a.is); at >= 0 {
			all[i].Approval = kept.Decisions[at].Approval
		}
	}
	return all
}
