# METADATA
# description: Which presets are in force. Every hook call evaluates this, so it stays small.
package baton.presets

import data.baton.custom

# METADATA
# description: The active preset, the stack that it tops, and what is wrong with either.
active := {
	"preset": _stack[0],
	"presets": _stack,
	"fail_closed": "regulated" in _stack,
	"problems": _problems,
}

# METADATA
# description: The key of the preset that a name stands for, in any letter case; undefined if there is none.
key(name) := found[0] if {
	is_string(name)
	found := [k | some k in names; lower(k) == lower(trim_space(name))]
}

# METADATA
# description: The keys of the named presets and of the base, each once, from the top down.
stack(named) := [k | some i, k in keys; not k in array.slice(keys, 0, i)] if {
	keys := array.concat([key(name) | some name in named], ["standard_dev"])
}

# METADATA
# description: The presets' names, the built-in ones first.
names := array.concat(["standard_dev", "data_analysis", "infrastructure", "regulated", "security"], sort(_added))

_added contains name if some name, _ in data.workspace.presets

_added contains $"pack:{name}" if some name, _ in data.workspace.packs

_stack := stack(_named)

default _named := []

_named := array.concat([chosen.preset], object.get(chosen, "stacked_on", [])) if {
	chosen := data.workspace.active
} else := ["regulated"] if {
	upper(trim_space(data.workspace.plan_risk)) in _regulated_tiers
	not data.workspace.plan_ended
}

_regulated_tiers := {"HIGH", "CRITICAL"}

# METADATA
# description: The tiers at which saving a plan now would make regulated active.
raising_tiers contains tier if {
	not data.workspace.active
	not "regulated" in _stack
	some tier in _regulated_tiers
}

_problems contains $".claude/active-policy.json: {_unknown(name)}; the base rules stay on" if {
	some name in _named
	not key(name)
}

_problems contains $".claude/active-policy.json: version {version} is newer than this baton reads; upgrade baton" if {
	version := data.workspace.active.version
	version > 1
}

_problems contains problem if {
	some preset in _stack
	some policy in custom.policies_of(preset)
	some problem in custom.problems(policy)
}

_unknown(name) := `"preset" is missing or empty` if {
	name == ""
} else := $"unknown preset {json.marshal(name)}: that pack is not installed, or is broken" if {
	startswith(lower(name), "pack:")
} else := $"unknown preset {json.marshal(name)} (baton policy lists the presets)"
