package baton.decision_test

test_way_through[name] if {
	some name, [command, fields, scope] in {
		"command": ["echo 'a'; $(b)", {}, ` --command 'echo '\''a'\''; $(b)'`],
		"path": ["", {"path": "/repo/a b"}, " --path '/repo/a b'"],
		"several lines": ["a\nb", {}, ""],
	}
	asked := object.union(finding("git.x", "ask"), fields)
	result := decide({}, {"can_ask": false, "command": command, "findings": [asked]})

	result.action == "deny"
	result.findings[0].action == "deny"
	endswith(result.notices[0], $"baton except add git.x{scope} --reason 'approved by hand' --once")
}

test_locked_rule_is_left_to_a_person if {
	[notice] := decide({}, {"can_ask": false, "findings": [finding("self.x", "ask"), finding("git.x", "ask")]}).notices

	contains(notice, "themselves")
}

test_no_way_through_a_denial if {
	decide({}, {"can_ask": false, "findings": [finding("a", "ask"), finding("b", "deny")]}).notices == []
}

test_notices[name] if {
	some name, [rules, can_ask, found, says] in {
		"the client asks": [{}, true, {"git.x": "ask"}, []],
		"the client asks about a locked rule": [{}, true, {"self.x": "ask"}, []],
		"a warning needs no way through": [{}, false, {"git.x": "ask", "self.x": "warn"}, ["except add git.x"]],
		"a denial beside a locked rule": [{}, false, {"git.x": "deny", "self.x": "ask"}, []],
		"a locked rule loosened": [{"git.x": "off", "self.x": "off"}, true, {"self.x": "deny"}, ["loosens self.x"]],
		"a locked rule restated": [{"git.x": "off", "self.x": "deny"}, true, {"self.x": "deny"}, []],
	}
	findings := [finding(rule, action) | some rule, action in found]
	notices := decide({"rules": rules}, {"can_ask": can_ask, "findings": findings}).notices
	count(notices) == count(says)
	every i, text in says {
		contains(notices[i], text)
	}
}
