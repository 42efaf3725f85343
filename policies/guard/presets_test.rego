package baton.guard_test

import data.baton.guard
import data.baton.sample_test as sample

test_preset_rules[name] if {
	shop := {"rules": [{"name": "frozen", "pattern": "*.p12"}]}

	some name, [preset, agent, rel, want] in {
		"base": ["standard_dev", "architect", "data/auth/Dockerfile", set()],
		"reviewer": ["security", "Security-Reviewer", "a.go", {"presets.reviewer-write"}],
		"auditor": ["standard_dev", "auditor", "a.go", {"presets.reviewer-write"}],
		"regulated shell": ["regulated", "", "a.go", {"presets.regulated-shell"}],
		"source data": ["data_analysis", "", "data/a.csv", {"presets.source-data-write"}],
		"output": ["data_analysis", "data-analyst", "data/output/a.csv", set()],
		"outside output": ["data_analysis", "data-analyst", "a.csv", {"presets.outside-output"}],
		"terraform": ["infrastructure", "architect", "main.tf", {"presets.terraform-write"}],
		"dockerfile": ["infrastructure", "architect", "api/Dockerfile.dev", {"presets.dockerfile-write"}],
		"workflow": ["infrastructure", "architect", ".github/workflows/a.yml", {"presets.workflow-write"}],
		"named writer": ["infrastructure", "devops-engineer--aws", "terraform/main.tf", set()],
		"auth": ["security", "architect", "auth/a.go", {"presets.auth-write"}],
		"author": ["security", "architect", "author/a.go", set()],
		"JSON preset": ["shop", "", "a.p12", {"presets.shop.frozen"}],
	}
	found := guard.findings with data.workspace.presets as {"shop": shop} with input as {
		"tool": {"kind": "shell", "name": "Bash"},
		"actor": {"agent": agent, "role": ""},
		"project": {"root": "/repo", "presets": [preset, "standard_dev"]},
		"traits": ["agent", "custom-preset"],
		"effects": [{"op": "write", "path": $"/repo/{rel}", "rel": rel}],
	}

	{f.rule | some f in found; startswith(f.rule, "presets.")} == want
}

test_presets_leave_scratch_files_alone[preset] if {
	some preset, path in {"data_analysis": "/tmp/data/a.csv", "infrastructure": "/tmp/main.tf", "regulated": "/tmp/a"}
	sample.rules(object.union(sample.script([], [["write", path, {}]]), {
		"tool": {"kind": "write"},
		"actor": {"agent": "data-analyst"},
		"project": {"presets": [preset]},
	})) == ""
}
