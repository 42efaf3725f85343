# METADATA
# description: The faults that a plan can have. A critical one blocks it; a warning lowers its score.
# schemas:
#   - input: schema.plan.schema
package baton.plan.defects

import data.baton.plan.agents
import data.baton.plan.phases
import data.baton.risk

_phases := input.plan.phases

_steps := [{"at": [i, j], "phase": phase, "step": step} | some i, phase in _phases; some j, step in phase.steps]

_place[entry.step.step_id] contains entry.at if some entry in _steps

_roles contains agents.role(name) if {
	some entry in _steps
	some name in agents.of(entry.step)
}

_label(phase) := $"phase {phase.phase_id} ({phase.name})"

# METADATA
# description: Each critical defect, as [code, message].
# scope: document
critical contains ["empty_plan", "the plan has no phases"] if count(_phases) == 0

critical contains ["empty_phase", $"{_label(phase)} has no steps"] if {
	some phase in _phases
	count(phase.steps) == 0
}

critical contains ["missing_field", "the plan has no task_summary"] if trim_space(input.plan.task_summary) == ""

critical contains ["missing_field", $"phase {phase.phase_id} has no name"] if {
	some phase in _phases
	trim_space(phase.name) == ""
}

critical contains ["missing_field", $"step {entry.at[1] + 1} of {_label(entry.phase)} has no {field}"] if {
	some entry in _steps
	some field in {"step_id", "agent_name", "task_description"}
	trim_space(entry.step[field]) == ""
}

critical contains ["unknown_risk", $"risk_level {json.marshal(tier)} is not one of {concat(", ", risk.tiers)}"] if {
	tier := input.request.declared_risk
	not upper(trim_space(tier)) in array.concat(risk.tiers, [""])
}

critical contains ["duplicate_id", $"two phases have the id {phase.phase_id}"] if {
	some i, phase in _phases
	some earlier in array.slice(_phases, 0, i)
	earlier.phase_id == phase.phase_id
}

critical contains ["duplicate_id", $"{count(places)} steps have the id {id}"] if {
	some id, places in _place
	count(places) > 1
	id != ""
}

critical contains ["unknown_agent", $"step {entry.step.step_id}: {agents.unknown(name)}"] if {
	some entry in _steps
	some name in agents.of(entry.step)
	name != ""
	not agents.spelled(name) in _available
	not _stands_in(entry, name)
}

critical contains [
	"agent_phase_mismatch",
	$"step {entry.step.step_id}: {name} has the wrong role for {_label(entry.phase)}",
] if {
	some entry in _steps
	some name in agents.of(entry.step)
	agents.kind(name) in _misfits[phases.kind(entry.phase)]
}

critical contains [
	"unknown_dependency",
	$"step {id} depends on {json.marshal(needed)}, which is no step of the plan",
] if {
	some id, all_needed in _needs
	some needed in all_needed
	not _place[needed]
}

# Every cycle holds a dependency that points forward.
critical contains ["dependency_cycle", $"step {id} depends on {needed}, which leads back to {id}: a cycle"] if {
	some [id, needed] in _forward
	id in graph.reachable(_needs, {needed})
}

critical contains [
	"forward_dependency",
	$"step {id} depends on {needed}, which comes later; move {needed} before it",
] if {
	some [id, needed] in _forward
	not id in graph.reachable(_needs, {needed})
}

critical contains ["review_missing", $"a {input.risk.level} plan needs a Review phase with a reviewer"] if _unreviewed

critical contains ["audit_missing", $"{need.by} needs an Audit phase with the auditor"] if some need in _unaudited

critical contains ["required_agent_missing", $"{need.by} requires {need.agent}, who has no step"] if {
	some need in _unstaffed
}

critical contains [
	"path_outside",
	$"step {entry.step.step_id} may write {json.marshal(path)}, which is outside the project",
] if {
	some entry in _steps
	some path in entry.step.allowed_paths
	regex.match(`(^|/)\.\.(/|$)`, path)
}

critical contains ["generic_placeholder", $"step {entry.step.step_id} is a placeholder: say what it is to do"] if {
	input.plan.complexity == "heavy"
	some entry in _steps
	regex.match(`(?i)^\W*(tbd|todo|placeholder)\W*$|^\W*(tbd|todo):|lorem ipsum`, entry.step.task_description)
	not contains(input.plan.task_summary, entry.step.task_description)
}

