# METADATA
# description: Rules that support PCI DSS v4.0.1. They are an aid, not a certification.
package packs.pci_dss

# METADATA
# title: A card number is written to a file
# description: A stored card number must be unreadable, and live ones stay out of test systems.
# custom:
#   id: pci-dss.card-number
#   action: ask
#   clause: PCI DSS 3.5.1, 6.5.5
#   instead: Use a token, or one of the processor's published test numbers.
findings contains _finding(rego.metadata.rule(), reason, {"path": effect.path}) if {
	"write" in input.ops

	number := `\b((4\d|5[1-5])\d\d([ -]?\d{4}){3}|3[47]\d\d[ -]?\d{6}[ -]?\d{5})\b`

	some effect in input.effects
	effect.op == "write"
	_holds_long_number(effect.content)
	regex.match(`(?i)card|\bpan\b|\bcc_?n`, $"{effect.rel} {effect.content}")
	some written in regex.find_n(number, effect.content, 200)
	_live_number(regex.replace(written, `\D`, ""))

	reason := $"{effect.path} would hold what looks like a real card number."
}

# METADATA
# title: A column for a security code or track data
# description: Sensitive authentication data may not be kept after authorization, even encrypted.
# custom:
#   id: pci-dss.security-code-stored
#   action: deny
#   clause: PCI DSS 3.3.1
#   instead: Pass the code to the processor and keep only its token.
findings contains _finding(rego.metadata.rule(), reason, {"path": effect.path}) if {
	"write" in input.ops

	column := `(?i)\b(card_)?(cvv2?|cvc2?|pin_block|track[12]_data)\W?\s*`
	declared := `(\s(varchar|char|bytea|smallint)\b|=\s*(models\.\w+Field|(db\.|sa\.)?Column)\()`

	some effect in _sources_with(["cvv", "cvc", "pin_block", "track1_data", "track2_data"])
	regex.match($"{column}{declared}", effect.content)

	reason := $"{effect.rel} would store sensitive authentication data."
}

# METADATA
# title: Card data in a log statement
# description: A log is storage too.
# custom:
#   id: pci-dss.card-data-logged
#   action: warn
#   clause: PCI DSS 3.3.1, 3.5.1
#   instead: Log the token or the last four digits.
findings contains _finding(rego.metadata.rule(), reason, {"path": effect.path}) if {
	"write" in input.ops

	some effect in _sources_with(["cardnumber", "card_number", "card.number", "card[", "card.get", "cvv", "cvc"])
	regex.match($"{_log_call}{_card_field}", effect.content)

	reason := $"{effect.rel} would log card data."
}

# METADATA
# title: SSL or early TLS is switched on
# description: Card numbers cross open networks only under strong cryptography.
# custom:
#   id: pci-dss.early-tls
#   action: ask
#   clause: PCI DSS 4.2.1
#   instead: Require TLS 1.2 or later.
findings contains _finding(rego.metadata.rule(), reason, {"path": effect.path}) if {
	"write" in input.ops

	setting := `(?im)^[ \t]*([^#/*\s][^#\n]*)?(ssl_?protocols?|min(imum)?_?(tls_?)?version)\b[^#\n]*`
	early := `[\s"'+.:=](SSLv3|TLSv1(\.[01]|_1)?|VersionTLS1[01])([\s"';,]|$)`

	some effect in input.effects
	effect.op == "write"
	not regex.match(`(?i)\.(md|rst|txt)$|_test\.`, effect.path)
	_names_early_protocol(lower(effect.content))
	regex.match($"{setting}{early}", effect.content)

	reason := $"{effect.path} would allow a protocol older than TLS 1.2."
}

# These two are quick on a large file, where a pattern that starts with no literal is not.
_holds_long_number(text) if {
	some first in ["3", "4", "5"]
	regex.match(concat("", [first, `([ -]?\d){14}`]), text)
}

_names_early_protocol(text) if {
	some word in ["sslv3", "tlsv1", "versiontls10", "versiontls11"]
	contains(text, word)
}

# Published test numbers that are not plainly made of a few repeated digits.
_test_numbers := {"378282246310005", "371449635398431", "378734493671000", "4917610000000000", "5425233430109903"}

_live_number(digits) if {
	not digits in _test_numbers
	not startswith(digits, "400000")
	count({digit | some digit in split(digits, "")}) > 5

	# The Luhn check doubles every second digit from the right, and adds the digits of the result.
	weights := [[0, 1, 2, 3, 4, 5, 6, 7, 8, 9], [0, 2, 4, 6, 8, 1, 3, 5, 7, 9]]
	total := sum([weights[i % 2][to_number(digit)] | some i, digit in split(strings.reverse(digits), "")])
	total % 10 == 0
}

# What stands between a record and its field's name: a.b, a?.b, a->b, a.getB(), a["b"], a[:b] or a.get("b").
_access := `(\??\.(get_?)?|->|(\[|\.(get|fetch)\() ?["':])`

_log_call := `(?i)\b(log(ger|ging)?|console)\.\w+(\([^\n]*)?`

# The value must end with the field, so that a slice of its last four digits passes.
_card_field := concat("", [
	$`([\w\])]{_access}|[\{(,+] ?)`,
	$`(card_?number|card{_access}number|cvv|cvc)`,
	`(["']?\]|["'](, ?[^()]*)?\)|\(\))? ?[,)}]`,
])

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
