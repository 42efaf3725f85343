package baton.scope_test

import data.baton.scope

test_covers[name] if {
	some name, [actor, pattern, want] in {
		"all": [{}, "ALL", true],
		"no name": [{"agent": ""}, "unknown-*", true],
		"flavour and plugin": [{"agent": "ops:DevOps-Engineer--aws"}, "devops-engineer", true],
		"role": [{"agent": "", "role": "data-analyst"}, "*-analyst", true],
		"part of a name": [{"agent": "data-analyst"}, "analyst", false],
		"the full name": [{"agent": "ops:devops-engineer--aws"}, "ops:*--aws", true],
	}
	found := [1 | scope.covers(pattern)] with input.actor as actor

	held := count(found) > 0
	held == want
}

test_reaches[name] if {
	some name, [pattern, effect, want] in {
		"from the root": ["src/*.py", {"path": "/srv/data/repo/src/a.py"}, true],
		"absolute": ["/srv/data/repo/*", {"path": "/srv/data/repo/a.py"}, true],
		"folder above the project": ["**/data/**", {"path": "/srv/data/repo/a.py"}, false],
		"symlink's name": ["vault/**", {"path": "/mnt/a", "named": "/srv/data/repo/vault/a"}, true],
		"the folder itself": ["vault/**", {"path": "/srv/data/repo/vault", "type": "folder"}, true],
		"a new folder": ["vault/**", {"path": "/srv/data/repo/vault", "how": "mkdir"}, true],
		"its parent, removed": ["**/a/b/**", {"op": "delete", "path": "/srv/data/repo/a", "recursive": true}, true],
		"its parent, written": ["**/a/b/**", {"op": "write", "path": "/srv/data/repo/a"}, false],
		"all under the folder": ["vault/**", {"path": "/srv/data/repo/vault", "recursive": true}, true],
		"a file of the folder's name": ["vault/**", {"path": "/srv/data/repo/vault", "type": "file"}, false],
		"the folder's name, outside": ["**/data/**", {"path": "/mnt/data/a"}, true],
		"from a folder above the project": ["*/repo/src/*", {"path": "/srv/data/repo/src/a.py"}, true],
	}
	found := [1 | scope.reaches(pattern, effect)] with input.project.root as "/srv/data/repo"

	held := count(found) > 0
	held == want
}

test_uses[name] if {
	some name, [pattern, tool, want] in {
		"another client's shell": ["Bash", {"kind": "shell", "name": "run_shell_command"}, true],
		"patch": ["Write", {"kind": "patch", "name": "apply_patch"}, true],
		"MCP": ["mcp__db__query", {"kind": "mcp", "name": "db-query", "server": "db", "method": "query"}, true],
		"glob": ["mcp__db__*", {"kind": "mcp", "name": "mcp__db__query"}, true],
		"notebook": ["NotebookEdit", {"kind": "write", "name": "create"}, true],
		"another kind": ["Write", {"kind": "edit", "name": "Edit"}, false],
		"a patch is no read": ["Read", {"kind": "patch", "name": "apply_patch"}, false],
		"a notebook, by the shell": ["NotebookEdit", {"kind": "shell", "name": "Bash"}, false],
	}
	found := [1 | scope.uses(pattern)] with input as {"tool": tool, "effects": [{"op": "write", "path": "/a.ipynb"}]}

	held := count(found) > 0
	held == want
}

test_notebook_among_the_changes[name] if {
	some name, [paths, want] in {"one of two": [["/a.py", "/a.ipynb"], [1]], "none": [["/a.py"], []]}
	call := {"tool": {"kind": "patch"}, "effects": [{"op": "write", "path": path} | some path in paths]}
	[1 | scope.uses("NotebookEdit")] == want with input as call
}

test_changes_are_to_this_machines_files if {
	effects := [{"op": "write", "path": "/a", "remote": true}, {"op": "write", "path": "/dev/null"}]
	scope.changes == set() with input.effects as effects
}

test_scratch[name] if {
	some name, [effect, want] in {"temporary": [{"path": "/tmp/a"}, [1]], "outside": [{"path": "/srv/a"}, []]}
	[1 | scope.scratch(effect)] == want with input.project as {"root": "/repo", "temp": ["/tmp"]}
}

test_reaches_any_in_any_letter_case[path] if {
	some path, pattern in {"/Repo/Auth/a.go": "auth/*.go", "/Other/Auth/a.go": "/other/auth/*"}
	scope.reaches_any(pattern, {"path": path}) with input.project.root as "/Repo"
}

test_a_project_is_no_scratch if {
	not scope.scratch({"path": "/tmp/a", "rel": "a"}) with input.project as {"root": "/tmp", "temp": ["/tmp"]}
}
