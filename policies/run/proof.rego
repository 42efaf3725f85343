# METADATA
# description: What baton must run before it accepts a step or lets a phase pass, and when that has gone stale.
# schemas:
#   - input: schema.run.schema
package baton.run.proof

import data.baton.plan.phases
import data.baton.run.progress
import data.baton.run.roster

# METADATA
# description: The number of failures of one phase's gate that end the run.
max_failures := 3

_phase := progress.phase

_commands(phase) := [gate | some gate in phases.gates(phase); gate.command]

_order(gate, id) := object.union_n([
	object.filter(gate, {"gate_type", "command", "source", "id"}),
	{"description": gate.description | gate.source},
	{"gate": id},
])

_gate_id(gate) := "pack-gate" if {
	gate.source
} else := "phase-gate"

_test(command, id) := {"gate": id, "gate_type": "test", "command": command, "declared": true, "reusable": true}

_once(orders) := [order |
	some i, order in orders
	not order.command in {earlier.command | some earlier in array.slice(orders, 0, i)}
]

_last_writing := max({roster.place[id] | some id in roster.writing})

# METADATA
# description: The commands of the current phase's gate. One that is `reusable` need not run twice on the same bytes.
commands := _once(array.flatten([
	[_order(gate, _gate_id(gate)) | some gate in _commands(_phase)],
	[_test(command, _test_gate(unit)) |
		_phase.phase_id in roster.writing
		some unit in roster.writers
		progress.step[unit.step_id].status == "complete"
		some command in unit.tests
	],
	[object.union(_order(gate, "whole-tree"), {"reusable": true}) |
		roster.place[_phase.phase_id] == _last_writing
		some earlier in array.slice(input.state.plan.phases, 0, _last_writing)
		some gate in _commands(earlier)
		lower(gate.gate_type) in {"build", "test", "lint", "pack"}
	],
]))

_test_gate(unit) := "declared-tests" if {
	unit.phase_id == _phase.phase_id
} else := "whole-tree"

# METADATA
# description: The current phase's gates that have no command, each with whether the reviewers' verdicts pass it.
rulings := [object.union(_order(gate, "verdict"), {"passed": _ruled}) |
	some gate in phases.gates(_phase)
	not gate.command
]

# METADATA
# description: The verdicts that those gates rest on.
judged := [progress.verdict[unit.step_id] | some unit in progress.current; unit.kind in {"review", "audit"}]

default _ruled := false

# With no reviewer in the phase, a person's approval has been required instead.
_ruled if {
	every given in judged {
		true in {given.verdict in progress.favourable, given.seq in progress.overridden}
	}
}

# METADATA
# scope: document
# description: True if the current phase has a gate of the plan's, or changes files and so gets baton's own.
gated if count(phases.gates(_phase)) > 0

gated if _phase.phase_id in roster.writing

# METADATA
# description: The current phase's last gate run, if no step has changed since.
attempt := run if {
	run := progress.gate_run[_phase.phase_id]
	run.seq > progress.worked
}

# METADATA
# scope: document
# description: True for a record that was made of the bytes that are there now.
fresh(record) if record.fingerprint == input.fingerprint

# Outside git nothing has a fingerprint.
fresh(_) if input.fingerprint == ""

# METADATA
# scope: document
# description: True once the current phase's gate is no obstacle.
satisfied if not gated

satisfied if {
	progress.cleared(attempt)
	fresh(attempt)
}

# METADATA
# description: How often the current phase's gate has failed since it last let the phase through, outages aside.
failures := count([run |
	since := max({0} | {run.seq | some run in input.state.gates; run.phase_id == _phase.phase_id; progress.cleared(run)})
	some run in input.state.gates
	run.phase_id == _phase.phase_id
	run.seq > since
	not run.unanswered
])

# METADATA
# description: The passed phase whose proof an edit has made stale, where no writer's gate is ahead to renew it.
stale_phase := id if {
	not _writing_now
	id := progress.last([phase.phase_id |
		some phase in input.state.plan.phases
		phase.phase_id in (progress.passed & roster.writing)
	])
	not fresh(progress.gate_run[id])
}

_writing_now if _phase.phase_id in roster.writing

# METADATA
# description: The commands whose output a reviewer in a writing phase needs, and baton does not have yet.
unproved := [order |
	_writing_now
	some order in commands
	not order.command in {check.command | some check in input.state.checks; fresh(check)}
]

# METADATA
# description: >-
#   What must pass before a unit is accepted: the build, then its declared tests. A team's run
#   with its last writer. Documents with no tests and no commit are proved by their phase's gate.
acceptance(unit, committed) := _once(array.concat(
	[_order(gate, "build-before-commit") | true in {committed, count(unit.tests) > 0}; some gate in _builds],
	[_test(command, "declared-tests") | some command in unit.tests],
)) if {
	unit.writes
	every other in roster.writers {
		true in {
			other.parent != unit.parent,
			other.step_id == unit.step_id,
			progress.step[other.step_id].status == "complete",
		}
	}
} else := []

_builds := array.concat(
	[gates |
		some phase in array.reverse(array.slice(input.state.plan.phases, 0, roster.place[_phase.phase_id] + 1))
		gates := [gate | some gate in _commands(phase); lower(gate.gate_type) == "build"]
		count(gates) > 0
	],
	[[]],
)[0]

# METADATA
# description: What a writing unit lacks before it can be dispatched, as the flags that add it.
lacks(unit) := [[what, flag] |
	unit.writes
	some [what, flag, field] in [
		["write surface", "--files PATH,FOLDER/", "allowed_paths"],
		["tests", "--test 'COMMAND'", "tests"],
		["acceptance criteria", "--criterion 'TEXT'", "criteria"],
	]
	count(unit[field]) == 0
	not _excused(unit, field)
]

_excused(unit, "tests") if {
	unit.kind == "design"
	every path in unit.allowed_paths {
		regex.match(_document, path)
	}
}

# A file of prose, or a folder of documentation.
_document := `(?i)\.(md|markdown|rst|adoc)$|^(\./)?(docs?|documentation|adrs?|rfcs?)(/[^./]*)*(\.txt)?$`
