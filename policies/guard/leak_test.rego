package baton.guard_test

import data.baton.sample_test as sample

test_secret_variables[line] if {
	some line, want in {
		"printenv GITHUB_TOKEN": "secrets.variable-read",
		"printenv TOKEN_URL": "",
		"echo ${DB_PASSWORD}": "secrets.variable-echo",
		"echo ${DB_PASSWORD:+set}": "",
		"login --with ${API_TOKEN}": "",
		"echo $NEXT_PAGE_TOKEN": "",
		"printenv API_TOKEN --help": "",
	}
	unreadable := [{"kind": "argument", "why": "a reason", "text": line, "command": 0}]

	sample.rules({"commands": [sample.command("", line, {})], "unreadable": unreadable}) == want
}

test_secret_piped_on[line] if {
	some line, want in {"docker login": "", "jq .": "secrets.vault"}
	commands := [sample.command("vault", "op read a", {"captured": true}), sample.command("", line, {"fed_by": [0]})]

	sample.rules({"commands": commands}) == want
}

test_secret_captured if {
	sample.rules({"commands": [sample.command("", "printenv API_TOKEN", {"captured": true})]}) == ""
}

test_token_from_a_server[host] if {
	some host, want in {"localhost": "", "example.com": "secrets.variable-echo"}
	sample.rules({
		"commands": [sample.command("download", "curl", {}), sample.command("", "echo $TOKEN", {"fed_by": [0]})],
		"effects": [sample.effect("network", "", {"host": host, "command": 0})],
		"unreadable": [{"kind": "argument", "why": "a reason", "text": "$TOKEN", "command": 1}],
	}) == want
}

test_credentials_in_content[op] if {
	some op, [path, want] in {"write": ["a.js", "secrets.credential-write"], "network": ["", "secrets.credential-send"]}

	sample.on_effect(op, path, {"content": concat("", ["AKIA", "Q3ZT7WB2LM5XK4PD"])}) == want
	sample.on_effect(op, path, {"content": "AKIA is how a key starts"}) == ""
}

test_environment_sent[line] if {
	some line, want in {
		"env": "secrets.environment-send",
		"printenv PATH": "",
		"date": "",
		"set -x": "",
	}
	sample.rules({
		"commands": [sample.command("", line, {}), sample.command("download", "curl", {"fed_by": [0]})],
		"effects": [sample.effect("network", "", {"host": "example.com", "command": 1})],
	}) == want
}

test_environment_searched[line] if {
	some line, want in {"grep TOKEN": "secrets.variable-search", "grep -c TOKEN": "", "grep PROXY": ""}

	sample.rules({"commands": [sample.command("", "env", {}), sample.command("", line, {"fed_by": [0]})]}) == want
}

test_secret_printed_by_code[code] if {
	some code, want in {
		"print(os.getenv('API_KEY'))": "secrets.variable-print",
		"print(os.getenv('API_KEY') is None)": "",
		`f.write("print(os.getenv('API_KEY'))")`: "",
	}

	sample.rules({"commands": [sample.command("interpreter", "python3 -", {"code": code})]}) == want
}

test_secret_echoed[name] if {
	some name, [line, more, want] in {
		"into a pipe": ["echo $TOKEN", {"captured": true}, ""],
		"by git's stored helper": ["echo password=$TOKEN", {"via": ["git config"]}, ""],
		"by a stored alias": ["echo $TOKEN", {"via": ["git config"]}, "secrets.variable-echo"],
		"as a helper would": ["echo password=$TOKEN", {}, "secrets.variable-echo"],
		"beside a local request": ["echo $TOKEN", {"fed_by": [1]}, "secrets.variable-echo"],
		"from one request of two": ["echo $TOKEN", {"fed_by": [0]}, ""],
	}
	facts := sample.script(["curl", "curl", ["", line, more]], [
		["network", "", {"host": "localhost", "command": 0}],
		["network", "", {"host": "example.com", "command": 1}],
	])
	unreadable := [{"kind": "argument", "why": "a reason", "text": line, "command": 2}]
	sample.rules(object.union(facts, {"unreadable": unreadable})) == want
}

test_secret_printed_into_a_pipe if {
	sample.on_script([["interpreter", "python3 -", {"code": "print(os.getenv('API_KEY'))", "captured": true}]], []) == ""
}

test_what_shows_a_captured_secret[name] if {
	some name, [line, more, want] in {
		"the end of a long pipe": ["jq .", {"fed_by": [0, 1]}, "secrets.vault"],
		"a filter that is captured too": ["jq .", {"fed_by": [0], "captured": true}, ""],
		"a quiet search": ["grep --quiet a", {"fed_by": [0]}, ""],
		"a filter of other text": ["jq .", {"fed_by": [1]}, ""],
	}
	commands := [["vault", "op read a", {"captured": true}], ["", "gunzip", {"captured": true}], ["", line, more]]
	sample.on_script(commands, []) == want
}

test_searches_beside_the_environment[name] if {
	some name, [second, more, want] in {
		"through a filter": ["sort", {"fed_by": [0, 1]}, "secrets.variable-search"],
		"names only": ["cut -f1", {"fed_by": [0, 1]}, ""],
		"into a file": ["sort", {"fed_by": [0], "captured": true}, ""],
		"of other text": ["cat notes", {"fed_by": [1]}, ""],
	}
	sample.on_script(["env", second, ["", "grep TOKEN", more]], []) == want
}

test_environment_sent_by_code[name] if {
	some name, [family, line, source, want] in {
		"all of it": ["interpreter", "node -p process.env", 0, "secrets.environment-send"],
		"one variable": ["interpreter", "node -p process.env.CI", 0, ""],
		"a search for the words": ["", "grep process.env", 0, ""],
		"printed, not sent": ["interpreter", "node -p process.env", 1, ""],
	}
	commands := [[family, line, {}], "date", ["download", "curl", {"fed_by": [source]}]]
	sample.on_script(commands, [["network", "", {"host": "example.com", "command": 2}]]) == want
}
