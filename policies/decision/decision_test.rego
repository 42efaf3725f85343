package baton.decision_test

import data.baton.decision

finding(rule, action) := {"rule": rule, "action": action, "reason": "r", "instead": "i", "source": "builtin"}

decide(config, overrides) := result if {
	base := {
		"findings": [],
		"problems": [],
		"root": "/repo",
		"cwd": "/repo",
		"command": "",
		"can_ask": true,
		"fail_closed": false,
		"now": "2027-01-10T12:00:00Z",
	}

	# regal ignore:with-outside-test-context,external-reference
	result := decision.result with input as object.union(base, overrides) with data.workspace.config as config
}

test_nothing_found_is_neutral if {
	decide({}, {}) == {"action": "neutral", "findings": [], "excepted": [], "notices": []}
}

test_strictest_comes_first if {
	result := decide({}, {"findings": [finding("a", "warn"), finding("b", "ask"), finding("c", "deny")]})

	result.action == "deny"
	[f.rule | some f in result.findings] == ["c", "b", "a"]
}

test_unknown_action_denies if decide({}, {"findings": [finding("a", "block")]}).action == "deny"

test_configuration[name] if {
	some name, [config, action, want, by] in {
		"loosened": [{"rules": {"git.x": "warn"}}, "deny", "warn", ["rule-action"]],
		"off, other case": [{"rules": {" Git.X": "off"}}, "deny", "neutral", ["rule-action"]],
		"tightened": [{"rules": {"git.x": "deny"}}, "warn", "deny", []],
		"another rule": [{"rules": {"git.y": "off"}}, "ask", "ask", []],
		"observed": [{"mode": "observe"}, "deny", "warn", ["observe"]],
		"observed warning": [{"mode": "observe"}, "warn", "warn", []],
		"observed and tightened": [{"mode": "observe", "rules": {"git.x": "deny"}}, "warn", "warn", ["observe"]],
	}
	result := decide(config, {"findings": [finding("git.x", action)]})

	result.action == want
	[e.by | some e in result.excepted] == by
}

test_problems[name] if {
	some name, [source, overrides, want] in {
		"open": ["pack:a", {}, "neutral"],
		"closed": ["pack:a", {"fail_closed": true}, "deny"],
		"recovery": ["pack:a", {"fail_closed": true, "recovery": true}, "neutral"],
		"drift has its own rule": ["integrity", {"fail_closed": true}, "neutral"],
	}
	problems := {"problems": [{"source": source, "message": "a.rego is broken"}]}
	result := decide({"mode": "observe"}, object.union(problems, overrides))

	result.action == want
	every f in result.findings {
		f.rule == "baton.cannot-decide"
		contains(f.reason, "a.rego is broken")
	}
}

test_a_warning_stands_where_the_client_cannot_ask if {
	decide({}, {"can_ask": false, "findings": [finding("a", "warn")]}).action == "warn"
}
