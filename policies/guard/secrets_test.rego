package baton.guard_test

import data.baton.sample_test as sample

test_secret_files[name] if {
	some name, [op, path, more, want] in {
		"env, nested and upper case": ["write", "web/.ENV", {}, "secrets.env-write"],
		"env through a link": ["write", "config", {"named": "/home/dev/app/.env"}, "secrets.env-write"],
		"env made by touch": ["write", ".env", {"how": "touch", "type": "missing"}, "secrets.env-write"],
		"env's mode": ["write", ".env", {"how": "metadata"}, ""],
		"template": ["write", ".env.example", {}, ""],
		"key": ["write", "a.pem", {}, "secrets.write"],
		"folder": ["write", "ops/secrets/a.go", {}, "secrets.write"],
		"credentials": ["write", ".credentials", {}, "secrets.write"],
		"delete": ["delete", ".env.local", {}, "secrets.delete"],
		"delete of a scratch key": ["delete", "/tmp/a.key", {}, ""],
		"delete of state": ["delete", "terraform.tfstate", {}, "secrets.delete"],
		"read": ["read", ".env", {}, "secrets.read"],
		"read by pattern": ["read", ".", {"filter": [".env*"]}, "secrets.read"],
		"load": ["read", ".env", {"how": "load"}, ""],
		"certificate": ["read", "tls/fullchain.pem", {}, ""],
		"a package's fixture": ["read", "node_modules/dep/test/server.key", {}, ""],
		"a cloud's key": ["read", "gcp-key.json", {}, "secrets.read"],
		"another cluster's login": ["read", "/home/dev/.kube/prod.yaml", {}, "secrets.login-read"],
		"code about secrets": ["read", "ops/secrets/a.go", {}, ""],
		"login": ["read", "/home/dev/.aws/credentials", {}, "secrets.login-read"],
		"whole home": ["read", "/home/dev", {"recursive": true}, "secrets.home-read"],
		"upload": ["read", "/home/dev/.netrc", {"how": "upload"}, "secrets.upload"],
		"env touched": ["write", ".env", {"how": "touch", "type": "file"}, ""],
		"key's mode": ["write", "a.pem", {"how": "metadata"}, ""],
		"a scratch env file, by a tool": ["write", "/tmp/a/.env", {"type": "missing"}, "secrets.env-write"],
		"delete of settings": ["delete", "kubeconfig", {}, ""],
		"delete of a signing request": ["delete", "a.csr.pem", {}, ""],
		"delete of cached state": ["delete", ".terraform/terraform.tfstate", {}, ""],
		"state's dated backup": ["read", "terraform.tfstate.1700000000.backup", {}, "secrets.read"],
		"private key": ["read", "tls/server.pem", {}, "secrets.read"],
		"a package's env file": ["read", "node_modules/dep/.env", {}, "secrets.read"],
		"an env file with a public name": ["read", ".env.public.local", {}, "secrets.read"],
		"a secret in its folder": ["read", "ops/secrets/db", {}, "secrets.read"],
		"a note in that folder": ["read", "ops/secrets/README", {}, ""],
		"code among logins": ["read", "/home/dev/.aws/login.py", {}, "secrets.login-read"],
		"home, listed": ["read", "/home/dev", {}, ""],
		"home, by pattern": ["read", "/home/dev", {"recursive": true, "filter": ["*.md"]}, ""],
		"home that is the project": ["read", "/home/dev", {"recursive": true, "rel": "."}, ""],
		"a folder in the home": ["read", "/home/dev/notes", {"recursive": true}, ""],
		"a virtual environment's folder": ["write", ".env", {"how": "mkdir", "type": "missing"}, ""],
	}
	sample.on_effect(op, path, more) == want
}

test_logins_opened_as_a_database if {
	sample.rules({
		"commands": [sample.command("sql", "sqlite3", {})],
		"effects": [sample.effect("read", "/home/dev/.config/gcloud/credentials.db", {"how": "load", "command": 0})],
	}) == "secrets.login-read"
}

test_loaded_secrets_printed[line] if {
	some line, want in {"env": "secrets.read", "npm test": ""}
	sample.rules({
		"commands": [sample.command("", "source .env", {}), sample.command("", line, {})],
		"effects": [sample.effect("read", ".env", {"how": "load", "command": 0})],
	}) == want
}

test_secret_piped_to_the_network[host] if {
	some host, want in {"example.com": "secrets.upload", "localhost": "secrets.read"}
	sample.rules({
		"commands": [sample.command("", "cat .env", {}), sample.command("download", "curl", {"fed_by": [0]})],
		"effects": [
			sample.effect("read", ".env", {"command": 0}),
			sample.effect("network", "", {"host": host, "command": 1}),
		],
	}) == want
}

test_fixtures_in_the_temporary_folder[type] if {
	some type, want in {"missing": "", "file": "secrets.env-write secrets.read"}
	sample.rules({
		"commands": [sample.command("", "tee", {})],
		"effects": [sample.effect(op, "/tmp/a/.env", {"type": type, "command": 0}) | some op in ["write", "read"]],
	}) == want
}

test_env_file_exported[line] if {
	some line, want in {"npm start": "", "printenv": "secrets.read"}
	sample.rules({
		"commands": [
			sample.command("", "cat .env", {"captured": true}),
			sample.command("", "export $(cat)", {"fed_by": [0]}),
			sample.command("", line, {}),
		],
		"effects": [sample.effect("read", ".env", {"command": 0})],
	}) == want
}

