package baton.plan.defects_test

import data.baton.plan.defects
import data.baton.plan.fixture_test as fixture

codes(task, plan) := {defect[0] | some defect in (critical | warnings)} if {
	before := fixture.assessed(task, {"plan": plan, "request": {"declared_risk": object.get(plan, "risk_level", "")}})

	# regal ignore:with-outside-test-context,external-reference
	[critical, warnings] := [defects.critical, defects.warnings] with input as before
}

review(steps) := {"phases": [fixture.phase(1, "Review", steps)]}

reviewer(id, changes) := fixture.step(id, "code-reviewer", changes)

one := fixture.phase(1, "Review", [reviewer("1", {})])

writer := fixture.phase(2, "Implement", [fixture.step("2", "backend-engineer", {"step_type": "developing"})])

test_defects[name] if {
	some name, [plan, want] in {
		"sound": [{"phases": [one]}, set()],
		"no phases": [{}, {"empty_plan"}],
		"no steps": [review([]), {"empty_phase"}],
		"no summary": [{"task_summary": " ", "phases": [one]}, {"missing_field"}],
		"no name": [{"phases": [object.union(one, {"name": ""})]}, {"missing_field"}],
		"no agent": [review([fixture.step("1", "", {})]), {"missing_field"}],
		"no such tier": [{"risk_level": "severe", "phases": [one]}, {"unknown_risk"}],
		"ids twice": [{"phases": [one, one]}, {"duplicate_id"}],
		"no such agent": [review([fixture.step("1", "wizard", {})]), {"unknown_agent"}],
		"a team": [review([fixture.step("1", "team", {"team": [{"agent_name": "auditor"}]})]), set()],
		"an engineer reviews": [
			review([reviewer("1", {"team": [{"agent_name": "backend-engineer--node"}]})]),
			{"agent_phase_mismatch"},
		],
	}
	codes("Add search", plan) == want
}

test_dependencies[name] if {
	some name, [plan, want] in {
		"a cycle": [
			review([reviewer("1", {"depends_on": ["2"]}), reviewer("2", {"depends_on": ["1"]})]),
			{"dependency_cycle"},
		],
		"itself": [review([reviewer("1", {"depends_on": ["1"]})]), {"dependency_cycle"}],
		"later": [review([reviewer("1", {"depends_on": ["2"]}), reviewer("2", {})]), {"forward_dependency"}],
		"nowhere": [review([reviewer("1", {"depends_on": ["9"]})]), {"unknown_dependency"}],
	}
	codes("Add search", plan) == want
}

test_contents[name] if {
	some name, [plan, want] in {
		"outside": [review([reviewer("1", {"allowed_paths": ["a/../../b"]})]), {"path_outside"}],
		"placeholder": [
			object.union(review([reviewer("1", {"task_description": "TBD"})]), {"complexity": "heavy"}),
			{"generic_placeholder"},
		],
		"a todo list": [
			object.union(review([reviewer("1", {"task_description": "Todo list"})]), {"complexity": "heavy"}),
			set(),
		],
		"no such obligation": [review([reviewer("1", {"obligations": ["O-1"]})]), {"unknown_obligation"}],
		"no such invariant": [
			{"phases": [one], "obligations": [{"id": "O-1", "invariant_ids": ["G-1"]}]},
			{"unknown_invariant"},
		],
		"medium": [{"risk_level": "MEDIUM", "phases": [one]}, {"advised_agent_missing"}],
		"a bare writer": [
			{"phases": [one, writer]},
			{"empty_scope", "no_tests", "no_criteria", "no_gate", "no_test_gate", "review_skipped"},
		],
	}
	codes("Add search", plan) == want
}

test_oversight if {
	codes("Add OAuth", {"phases": [one]}) == {"audit_missing", "required_agent_missing"}
	audit := fixture.phase(2, "Audit", [fixture.step("2", "auditor", {})])
	codes("Add OAuth", {"phases": [audit]}) == {"review_missing", "required_agent_missing"}
	codes(
		"Add OAuth",
		{"phases": [fixture.phase(1, "Review", [fixture.step("1", "security-reviewer", {})]), audit]},
	) == set()
}

test_the_phases_that_are_missing[name] if {
	needs := [{"agent": agent, "by": "the preset"} | some agent in ["auditor", "security-reviewer"]]
	audit := fixture.phase(2, "Audit", [fixture.step("2", "auditor", {})])
	some name, [phases, want] in {
		"with a review": [[one], [["Review", "security-reviewer"], ["Audit", "auditor"]]],
		"with an audit": [[audit], [["Review", "code-reviewer"], ["Review", "security-reviewer"]]],
	}
	found := defects.missing_phases with input as {"plan": {"phases": phases}, "risk": {"high": true, "required": needs}}

	[[phase.name, phase.agent] | some phase in found] == want
}

test_vague if [defect[0] |
	some defect in defects.warnings
] == ["vague_task"] with input as {"classification": {"vague": true}}
