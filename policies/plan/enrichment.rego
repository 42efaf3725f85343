# METADATA
# description: >-
#   Stage 5. Gives fresh phases their gates, and their steps' files, tests, criteria,
#   documents and hints. Every plan gets the approvals and gates that its risk requires.
# schemas:
#   - input: schema.plan.schema
package baton.plan.enrichment

import data.baton.plan.agents
import data.baton.plan.checks
import data.baton.plan.complexity
import data.baton.plan.history
import data.baton.plan.knowledge
import data.baton.plan.phases
import data.baton.plan.prose

# METADATA
# description: The finished phases. One is `parallel` if its fresh steps can run at once.
result := {
	"phases": [_finished(i, phase) | some i, phase in _detailed],
	"notes": union({checks.problems, checks.artifacts, _notes}),
}

_detailed := [object.union(phase, {"steps": [_step(phase, step) | some step in phase.steps]}) |
	some phase in input.phases
]

_step(phase, step) := object.union(_settled(step), _detail(phase, step)) if {
	phase.fresh
} else := _settled(step)

_settled(step) := object.union(step, {
	"agent_name": name,
	"model": _first([step.model, input.request.model, _own_model(name), "sonnet"]),
	"step_type": _first([lower(step.step_type), agents.step_type(name)]),
}) if {
	name := agents.spelled(step.agent_name)
}

_first(values) := [value | some value in values; value != ""][0]

_own_model(name) := value if {
	value := min({agent.model | some agent in input.repository.agents; agent.name == name; agent.model != "inherit"})
} else := ""

_detail(phase, step) := {
	"allowed_paths": _surface(own),
	"context_files": prose.unique(array.flatten([_existing(own), _partners(own), input.repository.related])),
	"tests": [test | phases.writes(step); some test in checks.tests(own)],
	"acceptance_criteria": _criteria(phase, own),
	"knowledge": array.concat(
		knowledge.documents,
		[rubric.document | _judges(phase, step); some rubric in knowledge.rubrics],
	),
	"hints": _hints(own),
} if {
	own := object.union({"context_files": []}, step)
}

_known(step) := [file | some file in input.repository.files; file.path in step.context_files]

_existing(step) := [file.path | some file in _known(step); file.exists]

_partners(step) := [path | some file in _known(step); some path in complexity.partners(file)]

_surface(step) := [] if {
	not phases.writes(step)
} else := checks.covering(step.context_files) if {
	step.step_type == "testing"
	count(input.classification.projects) > 0
} else := prose.unique(array.concat(step.context_files, checks.covering(step.context_files)))

_criteria(phase, step) := array.concat(["The verdict gives its reasons."], _checklist(phase, step)) if {
	step.step_type == "reviewing"
} else := [$"{item} is handed over." | some item in step.deliverables] if {
	not phases.writes(step)
} else := array.concat([$"Done as asked: {step.task_description}"], [criterion |
	not phase.foresight_rule
	criterion := _by_type[input.classification.task_type]
])

_by_type := {
	"bug-fix": "A test shows that the fault is gone.",
	"refactor": "Behaviour is unchanged: the tests that passed before still pass.",
	"new-feature": "The tests that passed before still pass.",
	"migration": "The tests that passed before still pass.",
}

_checklist(phase, step) := array.concat(
	[item | _judges(phase, step); some rubric in knowledge.rubrics; some item in rubric.checklist],
	[gate.description | agents.kind(step.agent_name) == "auditor"; some gate in _judged_gates; gate.description != ""],
)

_judges(phase, step) if {
	step.step_type == "reviewing"
	phases.kind(phase) in {"review", "audit"}
}

_hints(step) := array.flatten([
	[$"{file.path} usually changes together with {concat(", ", partners)}." |
		some file in _known(step)
		partners := complexity.partners(file)
		count(partners) > 0
	],
	[$"In earlier runs, {step.agent_name} failed or was retried in {tally.troubled} of {tally.steps} steps." |
		tally := history.record(history.similar, step.agent_name)
		tally.troubled > 0
	],
	sort({$"An earlier step that changed {path} failed or was retried." |
		some run in input.history
		some earlier in run.steps
		history.troubled(earlier)
		some path in earlier.files
		path in step.context_files
	}),
	[$"In earlier runs, the gate {json.marshal(command)} failed {prose.counted(n, "time")}." |
		some command, n in _failed_gates
	],
]) if {
	phases.writes(step)
} else := []

_failed_gates[command] := count([true |
	some run in input.history
	some failed in run.failed_gates
	failed == command
]) if {
	some gate in checks.gates(true)
	command := gate.command
	some run in input.history
	command in run.failed_gates
}

_finished(i, phase) := object.union_n([
	object.remove(phase, {"gate", "extra_gates"}),
	{"gate": gate | some gate in array.slice(gates, 0, 1)},
	{"extra_gates": array.slice(gates, 1, count(gates)), "parallel": _parallel(phase)},
	_approval(i, phase),
]) if {
	gates := array.flatten([phases.gates(phase), _own_gates(i, phase), _required_gates(i)])
}

_writing contains i if {
	some i, phase in _detailed
	some step in phase.steps
	phases.writes(step)
}

_last := count(_detailed) - 1

_own_gates(i, phase) := [gate | some gate in checks.gates(i == max(_writing)); not _built_before(phase, gate)] if {
	phase.fresh
	i in _writing
} else := []

_built_before(phase, gate) if {
	phases.kind(phase) == "test"
	gate.gate_type == "build"
	count(_writing) > 1
}

_required_gates(i) := [gate | some [at, gate] in _required; at == i; not [gate.source, gate.id] in _present]

# A pack's commands run once the code is written. A preset's gates are for the last judge to rule on.
_required := array.concat(
	[[max(_writing | {_last | count(_writing) == 0}), gate] | some gate in checks.pack_gates],
	[[_last, object.union(gate, {"gate_type": "review"})] | some gate in _judged_gates],
)

_judged_gates := [gate | some gate in input.risk.gates; not gate.id in {run.id | some run in checks.pack_gates}]

_present contains [gate.source, gate.id] if {
	some phase in _detailed
	some gate in phases.gates(phase)
}

default _parallel(_) := false

_parallel(phase) if {
	writers := [step | some step in phase.steps; phases.writes(step)]
	every i, step in writers {
		count(object.get(step, "allowed_paths", [])) > 0
		every other in array.slice(writers, 0, i) {
			not strings.any_prefix_match(step.allowed_paths, object.get(other, "allowed_paths", []))
			not strings.any_prefix_match(object.get(other, "allowed_paths", []), step.allowed_paths)
		}
	}
}

_approval(i, phase) := {"approval_required": true, "approval_description": why} if {
	input.risk.high
	not phase.approval_required
	act := _approves(i, phase)
	why := $"The risk is {input.risk.level}: a person {act}."
} else := {"approval_required": false, "approval_description": ""} if {
	# The approval that a tier brought goes with that tier.
	input.risk.lowered
	not input.risk.high
	regex.match(`^The risk is \w+: a person `, phase.approval_description)
} else := {}

_approves(i, phase) := "approves this before any file changes" if {
	phases.kind(phase) == "design"
} else := "approves the result" if {
	i == _last
	_closing_approval
}

_closing_approval if input.risk.level == "CRITICAL"

_closing_approval if {
	every phase in _detailed {
		phases.kind(phase) != "design"
		not phase.approval_required
	}
}

_notes contains "no test command was found, so no gate runs tests; add a Makefile target named test" if {
	input.request.mode == "new"
	count(_writing) > 0
	every project in input.classification.targets {
		not project.commands.test
	}
}
