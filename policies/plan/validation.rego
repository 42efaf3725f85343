# METADATA
# description: Stage 6. Scores the plan, gives it a budget tier, and holds it to the hard gate.
# schemas:
#   - input: schema.plan.schema
package baton.plan.validation

import data.baton.plan.agents
import data.baton.plan.defects

# METADATA
# description: The plan's quality and budget tier.
result := {
	"quality": {"score": _score, "defects": _defects},
	"missing_phases": defects.missing_phases,
	"budget_tier": _budget,
	"notes": _notes,
}

_defects := array.concat(
	[{"code": code, "severity": "critical", "blocks": _enforced, "message": message} |
		some [code, message] in defects.critical
	],
	[{"code": code, "severity": "warning", "blocks": false, "message": message} |
		some [code, message] in defects.warnings
	],
)

_penalties := {"critical": 25, "warning": 8}

_score := max([0, 100 - sum([_penalties[defect.severity] | some defect in _defects])])

_relaxed_by := {"BATON_DEV_MODE", "BATON_PLANNER_WARN_ONLY"} & {name | some name in input.request.switches}

_enforced := true in {count(_relaxed_by) == 0, "BATON_PLANNER_HARD_GATE" in input.request.switches}

_tiers := {"tight": "tight", "lean": "tight", "standard": "standard", "generous": "generous", "full": "generous"}

_declared := lower(trim_space(input.plan.budget_tier))

_agents := count({name | some phase in input.plan.phases; some step in phase.steps; some name in agents.of(step)})

default _budget := "generous"

_budget := value if {
	value := _tiers[_declared]
} else := "tight" if {
	_agents <= 2
} else := "standard" if {
	_agents <= 5
}

_notes contains $"{defect.code}: {defect.message} ({min(_relaxed_by)} lets this pass)" if {
	not _enforced
	some defect in _defects
	defect.severity == "critical"
}

_notes contains $"{json.marshal(_declared)} is not a budget tier, so the number of agents decided" if {
	_declared != ""
	not _tiers[_declared]
}
