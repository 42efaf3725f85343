package baton.risk_test

import data.baton.risk

in_context := {
	"groups": {
		"regulated": [{"words": {"audit", "audit trail"}}],
		"pii": [{"words": {"ssn", "social security"}}],
		"security": [{"words": {"auth"}}, {"words": {"token"}, "near": {"expire"}, "unless": {"lexer"}}],
		"infrastructure": [{"words": {"deploy"}}],
		"database": [{"words": {"index"}, "shape": `index on`}, {"words": {"table"}}],
	},
	"hints": {
		"regulated": [{"words": {"fraud", "payout", "chargeback"}}],
		"infrastructure": [{"words": {"disk"}, "near": {"server"}, "reach": 1}],
	},
	"subjects": {"regulated": [{"words": {"refund"}, "unless": {"typo"}}]},
	"harmless": {"table of contents"},
	"reported_as": {"social security": "ssn"},
	"reach": 4,
}

test_signals[name] if {
	some name, [task, want] in {
		"overlap": ["Keep an audit trail", ["regulated:audit trail"]],
		"other spelling": ["SSN (social security number)", ["pii:ssn"]],
		"harmless": ["Add a table of contents", []],
		"shape": ["Add an index on users", ["database:index"]],
		"no shape": ["Add an index", []],
	}

	risk.classify(task, []).signals_found == want with data.baton.lexicon as in_context
}

test_context[name] if {
	some name, [task, want] in {
		"near": ["Tokens never expire", ["security:token"]],
		"near, in one word": ["Tidy expireToken", ["security:token"]],
		"out of reach": ["Tokens are what the coupons give, and those expire", []],
		"next paragraph": ["Tokens\n\nCoupons expire", []],
		"unless": ["Lexer tokens expire", []],
	}

	risk.classify(task, []).signals_found == want with data.baton.lexicon as in_context
}

test_paths_and_hints[name] if {
	some name, [task, want] in {
		"a path that a word reports": ["Tidy src/auth/check.go", ["security:auth"]],
		"a path in the text": ["Tidy main.tf.", ["path:terraform"]],
		"hint": ["The server disk", ["infra:disk"]],
		"hint, out of its own reach": ["The server has a disk", []],
		"hint beside a plain signal": ["Deploy the payouts", ["infra:deploy"]],
	}

	risk.classify(task, []).signals_found == want with data.baton.lexicon as in_context
}

test_a_sensitive_subject_is_not_taken_for_harmless[task] if {
	some task, want in {
		"Rework the refunds": ["MEDIUM", "standard_dev", ["unsure:refund"]],
		"Typo in the refunds": ["LOW", "standard_dev", []],
		"Deploy the refunds": ["HIGH", "infrastructure", ["infra:deploy"]],
	}
	result := risk.classify(task, []) with data.baton.lexicon as in_context

	[result.risk_level, result.guardrail_preset, result.signals_found] == want
	contains(result.explanation, "nothing in it shows") == startswith(task, "Rework")
}

test_hints_never_add_up_to_critical if {
	risk.classify("Chargebacks, payouts and fraud", []).risk_level == "HIGH" with data.baton.lexicon as in_context
}

test_keywords if {
	said := risk.keywords("Deploy auth to the server disk", "infrastructure") with data.baton.lexicon as in_context
	said == {"deploy", "disk"}
}
