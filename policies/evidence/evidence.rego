# METADATA
# description: Which packs some work was done under, and the artifacts that they require in its evidence.
# schemas:
#   - input: schema.evidence.schema
package baton.evidence

import data.baton.presets

# METADATA
# description: The packs' names, their artifacts, the faults in their lists, and the packs that have no say.
# entrypoint: true
result := {"packs": _packs, "artifacts": _artifacts, "problems": _problems, "passed_over": _passed_over}

# METADATA
# description: The artifacts that some packs require, for telling people before the work starts.
required_by(packs) := [{"pack": pack, "id": item.id, "description": _description(item)} |
	some pack in packs
	some item in data.workspace.packs[pack].evidence.required_artifacts
	_named(item)
]

_passed_over contains pack if {
	some pack, files in data.workspace.packs
	not pack in _packs
	files.evidence.required_artifacts != []
}

_selected contains name if some name in input.named

# What a run activates, its plan names; and it may be another task's run.
# The names are taken as written, since a broken pack drops out of the stack.
_selected contains name if {
	input.activated_by != "baton execute start"
	active := data.workspace.active
	some name in array.concat([active.preset], object.get(active, "stacked_on", []))
}

_packs contains substring(key, count("pack:"), -1) if {
	some name in _selected
	key := _key(name)
	startswith(key, "pack:")
}

# A pack that has been removed is no preset any more.
_key(name) := key if {
	key := presets.key(name)
} else := name

_lists[pack] := data.workspace.packs[pack].evidence.required_artifacts if some pack in _packs

_required := required_by(_packs)

_named(item) if {
	is_string(item.id)
	trim_space(item.id) != ""
}

_description(item) := item.description if {
	is_string(item.description)
} else := ""

# Packs that name one id share one file.
_artifacts contains {"id": id, "description": description, "required_by": {r.pack | some r in same}} if {
	some id in {r.id | some r in _required}
	same := {r | some r in _required; r.id == id}
	description := concat(" ", {r.description | some r in same})
}

_problems contains $"{pack}/evidence.json: required_artifacts must be a list of objects that each have an id" if {
	some pack, list in _lists
	not _sound(list)
}

_sound(list) if {
	is_array(list)
	every item in list {
		_named(item)
	}
}
