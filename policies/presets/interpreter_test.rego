package baton.interpreter_test

import data.baton.interpreter

shop := {"rules": [
	{"name": "frozen", "description": "Ledgers stay.", "pattern": "**/ledger/**"},
	{"name": "docs", "scope": "doc*", "rule_type": "path_allow", "pattern": "docs/**", "severity": "warn"},
	{"name": "readme", "scope": "doc*", "rule_type": "path_allow", "pattern": "README.md", "severity": "warn"},
	{"name": "no_edit", "scope": "*-analyst", "rule_type": "tool_restrict", "pattern": "Bash, Edit"},
	{"name": "reviewed", "rule_type": "require_agent", "pattern": "*"},
]}

test_findings[name] if {
	some name, [agent, op, rel, want] in {
		"blocked path": ["", "write", "ledger/a", {["presets.shop.frozen", "deny"]}],
		"read of it": ["", "read", "ledger/a", set()],
		"allowed by one rule of two": ["doc-writer", "write", "README.md", set()],
		"by neither": ["doc-writer", "write", "a.go", {["presets.shop.docs", "warn"], ["presets.shop.readme", "warn"]}],
		"tool": ["data-analyst", "write", "a.go", {["presets.shop.no_edit", "deny"]}],
		"out of scope": ["architect", "write", "a.go", set()],
	}
	found := interpreter.findings("shop") with data.workspace.presets as {"shop": shop} with input as {
		"tool": {"kind": "edit", "name": "replace"},
		"actor": {"agent": agent},
		"project": {"root": "/repo"},
		"effects": [{"op": op, "path": $"/repo/{rel}", "rel": rel}],
	}

	{[finding.rule, finding.action] | some finding in found} == want
}

test_reasons[want] if {
	some want, [agent, tool, path] in {
		"shop rule frozen (path_block): Ledgers stay. Matched: /repo/ledger/a against": ["", "write", "/repo/ledger/a"],
		"shop rule docs (path_allow). /repo/a is outside the pattern": ["doc-writer", "write", "/repo/a"],
		"shop rule no_edit (tool_restrict). Matched: t against": ["data-analyst", "shell", "/repo/a"],
	}
	some finding in found_for(agent, tool, path)
	startswith(finding.reason, want)
}

test_nothing_found[name] if {
	some name, [agent, path] in {"another tool": ["data-analyst", "/repo/a"], "a scratch file": ["doc-writer", "/tmp/a"]}
	found_for(agent, "write", path) == set()
}

found_for(agent, kind, path) := found if {
	call := {
		"tool": {"kind": kind, "name": "t"},
		"actor": {"agent": agent},
		"project": {"root": "/repo", "temp": ["/tmp"]},
		"effects": [{"op": "write", "path": path}],
	}

	# regal ignore:with-outside-test-context
	found := interpreter.findings("shop") with data.workspace.presets as {"shop": shop} with input as call
}

test_a_pattern_of_paths_restricts_no_tool if {
	frozen := {"shop": {"rules": [{"pattern": "*"}]}}
	call := {"tool": {"kind": "read", "name": "Read"}}
	interpreter.findings("shop") == set() with data.workspace.presets as frozen with input as call
}
