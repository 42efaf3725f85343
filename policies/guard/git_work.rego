package baton.guard

import data.baton.lib

# METADATA
# title: Hard reset
# description: It throws away every uncommitted change, the user's too, and git keeps no copy.
# custom:
#   id: git.reset-hard
#   action: ask
#   instead: Set changes aside with `git stash push`, or move the branch and keep them with `git reset --keep HEAD~1`.
#   stops: ["git reset --hard", "git -C . reset origin/main --har"]
#   passes: ["git reset --soft HEAD~1", "git reset HEAD src/app.js"]
findings contains lib.command_finding(rego.metadata.rule(), reason, command) if {
	"git-worktree" in input.traits

	reason := "This would throw away all uncommitted changes."

	some command in lib.by_family["git-worktree"]
	_resets_files(command)
	not lib.rehearsal(command)
	not lib.temporary(command.cwd)
}

# METADATA
# title: Discard of uncommitted changes
# description: It overwrites files with an older version, and git keeps no copy of what was there.
# custom:
#   id: git.discard-changes
#   action: ask
#   instead: Set the changes aside with `git stash push -- src`, or only unstage them with `git restore --staged .`.
#   stops: ["git checkout -- .", "git checkout src/app.js"]
#   passes: ["git checkout -- docs/guide.md", "git restore --staged src/app.js"]
findings contains lib.command_finding(rego.metadata.rule(), reason, command) if {
	"git-worktree" in input.traits

	reason := "This would overwrite or remove work that has no other copy."

	some command in lib.by_family["git-worktree"]
	_discards(command.operands[0], command)
	not lib.rehearsal(command)
	not lib.temporary(command.cwd)
}

# METADATA
# title: Clean of untracked files
# description: Git has no copy of untracked or ignored files, such as new work and env files.
# custom:
#   id: git.clean
#   action: ask
#   instead: See what would go with `git clean -nd`, and delete those files by name.
#   stops: ["git clean -fd", "git clean -xdf src"]
#   passes: ["git clean -n", "git clean -fdx dist"]
findings contains lib.command_finding(rego.metadata.rule(), reason, command) if {
	"git-worktree" in input.traits

	reason := "This would delete files that git has no copy of."

	some command in lib.by_family["git-worktree"]
	command.operands[0] == "clean"
	not _only_output(command)
	not command.flags["--interactive"]
	not lib.rehearsal(command)
	not lib.temporary(command.cwd)
}

# METADATA
# title: Drop of a stash
# description: A stash is often the only copy of someone's work.
# custom:
#   id: git.stash-drop
#   action: ask
#   instead: Leave it, or bring it back with `git stash pop`. See what it holds with `git stash show -p`.
#   stops: ["git stash drop", "git stash clear"]
#   passes: ["git stash pop", "git stash push -m drop"]
findings contains lib.command_finding(rego.metadata.rule(), reason, command) if {
	"git-history" in input.traits

	reason := "This would delete stashed work."

	some command in lib.by_family["git-history"]
	command.operands[0] == "stash"
	not _in_scratch_repository(command)
	not lib.rehearsal(command)
}

# METADATA
# title: Forced delete or move of a branch
# description: Commits that no other branch holds become unreachable.
# custom:
#   id: git.branch-delete
#   action: ask
#   instead: Use `git branch -d topic`, which refuses to drop unmerged work.
#   stops: ["git branch -D topic", "git update-ref -d refs/heads/main"]
#   passes: ["git branch -d topic", "git branch -M main"]
findings contains lib.command_finding(rego.metadata.rule(), reason, command) if {
	"git-history" in input.traits

	reason := "This would drop a branch's commits, merged or not."

	some command in lib.by_family["git-history"]
	_drops_branch(command.operands[0], command)
	not _in_scratch_repository(command)
	not lib.rehearsal(command)
}

# METADATA
# title: Purge of git's safety net
# description: The reflog and unreachable objects are how a bad reset or rebase is undone.
# custom:
#   id: git.purge
#   action: ask
#   instead: Plain `git gc` frees space and keeps recent history.
#   stops: ["git reflog expire --expire=now --all", "git gc --prune=now"]
#   passes: ["git reflog", "git gc --aggressive"]
findings contains lib.command_finding(rego.metadata.rule(), reason, command) if {
	"git-history" in input.traits

	reason := "This would erase the records from which lost commits are recovered."

	some command in lib.by_family["git-history"]
	_purges(command.operands[0], command)
	not _in_scratch_repository(command)
	not lib.rehearsal(command)
}

# METADATA
# title: Rewrite of the whole history
# description: Every commit gets a new id, and every clone and open branch is cut off from it.
# custom:
#   id: git.rewrite-history
#   action: ask
#   instead: Undo a change with a new commit, as in `git revert HEAD`.
#   stops: ["git filter-repo --path secrets --invert-paths", "bfg --delete-files big.bin"]
#   passes: ["git filter-repo --analyze", "git rebase main"]
findings contains lib.command_finding(rego.metadata.rule(), reason, command) if {
	"git-history" in input.traits

	reason := "This would rewrite the repository's history."

	some command in lib.by_family["git-history"]
	_rewrites_history(command)
	not _in_scratch_repository(command)
	not lib.rehearsal(command)
}

