package baton.lib

# METADATA
# description: The call's effects, listed under their op, as in `lib.by_op.delete`.
by_op[op] := _having(input.effects, "op", op) if some op in input.ops

# METADATA
# description: Holds if path is the folder, or lies in it.
within(path, folder) if {
	folder != ""
	startswith($"{path}/", $"{trim_suffix(folder, "/")}/")
}

# METADATA
# description: The last part of a path.
base_name(path) := parts[count(parts) - 1] if parts := split(path, "/")

# METADATA
# description: >-
#   The names that an effect's file goes by, in lower case: its path, its path
#   before symlinks, and each pattern that narrows it, less the stars. Those in
#   the project start at its root, as in "/web/.env".
spellings(effect) := {_spelling(path) | some path in _paths(effect)}

_paths(effect) := array.flatten([
	effect.path,
	object.get(effect, "named", []),
	[$"{effect.path}/{pattern}" | some pattern in effect.filter],
])

_spelling(path) := lower(replace($"/{trim_left(trim_prefix(path, _root), "/")}", "*", ""))

_root := $"{input.project.root}/"

# METADATA
# description: >-
#   The effects with one of these lower-case strings in a spelling. It searches
#   all paths at once, so it is a cheap first sieve for a long script.
effects_naming(marks) := {effect |
	# Each mention of a rule in the loop would be a look-up.
	spelled := _all_spellings # regal ignore:pointless-reassignment
	some mark in marks
	contains(spelled, mark)

	some effect in input.effects
	contains(lower(concat("/", _paths(effect))), mark)
}

_all_spellings := lower(replace(
	concat("\n/", array.flatten([
		"",
		[path | path := input.effects[_].path],
		[path | path := input.effects[_].named],
		[pattern | pattern := input.effects[_].filter[_]],
	])),
	_root, "/",
))

# METADATA
# description: >-
#   Holds if path lies in a folder for temporary files. Where the project or the
#   user's home is in such a folder, the tree that holds it is not temporary.
temporary(path) if {
	some temp in input.project.temp
	startswith(path, $"{temp}/")

	tree := $"{temp}/{split(trim_prefix(path, $"{temp}/"), "/")[0]}"
	not _holds_work(tree)
}

_holds_work(tree) if {
	some place in ["root", "main", "home"]
	within(input.project[place], tree)
}
