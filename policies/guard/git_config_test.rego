package baton.guard_test

import data.baton.sample_test as sample

test_git_config[line] if {
	some want, lines in {
		"git.config-redirect": [
			"git config core.hooksPath /dev/null", "git config set CORE.HOOKSPATH ../hooks",
			"git config include.path ~/more", "git config includeIf.gitdir:~/a.path ../../more",
		],
		"": [
			"git config core.hooksPath .githooks", "git config core.hooksPath /home/dev/app/.githooks",
			"git config core.hooksPath", "git config include.path ../.gitconfig", "git config core.excludesFile ~/.ignore",
		],
	}
	some line in lines
	sample.on_command("git-config", line) == want
}
