# METADATA
# description: Stage 3. Settles the plan's tier and presets, and what they require of it.
# schemas:
#   - input: schema.plan.schema
package baton.plan.risk

import data.baton.catalog
import data.baton.plan.prose
import data.baton.presets
import data.baton.risk as classifier

# METADATA
# description: The plan's risk. `lowered` is set when this request lowers it.
result := {
	"level": _tier,
	"preset": _stack[0],
	"reason": _reason,
	"high": _high,
	"raised": classifier.rank[_tier] > classifier.rank[_declared],
	"lowered": _lowered,
	"from": classifier.highest({_standing, object.get(input.plan, ["risk_override", "from"], _standing)}),
	"overridden": _overridden,
	"packs": _packs,
	"required": [{"agent": agent, "by": min(_requirers[agent])} | some agent in sort(object.keys(_requirers))],
	"advised": _advised,
	"gates": [{"id": rule.pattern, "description": rule.description, "source": source} |
		some rule in _requirements
		source := $"preset:{rule.preset}"
		rule.rule_type == "require_gate"
	],
}

_named(tier) := upper(trim_space(tier)) if upper(trim_space(tier)) in classifier.tiers

default _declared := "LOW"

_declared := _named(input.plan.risk_level)

_found := input.classified.risk_level

# A person's override holds until the classifier finds more than they saw.
_floor := input.plan.risk_override.to if {
	classifier.rank[_found] <= classifier.rank[input.plan.risk_override.from]
} else := _found

_standing := classifier.highest({_declared, _floor})

_tier := value if {
	value := _named(input.request.chosen.risk)
} else := _standing

default _lowered := false

_lowered if classifier.rank[_tier] < classifier.rank[_standing]

default _overridden := false

_overridden if classifier.rank[_tier] < classifier.rank[_found]

default _high := false

_high if classifier.rank[_tier] >= classifier.rank.HIGH

_reason := $"lowered by a person from {_found}; {_signals}" if {
	_overridden
} else := $"as given; the classifier finds {_found}" if {
	_tier != _found
} else := _signals

default _signals := "no signal of risk"

_signals := $"one signal alone, {input.classified.signals_found[0]}" if count(input.classified.signals_found) == 1

_signals := $"signals {concat(", ", input.classified.signals_found)}" if count(input.classified.signals_found) > 1

# Lowered below HIGH, a plan sheds the presets that its signals chose.
_shed if {
	not _high
	true in {_overridden, _lowered}
}

_stack := ["standard_dev"] if {
	_shed
} else := presets.stack([name |
	some name in array.flatten([
		input.classified.guardrail_preset,
		input.classified.stacked_on,
		object.get(input.plan, "preset", []),
	])
	name != "standard_dev"
])

# The preset that the project has switched on binds its plans too.
_active := [name | some name in presets.active.presets; data.workspace.active]

_in_force := prose.unique(array.concat(_stack, _active))

_requirements := catalog.requirements(_in_force)

_packs contains name if {
	some name in _named_packs
	data.workspace.packs[name]
}

_named_packs contains trim_prefix(key, "pack:") if {
	some key in _in_force
	startswith(key, "pack:")
}

_named_packs contains signal.pack if {
	not _shed
	some signal in input.classified.signals
}

_requirers[rule.pattern] contains $"the {rule.preset} preset" if {
	some rule in _requirements
	rule.rule_type == "require_agent"
	rule.severity == "block"
}

_requirers[agent] contains $"tier {_tier}" if {
	_high
	some agent in classifier.tier_agents[_tier]
}

_advised := wanted - object.keys(_requirers) if {
	wanted := classifier.tier_agents[_tier] | {rule.pattern |
		some rule in _requirements
		rule.rule_type == "require_agent"
	}
}
