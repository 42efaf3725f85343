package baton.run.view_test

import data.baton.run.fixture_test as fixture
import data.baton.run.view

_unit(result, id) := [unit | some unit in result.units; unit.step_id == id][0]

test_the_status[want] if {
	some want, parts in {
		"approval_pending": [],
		"running": [fixture.proved],
		"gate_pending": [fixture.written],
		"blocked": [fixture.audited(fixture.veto)],
		"cancelled": [{"status": "cancelled"}],
	}

	view.result.status == want with input as fixture.run(parts)
}

test_changes_go_back_to_those_who_built[name] if {
	tester := object.union(fixture.writer("2.1"), {"agent_name": "test-engineer"})
	designer := object.union(fixture.reader("1.1", "architect"), {"step_type": "planning"})
	some name, [earlier, want] in {
		"not to the tester": [[fixture.writer("1.1"), tester], ["1.1"]],
		"to the tester, if nobody else wrote": [[designer, tester], ["2.1"]],
		"to the designer, if nobody wrote": [[designer], ["1.1"]],
		"to nobody": [[], []],
	}
	phases := [{"phase_id": i + 1, "steps": [step]} |
		some i, step in array.concat(earlier, [fixture.reader("9.1", "code-reviewer")])
	]
	result := view.result with input as fixture.run([fixture.only(phases)])

	_unit(result, "9.1").sends_back == want
}

test_a_verdict_is_optional_only_for_a_reviewer_below_high if {
	low := view.result with input as fixture.run([fixture.proved])
	high := view.result with input as fixture.run([fixture.proved, {"plan": fixture.plan}])

	[
		_unit(low, "2.1").verdict_optional,
		_unit(low, "3.1").verdict_optional,
		_unit(high, "2.1").verdict_optional,
	] == [
		true,
		false,
		false,
	]
}

test_a_manifest_holds_until_another_counts if {
	first := object.union(fixture.reviewed, {"manifest": [{"agent": "first"}]})
	second := fixture.unattributed(object.union(fixture.reviewed, {"seq": 9, "manifest": [{"agent": "second"}]}))

	view.result.manifests == [{"agent": "first"}] with input as fixture.run([{"verdicts": [first, second]}])
}

test_an_unattributed_manifest_only_tightens_at_medium[name] if {
	first := object.union(fixture.reviewed, {"manifest": [{"agent": "first"}]})
	second := object.union(fixture.reviewed, {"seq": 9, "manifest": [{"agent": "second"}]})
	some name, [verdicts, want, notices] in {
		"after the auditor's": [[first, fixture.unattributed(second)], ["first", "second"], 1],
		"another flavour": [
			[first, fixture.unattributed(object.union(second, {"manifest": [{"agent": "first--go"}]}))],
			["first"], 1,
		],
		"an empty one": [[first, fixture.unattributed(object.union(second, {"manifest": []}))], ["first"], 1],
		"the auditor's own replaces": [[first, second], ["second"], 0],
		"the auditor gave none": [[fixture.unattributed(first), fixture.unattributed(second)], ["second"], 0],
	}
	result := view.result with input as fixture.run([{"plan": {"risk_level": "MEDIUM"}, "verdicts": verdicts}])

	[entry.agent | some entry in result.manifests] == want
	count(result.manifest_notices) == notices
}

test_a_step_that_is_not_ready_is_announced if {
	bare := fixture.only([{"phase_id": 1, "steps": [object.remove(fixture.writer("1.1"), {"tests"})]}])
	[notice] := view.result.notices with input as fixture.run([bare])

	endswith(notice, "baton execute amend --step 1.1 --test 'COMMAND'")
}

test_only_a_review_of_work_sends_steps_back if {
	result := view.result with input as fixture.run([])

	{unit.step_id: unit.sends_back_on | some unit in result.units; count(unit.sends_back_on) > 0} == {
		"2.1": {"REQUEST_CHANGES"},
		"3.1": {"REQUEST_CHANGES"},
	}
}

test_a_role_is_offered_a_step_that_nobody_holds[name] if {
	handed := {"step_id": "1.1", "status": "dispatched", "seq": 2}
	bare := fixture.only([{"phase_id": 1, "steps": [object.remove(fixture.writer("1.1"), {"tests"})]}])
	some name, [role, part, want] in {
		"by its kind": ["Implementer", {}, "1.1"],
		"one of several": ["backend-engineer-2", {}, "1.1"],
		"another role": ["reviewer", {}, ""],
		"dispatched to no role": ["implementer", {"steps": [handed]}, "1.1"],
		"held": ["implementer", {"steps": [object.union(handed, {"holder": "developer"})]}, "1.3"],
		"not ready": ["implementer", bare, ""],
	}
	asked := object.union(fixture.run([{"plan": fixture.low_plan}, part]), {"role": role})
	result := view.result with input as asked

	concat("", [id | id := result.offered]) == want
}

test_all_but_a_plain_approval_leaves_a_concern if {
	verdicts := [
		fixture.reviewed,
		fixture.verdict("1.1.checkpoint", "checkpoint", 1, "CONTINUE"),
		object.union(fixture.verdict("2.1", "review", 2, "APPROVE_WITH_CONCERNS"), {"concerns": ["slow", "long"]}),
		object.union(fixture.veto, {"rationale": "it logs names"}),
		fixture.veto,
	]
	approvals := [fixture.start, object.union(fixture.start, {"decider": "ada", "feedback": "go slowly"})]
	result := view.result with input as fixture.run([{"verdicts": verdicts, "approvals": approvals}])

	result.concerns == [
		"auditor (APPROVE_WITH_CONCERNS, step 2.1): slow",
		"auditor (APPROVE_WITH_CONCERNS, step 2.1): long",
		"auditor (VETO, step 3.1): it logs names",
		"auditor (VETO, step 3.1): no reason was given",
		"ada (approve): go slowly",
	]
}
