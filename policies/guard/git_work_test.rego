package baton.guard_test

import data.baton.sample_test as sample

test_git_worktree[line] if {
	some want, lines in {
		"git.reset-hard": ["git reset --hard", "git read-tree --reset -u HEAD"],
		"git.discard-changes": [
			"git checkout .", "git switch --force-create=main", "git checkout -- *.go", "git checkout HEAD ../a.go",
			"git checkout --force main", "git checkout --pathspec-from-file=list", "git restore :/",
			"git restore --staged --worktree .", "git switch --discard-changes main",
			"git worktree remove --force old", "git checkout --force main /tmp/a", "git restore --work-tree=../b a.go",
			"git restore --recurse-submodules lib",
		],
		"git.clean": [
			"git clean --force", "git clean --force dist/../src", "git clean --force dist src",
			"git clean --force /home/dev/app/src",
		],
		"": [
			"git reset --soft HEAD~1", "git reset --hard --help", "git checkout topic", "git checkout main --",
			"git checkout --ours -- a.go", "git restore --staged a.go", "git restore yarn.lock", "git clean --dry-run",
			"git clean --force dist", "git checkout . --help", "git clean --interactive", "git read-tree --reset HEAD",
			"git read-tree -m -u HEAD", "git checkout-index --force --prefix=copy/", "git restore --theirs .",
			"git restore --staged .", "git checkout -- dist/*", "git checkout -b=topic origin/main",
			"git checkout -b=topic main --", "git switch --create=main", "git restore dist/*",
			"git checkout --ours -- .",
		],
	}
	some line in lines

	sample.on_command("git-worktree", line) == want
}

test_git_history[line] if {
	some want, lines in {
		"git.stash-drop": ["git stash clear"],
		"git.branch-delete": [
			"git branch -D a", "git branch --delete --force a", "git branch --force main HEAD~2",
			"git update-ref -d HEAD", "git update-ref refs/heads/main HEAD~2",
		],
		"git.purge": ["git reflog expire", "git prune", "git gc --prune=now"],
		"git.rewrite-history": ["git filter-branch", "bfg --delete-files a"],
		"": [
			"git branch --delete a", "git branch --force topic", "git gc --prune=2.weeks", "git prune --dry-run",
			"git stash drop --help", "git branch -D a --help", "git filter-repo --help",
			"git branch -D --remotes origin/a", "git branch main", "git update-ref refs/heads/topic HEAD",
		],
	}
	some line in lines

	sample.on_command("git-history", line) == want
}

test_named_files_are_asked_about_only_with_changes[line] if {
	some line in [
		"git checkout dev/", "git checkout main -- dev", "git checkout -- dev", "git restore ./dev",
		"git restore /home/dev/app/dev",
	]
	facts := sample.script([["git-worktree", line, {}]], [])
	sample.git_paths(facts) == {"dev"}

	every case in [
		[{"modified": ["dev/a"]}, "git.discard-changes"], [{"error": "late"}, "git.discard-changes"],
		[{"untracked": ["dev", "notes"]}, "git.discard-changes"], [{"modified": [], "untracked": ["dev/new"]}, ""],
	] {
		sample.rules(object.union(facts, {"git": {"/home/dev/app/dev": case[0]}})) == case[1]
	}
}

test_one_changed_file_among_clean_ones[line] if {
	git := {"/home/dev/app/a": {"modified": []}, "/home/dev/app/b": {"modified": ["b"]}}
	some line, want in {"git restore a b": "git.discard-changes", "git restore a": ""}
	sample.rules(object.union(sample.script([["git-worktree", line, {}]], []), {"git": git})) == want
}

test_commands_that_need_no_word_from_git[line] if {
	some line in [
		"git checkout main",
		"git restore --staged a.go",
		"git reset a.go",
		"git checkout -b=topic origin/main",
	]
	sample.git_paths(sample.script([["git-worktree", line, {}]], [])) == set()
}

test_files_that_git_cannot_be_asked_about[name] if {
	some name, [line, more, want] in {
		"from xargs": ["git checkout --", {"via": ["xargs"]}, "git.discard-changes"],
		"a branch from xargs": ["git checkout", {"via": ["xargs"]}, ""],
		"from find": ["git restore src", {"via": ["find -exec"]}, "git.discard-changes"],
		"from a variable": ["git restore $F", {"unknown": true}, "git.discard-changes"],
		"on another machine": ["git restore a.go", {"remote": true}, "git.discard-changes"],
		"in an unknown folder": ["git restore a.go", {"cwd": "$DIR"}, "git.discard-changes"],
		"in another repository": ["git restore a.go", {"env": {"GIT_DIR": "/b"}}, "git.discard-changes"],
		"with other settings": ["git restore a.go", {"env": {"CI": "1"}, "via": ["sudo"]}, ""],
		"a name after the dashes": ["git checkout -- $F", {"unknown": true}, "git.discard-changes"],
	}
	sample.on_script([["git-worktree", line, more]], []) == want
}

test_work_that_a_stash_brings_back[line] if {
	some line, want in {"git restore a.go": "git.discard-changes", "git checkout topic": ""}
	sample.on_script(["git stash pop", ["git-worktree", line, {}]], []) == want
}

test_output_is_named_from_the_root if {
	facts := sample.script([["git-worktree", "git clean --force /build/app/src", {}]], [])
	sample.rules(object.union(facts, {"project": {"root": "/build/app"}})) == "git.clean"
}

test_reset_in_a_scratch_clone if {
	sample.rules({"commands": [sample.command("git-worktree", "git reset --hard", {"cwd": "/tmp/clone"})]}) == ""
}
