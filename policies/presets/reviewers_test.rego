package baton.reviewers_test

import data.baton.reviewers

test_commands[name] if {
	some name, [program, operands, flags, want] in {
		"commit": ["git", ["commit"], {}, 1],
		"fixer": ["eslint", [], {"--fix": []}, 1],
		"formatter": ["black", ["."], {}, 1],
		"short flag": ["gofmt", ["."], {"-w": []}, 1],
		"formatter's check": ["black", ["."], {"--check": []}, 0],
		"diff": ["git", ["diff"], {}, 0],
		"list of stashes": ["git", ["stash", "list"], {}, 0],
		"rehearsal": ["git", ["push"], {"--dry-run": []}, 0],
		"the same flag of a search": ["grep", ["a"], {"-w": []}, 0],
		"formatter's list": ["gofmt", ["."], {"-l": []}, 0],
	}
	command := {"program": program, "operands": operands, "flags": flags, "args": sort(object.keys(flags)), "text": name}

	count(reviewers.changes) == want with input as {"commands": [command]}
}

test_only_a_shell_keeps_notes[kind] if {
	some kind, want in {"shell": 0, "write": 1}
	call := {"tool": {"kind": kind}, "project": {"temp": ["/tmp"]}, "effects": [{"op": "write", "path": "/tmp/notes"}]}

	count(reviewers.changes) == want with input as call
}
