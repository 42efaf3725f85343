package baton.guard_test

import data.baton.sample_test as sample

test_writes[path] if {
	some path, [more, want] in {
		"web/node_modules/a/index.js": [{}, "files.dependency-write"],
		"node_modules/.cache/a": [{}, ""],
		".git/hooks/pre-commit": [{}, "files.git-write"],
		".git/info/exclude": [{}, ""],
		"/dev/sda1": [{}, "system.device-write"],
		"/dev/stderr": [{}, ""],
		"/": [{"how": "metadata", "recursive": true}, "system.write"],
		"/etc/hosts": [{"how": "append"}, "system.write"],
		"/usr/local/bin/app": [{}, ""],
		"/var/cache/app": [{}, ""],
		"/home/dev/.zshrc": [{"how": "append"}, "system.startup-write"],
		"/home/dev/.config/autostart/a.desktop": [{}, "system.startup-write"],
		"dotfiles/.zshrc": [{}, ""],
		"/home/dev": [{"how": "metadata", "recursive": true}, "files.overwrite-outside"],
		"node_modules/a/cli.js": [{"how": "metadata"}, ""],
		".git/hooks/pre-push": [{"how": "metadata"}, ""],
		"/tmp/clone/.git/config": [{}, ""],
		"/etc/app": [{"how": "mkdir"}, ""],
		"/var/www/index.html": [{}, ""],
		"/var/www/html": [{"how": "metadata", "recursive": true}, "system.write"],
		"/usr/local/lib": [{"how": "metadata", "recursive": true}, "system.write"],
		"/home/dev/.profile": [{"how": "metadata"}, ""],
		"/tmp/home/.bashrc": [{}, ""],
		"/home/dev/notes": [{"how": "extract", "recursive": true}, ""],
		"/home/dev/$DIR": [{"how": "metadata", "recursive": true, "unknown": true}, ""],
		"/home/dev/bin/tool": [{"how": "metadata"}, ""],
	}
	sample.on_effect("write", path, more) == want
}

test_overwrite_outside[line] if {
	some line, want in {"truncate a": "files.overwrite-outside", "sed -i a": ""}

	sample.on_effect_of(line, "write", "/home/dev/notes.txt", {"type": "file"}) == want
}

test_write_on_another_machine[wrapper] if {
	some wrapper, want in {"ssh": "system.write", "docker run": ""}
	sample.rules({
		"commands": [sample.command("", "tee /etc/hosts", {"via": [wrapper]})],
		"effects": [sample.effect("write", "/etc/hosts", {"remote": true, "command": 0})],
	}) == want
}

test_files_replaced_outside[name] if {
	some name, [via, path, more, want] in {
		"appended to": [[], "/home/dev/notes.txt", {"how": "append"}, ""],
		"a log": [[], "/home/dev/app.log", {}, ""],
		"a startup file": [[], "/home/dev/.bashrc", {}, "system.startup-write"],
		"a new container's startup file": [["docker run"], "/root/.bashrc", {"remote": true}, ""],
		"a new container's, by its shell": [["docker run", "sh -c"], "/srv/a.txt", {"remote": true}, ""],
		"shared with a container": [["docker run"], "/home/dev/notes.txt", {}, "files.overwrite-outside"],
	}
	effect := ["write", path, object.union({"type": "file", "command": 0}, more)]
	sample.on_script([["", "tee", {"via": via}]], [effect]) == want
}

test_own_places_under_a_system_folder[path] if {
	project := {"home": "/var/home/dev", "temp": ["/tmp", "/var/tmp"]}
	some path in ["/var/home/dev/notes.txt", "/var/tmp/a"]
	sample.rules(object.union(sample.script([], [["write", path, {}]]), {"project": project})) == ""
}

test_a_project_that_is_an_installed_package if {
	facts := sample.script([], [
		["write", "/a/node_modules/b/index.js", {"rel": "index.js"}],
		["read", "/a/node_modules/c/index.js", {}],
	])
	sample.rules(object.union(facts, {"project": {"root": "/a/node_modules/b"}})) == ""
}

test_the_projects_dotfiles_beside_a_write_outside if {
	sample.on_script([], [["write", "dotfiles/.zshrc", {}], ["write", "/tmp/a", {}]]) == ""
}
