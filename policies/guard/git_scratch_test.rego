package baton.guard_test

import data.baton.sample_test as sample

test_history_of_a_scratch_repository[first] if {
	some first, want in {"git init": "", "git status": "git.stash-drop"}
	commands := [sample.command("", first, {}), sample.command("git-history", "git stash drop", {"cwd": "/tmp/a"})]

	sample.rules({"commands": commands}) == want
}

test_scratch_worktree[path] if {
	some path, want in {
		"/tmp/a": "",
		"../a": "git.discard-changes",
		"/tmp/../home/a": "git.discard-changes",
	}

	sample.on_command("git-worktree", $"git worktree remove --force {path}") == want
}

test_scratch_repository[line] if {
	some line, [family, want] in {
		"git checkout .": ["git-worktree", "git.discard-changes"],
		"git clean --force": ["git-worktree", "git.clean"],
		"git branch -D a": ["git-history", "git.branch-delete"],
		"git prune": ["git-history", "git.purge"],
		"git filter-branch": ["git-history", "git.rewrite-history"],
		"git config core.hooksPath /dev/null": ["git-config", "git.config-redirect"],
	}
	sample.on_script(["git init", [family, line, {"cwd": "/tmp/a"}]], []) == ""
	sample.on_script(["git init", [family, line, {}]], []) == want
}
