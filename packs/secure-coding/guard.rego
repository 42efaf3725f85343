# METADATA
# description: Rules that support secure coding practice (CWE). They are an aid, not a certification.
package packs.secure_coding

# METADATA
# title: Certificates go unchecked
# description: Without verification, anyone on the path can read and change the traffic.
# custom:
#   id: secure-coding.tls-unverified
#   action: ask
#   clause: CWE-295
#   instead: Keep verification on, and trust the private CA by its certificate.
findings contains _finding(rego.metadata.rule(), reason, {"path": effect.path}) if {
	"write" in input.ops

	not_a_comment := `(?m)^[ \t]*([^/#*\s].*)?`

	some effect in _sources_with(["verify=", "verify =", "insecureskipverify:", "rejectunauthorized:"])
	some pattern in [
		`(requests|httpx|session)\.\w+\([^\n]*\bverify ?= ?False`,
		`InsecureSkipVerify: +true`,
		`rejectUnauthorized: *false`,
	]
	regex.match(pattern, effect.content) # quicker alone, and it seldom holds
	regex.match($"{not_a_comment}{pattern}", effect.content)

	reason := $"{effect.rel} would accept any certificate."
}

# METADATA
# title: A query is built from values
# description: A value that is pasted into SQL can change the statement.
# custom:
#   id: secure-coding.sql-built-from-text
#   action: warn
#   clause: CWE-89
#   instead: Pass values as bound parameters.
findings contains _finding(rego.metadata.rule(), reason, {"path": effect.path}) if {
	"write" in input.ops

	call := `(?i)\.(execute|query|raw|exec)\(\s*`
	pasted := `(f"|f'|\x60)(select|insert|update|delete)\b[^\n]*(=|like) ?'?\$?\{`

	some effect in _sources_with([".execute(", ".query(", ".raw(", ".exec("])
	regex.match($"{call}{pasted}", effect.content)

	reason := $"{effect.rel} would paste a value into SQL."
}

# METADATA
# title: A shell command is built from values
# description: A value that is pasted into a shell command can run another.
# custom:
#   id: secure-coding.shell-built-from-text
#   action: warn
#   clause: CWE-78
#   instead: Pass the arguments as a list, with no shell.
findings contains _finding(rego.metadata.rule(), reason, {"path": effect.path}) if {
	"write" in input.ops

	some effect in _sources_with(["os.system(", "os.popen(", "subprocess.", "exec(", "execsync("])
	some pattern in [
		`os\.(system|popen)\(\s*f["'][^\n]*\{`,
		`subprocess\.\w+\(\s*f["'][^\n]*\{[^\n]*shell ?= ?True`,
		`(^|[^.\w]|child_process\.)exec(Sync)?\(\s*\x60[^\x60]*\$\{`,
	]
	regex.match(pattern, effect.content)

	reason := $"{effect.rel} would paste a value into a shell command."
}

# METADATA
# title: Data is loaded in a way that can run code
# description: These loaders build whatever object the data names.
# custom:
#   id: secure-coding.unsafe-deserialization
#   action: warn
#   clause: CWE-502
#   instead: Use JSON, or yaml.safe_load.
findings contains _finding(rego.metadata.rule(), reason, {"path": effect.path}) if {
	"write" in input.ops

	some effect in _sources_with(["yaml.unsafe", "yaml.loader", "pickle.load"])
	regex.match(`yaml\.unsafe_load\(|Loader ?= ?yaml\.(Unsafe)?Loader\b|pickle\.loads?\((request|resp)`, effect.content)

	reason := $"{effect.rel} would let data run code."
}

# METADATA
# title: A password gets a fast hash
# description: A fast hash lets stolen passwords be guessed by the billion.
# custom:
#   id: secure-coding.fast-password-hash
#   action: warn
#   clause: CWE-916
#   instead: Use Argon2id, scrypt or bcrypt.
findings contains _finding(rego.metadata.rule(), reason, {"path": effect.path}) if {
	"write" in input.ops

	some effect in _sources_with(["md5(", "md5.sum(", "sha1(", "sha1.sum("])
	regex.match(`(?i)\b(md5|sha1)(\.sum)?\((\[\]byte\(|\$)?passw(or)?d\b`, effect.content)

	reason := $"{effect.rel} would hash a password with MD5 or SHA-1."
}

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
