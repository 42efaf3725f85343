# METADATA
# description: >-
#   Turns the findings on a call into one decision. Configuration may change a
#   rule's action, except a finding, or only observe; the strictest finding that
#   still stands wins.
# schemas:
#   - input: schema.decision.schema
package baton.decision

# METADATA
# description: The answer, in the form of the engine's Decision.
result := {"action": _strictest(_findings), "findings": _findings, "excepted": _excepted, "notices": _notices}

_order := ["deny", "ask", "warn"]

_rank := {"off": 0, "warn": 1, "ask": 2, "deny": 3}

_strictest(findings) := [action | some action in _order; some f in findings; f.action == action][0]

_strictest([]) := "neutral"

# A rule that names no known action has still objected.
_found := [object.union(f, {"action": _known(f.action)}) | some f in input.findings]

_known(action) := action if {
	action in _order
} else := "deny"

# Each outcome is a finding, the action that it ends with, and what loosened it, if anything did.
_outcomes := [object.union(_outcome(f), {"finding": f}) | some f in _found]

_outcome(f) := {"action": "off", "by": exception.id, "why": exception.reason, "once": _once(exception)} if {
	_configured(f) != "off"
	exception := _exception_for(f)
} else := {"action": "warn", "by": "observe", "why": "The project only observes."} if {
	data.workspace.config.mode == "observe"
	_configured(f) in {"deny", "ask"}
	not _locked(f.rule)
} else := {"action": action, "by": "rule-action", "why": $"The project sets this rule to {action}."} if {
	action := _configured(f)
	_rank[action] < _rank[f.action]
} else := {"action": _configured(f)}

# A project may always tighten a rule, and may loosen one that is not locked.
_configured(f) := action if {
	some rule, action in data.workspace.config.rules
	_plain(rule) == lower(f.rule)
	_may_set(f, action)
} else := f.action

_may_set(f, action) if _rank[action] >= _rank[f.action]

_may_set(f, _) if not _locked(f.rule)

_plain(text) := lower(trim_space(text))

_standing := array.concat(_undecided, [object.union(outcome.finding, {"action": outcome.action}) |
	some outcome in _outcomes
	outcome.action != "off"
])

_findings := [object.union(f, {"action": _answerable(action)}) |
	some action in _order
	some f in _standing
	f.action == action
]

_answerable(action) := "deny" if {
	action == "ask"
	not input.can_ask
} else := action

_excepted := [object.union(outcome.finding, {"by": outcome.by, "why": outcome.why, "once": i in _spending}) |
	some i, outcome in _outcomes
]

# A once-only exception is spent on its first finding, and not by a call that is denied anyway.
_spending contains min({i | some i, other in _outcomes; other.by == outcome.by}) if {
	_strictest(_findings) != "deny"
	some outcome in _outcomes
	outcome.once
}

# Drift has a rule of its own, integrity.drift.
_causes := [problem.message | some problem in input.problems; problem.source != "integrity"]

default _undecided := []

_undecided := [{
	"rule": "baton.cannot-decide",
	"action": "deny",
	"reason": $"Part of the policy could not judge this call, and baton is set to fail closed: {concat("; ", _causes)}",
	"instead": "Run `baton doctor`, and tell the user what it reports.",
	"source": "builtin",
}] if {
	input.fail_closed
	_causes != []
	not input.recovery
}
