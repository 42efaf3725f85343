package baton.custom_test

import data.baton.custom

test_defaults if {
	rules := custom.rules("shop") with data.workspace.presets as {"Shop": {"rules": [{"pattern": "*.p12", "scope": null}]}}

	rules == [{
		"id": "presets.shop.rule_1", "name": "rule_1", "description": "", "file": ".claude/policies/Shop.json",
		"rule_type": "path_block", "pattern": "*.p12", "scope": "all", "severity": "block",
	}]
}

test_a_path_as_people_write_it[written] if {
	some written, want in {
		`ledger\closed\*.csv`: "ledger/closed/*.csv",
		"./ledger/**": "ledger/**",
		"ledger/": "ledger/**",
	}
	rules := [{"pattern": written}, {"pattern": written, "rule_type": "require_gate"}]
	[path, gate] := custom.rules("shop") with data.workspace.presets as {"shop": {"rules": rules}}

	[path.pattern, gate.pattern] == [want, written]
}

test_a_defect_is_named_and_the_other_rules_hold[name] if {
	some name, [rule, says] in {
		"no object": ["*.key", "must be an object"],
		"list of patterns": [{"pattern": ["a"]}, `"pattern" must hold text`],
		"no pattern": [{"name": "a"}, `no "pattern"`],
		"unknown type": [{"pattern": "a", "rule_type": "path_deny"}, `"path_deny", not one of`],
		"unknown severity": [{"pattern": "a", "severity": "info"}, `"info", not one of`],
		"malformed glob": [{"pattern": "[z-a]"}, "malformed"],
	}
	content := {"rules": [rule, {"pattern": "b", "severity": "WARN"}]}
	[problem] := sort(custom.problems({"file": "f.json", "content": content}))
	[kept] := custom.rules("pack:p") with data.workspace.packs as {"p": {"policy": content}}

	startswith(problem, "f.json: rule 1 ")
	contains(problem, says)
	kept.severity == "warn"
}

test_a_pack_with_rego_keeps_its_rules_in_pack_json if {
	packs := {
		"with": {"pack": {"rules": [{"rule_type": "require_agent", "pattern": "auditor"}]}},
		"without": {"pack": {"name": "without"}},
	}
	[rule] := custom.rules("pack:with") with data.workspace.packs as packs

	[rule.pattern, rule.file] == ["auditor", ".claude/packs/with/pack.json"]
	custom.policies_of("pack:without") == set() with data.workspace.packs as packs
}

test_blank_and_unknown_fields_are_left_out if {
	written := {"pattern": "a", "scope": " ", "file": "b.json"}
	[rule] := custom.rules("shop") with data.workspace.presets as {"shop": {"rules": [written]}}
	[rule.scope, rule.file] == ["all", ".claude/policies/shop.json"]
}
