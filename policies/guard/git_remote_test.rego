package baton.guard_test

import data.baton.guard
import data.baton.sample_test as sample

test_git_push[line] if {
	some want, lines in {
		"git.force-push": [
			"git push --force", "git push --mirror", "git push origin +topic", "git push --force-with-lease --all",
			"git push --force-with-lease origin HEAD:refs/heads/release/2",
			"git push --force-with-lease origin topic main",
		],
		"git.remote-delete": ["git push origin --delete a", "git push origin :a"],
		"": [
			"git push origin main", "git push --force --dry-run", "git push --force-with-lease origin topic",
			"git push origin --delete a --dry-run", "git push --tags",
		],
	}
	some line in lines

	sample.on_command("git-push", line) == want
}

test_forge[line] if {
	some want, lines in {
		"forge.destroy": [
			"gh repo delete a", "gh api repos/a --method=delete", "gh repo edit --visibility=public",
			"gh pr merge --admin",
		],
		"forge.token-read": ["gh auth token", "gh auth status --show-token"],
		"": [
			"gh cache delete a", "gh api repos/a", "gh pr merge 7", "gh auth status", "gh repo delete --help",
			"gh auth token --help", "gh repo edit --description=a", "gh repo list --visibility=public", "gh repo view",
		],
	}
	some line in lines

	sample.on_command("forge", line) == want
}

test_lease_on_the_current_branch[branch] if {
	commands := [sample.command("git-push", "git push --force-with-lease", {})]
	given := sample.call({"commands": commands})
	guard.git_paths == {"/home/dev/app"} with input as given

	some branch, want in {"main": "git.force-push", "topic": ""}
	sample.rules({"commands": commands, "git": {"/home/dev/app": {"branch": branch}}}) == want
}

test_pushes_that_need_no_word_from_git[line] if {
	some line in ["git push", "git push --force-with-lease origin topic"]
	sample.git_paths(sample.script([["git-push", line, {}]], [])) == set()
}

test_token_piped_to_a_login if sample.on_script([["forge", "gh auth token", {"captured": true}]], []) == ""
