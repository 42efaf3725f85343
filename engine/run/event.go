package run

// The event types that runs add to the audit log. An override is an audit.EventOverride.
const (
	EventStarted           = "run_started"
	EventResumed           = "run_resumed"
	EventCompleted         = "run_completed"
	EventFailed            = "run_failed"
	EventCancelled         = "run_cancelled"
	EventDispatched        = "step_dispatched"
	EventAccepted          = "step_completed"
	EventTried             = "step_tried"
	EventRefused           = "step_refused"
	EventStepFailed        = "step_failed"
	EventReopened          = "step_reopened"
	EventMerged            = "step_merged"
	EventVerdict           = "verdict"
	EventCaptured          = "evidence_captured"
	EventGatePassed        = "gate_passed"
	EventGateFailed        = "gate_failed"
	EventApprovalRequested = "approval_requested"
	EventApprovalDecided   = "approval_decided"
	EventPhasePassed       = "phase_completed"
	EventAmended           = "plan_amended"
	EventGoalChecked       = "goal_checked"
	EventAsked             = "question_asked"
	EventAnswered          = "question_answered"
)

// event is one thing that a transition did.
type event struct {
	kind, agent string
	details     any
}