git_paths contains path if {
	"git-worktree" in input.traits

	some command in lib.by_family["git-worktree"]
	not _only_unstages(command)
	some path in _checkout_paths(command)
}

_resets_files(command) if command.flags["--hard"]

# The same, by git read-tree.
_resets_files(command) if {
	command.flags["--reset"]
	command.flags["-u"]
}

_discards(verb, command) if {
	verb in {"checkout", "switch", "checkout-index", "worktree", "submodule"}
	lib.has_flag(command, {"--force", "--discard-changes"})
	not command.flags["--prefix"]
	not _removes_scratch_worktree(command)
}

_discards("restore", command) if {
	not _only_unstages(command)
	_overwrites_files(command)
	not _picks_a_side(command)
	not _only_output(command)
}

_discards("checkout", command) if {
	_overwrites_files(command)
	not _picks_a_side(command)
	not _only_output(command)
}

# These move a branch that exists, and leave its own commits behind.
_discards(_, command) if {
	some flag in ["-B", "--force-create"]
	command.flags[flag][0] in _shared_branches
}

_only_unstages(command) if {
	command.flags["--staged"]
	not command.flags["--worktree"]
}

_picks_a_side(command) if lib.has_flag(command, {"--ours", "--theirs"})

_only_output(command) if {
	paths := array.slice(command.operands, 1, count(command.operands))
	paths != []
	every path in paths {
		not contains(path, "..")
		_build_output(_from_root(path))
	}
}

_names_files(command) if command.operands[0] == "restore"

_names_files(command) if {
	"--" in command.args
	command.args[count(command.args) - 1] != "--"
}

_names_files(command) if {
	"--" in command.args
	"xargs" in command.via
}

_names_files(command) if count(command.operands) > 2

_names_files(command) if command.flags["--pathspec-from-file"]

# No branch can have such a name.
_names_files(command) if regex.match(`^[.:/]|\*`, command.operands[1])

_overwrites_files(command) if {
	_names_files(command)
	not _checkout_paths(command)
}

_overwrites_files(command) if {
	some path in _checkout_paths(command)
	_may_hold_changes(input.git[path])
}

# Another commit may hold a file that is untracked here.
_overwrites_files(command) if {
	some path in _checkout_paths(command)
	some file in input.git[path].untracked
	endswith(path, $"/{file}")
}

# Git is asked before the call runs, and so knows nothing of the work that the call brings back or stages.
_overwrites_files(command) if {
	_names_files(command)
	some other in lib.by_program.git
	lib.listed(other, {"git": {"stash pop", "stash apply", "add"}})
}

_may_hold_changes(status) if status.modified != []

_may_hold_changes(status) if status.error

# A checkout or restore loses nothing unless an operand is a path with changes.
# This is undefined where the operands are no plain list of paths in this repository.
_checkout_paths(command) := [_from_folder(command.cwd, name) | some name in names; not _is_branch(name, command)] if {
	command.operands[0] in {"checkout", "restore"}
	not _out_of_sight(command)
	not lib.has_flag(command, {"-b", "-B", "--orphan", "--track"})

	names := array.slice(command.operands, 1, count(command.operands))
	not regex.match(`(^| )(:|\.\.|\./?($| ))|[*?\[\\]`, concat(" ", names))
}

_out_of_sight(command) if command.remote

_out_of_sight(command) if command.unknown

_out_of_sight(command) if regex.match(`xargs|parallel|-exec|-ok`, concat(" ", command.via))

_out_of_sight(command) if _has_expansion(command.cwd)

_out_of_sight(command) if strings.any_prefix_match(object.keys(command.env), "GIT_")

_out_of_sight(command) if {
	lib.has_flag(command, {"--pathspec-from-file", "--git-dir", "--work-tree", "--recurse-submodules"})
}

# The commonest switches of branch need no word from git.
_is_branch(name, command) if {
	name in _shared_branches
	array.slice(command.args, 0, 2) == ["checkout", name]
}

_drops_branch("branch", command) if {
	command.flags["-D"]
	not command.flags["--remotes"]
}

_drops_branch("branch", command) if {
	command.flags["--force"]
	command.flags["--delete"]
}

_drops_branch("branch", command) if {
	command.flags["--force"]
	command.operands[1] in _shared_branches
}

_drops_branch("update-ref", command) if command.flags["-d"]

_drops_branch("update-ref", command) if trim_prefix(command.operands[1], "refs/heads/") in _shared_branches

_purges("reflog", _)

_purges("prune", _)

_purges("gc", command) if strings.any_prefix_match(command.flags["--prune"], ["now", "all"])

_rewrites_history(command) if command.program != "git"

_rewrites_history(command) if {
	lib.listed(command, {"git": {"filter-branch", "filter-repo", "lfs migrate import", "lfs migrate export"}})
}
