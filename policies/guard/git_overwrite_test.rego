package baton.guard_test

import data.baton.sample_test as sample

test_old_version_written_back[want] if {
	some want, modified in {"git.overwrite-changes": ["a.js"], "": []}
	sample.rules({
		"commands": [sample.command("git-text", "git show HEAD:a.js", {})],
		"effects": [sample.effect("write", "a.js", {"type": "file", "command": 0})],
		"git": {"/home/dev/app/a.js": {"modified": modified}},
	}) == want
}

test_git_piped_over_changes[first] if {
	some first, [second, want] in {
		"git diff": ["git apply --reverse", "git.overwrite-changes"],
		"git archive HEAD": ["tar x", "git.overwrite-changes"],
		"git show 3f2a": ["git apply --reverse", ""],
	}
	sample.rules({
		"commands": [sample.command("", first, {}), sample.command("git-text", second, {"fed_by": [0]})],
		"effects": [sample.effect("write", ".", {"how": "extract", "command": 1})],
		"git": {"/home/dev/app": {"modified": ["a.js"]}},
	}) == want
}

test_which_writes_put_committed_text_back[name] if {
	some name, [line, path, more, want] in {
		"an old version": ["git show HEAD:a.js", "a.js", {}, {"a.js"}],
		"to a new file": ["git show HEAD:a.js", "b.js", {"type": "missing"}, set()],
		"outside": ["git show HEAD:a.js", "/tmp/a.js", {}, set()],
		"appended": ["git show HEAD:a.js", "a.js", {"how": "append"}, set()],
		"another program": ["pip show a", "a.js", {}, set()],
		"a log": ["git log", "a.js", {}, set()],
	}
	effect := ["write", path, object.union({"type": "file", "command": 0}, more)]
	sample.git_paths(sample.script([["git-text", line, {}]], [effect])) == want
}

test_pipes_that_revert_nothing[name] if {
	some name, [first, second, path, how] in {
		"a patch applied": ["git diff", "git apply", ".", ""],
		"a rehearsal": ["git diff", "git apply --reverse --dry-run", ".", ""],
		"another program's diff": ["kubectl diff", "git apply --reverse", ".", ""],
		"another archive": ["curl archive", "tar x", ".", "extract"],
		"into another folder": ["git archive HEAD", "tar x", "copy", "extract"],
		"only listed": ["git archive HEAD", "tar t", ".", "touch"],
	}
	commands := [first, ["git-text", second, {"fed_by": [0]}]]
	sample.git_paths(sample.script(commands, [["write", path, {"how": how, "command": 1}]])) == set()
}

test_only_the_diff_that_feeds_it_counts[name] if {
	some name, [sources, want] in {"through a filter": [[0, 1], {"/home/dev/app"}], "another input": [[1], set()]}
	commands := ["git diff", "cat", ["git-text", "git apply --reverse", {"fed_by": sources}]]
	sample.git_paths(sample.script(commands, [])) == want
}
