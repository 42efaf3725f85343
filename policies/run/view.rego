# METADATA
# description: All that the runner needs to know of a run, in one answer.
# schemas:
#   - input: schema.run.schema
package baton.run.view

import data.baton.person
import data.baton.run.actions
import data.baton.run.chores
import data.baton.run.contract
import data.baton.run.goal
import data.baton.run.packs
import data.baton.run.progress
import data.baton.run.proof
import data.baton.run.registry
import data.baton.run.roster

# METADATA
# description: Where the run stands, and what comes next.
result := object.union_n([
	{
		"status": _status,
		"tier": roster.tier[0],
		"units": [_unit(unit) | some unit in roster.ordered],
		"actions": actions.now,
		"concerns": _concerns,
		"never_stale": progress.never_stale,
		"overridable": actions.overridable,
		"commands": proof.commands,
		"rulings": proof.rulings,
		"unproved": proof.unproved,
		"audited": "plan-review" in progress.done,
		"manifests": _manifests,
		"manifest_notices": _manifest_notices,
		"unowned": contract.unowned,
		"defects": contract.defects,
		"notices": array.flatten([sort(contract.notices), _unready, packs.notices]),
		"artifacts": packs.artifacts,
		"confirmations": packs.confirmations(proof.commands),
		"gates": registry.enforced,
	},
	{"phase_id": value | value := progress.phase.phase_id},
	{"offered": value | value := _offered[0]},
	{"chore": chores.next | input.state.status == "running"},
	{"approval": chores.approval | input.state.status == "running"},
	{"goal": {"stub": goal.stub, "unmet": goal.unmet} | input.state.plan.completion_condition},
])

_statuses := {"approval": "approval_pending", "gate": "gate_pending", "blocked": "blocked", "failed": "failed"}

_status := object.get(_statuses, actions.now[0].action_type, "running") if {
	input.state.status == "running"
} else := input.state.status

_unit(unit) := object.union_n([
	unit,
	{
		"status": progress.step[unit.step_id].status,
		"due": unit in progress.due,
		"checks": [order | unit in progress.due; some order in proof.acceptance(unit, false)],
		"commit_checks": [order | unit in progress.due; some order in proof.acceptance(unit, true)],
		"sends_back_on": {"REQUEST_CHANGES" | unit.kind in {"review", "audit"}},
		"sends_back": _sends_back(unit),
		"key_flag": actions.key_flag(unit),
		"verdict_optional": _verdict_optional(unit),
	},
	{"unready": refusal | refusal := actions.unready(unit)},
])

# A number tells two agents in one role apart, as in implementer-2.
_offered := [unit.step_id |
	role := lower(input.role)
	some unit in progress.due
	unit.roles & {role, regex.replace(role, `[-_.]?[0-9]+$`, "")} != set()
	proof.lacks(unit) == []
	not progress.step[unit.step_id].holder
]

_concerns := array.concat(
	[$"{given.agent_name} ({given.verdict}, step {given.step_id}): {concern}" |
		some given in input.state.verdicts
		some concern in _concerns_of(given)
	],
	[$"{approval.decider} ({approval.result}): {feedback}" |
		some approval in input.state.approvals
		feedback := approval.feedback
	],
)

_concerns_of(given) := given.concerns if {
	count(given.concerns) > 0
} else := [object.get(given, "rationale", "no reason was given") | not given.verdict in {"APPROVE", "CONTINUE"}]

# Where a reviewer names no step, its changes are asked of those that built what it read.
_sends_back(unit) := array.concat(
	[ids |
		unit.kind in {"review", "audit"}
		some agents in ["builders", "writers", "anyone"]
		earlier := [other | some other in roster.ordered; other.at < unit.at; _among(other, agents)]
		ids := [other.step_id | some other in earlier; other.phase_id == progress.last(earlier).phase_id]
		count(ids) > 0
	],
	[[]],
)[0]

_among(unit, "builders") if {
	unit.kind == "work"
	not "tester" in unit.roles
}

_among(unit, "writers") if unit.writes

_among(unit, "anyone") if unit.kind == "design"

default _verdict_optional(_) := false

# Below HIGH a code reviewer may just report, and that approves nothing.
_verdict_optional(unit) if {
	unit.kind == "review"
	not roster.high(unit.phase_id)
	unit.phase_id == progress.phase.phase_id
	count(proof.rulings) == 0
}

_unready := [$"{refusal.message} Unless a design step declares it first, run: {refusal.next[0]}" |
	some unit in roster.writers
	progress.step[unit.step_id].status == "pending"
	refusal := actions.unready(unit)
]

# A manifest from a review that is not accepted yet must not loosen the last.
_with_manifest := [given |
	some given in input.state.verdicts
	given.manifest
	given.verdict in progress.favourable
	progress.confirmed(given)
]

_vouched := progress.last([given | some given in _with_manifest; _is_vouched(given)])

_is_vouched(given) if given.attribution.attributed

# There a person has confirmed it.
_is_vouched(_) if roster.high(0)

_unvouched := given if {
	given := progress.last(_with_manifest)
	not _is_vouched(given)
}

# The guard enforces every entry, so what nobody vouches for can only tighten what the auditor gave.
_manifests := array.concat(
	[entry | some entry in _vouched.manifest],
	[entry | some entry in _unvouched.manifest; not _displaces(entry)],
)

# The guard prefers an agent's exact name, so an entry for another flavour would take the place of the auditor's.
_displaces(entry) if {
	named := {lower(given.agent) | some given in _vouched.manifest}
	not lower(entry.agent) in named
	person.agent(entry.agent) in {person.agent(name) | some name in named}
}

_manifest_notices := [notice |
	_vouched
	_unvouched == progress.last(input.state.verdicts)
	notice := "the auditor's earlier permission manifest still holds: an unattributed review can only tighten it"
]
