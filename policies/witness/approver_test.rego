package baton.approver_test

import data.baton.approver

decided(fields) := result if {
	asked := {"mode": "team", "asked_in": "", "result": "approve", "requester": "ada@laptop", "decider": "ben@laptop"}

	# regal ignore:with-outside-test-context
	result := approver.result with input as object.union(asked, fields)
}

test_refusals[name] if {
	some name, [fields, code] in {
		"another person": [{}, ""],
		"oneself": [{"decider": "ADA@desk"}, "self_approval_rejected"],
		"oneself, alone": [{"decider": "ada", "mode": ""}, ""],
		"asked in team mode": [{"decider": "ada", "mode": "local", "asked_in": " Team"}, "self_approval_rejected"],
		"another name on one's own key": [{"key": "ada"}, "self_approval_rejected"],
		"withdrawing": [{"decider": "ada", "result": "reject"}, ""],
		"no name": [{"decider": " "}, "approver_unknown"],
		"a mistyped mode": [{"mode": "teams"}, "unknown_approval_mode"],
	}

	concat("", [found | found := decided(fields).refusal.code]) == code
}

test_unsigned_is_noticed if {
	count(decided({}).notices) == 1
	decided({"key": "ben"}).notices == []
	decided({"mode": "local"}).notices == []
}

test_a_name_that_is_not_the_keys_is_a_claim[key] if {
	some key, want in {"ben": 1, "carol": 0, "default": 0}
	asked := {"mode": "team", "asked_in": "", "result": "approve", "requester": "ada", "decider": "carol", "key": key}

	count(approver.result.notices) == want with input as asked
}

test_whoever_has_anothers_key_is_told_how_to_say_so if {
	asked := {"mode": "team", "asked_in": "", "result": "approve", "requester": "root", "decider": "root", "key": "ben"}

	startswith(approver.result.refusal.instead, "if you are ben") with input as asked
}
