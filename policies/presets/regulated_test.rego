package baton.regulated_test

import data.baton.regulated

command(line, fields) := object.union(
	{"program": args[0], "args": rest, "operands": [a | some a in rest; not startswith(a, "-")], "via": [], "text": line},
	fields,
) if {
	args := split(line, " ")
	rest := array.slice(args, 1, count(args))
}

test_commands[name] if {
	some name, [line, fields, refused] in {
		"status": ["git --no-pager status", {}, 0],
		"task id": ["export BATON_TASK_ID=t1", {}, 0],
		"line range": ["sed -n 1,20p src/a.go", {}, 0],
		"message from a listed command": ["git commit -m x", {"unknown": true, "fed_by": [1]}, 0],
		"text for baton from a listed command": ["baton plan x", {"unknown": true, "fed_by": [1]}, 0],
		"another program": ["psql", {}, 1],
		"another subcommand": ["git push", {}, 1],
		"git's own options": ["git -c core.pager=x diff", {}, 1],
		"flag that runs a program": ["rg --pre=x y", {}, 1],
		"sed script": ["sed 1eid a.go", {}, 1],
		"wrapper": ["cat a.go", {"via": ["sudo"]}, 1],
		"variable": ["git diff", {"env": {"GIT_EXTERNAL_DIFF": "x"}}, 1],
		"unknown argument": ["cat $F", {"unknown": true}, 1],
		"diff of data": ["git diff HEAD:data/people", {}, 1],
		"the task's variable": ["git diff", {"env": {"BATON_TASK_ID": "t1"}}, 0],
		"diff of source": ["git diff HEAD:src/a.go", {}, 0],
		"staging of data": ["git add a.csv", {}, 0],
		"message from a variable": ["git commit -m $M", {"unknown": true, "fed_by": []}, 1],
		"text for baton from a variable": ["baton plan $T", {"unknown": true, "fed_by": []}, 1],
		"files from another command": ["git diff x", {"unknown": true, "fed_by": [1]}, 1],
		"a search in files from another command": ["grep commit x", {"unknown": true, "fed_by": [1]}, 1],
	}

	count(regulated.refusals) == refused with input as {"commands": [command(line, fields)]}
}

test_effects[name] if {
	some name, [line, effect, refused] in {
		"source": ["cat x", {"op": "read", "path": "/r/src/data/a.go", "rel": "src/data/a.go"}, 0],
		"silence": ["cat x", {"op": "write", "path": "/dev/null"}, 0],
		"staging": ["git add x", {"op": "read", "path": "/r/a.csv", "rel": "a.csv"}, 0],
		"data folder": ["cat x", {"op": "read", "path": "/r/data/a", "rel": "data/a"}, 1],
		"data by filter": ["grep x", {"op": "read", "path": "/r", "rel": ".", "filter": ["*.CSV"]}, 1],
		"outside": ["cat x", {"op": "read", "path": "/etc/hosts"}, 1],
		"redirect": ["echo x", {"op": "write", "path": "/r/a", "rel": "a"}, 1],
		"network": ["echo x", {"op": "network", "path": ""}, 1],
		"its own input": ["cat x", {"op": "read", "path": "/dev/stdin"}, 0],
		"a search for the word add": ["grep add x", {"op": "read", "path": "/r/a.csv", "rel": "a.csv"}, 1],
		"data as a commit's message": ["git commit x", {"op": "read", "path": "/r/a.csv", "rel": "a.csv"}, 1],
		"staging, redirected": ["git add x", {"op": "write", "path": "/r/a", "rel": "a"}, 1],
	}
	call := {"commands": [command(line, {})], "effects": [object.union(effect, {"command": 0})]}

	count(regulated.refusals) == refused with input as call
}

test_parts_with_no_command if {
	call := {"commands": [], "effects": [{"op": "write", "path": "/a"}], "unreadable": [{"why": "syntax", "text": "("}]}

	count(regulated.refusals) == 2 with input as call
}

test_an_unreadable_argument if {
	call := {"commands": [command("cat x", {})], "unreadable": [{"why": "a variable", "text": "$F", "command": 0}]}

	count(regulated.refusals) == 1 with input as call
}

test_bare_assignments[name] if {
	some name, refused in {"PATH": 1, "BATON_TASK_ID": 0, "file": 0}

	count(regulated.refusals) == refused with input as {"variables": [name]}
}

test_an_unreadable_message_from_a_listed_command if {
	call := {
		"commands": [command("git commit -m x", {"unknown": true, "fed_by": [1]})],
		"unreadable": [{"why": "a command's output", "text": "$(cat)", "command": 0}],
	}
	count(regulated.refusals) == 0 with input as call
}

test_a_refused_effect_names_its_command if {
	call := {"commands": [command("echo x", {})], "effects": [{"op": "write", "path": "/a", "command": 0}]}
	regulated.refusals == {{"part": "echo x", "why": "it would write /a"}} with input as call
}
