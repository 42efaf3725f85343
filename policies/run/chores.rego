# METADATA
# description: What baton does by itself before it tells the orchestrator anything.
# schemas:
#   - input: schema.run.schema
package baton.run.chores

import data.baton.plan.phases
import data.baton.run.goal
import data.baton.run.progress
import data.baton.run.proof
import data.baton.run.roster

# METADATA
# description: The one chore that comes next; undefined if there is none.
next := {"do": "fail", "reason": _failure} if {
	_failure
} else := {"do": "reopen", "steps": ["plan-review"], "reason": "the plan was amended after its review"} if {
	progress.step["plan-review"].status != "pending"
	progress.last(input.state.amendments).seq > progress.step["plan-review"].seq
} else := {"do": "reopen", "steps": _answered, "reason": "the plan was amended after changes were requested"} if {
	count(_answered) > 0
} else := {"do": "reopen", "steps": _overtaken, "reason": "the work under review is being done again"} if {
	count(_overtaken) > 0
} else := {"do": "reopen", "phase_id": proof.stale_phase, "steps": _reading, "reason": _edited} if {
	proof.stale_phase
} else := {"do": "reopen", "steps": _outdated, "reason": "the files changed after the verdict"} if {
	count(_outdated) > 0
} else := {"do": "merge", "steps": [min(_mergeable)]} if {
	count(_mergeable) > 0
} else := {"do": "prove"} if {
	some unit in progress.due
	unit.kind in {"review", "audit"}
	count(proof.unproved) > 0
} else := _closing

_edited := "files changed after the gate passed, so its evidence is stale"

_failure := $"the gate of phase {progress.phase.phase_id} failed {proof.failures} times" if {
	proof.failures >= proof.max_failures
} else := $"{approval.decider} rejected {_subject(approval)}" if {
	approval := progress.last(input.state.approvals)
	approval.result == "reject"
}

_subject(approval) := "the plan" if {
	approval.phase_id == 0
} else := $"phase {approval.phase_id}"

_answered contains given.step_id if {
	some given in progress.stops
	given.verdict == "REQUEST_CHANGES"
	progress.last(input.state.amendments).seq > given.seq
}

_overtaken contains unit.step_id if {
	some unit in roster.ordered
	unit.kind in {"review", "audit"}
	progress.step[unit.step_id].status == "dispatched"
	some writer in roster.writers
	writer.at < unit.at
	progress.step[writer.step_id].status != "complete"
}

_reading := [unit.step_id |
	some unit in progress.current
	unit.kind in {"review", "audit"}
	progress.step[unit.step_id].status == "dispatched"
]

# A verdict on the finished change holds only for the bytes that it was given on.
_outdated := [unit.step_id |
	count(roster.writers) > 0
	every id in roster.writing {
		true in {id in progress.passed, id in {progress.phase.phase_id | proof.satisfied}}
	}
	some unit in roster.closing
	given := progress.verdict[unit.step_id]
	not proof.fresh(given)
	not given in progress.stops
]

_mergeable contains id if {
	some id in progress.unmerged
	every unit in roster.ordered {
		true in {object.get(unit, "of", "") != id, unit.step_id in progress.done}
	}
}

# METADATA
# description: What the current phase waits for once its steps are done. It is approval, gate, verdict or nothing.
stage := "approval" if {
	progress.steps_done
	approval
} else := "verdict" if {
	# A gate that is a verdict cannot pass while a VETO stands.
	progress.steps_done
	count(proof.rulings) > 0
	count(progress.stops) > 0
} else := "gate" if {
	progress.steps_done
	not proof.satisfied
} else := "verdict" if {
	progress.steps_done
	count(progress.stops) > 0
} else := "nothing" if {
	progress.steps_done
}

_closing := {"do": "gate", "phase_id": progress.phase.phase_id} if {
	stage == "gate"
	count(phases.gates(progress.phase)) == 0
	not proof.attempt
} else := {"do": "goal", "phase_id": progress.phase.phase_id} if {
	stage == "nothing"
	goal.due
} else := {"do": "pass", "phase_id": progress.phase.phase_id} if {
	stage == "nothing"
}

