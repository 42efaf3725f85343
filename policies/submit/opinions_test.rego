package baton.submit_test

import data.baton.plan.complexity
import data.baton.plan.types
import data.baton.risk
import data.baton.submit

test_a_model_chooses_among_the_planners_values if {
	fields := submit.forms.classification.fields

	object.keys(fields.task_type.values) == types.names
	object.keys(fields.complexity.values) == {level | some level in complexity.levels}
	object.keys(fields.risk_level.values) == {tier | some tier in risk.tiers}
}

test_a_models_reply[form] if {
	some form, [said, want] in {
		"classification": [{"Risk": "high", "roster": "Auditor"}, {"risk_level": "HIGH", "agents": ["auditor"]}],
		"goal": [{"met": "false", "missing": ["a test"]}, {"result": "unmet", "met": false, "reason": "a test"}],
		"plan_revision": [
			{"notes": "s", "dependencies": {"2.2": "2.1"}},
			{"summary": "s", "dependencies": [{"step_id": "2.2", "depends_on": ["2.1"]}]},
		],
	}
	got := submit.result with input as {"form": form, "expect": {"agents": ["auditor"]}, "objects": [said], "prose": ""}

	got.defects == set()
	got.value == want
}

test_a_goal_that_is_met if sent("goal", {"verdict": "Yes"}).value == {"result": "met", "met": true}
