# METADATA
# description: >-
#   Globs as Python's fnmatch reads them, which is how JSON presets are written:
#   `*` crosses slashes, `?` is one character, and `[a-c]` and `[!a-c]` are sets.
package baton.fnmatch

# METADATA
# description: True if the whole of name matches the pattern. Letter case matters.
match(pattern, name) if {
	expression := _expression(pattern)
	regex.is_valid(expression)
	regex.match(expression, name)
}

# METADATA
# description: >-
#   Like `match`, for a path. A leading `**/` may stand for no folder at all,
#   and `X/**` matches at any depth.
# scope: document
path(pattern, name) if match(pattern, name)

path(pattern, name) if match(trim_prefix(pattern, "**/"), name)

path(pattern, name) if {
	endswith(pattern, "/**")
	match($"*/{pattern}", name)
}

# METADATA
# description: True unless a set in the pattern is malformed, as `[z-a]` is.
valid(pattern) if regex.is_valid(_expression(pattern))

# METADATA
# description: A regular expression that matches the text literally.
quote(text) := regex.replace(text, `[\\.+*?()|\[\]{}^$]`, `\$0`)

_expression(pattern) := concat("", array.flatten([`(?s)^`, pieces, `$`])) if {
	pieces := [_piece(piece) | some piece in regex.find_n(`(?s)\[(?:!.|[^!])[^\]]*\]|\*+|[^*?\[]+|.`, pattern, -1)]
}

_piece(piece) := ".*" if {
	startswith(piece, "*")
} else := "." if {
	piece == "?"
} else := $"[{regex.replace(members, `^!`, "^")}]" if {
	count(piece) > 2
	startswith(piece, "[")
	members := regex.replace(substring(piece, 1, count(piece) - 2), `[\\\[\]^]`, `\$0`)
} else := _in_either_form(quote(piece))

# macOS may store an accented letter as a letter and a mark. Rego cannot tell which letter
# that makes, so one form of a Latin letter matches any in the other form.
_in_either_form(text) := regex.replace(marked, _accented, `(?:$0|[A-Za-z]\pM+)`) if {
	marked := regex.replace(text, `[A-Za-z]\pM+`, $`(?:$0|{_accented})`)
}

_accented := `[\x{C0}-\x{24F}\x{1E00}-\x{1EFF}]`
