# METADATA
# description: What the orchestrator is to do next, with the commands that do it.
# schemas:
#   - input: schema.run.schema
package baton.run.actions

import data.baton.plan.phases
import data.baton.run.chores
import data.baton.run.contract
import data.baton.run.packs
import data.baton.run.progress
import data.baton.run.proof
import data.baton.run.roster

# METADATA
# description: Everything that can be done now, the most pressing first. It is never empty.
now := [_ended] if {
	input.state.status != "running"
} else := _failed if {
	count(_failed) > 0
} else := found if {
	found := array.flatten([_questions, _dispatches, _approvals, _gates, _stops, _unready, _closing])
	count(found) > 0
} else := [{
	"action_type": "wait",
	"message": $"Waiting for step {concat(", ", _out)}. If an agent is gone, resume hands its step out again.",
	"next": ["baton execute next --wait", "baton execute resume"],
}]

_out := [id | some id, own in progress.step; own.status == "dispatched"]

_summary(type, text, next) := {"action_type": type, "message": text, "summary": text, "next": next}

_ended := _summary("complete", $"The run of {input.state.task_id} is complete.", []) if {
	input.state.status == "complete"
} else := _summary("failed", $"The run failed: {input.state.reason}", ["baton execute cancel --reason 'WHY'"]) if {
	input.state.status == "failed"
} else := _summary("failed", $"The run was cancelled: {object.get(input.state, "reason", "no reason was given")}", [])

_failed := [object.union(_summary("failed", text, next), {"step_id": id}) |
	some id, own in progress.step
	own.status == "failed"
	text := $"Step {id} failed: {object.get(own, "error", "no reason was given")}"
	next := [$"baton execute retry --step {id}", "baton execute cancel --reason 'WHY'"]
]

_questions := [_question(question) |
	some question in input.state.questions
	not question.answer
]

_question(question) := {
	"action_type": "interact",
	"question_id": question.id,
	"step_id": object.get(question, "step_id", ""),
	"message": $"{question.role} asks: {question.text}",
	"next": [$"baton execute answer --question {question.id} --text 'ANSWER'"],
}

_offered := [unit | some unit in progress.due; _unattended(progress.step[unit.step_id])]

_unattended(step) if step.status == "pending"

# An agent in a role hears of a refusal itself. Any other has to be sent again.
_unattended(step) if {
	step.refused
	not step.holder
}

_dispatches := [_dispatch(unit) |
	some unit in _offered
	proof.lacks(unit) == []
]

_dispatch(unit) := {
	"action_type": "dispatch",
	"step_id": unit.step_id,
	"phase_id": unit.phase_id,
	"agent_name": unit.agent_name,
	"agent_model": unit.model,
	"message": $"Dispatch {unit.agent_name} for step {unit.step_id}.{_submitter(unit)}",
	"next": [$"baton execute dispatched --step {unit.step_id} --agent {unit.agent_name}", _submit(unit)],
}

_submitter(unit) := "" if {
	unit.kind in {"work", "design"}
} else := " It records its own verdict, and signs it." if {
	key_flag(unit) != ""
} else := " It records its own verdict; one that you record is unattributed."

_submit(unit) := $"baton execute record {who} --status complete --outcome '{what}'{key_flag(unit)}" if {
	who := $"--step {unit.step_id} --agent {unit.agent_name}"
	what := object.get({"work": "SUMMARY", "design": "SUMMARY"}, unit.kind, "VERDICT")
}

# METADATA
# description: The flag that signs a unit's verdict; empty unless a key is trusted as its reviewer's.
key_flag(unit) := $" --key {names[0]}" if {
	not unit.kind in {"work", "design"}
	agent := lower(unit.agent_name)
	names := [input.keys[$"verdict:{name}"] | some name in [agent, split(agent, "--")[0]]]
	count(names) > 0
} else := ""

default _approval_key_flag := ""

_approval_key_flag := $" --key {name}" if name := input.keys.approval

# METADATA
# description: The refusal to dispatch a unit that lacks something; undefined for one that does not.
unready(unit) := {
	"action_type": "blocked",
	"step_id": unit.step_id,
	"phase_id": unit.phase_id,
	"message": $"[gate:write-surface] Step {unit.step_id} is not dispatched: it has no {missing}.",
	"next": [$"baton execute amend --step {unit.parent} {concat(" ", [flag | some [_, flag] in lacks])}"],
} if {
	lacks := proof.lacks(unit)
	count(lacks) > 0
	missing := concat(" and no ", [what | some [what, _] in lacks])
}

_unready := [unready(unit) | some unit in _offered]

_approvals := [value | value := _approval(chores.approval)]

_approval(request) := object.union(_numbered, {
	"action_type": "approval",
	"phase_id": request.phase_id,
	"message": $"A person must approve {_approval_subject(request)}.",
	"approval_context": request.context,
	"approval_options": ["approve", "reject", "approve-with-feedback"],
	"next": [
		$"baton execute approve --phase-id {request.phase_id} --result approve{_request_flag}{_approval_key_flag}",
		"baton execute next --wait",
	],
})

