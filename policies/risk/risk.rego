# METADATA
# description: Gives a task a tier and a preset, from the signals in its text and its files.
package baton.risk

import data.baton.catalog

# METADATA
# description: The classification of input.task and input.files.
# schemas:
#   - input: schema.risk.schema
result := classify(input.task, object.get(input, "files", []))

# METADATA
# description: The tiers, from the lowest.
tiers := ["LOW", "MEDIUM", "HIGH", "CRITICAL"]

# METADATA
# description: Each tier's place in `tiers`.
rank[tier] := i if some i, tier in tiers

# METADATA
# description: The highest of some tiers; LOW if there are none.
highest(some_tiers) := tiers[max({0} | {rank[tier] | some tier in some_tiers})]

# METADATA
# description: The agents that a tier requires, whatever the preset.
tier_agents := {
	"LOW": set(),
	"MEDIUM": {"auditor"},
	"HIGH": {"auditor"},
	"CRITICAL": {"auditor", "subject-matter-expert"},
}

# METADATA
# description: The kinds of signal. The one with the lowest `order` picks the preset.
kinds := {
	"regulated": {"order": 0, "label": "regulated", "tier": "HIGH", "preset": "regulated"},
	"pii": {"order": 1, "label": "pii", "tier": "HIGH", "preset": "regulated"},
	"security": {"order": 2, "label": "security", "tier": "HIGH", "preset": "security"},
	"infrastructure": {"order": 3, "label": "infra", "tier": "HIGH", "preset": "infrastructure"},
	"path": {"order": 4, "label": "path", "tier": "HIGH", "preset": "standard_dev"},
	"database": {"order": 5, "label": "database", "tier": "MEDIUM", "preset": "standard_dev"},
}

_critical_from := 3

# METADATA
# description: Classifies a task's text, and the paths of its files from the project's root.
classify(task, files) := {
	"risk_level": level,
	"guardrail_preset": stack[0],
	"preset_display_name": catalog.display_name(stack[0]),
	"stacked_on": array.slice(stack, 1, count(stack)),
	"confidence": _confidence(count(names)),
	"signals_found": names,
	"signals": signals,
	"required_agents": _agents(level, stack),
	"required_gates": catalog.required_gates(stack),
	"explanation": _explanation(signals, found.regulated, packs),
	"problems": _pack_problems,
} if {
	found := _signals(task, files)
	signals := [pair[1] | some pair in sort({[kinds[s.kind].order, s] | some s in found.signals})]
	names := _unique([s.name | some s in signals])

	# The highest tier comes first, then the preset's name.
	packs := sort({[0 - rank[_packs[name].tier], _packs[name].preset, name] | some name in found.packs})
	level := highest(union({
		{s.tier | some s in signals},
		{_packs[name].tier | some name in found.packs},
		{"CRITICAL" | found.regulated >= _critical_from},
	}))
	stack := _unique(array.flatten([[pack[1] | some pack in packs], _preset(signals), "standard_dev"]))
}

_agents(tier, stack) := tier_agents[tier] | catalog.required_agents(stack)

# Words come before paths, and among paths security comes before infrastructure.
_preset(signals) := min({[kinds[s.kind].order, _path_order[s.preset], s.preset] | some s in signals})[2] if {
	count(signals) > 0
} else := "standard_dev"

_path_order := {"regulated": 0, "security": 1, "infrastructure": 2, "standard_dev": 3}

_confidence(1) := "low"

_confidence(n) := "high" if n != 1

_unique(list) := [item | some i, item in list; not item in array.slice(list, 0, i)]

_explanation(signals, regulated, packs) := concat(" ", array.concat(
	[_why(signals, regulated)],
	[$"The pack {name} matches, at {_packs[name].tier}." | some [_, _, name] in packs],
))

_why(signals, regulated) := "No signal of risk was found." if {
	count(signals) == 0
} else := $"{regulated} distinct regulated or PII signals make this CRITICAL." if {
	regulated >= _critical_from
} else := $"The task is MEDIUM because it may touch {subjects}, and nothing in it shows that to be harmless." if {
	startswith(signals[0].name, "unsure:")
	subjects := concat(", ", _unique([_subjects[s.kind] | some s in signals]))
} else := $"The task is {tier} because it touches {subjects}." if {
	tier := highest({s.tier | some s in signals})
	subjects := concat(", ", _unique([_subjects[s.kind] | some s in signals; s.tier == tier]))
}

_subjects := {
	"regulated": "regulated work",
	"pii": "personal data",
	"security": "security",
	"infrastructure": "infrastructure",
	"path": "a sensitive path",
	"database": "the database",
}
