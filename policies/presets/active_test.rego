package baton.presets_test

import data.baton.presets

test_active[name] if {
	some name, [workspace, stack, problems] in {
		"nothing": [{}, [], 0],
		"any case": [{"active": {"preset": " Security"}}, ["security"], 0],
		"low plan": [{"plan_risk": "MEDIUM"}, [], 0],
		"high plan": [{"plan_risk": "high"}, ["regulated"], 0],
		"high plan that has run": [{"plan_risk": "HIGH", "plan_ended": true}, [], 0],
		"file before plan": [{"active": {"preset": "standard_dev"}, "plan_risk": "HIGH"}, [], 0],
		"pack": [
			{"active": {"preset": "pack:A", "stacked_on": ["regulated"]}, "packs": {"a": {}}},
			["pack:a", "regulated"], 0,
		],
		"missing pack": [{"active": {"preset": "pack:a", "stacked_on": ["regulated"]}}, ["regulated"], 1],
		"unknown": [{"active": {"preset": "strict"}}, [], 1],
		"empty": [{"active": {"preset": ""}}, [], 1],
		"newer": [{"active": {"preset": "security", "version": 2}}, ["security"], 1],
		"broken file in the stack": [{"presets": {"Standard_Dev": {"rules": 1}}}, [], 1],
		"broken file outside it": [{"presets": {"other": {"rules": 1}}}, [], 0],
		"this version": [{"active": {"preset": "security", "version": 1}}, ["security"], 0],
	}
	active := presets.active with data.workspace as workspace

	active.presets == array.concat(stack, ["standard_dev"])
	active.preset == active.presets[0]
	closed := "regulated" in stack
	active.fail_closed == closed
	count(active.problems) == problems
}

test_an_unknown_preset_is_explained[says] if {
	some says, name in {"missing or empty": "", "not installed": "pack:a", "lists the presets": "strict"}
	[problem] := sort(presets.active.problems) with data.workspace.active as {"preset": name}
	contains(problem, says)
}

test_raising_tiers[name] if {
	some name, [workspace, want] in {
		"no plan": [{}, {"HIGH", "CRITICAL"}],
		"raised already": [{"plan_risk": "HIGH"}, set()],
		"a person chose": [{"active": {"preset": "standard_dev"}}, set()],
	}
	presets.raising_tiers == want with data.workspace as workspace
}
