package baton.catalog_test

import data.baton.catalog
import data.baton.presets

workspace := {
	"presets": {
		"shop": {"description": "House rules", "rules": [{"name": "frozen", "pattern": "ledger/**"}]},
		"Security": {"rules": [{"rule_type": "require_agent", "pattern": "cryptographer"}]},
	},
	"packs": {"cards": {"pack": {"description": "Cards"}}},
}

test_catalog_and_names_agree if object.keys(catalog.builtin) == {name | some name in presets.names}

test_requirements if {
	catalog.required_agents(["regulated", "standard_dev"]) == {"auditor", "subject-matter-expert"}
	catalog.required_gates(["infrastructure", "data_analysis"]) == {"rollback_plan"}
}

test_a_file_adds_to_the_preset_of_its_name if {
	agents := catalog.required_agents(["security"]) with data.workspace as workspace

	agents == {"auditor", "security-reviewer", "cryptographer"}
}

test_listing if {
	listing := catalog.listing with data.workspace as workspace

	count(listing) == 7
	{[p.key, p.source, p.description] | some p in listing; p.source != "builtin"} == {
		["shop", "project", "House rules"],
		["pack:cards", "pack:cards", "Cards"],
	}

	rules := catalog.json_rules with data.workspace as workspace
	[[rule.id, rule.action] | some rule in rules] == [["presets.shop.frozen", "deny"]]
}

test_finding_name[want] if {
	some want, finding in {
		"block_key_files": {"rule": "secrets.write", "path": "/repo/a.pem"},
		"no_bash_on_data": {"rule": "presets.regulated-shell"},
		"git.other": {"rule": "git.other"},
		"secrets.write": {"rule": "secrets.write", "path": "/repo/id_rsa"},
	}

	catalog.finding_name == want with input as finding
}

test_requirements_leave_out_the_rules_on_calls if catalog.requirements(["standard_dev"]) == []

test_descriptions if {
	files := {"presets": {"shop": {"description": 1, "rules": []}}, "packs": workspace.packs}
	listing := catalog.listing with data.workspace as files
	described := {preset.key: preset.description | some preset in listing}

	described.shop == ""
	startswith(described.security, "Only implementers")
}
