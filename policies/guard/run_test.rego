package baton.guard_test

import data.baton.guard

run_board := {"runs": [{
	"steps": [
		{"step_id": "1.1", "agent": "backend-engineer--go", "paths": ["src/"], "blocked_paths": ["src/gen/"]},
		{"step_id": "1.2", "agent": "test-engineer", "role": "tester", "paths": ["tests/*.go"]},
		{"step_id": "1.3", "agent": "technical-writer", "worktree": "/repo/.claude/worktrees/w", "paths": ["docs/"]},
		{"step_id": "1.4", "agent": "architect", "read_only": true},
	],
	"manifests": [
		{"agent": "backend-engineer--go", "blocked_paths": ["src/billing/"], "blocked_tools": ["WebFetch"]},
		{"agent": "test-engineer", "paths": ["tests/"], "tools": ["Write", "Bash(go test:*)"]},
	],
}]}

run_findings(actor, fields) := {f | some f in found; startswith(f.rule, "run.")} if {
	call := object.union(
		{
			"traits": ["run"], "programs": [], "commands": [], "effects": [],
			"tool": {"kind": "write", "name": "Write"},
			"actor": object.union({"agent": "", "role": "", "session": "s"}, actor),
			"project": {"root": "/repo", "main": "/repo", "home": "/home/dev", "temp": ["/tmp"]},
		},
		fields,
	)

	# regal ignore:with-outside-test-context
	found := guard.findings with input as call with data.workspace.duties as run_board
}

run_rules(actor, fields) := {trim_prefix(f.rule, "run.") | some f in run_findings(actor, fields)}

run_write(path) := {"effects": [{"op": "write", "path": path}]}

run_shell(lines) := {
	"tool": {"kind": "shell", "name": "Bash"},
	"programs": [words[0] | some words in lines],
	"commands": [{"program": words[0], "args": array.slice(words, 1, 9), "text": ""} | some words in lines],
}

test_run_writes[name] if {
	some name, [actor, path, want] in {
		"own file": [{"agent": "Backend-Engineer"}, "/repo/src/a.go", set()],
		"a name that starts alike": [{"agent": "backend-engineer"}, "/repo/src2/a.go", {"outside-surface"}],
		"blocked by the step": [{"agent": "backend-engineer--go"}, "/repo/src/gen/a.go", {"outside-surface"}],
		"blocked by the manifest": [{"agent": "backend-engineer"}, "/repo/src/billing/a.go", {"manifest-path"}],
		"outside the project": [{"agent": "backend-engineer"}, "/srv/a.go", {"outside-surface"}],
		"a temporary file": [{"agent": "backend-engineer"}, "/tmp/notes/a", set()],
		"by role": [{"role": "tester"}, "/repo/tests/a.go", set()],
		"by role, outside": [{"role": "tester"}, "/repo/a.go", {"outside-surface", "manifest-path"}],
		"in its worktree": [{"agent": "technical-writer"}, "/repo/.claude/worktrees/w/docs/a.md", set()],
		"beside its worktree": [{"agent": "technical-writer"}, "/repo/docs/a.md", {"outside-surface"}],
		"no name, in a worktree": [{}, "/repo/.claude/worktrees/w/a.md", {"outside-surface"}],
		"a design step": [{"agent": "architect"}, "/repo/src/a.go", {"outside-surface"}],
		"no name, on a surface": [{}, "/repo/src/a.go", set()],
		"no name, on none": [{}, "/repo/a.go", {"unclaimed-write"}],
		"no name, elsewhere": [{}, "/srv/a.go", set()],
		"baton itself": [{"session": ""}, "/repo/a.go", set()],
		"a reviewer": [{}, "/home/dev/.claude/agents/auditor.md", {"reviewer-definition"}],
		"another agent": [{}, "/home/dev/.claude/agents/poet.md", set()],
	}

	run_rules(actor, run_write(path)) == want
}

test_run_names_the_owner if {
	some f in run_findings({"agent": "backend-engineer"}, run_write("/repo/tests/a.go"))

	endswith(f.reason, "step 1.1 (src/, but not src/gen/). It belongs to step 1.2 (test-engineer).")
}

test_run_folder_that_holds_a_blocked_one if {
	effect := {"op": "delete", "path": "/repo/src", "type": "folder", "recursive": true}

	run_rules({"agent": "backend-engineer"}, {"effects": [effect]}) == {"outside-surface", "manifest-path"}
}

test_run_build_output if {
	write := run_write("/repo/dist/a.js")

	run_rules({"agent": "backend-engineer"}, object.union(write, run_shell([["tsc"]]))) == set()
	run_rules({"agent": "backend-engineer"}, write) == {"outside-surface"}
}

test_run_tools[name] if {
	some name, [agent, call, stops] in {
		"blocked": ["backend-engineer", {"tool": {"kind": "fetch", "name": "web_fetch"}}, true],
		"not blocked": ["backend-engineer", run_shell([["make"]]), false],
		"listed": ["test-engineer", {"tool": {"kind": "patch", "name": "apply_patch"}}, false],
		"not listed": ["test-engineer", {"tool": {"kind": "mcp", "name": "mcp__db__query"}}, true],
		"a listed command": ["test-engineer", run_shell([["cd", "a"], ["go", "test", "./..."]]), false],
		"another command": ["test-engineer", run_shell([["go", "test"], ["go", "testify"]]), true],
		"handing in": ["test-engineer", run_shell([["cat"], ["baton", "handover"]]), false],
		"its own notes": ["test-engineer", {"tool": {"kind": "other", "name": "TodoWrite"}}, false],
		"no manifest": ["architect", {"tool": {"kind": "fetch", "name": "WebFetch"}}, false],
	}

	stopped := "manifest-tool" in run_rules({"agent": agent}, call)
	stopped == stops
}

test_run_leaves_to_the_gate[name] if {
	some name, effect in {
		"an unknown path": {"op": "write", "path": "/repo/$name", "unknown": true},
		"an empty folder": {"op": "write", "path": "/repo/.claude/agents", "how": "mkdir"},
	}
	run_rules({"agent": "backend-engineer"}, {"effects": [effect]}) == set()
}

test_run_holds_a_shell_to_the_surface if {
	call := object.union(run_write("/repo/README.md"), run_shell([["tee"]]))
	run_rules({"agent": "backend-engineer"}, call) == {"outside-surface"}
}
