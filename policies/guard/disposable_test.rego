package baton.guard_test

import data.baton.guard
import data.baton.sample_test as sample

test_disposable_needs_no_word_from_git[name] if {
	some name, [path, more] in {
		"output folder": ["web/dist/js", {}],
		"output file": ["app.tsbuildinfo", {}],
		"output pattern": [".", {"filter": ["*.pyc", "node_modules"]}],
		"litter anywhere": ["/home/dev", {"filter": [".DS_Store"]}],
		"temporary": ["/tmp/job", {}],
		"temporary, by pattern": ["/tmp", {"filter": ["job-*", "*.txt"]}],
		"cache": ["/home/dev/.cache/pip", {}],
		"a sibling's output": ["/home/dev/lib/node_modules", {}],
		"output of a project elsewhere in the home": ["/home/dev/work/lib/dist", {}],
		"one of a series": ["release-$VERSION", {"unknown": true}],
	}
	facts := {"effects": [sample.effect("delete", path, object.union({"recursive": true, "type": "folder"}, more))]}
	given := sample.call(facts)

	guard.git_paths == set() with input as given
	sample.rules(facts) == ""
}

test_output_on_another_machine[wrapper] if {
	some wrapper, want in {"docker exec": "", "ssh": "files.delete-outside"}
	sample.rules({
		"commands": [sample.command("", "rm -r /app/dist", {"via": [wrapper]})],
		"effects": [sample.effect("delete", "/app/dist", {"recursive": true, "remote": true, "command": 0})],
	}) == want
}

test_not_disposable[path] if {
	some path in [
		"/tmp",
		"/home/dev/build",
		"/srv/build",
		"/usr/lib/node_modules",
		"/home/dev/.cachet",
		"/home/dev/lib/src",
		"/home/dev/lib/out",
		"/srv/dist/uploads",
	]

	sample.on_effect("delete", path, {"recursive": true}) == "files.delete-outside"
}

test_unknown_paths_that_are_output[line] if {
	some line, [path, want] in {
		"rm": ["$(go env GOCACHE)", ""],
		"rm -r": ["$(go env GOPATH)", "files.delete-unknown"],
		"python3 glob('**/__pycache__')": ["p", ""],
		"output under a variable": ["$ROOT/node_modules", ""],
		"a temporary folder": ["${TMP_DIR}/job", ""],
		"all in it": ["$TMP_DIR/*", "files.delete-unknown"],
		"a system folder if it is empty": ["$TMP_DIR/usr", "files.delete-unknown"],
		"a template": ["$TEMPLATE", "files.delete-unknown"],
		"python3 glob('*')": ["p", "files.delete-unknown"],
		"a way out of the output": ["$ROOT/../dist", "files.delete-unknown"],
		"/tmp if it is empty": ["$ROOT/tmp", "files.delete-unknown"],
		"python3 glob('*.pyc') + glob('*.py')": ["p", "files.delete-unknown"],
	}
	sample.rules({
		"commands": [sample.command("interpreter", line, {"code": line})],
		"effects": [{"op": "delete", "path": path, "unknown": true, "recursive": true, "command": 0}],
	}) == want
}

test_deletes_in_a_new_container[line] if {
	some line, want in {"docker run": "", "docker run --volume=data:/srv": "files.delete-outside"}
	sample.rules({
		"commands": [sample.command("container", line, {}), sample.command("", "rm", {"via": ["docker run"]})],
		"effects": [sample.effect("delete", "/srv/a", {"remote": true, "recursive": true, "command": 1})],
	}) == want
}

test_relative_path_in_a_container[path] if {
	some path, want in {"~/tmp/cache": "", "~/uploads": "files.delete-outside"}
	sample.rules({
		"commands": [sample.command("", "rm", {"via": ["docker exec"]})],
		"effects": [{"op": "delete", "path": path, "remote": true, "recursive": true, "command": 0}],
	}) == want
}

test_patterns_that_take_more_than_output[name] if {
	some name, [path, more] in {
		"one of two": ["/home/dev/notes", {"filter": ["*.pyc", "*.txt"]}],
		"logs outside the project": ["/home/dev/notes", {"filter": ["*.log"]}],
		"the system's": ["/usr/lib", {"filter": ["*.pyc"]}],
		"another machine's": ["/srv/app", {"filter": ["*.pyc"], "remote": true}],
	}
	sample.on_effect("delete", path, object.union({"recursive": true}, more)) == "files.delete-outside"
}

test_disposable_depends_on_where_the_project_is[name] if {
	some name, [root, path, more, want] in {
		"one program's files": ["/tmp/app", "/tmp", {"filter": ["job-*"]}, ""],
		"files that the project has too": ["/tmp/app", "/tmp", {"filter": ["*.txt"]}, "files.delete-outside"],
		"a cache that holds it": ["/var/cache/a/app", "/var/cache/a", {"filter": ["*.txt"]}, "files.delete-outside"],
		"its source, in a cache": ["/var/cache/app", "/var/cache/app/src", {"rel": "src"}, "files.delete-work"],
		"output beside it": ["/srv/code/app", "/srv/code/lib/dist", {}, ""],
		"the system's, beside it": ["/usr/app", "/usr/lib/node_modules", {}, "files.delete-outside"],
	}
	facts := sample.script([], [["delete", path, object.union({"recursive": true}, more)]])
	sample.rules(object.union(facts, {"project": {"root": root}, "git": {path: {"modified": ["src/a.go"]}}})) == want
}

test_deletes_through_a_wrapper[name] if {
	some name, [via, path, more, want] in {
		"this machine's": [["sudo"], "/srv/dist", {}, "files.delete-outside"],
		"a server's home": [["ssh"], "~/tmp/cache", {"remote": true}, "files.delete-outside"],
		"a container's log": [["docker exec"], "/srv/a.log", {"remote": true}, "files.delete-outside"],
		"a new container, by its shell": [["docker run", "sh -c"], "/srv/a", {"remote": true}, ""],
		"a folder that it shares": [["docker run"], "/home/dev/notes", {}, "files.delete-outside"],
	}
	effect := {"op": "delete", "path": path, "recursive": true, "command": 1}
	sample.rules({
		"commands": [sample.command("container", "docker", {}), sample.command("", "rm", {"via": via})],
		"effects": [object.union(effect, more)],
	}) == want
}

test_one_container_of_two_shares_a_volume if {
	commands := [
		["container", "docker pull a", {}], ["container", "docker run --volume=data:/srv", {}],
		["", "rm", {"via": ["docker run"]}],
	]
	sample.on_script(commands, [["delete", "/srv/a", {"remote": true, "command": 2}]]) == "files.delete-outside"
}