# A request has a number once the runner has stored it.
_numbered["request"] := stored.seq if {
	stored := progress.last(input.state.approvals)
	not stored.result
}

default _request_flag := ""

_request_flag := $" --request {number}" if number := _numbered.request

_approval_subject(request) := "the plan" if {
	request.kind == "start"
} else := $"the verdict of step {request.step_id}" if {
	request.kind == "verdict"
} else := $"phase {request.phase_id}"

_force := "baton execute next --force --justification 'WHY'"

_gates := [_gate(id, first) |
	chores.stage == "gate"
	id := progress.phase.phase_id
	first := array.flatten([_failures, phases.gates(progress.phase), proof.commands, [{"gate_type": "backstop"}]])[0]
]

_failures := [check |
	_gate_failed
	some check in input.state.checks
	check.seq == proof.attempt.seq
	not check.passed
]

_unmet := concat("", [$" Not met: {trim_suffix(text, ".")}." | some check in _failures; text := check.description])

_gate(id, _) := {
	"action_type": "blocked",
	"phase_id": id,
	"message": $"[gate:pack-gate] Phase {id} has a pack's command, which an operator must confirm once.",
	"next": next,
} if {
	next := packs.confirmations(proof.commands)
	count(next) > 0
}

_gate(id, first) := {
	"action_type": "gate",
	"phase_id": id,
	"gate_type": first.gate_type,
	"gate_command": object.get(first, "command", ""),
	"message": _gate_message,
	"next": array.concat(
		[$"baton execute gate --phase-id {id}"],
		[command | _gate_failed; some command in _after_failure],
	),
} if {
	packs.confirmations(proof.commands) == []
}

_gate_failed if not progress.cleared(proof.attempt)

_gate_message := "The critic gave no answer, which does not count as a failure. Run the gate again." if {
	proof.attempt.unanswered
	_gate_failed
} else := $"The gate has failed {proof.failures} of {proof.max_failures} times.{_unmet} Mend it, and run it again." if {
	proof.attempt
	_gate_failed
} else := "Files changed after this gate passed, so its evidence is stale. Run it again." if {
	proof.attempt
} else := $"Run the gate of phase {progress.phase.phase_id} ({progress.phase.name}). {_gate_means}"

default _gate_means := "baton runs its commands itself."

_gate_means := $"It has no command, and passes on this phase's verdicts: {concat(" ", asked)}" if {
	count(proof.commands) == 0
	asked := [object.get(gate, "description", gate.gate_type) | some gate in phases.gates(progress.phase)]
	count(asked) > 0
}

# The gate sees the whole change, so the fault may be any writer's. The latest comes first.
_after_failure := array.concat(
	[$"baton execute retry --step {unit.step_id} --reason 'WHAT TO MEND'" |
		proof.attempt
		some unit in array.reverse([writer | some writer in roster.writers])
		progress.step[unit.step_id].status == "complete"
	],
	[_force | proof.attempt],
)

# A VETO in a phase is looked at after the phase's approval and gate; any other stop, at once.
_stops := [_stop(given) |
	some given in progress.stops
	_in_turn(given)
]

_in_turn(given) if progress.urgent(given)

_in_turn(_) if chores.stage == "verdict"

_stop(given) := {
	"action_type": "blocked",
	"step_id": given.step_id,
	"phase_id": given.phase_id,
	"message": trim_space($"[gate:verdict] {given.verdict} by {given.agent_name} at step {given.step_id}. {_why(given)}"),
	"next": array.concat(_remedy(given), [_force]),
}

_why(given) := object.get(given, "rationale", "")

_remedy(given) := [$"baton execute retry --step {roster.by_id[given.step_id].of} --reason 'WHAT TO MEND'"] if {
	given.kind == "checkpoint"
} else := ["baton execute amend --description 'WHAT CHANGES' --step STEP --files PATH,FOLDER/"] if {
	given.kind == "plan-review"
	true in {given.verdict != "VETO", roster.tier[0] == "MEDIUM"}
} else := ["baton execute amend --description 'WHAT CHANGES' --add-step PHASE:AGENT:TEXT"] if {
	given.verdict == "REQUEST_CHANGES"
} else := []

_closing := [] if {
	progress.phase
} else := [] if {
	not progress.begun
} else := [] if {
	count(array.flatten([progress.due, _stops, _approvals])) > 0
} else := [{
	"action_type": "blocked",
	"message": $"[gate:contract] The run cannot complete: no step owns obligation {concat(", ", contract.unowned)}.",
	"next": [$"baton execute amend --step STEP --claim {id}" | some id in contract.unowned],
}] if {
	count(contract.unowned) > 0
} else := [_summary("complete", $"Every phase of {input.state.task_id} has passed.", ["baton execute complete"])]

# METADATA
# description: What --force would override now. A missing approval is never among them.
overridable := [{"what": given.verdict, "of": given.seq, "phase_id": given.phase_id, "step_id": given.step_id} |
	some given in progress.stops
] if {
	count(progress.stops) > 0
} else := [{"what": "gate", "of": run.seq, "phase_id": run.phase_id} |
	chores.stage == "gate"
	run := proof.attempt
	not progress.cleared(run)
]
