package baton.run.critic_test

import data.baton.run.critic

test_only_an_unmet_criterion_is_a_fault if {
	found := critic.result with input as {"criteria": [
		{"id": "C1", "result": "met", "reason": "it builds"},
		{"id": "C2", "result": "unmet", "reason": "no test ran"},
		{"id": "C3", "result": "inconclusive", "reason": "the output is cut"},
	]}

	found == {
		"faults": ["criterion C2 is unmet: no test ran"],
		"advice": ["criterion C3 is inconclusive: the output is cut"],
	}
}
