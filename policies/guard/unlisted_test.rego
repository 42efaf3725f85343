package baton.guard_test

import data.baton.sample_test as sample

test_unlisted_programs[line] if {
	some line, want in {
		"json -I -f .claude/settings.json": "self.tool-write",
		"dasel put -f ./.gemini/settings.json a": "self.tool-write",
		"render a.tpl -o .claude/baton.json": "self.tool-write",
		"render .claude/baton.json -o a.html": "",
		"prettier --write .github/workflows": "",
		"prettier --write .env": "secrets.tool-write",
		"render -o .env": "secrets.tool-write",
		"serve -w 2 --env-file .env": "",
		"render -o /tmp/.env": "",
		"prettier --write .env --dry-run": "",
	}
	sample.on_command("unlisted", line) == want
}

test_unlisted_program_on_another_machine if {
	sample.on_script([["unlisted", "prettier --write .env", {"remote": true}]], []) == ""
}