test_backup_of_the_project[source] if {
	some source, want in {".": "", "web": "secrets.env-write"}
	sample.rules({"commands": [sample.command("", "cp", {})], "effects": [
		sample.effect("read", source, {"how": "copy", "to": "/home/dev/old", "command": 0}),
		sample.effect("write", "/home/dev/old/.env", {"type": "missing", "command": 0}),
	]}) == want
}

test_settings_are_secret_if_git_ignores_them[name] if {
	some name, [op, path, more, status, want] in {
		"ignored": ["read", "/home/dev/app/.envrc", {}, {"ignored": [".envrc"]}, "secrets.read"],
		"committed": ["read", "/home/dev/app/.envrc", {}, {"ignored": []}, ""],
		"loaded": ["read", "/home/dev/app/.envrc", {"how": "load"}, {"ignored": [".envrc"]}, ""],
		"sent": ["read", "/home/dev/app/a.tfvars", {"how": "upload"}, {"ignored": ["a.tfvars"]}, "secrets.upload"],
		"by pattern": ["read", "/home/dev/app", {"filter": ["*.tfvars"]}, {"ignored": ["dist", "a.tfvars"]}, "secrets.read"],
		"a module's example": ["read", "/home/dev/app/.terraform/a.tfvars", {}, {"ignored": [".terraform"]}, ""],
		"in no repository": ["read", "/home/dev/.envrc", {}, {"repo": ""}, "secrets.read"],
		"not there": ["read", "/home/dev/.envrc", {"type": "missing"}, {"repo": ""}, ""],
		"a scratch file": ["read", "/tmp/a.tfvars", {}, {"repo": ""}, ""],
	}
	facts := sample.script([], [[op, path, object.union({"type": "file"}, more)]])
	sample.rules(object.union(facts, {"git": {path: object.union({"repo": "/home/dev/app"}, status)}})) == want
}

test_git_is_asked_only_about_settings_that_are_read if {
	effects := [
		["read", "a.tfvars.json", {}], ["read", "b", {"named": "/home/dev/app/.envrc"}], ["read", ".envrc.example", {}],
		["write", "c.tfvars", {}],
	]
	sample.git_paths(sample.script([], effects)) == {"a.tfvars.json", "b"}
}

test_files_that_a_program_only_uses[name] if {
	some name, [family, path] in {
		"a client's saved password": ["sql", "/home/dev/.pgpass"],
		"a database in a secrets folder": ["sql", "secrets/test.db"],
		"a tool's own logins": ["cloud", "/home/dev/.config/gcloud/credentials.db"],
	}
	sample.on_script([[family, "tool", {}]], [["read", path, {"how": "load", "command": 0}]]) == ""
}

test_environment_printed_after_a_load[line] if {
	some line, [family, op, more, want] in {
		"node --env-file=.env": ["interpreter", "read", {"how": "load"}, "secrets.read"],
		"docker run --env-file=.env": ["container", "read", {"how": "load"}, ""],
		"node chmod.js": ["interpreter", "write", {"how": "metadata"}, ""],
	}
	sample.on_script([[family, line, {}], "env"], [[op, ".env", object.union(more, {"command": 0})]]) == want
}

test_exports_that_expose_the_file[name] if {
	hidden := {"captured": true}
	some name, [path, reader, line, source, other, want] in {
		"a key": ["a.pem", hidden, "export $(cat)", 0, [], "secrets.read"],
		"shown too": [".env", {}, "export $(cat)", 0, [], "secrets.read"],
		"saved too": [".env", hidden, "export $(cat)", 0, [["write", "a.txt", {}]], "secrets.read"],
		"sent too": [".env", hidden, "export $(cat)", 0, [["network", "", {"command": 1}]], "secrets.upload"],
		"another file exported": [".env", hidden, "export $(cat)", 2, [], "secrets.read"],
		"into one variable": [".env", hidden, "export A=$(cat)", 0, [], "secrets.read"],
	}
	commands := [["", "cat", reader], ["", line, {"fed_by": [source]}], "cat"]
	sample.on_script(commands, array.concat([["read", path, {"command": 0}]], other)) == want
}

test_copies_that_are_no_backup[name] if {
	some name, [to, path, more] in {
		"over a file": ["/home/dev/old", "/home/dev/old/.env", {"type": "file"}],
		"inside the project": ["/home/dev/app/old", "old/.env", {}],
		"by another command": ["/home/dev/old", "/home/dev/old/.env", {"command": 1}],
		"to another place": ["/home/dev/old", "/home/dev/web/.env", {}],
		"into the home": ["/home/dev", "/home/dev/.env", {}],
	}
	sample.on_script(["rsync", "tee"], [
		["read", ".", {"how": "copy", "to": to, "command": 0}],
		["write", path, object.union({"type": "missing", "command": 0}, more)],
	]) == "secrets.env-write"
}

test_secrets_beside_other_effects[name] if {
	made := {"type": "missing", "command": 0}
	some name, [effects, want] in {
		"a scratch key": [[["write", "/tmp/a.key", made], ["write", "a.txt", made], ["read", "/tmp/a.key", made]], ""],
		"a fixture and a real file": [[["write", "/tmp/.env", made], ["read", ".env", {}]], "secrets.read"],
		"a load and a delete": [[["read", ".env", {"how": "load"}], ["delete", "a.txt", {}]], ""],
		"a backup and a read": [
			[["read", ".", {"to": "/home/dev/old", "command": 0}], ["read", "a", {}], ["write", "/home/dev/old/.env", made]],
			"",
		],
	}
	sample.on_script(["tool"], effects) == want
}
