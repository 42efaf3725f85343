package baton.decision_test

excepting(fields) := {"exceptions": [object.union({"id": "e", "rule": "x", "reason": "r", "source": "local"}, fields)]}

about(fields) := object.union(finding("x", "deny"), fields)

test_path_scope[name] if {
	some name, [scope, path, want] in {
		"file": [{"path": "a/.env"}, "/repo/a/.env", "neutral"],
		"folder": [{"path": "a"}, "/repo/a/b/.env", "neutral"],
		"sibling": [{"path": "a"}, "/repo/ab/.env", "deny"],
		"glob": [{"path": "a/*.pem"}, "/repo/a/k.pem", "neutral"],
		"glob, deeper": [{"path": "a/*.pem"}, "/repo/a/b/k.pem", "deny"],
		"any depth, at the top": [{"path": "**/k.pem"}, "/repo/k.pem", "neutral"],
		"outside the project": [{"path": "**"}, "/etc/k.pem", "deny"],
		"the root by a glob": [{"path": "*"}, "/repo", "deny"],
		"the root by name": [{"path": "."}, "/repo", "neutral"],
		"absolute": [{"path": "/data/*"}, "/data/a/b", "neutral"],
		"once is literal": [{"path": "*", "once": true}, "/repo/a", "deny"],
		"once, the same file": [{"path": "a/.env", "once": true}, "/repo/a/.env", "neutral"],
		"once, in the folder": [{"path": "a", "once": true}, "/repo/a/.env", "neutral"],
	}

	decide(excepting(scope), {"findings": [about({"path": path})]}).action == want
}

test_path_scope_needs_a_path if decide(excepting({"path": "**"}), {"findings": [about({})]}).action == "deny"

test_command_scope[name] if {
	some name, [scope, command, want] in {
		"same": [{"command": "git push -f o dev"}, " git push -f o dev\n", "neutral"],
		"more arguments": [{"command": "git push -f o dev"}, "git push -f o dev main", "deny"],
		"star": [{"command": "git push -f o fix/*"}, "git push -f o fix/a-1", "neutral"],
		"star, more arguments": [{"command": "git push -f o fix/*"}, "git push -f o fix/a main", "deny"],
		"star, chained": [{"command": "git push -f o fix/*"}, "git push -f o fix/a;reboot", "deny"],
		"star, climbing": [{"command": "rm -r /data/*"}, "rm -r /data/..", "deny"],
		"dots stay dots": [{"command": "rm a.b*"}, "rm axb", "deny"],
		"once is literal": [{"command": "rm -r *", "once": true}, "rm -r src", "deny"],
		"once, the same": [{"command": "rm -r *", "once": true}, "rm -r *", "neutral"],
	}

	decide(excepting(scope), {"findings": [about({})], "command": command}).action == want
}

test_command_scope_in_a_chain[name] if {
	plain := {"cwd": "/repo", "via": []}
	some name, [fields, want] in {
		"as written": [{}, ["b"]],
		"after cd": [{"cwd": "/other"}, ["a", "b"]],
		"wrapped": [{"via": ["ssh"]}, ["a", "b"]],
		"with a variable set": [{"env": {"GIT_DIR": "/other"}}, ["a", "b"]],
		"with an unknown argument": [{"unknown": true}, ["a", "b"]],
		"fed by another": [{"fed_by": [1]}, ["a", "b"]],
	}
	result := decide(excepting({"command": "a"}), {
		"command": "a && b",
		"commands": [object.union_n([plain, {"text": "a"}, fields]), object.union(plain, {"text": "b"})],
		"findings": [about({"part": "a"}), about({"part": "b"})],
	})

	[f.part | some f in result.findings] == want
}

test_expiry[expires] if {
	some expires, want in {"2027-01-10T12:00:01Z": "neutral", "2027-01-10T12:00:00Z": "deny"}

	decide(excepting({"expires": expires}), {"findings": [about({})]}).action == want
}

test_once_is_spent_once if {
	result := decide(excepting({"once": true}), {"findings": [about({"part": "a"}), about({"part": "b"})]})

	[e.once | some e in result.excepted] == [true, false]
}

test_denied_call_spends_nothing if {
	result := decide(excepting({"once": true}), {"findings": [about({}), finding("y", "deny")]})

	[e.once | some e in result.excepted] == [false]
}

test_lasting_exception_goes_first if {
	both := array.concat(excepting({"once": true}).exceptions, excepting({"id": "lasting"}).exceptions)

	decide({"exceptions": both}, {"findings": [about({})]}).excepted[0].by == "lasting"
}

test_spent[name] if {
	config := excepting({"once": true, "spent": {"call": "c", "hooks": ["one"], "until": "2027-01-10T12:00:30Z"}})
	some name, [overrides, want] in {
		"second hook": [{"use": {"call": "c", "hook": "two"}}, "neutral"],
		"same hook again": [{"use": {"call": "c", "hook": "one"}}, "deny"],
		"another call": [{"use": {"call": "d", "hook": "two"}}, "deny"],
		"too late": [{"use": {"call": "c", "hook": "two"}, "now": "2027-01-10T12:01:00Z"}, "deny"],
		"no hook": [{}, "deny"],
	}

	decide(config, object.union({"findings": [about({})]}, overrides)).action == want
}

test_command_scope_covers_no_other_meaning_of_its_text[name] if {
	some name, [text, folders] in {"a variable": ["rm -r $DIR", ["/repo"]], "again, after cd": ["rm -r a", ["/repo", "/"]]}
	result := decide(excepting({"command": text}), {
		"command": $"true; {text}",
		"commands": [{"text": text, "cwd": cwd, "via": []} | some cwd in folders],
		"findings": [about({"part": text})],
	})
	result.action == "deny"
}

test_only_the_once_only_exception_is_spent if {
	both := array.concat(excepting({"id": "lasting", "rule": "y"}).exceptions, excepting({"once": true}).exceptions)
	result := decide({"exceptions": both}, {"findings": [finding("y", "deny"), about({})]})
	[e.once | some e in result.excepted] == [false, true]
}

test_a_rule_that_is_off_spends_nothing if {
	config := object.union(excepting({"once": true}), {"rules": {"x": "off"}})
	[[e.by, e.once] | some e in decide(config, {"findings": [about({})]}).excepted] == [["rule-action", false]]
}