critical contains [
	"unknown_obligation",
	$"step {entry.step.step_id} claims {json.marshal(id)}, which is no obligation of the plan",
] if {
	some entry in _steps
	some id in entry.step.obligations
	not id in {obligation.id | some obligation in input.plan.obligations}
}

critical contains [
	"unknown_invariant",
	$"obligation {obligation.id} names {json.marshal(id)}, which is no invariant of the plan",
] if {
	some obligation in input.plan.obligations
	some id in obligation.invariant_ids
	not id in {invariant.id | some invariant in input.plan.invariants}
}

# METADATA
# description: Each lesser defect, as [code, message].
# scope: document
warnings contains [code, $"no {what} for step {concat(", ", ids)}{remedy}"] if {
	some [code, field, what, remedy] in [
		["empty_scope", "allowed_paths", "files are known", "; give --files, or plan-edit --set-files"],
		["no_tests", "tests", "tests are declared", ""],
		["no_criteria", "acceptance_criteria", "acceptance criteria are given", ""],
	]
	ids := [entry.step.step_id | some entry in _writers; not entry.step[field]]
	count(ids) > 0
}

warnings contains ["no_gate", "no gate runs a command, so nothing proves the change"] if {
	count(_writers) > 0
	count({gate.command | some phase in _phases; some gate in phases.gates(phase)}) == 0
}

warnings contains ["no_test_gate", $"no gate runs the tests, as {command} would"] if {
	count(_writers) > 0
	command := input.classification.targets[0].commands.test
	not "test" in {lower(gate.gate_type) | some phase in _phases; some gate in phases.gates(phase)}
}

warnings contains ["review_skipped", $"step {entry.step.step_id} changes files after the last review"] if {
	reviewed := max({e.at | some e in _steps; phases.kind(e.phase) == "review"})
	some entry in _writers
	entry.at > reviewed
}

warnings contains ["advised_agent_missing", $"{name} is advised at this risk, and has no step"] if {
	some name in input.risk.advised
	not name in _roles
}

warnings contains ["vague_task", "the task does not say what should change"] if input.classification.vague

# METADATA
# description: The phases that would give the plan the oversight that it lacks.
missing_phases := array.concat(
	[{"name": "Review", "agent": agent} | some agent in sort(_missing_agents - {"auditor"})],
	[{"name": "Audit", "agent": "auditor"} | "auditor" in _missing_agents],
)

_missing_agents := {need.agent | some need in (_unaudited | _unstaffed)} | {"code-reviewer" | _unreviewed}

_unreviewed if {
	input.risk.high
	not _held("review", "reviewer")
}

_unaudited contains need if {
	not _held("audit", "auditor")
	some need in input.risk.required
	need.agent == "auditor"
}

_unstaffed contains need if {
	some need in input.risk.required
	not lower(need.agent) in (_roles | {lower(name) | some entry in _steps; some name in agents.of(entry.step)})
}

_available := union({
	agents.known,
	{need.agent | some need in input.risk.required},
	{name | some name in input.risk.advised},
})

# A step with a team or a command needs no agent of its own, and a foresight rule may bring one.
_stands_in(entry, name) if {
	name == entry.step.agent_name
	true in {
		"team" in object.keys(entry.step),
		"command" in object.keys(entry.step),
		"foresight_rule" in object.keys(entry.phase),
	}
}

_misfits := {
	"work": {"designer", "reviewer", "auditor", "expert"},
	"review": {"engineer"},
	"audit": {"engineer"},
}

_needs[entry.step.step_id] contains needed if {
	some entry in _steps
	some needed in entry.step.depends_on
}

_forward contains [entry.step.step_id, needed] if {
	some entry in _steps
	some needed in entry.step.depends_on
	min(_place[needed]) >= entry.at
}

_held(phase_kind, agent_kind) if {
	some entry in _steps
	phases.kind(entry.phase) == phase_kind
	some name in agents.of(entry.step)
	agents.kind(name) == agent_kind
}

_writers := [entry | some entry in _steps; phases.writes(entry.step)]
