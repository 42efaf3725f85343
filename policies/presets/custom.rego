# METADATA
# description: Reads the JSON presets in .claude/policies, and each pack's policy.json.
package baton.custom

import data.baton.fnmatch

# METADATA
# description: The JSON policies of one preset, as {file, content}.
policies_of(key) := own | packed if {
	own := {{"file": $".claude/policies/{name}.json", "content": content} |
		some name, content in data.workspace.presets
		lower(name) == lower(key)
	}
	packed := {{"file": $".claude/packs/{name}/{file}.json", "content": files[file]} |
		some name, files in data.workspace.packs
		key == $"pack:{name}"
		some file in ["policy", "pack"]
		_holds_rules(file, files[file])
	}
}

_holds_rules("policy", _)

# A pack with Rego keeps its rules in pack.json, as opa test cannot load a policy.json beside that.
_holds_rules("pack", content) if "rules" in object.keys(content)

# METADATA
# description: >-
#   The sound rules of one preset's JSON policies, with their defaults filled in. Those that
#   judge calls have the `id` that their findings carry.
rules(key) := [object.union(rule, {"id": id | not startswith(rule.rule_type, "require_")}) |
	some policy in policies_of(key)
	is_array(policy.content.rules)

	some i, written in policy.content.rules
	count(_defects(written)) == 0

	rule := _filled(object.union({"name": $"rule_{i + 1}", "file": policy.file}, _given(written)))
	id := $"presets.{key}.{rule.name}"
]

# METADATA
# description: A message for each part of a policy that `rules` leaves out.
problems(policy) := {$"{policy.file}: rule {i + 1} is not in force: {defect}" |
	some i, written in policy.content.rules
	some defect in _defects(written)
} if {
	is_array(policy.content.rules)
} else := {$`{policy.file}: "rules" must hold a list`}

# METADATA
# description: The action that each severity stands for.
actions := {"block": "deny", "warn": "warn"}

_defaults := {"description": "", "scope": "all", "rule_type": "path_block", "pattern": "", "severity": "block"}

_choices := {
	"rule_type": ["path_block", "path_allow", "tool_restrict", "require_agent", "require_gate"],
	"severity": ["block", "warn"],
}

_given(written) := {field: trim_space(value) |
	some field, value in written
	field in (object.keys(_defaults) | {"name"})
	is_string(value)
	trim_space(value) != ""
}

_filled(given) := object.union(named, {"pattern": _glob(named.pattern) | startswith(named.rule_type, "path_")}) if {
	rule := object.union(_defaults, given)
	named := object.union(rule, {field: lower(rule[field]) | some field, _ in _choices})
}

# People also write a path as ./a, as a\b, and a folder as a/. Read to the letter, those match no file.
_glob(pattern) := regex.replace(trim_prefix(replace(pattern, `\`, "/"), "./"), `/$`, "/**")

_defects(written) := union({types, choices, pattern, globs}) if {
	is_object(written)
	rule := _filled(_given(written))
	types := {$`"{field}" must hold text` |
		some field, _ in _defaults
		not type_name(object.get(written, field, null)) in {"string", "null"}
	}
	choices := {$`"{field}" is {json.marshal(rule[field])}, not one of {concat(", ", allowed)}` |
		some field, allowed in _choices
		not rule[field] in allowed
	}
	pattern := {`it has no "pattern"` | rule.pattern == ""; count(types) == 0}
	globs := {$`"{field}" holds a malformed set of characters` |
		some field in {"pattern", "scope"}
		not fnmatch.valid(rule[field])
	}
} else := {"it must be an object"}
