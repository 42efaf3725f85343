# METADATA
# description: Rules that support the GDPR. They are an aid, not a certification.
package packs.gdpr

# METADATA
# title: An export of people leaves the machine
# description: A recipient needs a contract, and one outside the EEA needs a ground for the transfer.
# custom:
#   id: gdpr.export-upload
#   action: ask
#   clause: GDPR Articles 28, 32 and 44
#   instead: Send anonymised data, or confirm that the recipient is an approved processor.
findings contains _finding(rego.metadata.rule(), reason, {"path": effect.path}) if {
	"read" in input.ops

	some effect in input.effects
	effect.how == "upload"
	_personal_export(effect)

	reason := $"This would send {effect.path} to another machine."
}

# METADATA
# title: Consent is given by default
# description: Consent needs a clear affirmative act; a box that is already ticked is none.
# custom:
#   id: gdpr.consent-preticked
#   action: warn
#   clause: GDPR Article 4(11), Recital 32
#   instead: Start from no consent.
findings contains _finding(rego.metadata.rule(), reason, {"path": effect.path}) if {
	"write" in input.ops

	purpose := `(?i)(marketing|newsletter|tracking|analytics)[_-]?(consent|opt[_-]?in)`
	preset := `[^\n]{0,80}(\bdefault ?[=: ] ?true\b|\s(default)?checked(\s|/?>))`

	some effect in _sources_with(["consent", "optin", "opt_in", "opt-in"])
	regex.match($"{purpose}{preset}", effect.content)

	reason := $"{effect.rel} would take consent for granted."
}

# METADATA
# title: Personal data in a log statement
# description: Logs keep data for longer, and for more readers, than its purpose needs.
# custom:
#   id: gdpr.personal-data-logged
#   action: warn
#   clause: GDPR Article 5(1)(c)
#   instead: Log a pseudonymous id.
findings contains _finding(rego.metadata.rule(), reason, {"path": effect.path}) if {
	"write" in input.ops

	some effect in _sources_with(["email", "phone", "address", "birth", "fullname", "full_name"])
	some who in ["user", "customer", "person"]
	regex.match($"{who}{_detail}", lower(effect.content))
	regex.match($`{_log_call}\b{who}{_detail}`, effect.content)

	reason := $"{effect.rel} would log personal data."
}

# METADATA
# title: The record of consent is erased wholesale
# description: A controller must be able to show that each person consented.
# custom:
#   id: gdpr.consent-records-erased
#   action: ask
#   clause: GDPR Article 7(1)
#   instead: Record a withdrawal, or delete one person's rows.
findings contains _finding(rego.metadata.rule(), reason, {"part": command.text}) if {
	"sql" in input.traits

	verb := `^(truncate|truncate table|drop table) (if exists |only )?(\S+ ?\. ?)?\W?`
	table := `((user_)?consents|consent_(records|log))\b`
	reason := "This would erase every record of consent."

	some command in input.commands
	some statement in command.statements
	regex.match($"{verb}{table}", concat(" ", statement.words))
}

_personal_export(effect) if {
	path := lower(object.get(effect, "rel", effect.path))
	regex.match(`(^|[/_-])(customers|users|subscribers|employees|contacts)([_-][^/]*)?\.(csv|tsv|xlsx|dump)(\.gz)?$`, path)
	not regex.match(`(^|[/_.-])(anonymi[sz]ed|synthetic|fake|samples?|fixtures?|testdata)[/_.-]`, path)
}

# What stands between a record and its field's name: a.b, a?.b, a->b, a.getB(), a["b"], a[:b] or a.get("b").
_access := `(\??\.(get_?)?|->|(\[|\.(get|fetch)\() ?["':])`

_log_call := `(?i)\b(log(ger|ging)?|console)\.\w+\([^\n]*`

_detail := $`{_access}(email|phone(_?number)?|address|date_?of_?birth|full_?name)\b`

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
