package baton.guard

import data.baton.lib

# METADATA
# title: Call too large or too deep to read
# description: What lies past the limit has not been judged. A function that calls itself without end lands here too.
# custom:
#   id: unreadable.limit
#   action: ask
#   instead: Split the work into smaller, plainer commands.
#   stops: [":(){ :|:& };:"]
findings contains _unreadable_finding(rego.metadata.rule(), part) if {
	"unreadable" in input.traits

	some part in input.unreadable
	part.kind == "limit"
}

# METADATA
# title: Unreadable part beside a destructive program
# description: The call names a program that destroys, and what it would be given cannot be known beforehand.
# custom:
#   id: unreadable.destructive
#   action: ask
#   instead: Write the command out in full, with its program and paths.
#   stops: ["$TOOL -rf ~/Documents"]
#   passes: ["$CC -o app main.c", "$GO test ./..."]
findings contains _unreadable_finding(rego.metadata.rule(), part) if {
	"unreadable" in input.traits

	some part in input.unreadable
	part.kind in {"syntax", "program"}
	regex.match(_destructive_text, part.text)
}

# METADATA
# title: Decoded text run as code
# description: Encoding hides a command from every reader, the guard among them.
# custom:
#   id: unreadable.encoded
#   action: ask
#   instead: Run the command in plain text.
#   stops: ["base64 -d payload.txt | sh"]
#   passes: ["base64 -d payload.txt | jq ."]
findings contains lib.command_finding(rego.metadata.rule(), reason, command) if {
	"unreadable" in input.traits

	reason := "This would run code that is decoded only when the command runs."

	some part in input.unreadable
	command := input.commands[part.command]
	some source in command.code_from
	input.commands[source].program in {"base32", "base64", "basenc", "gunzip", "openssl", "rev", "xxd", "zcat"}
}

# METADATA
# title: Unreadable code under a strict preset
# description: Under the regulated, security and infrastructure presets, code that the guard cannot read needs a person.
# custom:
#   id: unreadable.strict
#   action: ask
#   instead: Write the command out in full, or save the script in the project first.
findings contains _unreadable_finding(rego.metadata.rule(), part) if {
	"unreadable" in input.traits

	some preset in input.project.presets
	preset in {"regulated", "security", "infrastructure"}

	some part in input.unreadable
	_matters_when_strict(part)
}

_unreadable_finding(meta, part) := object.union(
	lib.finding(meta, $"The guard cannot read all of this call: {part.why}."),
	{"part": part.text},
)

_destructive_text := concat("|", [
	`(^|\s)-(rf|fr|Rf|fR)\s+["']?(/(\s|$|\*)|~|\.\.|\.(\s|$)|\$\{?HOME|/(etc|home|srv|usr|var)\b)`,
	`\b(rm\s+-\w*[rR]|mkfs|wipefs|shred\s|dd\s.*of=/dev/|reset\s+--hard|clean\s+-\w*f|push\s.*(--force|-f)(\s|$))`,
	`\s(destroy|-auto-approve)(\s|$)|\sdelete\s+(namespace|ns|pvc|deployment)\b|(?i:\bdrop\s+(table|database)\b)`,
])

_matters_when_strict(part) if part.kind in {"syntax", "program", "script", "stdin"}

_matters_when_strict(part) if {
	input.commands[part.command].family in {"cloud", "datastore", "git-push", "infrastructure", "kubernetes", "sql"}
}

_matters_when_strict(part) if {
	some effect in lib.by_op.delete
	effect.command == part.command
}
