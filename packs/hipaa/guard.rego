# METADATA
# description: Rules that support HIPAA. They are an aid, not a certification.
package packs.hipaa

# METADATA
# title: Health data leaves the machine
# description: Health data may go only to those entitled to it, over a protected channel.
# custom:
#   id: hipaa.phi-upload
#   action: ask
#   clause: 45 CFR 164.502(a), 164.312(e)(1)
#   instead: Send synthetic data, or confirm that an agreement covers the recipient.
findings contains _finding(rego.metadata.rule(), reason, {"path": effect.path}) if {
	"read" in input.ops

	some effect in input.effects
	effect.how == "upload"
	_health_data(effect)

	reason := $"This would send {effect.path} to another machine."
}

# METADATA
# title: Health data is shown to the model
# description: Under this pack's preset, what an agent reads is a disclosure to the model's provider.
# custom:
#   id: hipaa.phi-read
#   action: ask
#   clause: 45 CFR 164.502(b)
#   instead: Work from the schema or from synthetic records.
findings contains _finding(rego.metadata.rule(), reason, {"path": effect.path}) if {
	"pack:hipaa" in input.project.presets

	some effect in input.effects
	effect.op == "read"
	not object.get(effect, "how", "") in {"copy", "load", "upload"}
	_health_data(effect)

	reason := $"This would show {effect.path} to the model."
}

# METADATA
# title: Health data in a log statement
# description: Logs reach more people and systems than the records do.
# custom:
#   id: hipaa.phi-logged
#   action: warn
#   clause: 45 CFR 164.502(b)
#   instead: Log an opaque record id.
findings contains _finding(rego.metadata.rule(), reason, {"path": effect.path}) if {
	"write" in input.ops

	some effect in _sources_with(["patient", "member", "mrn", ".ssn", `"ssn`, "'ssn"])
	some start in [$"patient{_detail}", $"member{_detail}", `ssn\b`, `mrn\b`]
	regex.match(start, lower(effect.content))
	regex.match($`{_log_call}(\b(patient|member){_detail}|[\w\])]{_access}(ssn|mrn)\b)`, effect.content)

	reason := $"{effect.rel} would log a patient's details."
}

# METADATA
# title: An audit trail is erased
# description: Activity in systems that hold health data must be recorded and open to review.
# custom:
#   id: hipaa.audit-trail-erased
#   action: deny
#   clause: 45 CFR 164.312(b)
#   instead: Leave the rows; archive them through the retention procedure.
findings contains _finding(rego.metadata.rule(), reason, {"part": command.text}) if {
	"sql" in input.traits

	verb := `^(delete from|truncate|truncate table|drop table) (if exists |only )?(\S+ ?\. ?)?\W?`
	table := `(audit_(logs?|trails?|events?)|phi_access_logs?)\b`
	reason := "This would erase audit records."

	some command in input.commands
	some statement in command.statements
	regex.match($"{verb}{table}", concat(" ", statement.words))
}

_health_data(effect) if {
	path := lower(object.get(effect, "rel", effect.path))
	regex.match(`\.(hl7|dcm|ccda)$|(^|/)(e?phi/.*|patients?([_-][^/]*)?)\.(csv|tsv|xlsx|ndjson|parquet)$`, path)
	not regex.match(`(^|[/_.-])(synthetic|synthea|fake|samples?|fixtures?|testdata|deidentified)[/_.-]`, path)
}

# What stands between a record and its field's name: a.b, a?.b, a->b, a.getB(), a["b"], a[:b] or a.get("b").
_access := `(\??\.(get_?)?|->|(\[|\.(get|fetch)\() ?["':])`

_log_call := `(?i)\b(log(ger|ging)?|console)\.\w+\([^\n]*`

# These count only on a patient or a member. An SSN or a record number counts on anything.
_detail := $`\w*{_access}(dob|date_?of_?birth|diagnosis|(first_?|last_?|full_?)?name)\b`

# Regular expressions are slow on a large file. So a rule takes only the source
# files that hold one of some words, in lower case, which any match must hold.
_sources_with(words) := {effect |
	some [effect, text] in _sources
	some word in words
	contains(text, word)
}

# The source files that a call writes, apart from tests and examples.
_sources contains [effect, lower(effect.content)] if {
	some effect in input.effects
	effect.op == "write"
	regex.match(`(?i)\.(py|[cm]?[jt]sx?|go|java|kt|rb|php|cs|rs|html|vue|sql)$`, effect.rel)
	not regex.match(`(?i)(^|[/_.-])(tests?|spec|fixtures?|examples?|testdata)[/_.-]`, effect.rel)
}

_finding(meta, reason, about) := object.union(about, {
	"rule": meta.custom.id,
	"action": meta.custom.action,
	"reason": $"{reason} ({meta.custom.clause})",
	"instead": meta.custom.instead,
})
