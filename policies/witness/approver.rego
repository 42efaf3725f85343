# METADATA
# description: Who may decide a request for approval.
# schemas:
#   - input: schema.approver.schema
package baton.approver

import data.baton.person

# METADATA
# description: The mode, notices and, if the decision does not count, a refusal.
# entrypoint: true
result := {"mode": _mode, "notices": _notices, "refusal": _refusal}

_mode := lower(trim_space(input.asked_in)) if {
	not lower(trim_space(input.asked_in)) in {"", "local"}
} else := "local" if {
	trim_space(input.mode) == ""
} else := lower(trim_space(input.mode))

# Whoever asked may always withdraw the request.
_needs_another if {
	_mode == "team"
	not lower(input.result) in {"reject", "bounce"}
}

default _refusal := null

_refusal := {
	"code": "unknown_approval_mode",
	"reason": $"BATON_APPROVAL_MODE is {json.marshal(_mode)}, which is neither local nor team",
	"instead": "set it to team or local, or unset it",
} if {
	not _mode in {"local", "team"}
} else := {
	"code": "approver_unknown",
	"reason": "in team mode both who asked and who decides must have a name",
	"instead": "set BATON_ACTOR to your name",
} if {
	_needs_another
	some name in [input.requester, input.decider]
	not person.named(name)
} else := {
	"code": "self_approval_rejected",
	"reason": $"{input.requester} asked for this approval, and in team mode another person must give it",
	"instead": _another,
} if {
	_needs_another
	some name in [input.decider, object.get(input, "key", "")]
	person.same(name, input.requester)
}

default _another := "have a colleague run this command; to try baton alone, set BATON_ACTOR to another name"

_another := $"if you are {input.key}, whose key this is, set BATON_ACTOR to that name; or have a colleague run it" if {
	_others_key
	not person.same(input.key, input.requester)
}

# The name "default" says nothing of whose a key is.
_others_key if {
	input.key != "default"
	not person.same(input.key, input.decider)
}

default _notices := []

_notices := ["this approval is not signed, so the approver's name is a claim; add --key to sign it"] if {
	_needs_another
	not input.key
}

_notices := [$"the key {input.key} signed this, so the name {input.decider} is only a claim"] if _others_key