# METADATA
# description: The decision that a person must make now; undefined if there is none.
approval := {"kind": "start", "phase_id": 0, "context": _start_context} if {
	progress.unapproved_start
} else := _of_verdict(given) if {
	given := min({[each.seq, each] | some each in progress.unconfirmed; progress.urgent(each)})[1]
} else := {"kind": "phase", "phase_id": progress.phase.phase_id, "context": _phase_context} if {
	progress.steps_done
	_phase_unapproved
}

_of_verdict(given) := {
	"kind": "verdict",
	"phase_id": given.phase_id,
	"step_id": given.step_id,
	"context": concat("\n", array.concat(_verdict_lines(given), _at_stake(given))),
}

# A person who confirms a verdict stands in for its reviewer, and is shown what that one had to weigh.
_at_stake(given) := array.concat(
	[$"Amendment: {change}" | some amendment in input.state.amendments; some change in amendment.changes],
	[$"Manifest: {json.marshal(manifest)}" | some manifest in given.manifest],
) if {
	given.kind == "plan-review"
} else := _notes

_notes := [$"Take note: [gate:{advice.gate}] {advice.message}" | some advice in input.state.advice]

_phase_unapproved if {
	some unit in progress.current
	progress.verdict[unit.step_id] in progress.unconfirmed
}

_phase_unapproved if {
	_person_decides
	not _phase_approved
}

_phase_approved if {
	some approval in progress.granted
	approval.kind == "phase"
	approval.phase_id == progress.phase.phase_id
	approval.seq >= progress.worked
	_holds(approval)
}

_holds(approval) if object.get(approval, "fingerprint", input.fingerprint) == input.fingerprint

# The gate comes after the approval, which lasts while a failure of it is mended.
_holds(approval) if {
	runs := [run | some run in input.state.gates; run.phase_id == approval.phase_id; run.seq > approval.seq]
	false in {run.passed | some run in runs}
	count([run | some run in runs; progress.cleared(run); not proof.fresh(run)]) == 0
}

_person_decides if progress.phase.approval_required

_person_decides if {
	count(proof.rulings) > 0
	count(proof.judged) == 0
}

_start_context := concat("\n", array.concat(
	[
		$"Task: {input.state.plan.task_summary}",
		$"The risk is {roster.tier[0]}, so a person approves the plan before work starts.",
	],
	[$"Step {unit.step_id} ({unit.agent_name}): {unit.task_description}{_may_write(unit)}" |
		some unit in roster.ordered
		unit.parent != ""
	],
))

_may_write(unit) := $" May write: {concat(", ", unit.allowed_paths)}" if {
	count(unit.allowed_paths) > 0
} else := ""

_phase_context := concat("\n", array.flatten([
	[$"Phase {progress.phase.phase_id} ({progress.phase.name}) of: {input.state.plan.task_summary}"],
	[value | value := progress.phase.approval_description],
	[$"Your approval also decides the gate: {name}" |
		count(proof.judged) == 0
		some gate in phases.gates(progress.phase)
		not gate.command
		name := object.get(gate, "description", gate.gate_type)
	],
	[line | some unit in progress.current; some line in _unit_lines(unit)],
	[$"Not declared yet: step {unit.step_id} has no {concat(" and no ", missing)}" |
		some unit in roster.writers
		missing := [what | some [what, _] in proof.lacks(unit)]
		count(missing) > 0
	],
	_notes,
]))

_unit_lines(unit) := _verdict_lines(given) if {
	given := progress.verdict[unit.step_id]
} else := array.flatten([
	[$"Step {unit.step_id} ({unit.agent_name}): {unit.task_description}"],
	[$"  Changed: {concat(", ", files)}" | files := progress.step[unit.step_id].files],
	[$"  The agent's own account: {outcome}" | outcome := progress.step[unit.step_id].outcome],
])

_verdict_lines(given) := array.flatten([
	[trim_space($"Step {given.step_id} ({given.agent_name}): {given.verdict}. {object.get(given, "rationale", "")}")],
	[$"  Concern: {concern}" | some concern in given.concerns],
	[$"  This verdict is unattributed: nothing shows that {given.agent_name} gave it." | not given.attribution.attributed],
])
