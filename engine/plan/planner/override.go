package planner

import (
	"context"
	"encoding/json"

	"baton/engine/audit"
	"baton/engine/plan"
	"baton/engine/workspace"
)

// vetOverride drops a risk_override that the audit log does not hold, as one typed into the file.
func (r *run) vetOverride() error {
	claimed := r.Plan.RiskOverride
	if claimed == nil {
		return nil
	}
	for record, err := range audit.Open(r.e.Workspace()).Records() {
		if err != nil {
			return err
		}
		var logged plan.RiskOverride
		if record.EventType == audit.EventRiskLowered && record.TaskID == r.Plan.TaskID &&
			json.Unmarshal(record.Details, &logged) == nil && logged.From == claimed.From && logged.To == claimed.To {
			return nil
		}
	}
	r.Plan.RiskOverride = nil
	r.note("the plan's risk_override is not in the audit log, so it is dropped")
	return nil
}

// LogLowering puts a lowered risk in the audit chain, on disk. It does nothing if none was lowered.
func (r *Result) LogLowering(ctx context.Context, ws *workspace.Workspace, actor string) error {
	if r.Lowered == nil {
		return nil
	}
	entry, err := audit.Event(audit.EventRiskLowered, actor, r.Lowered)
	if err != nil {
		return err
	}
	entry.TaskID = r.Plan.TaskID
	return audit.Open(ws).Append(ctx, entry, audit.AppendOptions{Sync: true})
}
