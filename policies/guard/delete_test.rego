package baton.guard_test

import data.baton.guard
import data.baton.sample_test as sample

test_deletes[name] if {
	some name, [path, more, want] in {
		"file system": ["/", {}, "files.delete-root"],
		"project": [".", {}, "files.delete-root"],
		"all in the project": [".", {"filter": ["*"]}, "files.delete-root"],
		"all by a pattern": ["docs", {"glob": "/home/dev/app/*"}, "files.delete-root"],
		"home": ["/home/dev", {}, "files.delete-root"],
		"above the project": ["/home", {}, "files.delete-root"],
		"system": ["/private/etc", {}, "files.delete-root"],
		"git": [".git/objects", {}, "files.delete-git"],
		"git's lock": [".git/index.lock", {"recursive": false}, ""],
		"a stuck rebase": [".git/MERGE_MSG", {"recursive": false}, ""],
		"all moved away": ["docs", {"glob": "/home/dev/app/*", "how": "move", "to": "/tmp/docs"}, "files.delete-root"],
		"outside": ["/home/dev/notes", {}, "files.delete-outside"],
		"outside, by pattern": ["/home/dev", {"filter": ["*.jpg"]}, "files.delete-outside"],
		"empty folder": ["/home/dev/notes", {"how": "empty"}, ""],
		"move of one file": ["/home/dev/Downloads/a.csv", {"how": "move", "type": "file"}, ""],
		"missing": ["old", {"type": "missing"}, ""],
		"unknown": ["$DIR", {"unknown": true}, "files.delete-unknown"],
		"all with a dot": [".", {"filter": ["*.*"]}, "files.delete-root"],
		"the project, not recursively": [".", {"recursive": false}, "files.delete-root"],
		"git, through a link": ["store", {"named": "/home/dev/app/.git"}, "files.delete-git"],
		"a scratch clone's git": ["/tmp/clone/.git", {}, ""],
		"a package's git": ["node_modules/a/.git", {}, ""],
		"all moved into a subfolder": ["docs", {"glob": "/home/dev/app/*", "how": "move", "to": "/home/dev/app/old"}, ""],
		"some in the project": ["docs", {"glob": "/home/dev/app*"}, ""],
		"unknown, moved": ["$DIR", {"unknown": true, "how": "move"}, ""],
		"unknown, under the root": ["/", {"unknown": true}, "files.delete-unknown"],
		"the files at the top": ["a.txt", {"glob": "/home/dev/app/*", "recursive": false, "type": "file"}, ""],
	}
	sample.on_effect("delete", path, object.union({"recursive": true, "type": "folder"}, more)) == want
}

test_git_rm_keeps_the_history if {
	sample.on_effect_of("git rm -r .", "delete", ".", {"recursive": true, "type": "folder"}) == ""
}

test_unknown_files_in_bulk[want] if {
	some want, via in {"files.delete-unknown": ["xargs"], "": []}
	sample.rules({
		"commands": [sample.command("", "rm $f", {"via": via})],
		"effects": [sample.effect("delete", "$f", {"unknown": true, "command": 0})],
	}) == want
}

test_shred_of_a_changed_file if {
	sample.rules({
		"commands": [sample.command("", "shred a.go", {})],
		"effects": [sample.effect("delete", "a.go", {"type": "file", "command": 0})],
		"git": {"/home/dev/app/a.go": {"modified": ["a.go"]}},
	}) == "files.delete-work"
}

test_deletes_that_ask_git[name] if {
	some name, [more, status, want] in {
		"clean": [{}, {}, ""],
		"modified": [{}, {"modified": ["src/a.go"]}, "files.delete-work"],
		"untracked": [{}, {"untracked": ["src/a.go"]}, "files.delete-work"],
		"untracked, by a star": [{"type": "file", "glob": "/a/*"}, {"untracked": ["src"]}, "files.delete-work"],
		"untracked, by name": [{"type": "file"}, {"untracked": ["src"]}, ""],
		"untracked output": [{}, {"untracked": ["src/__pycache__/a.pyc"]}, ""],
		"ignored secret": [{}, {"ignored": ["src/.env"]}, "files.delete-work"],
		"no repository": [{}, {"repo": ""}, "files.delete-work"],
		"no answer": [{}, {"error": "late"}, "files.delete-work"],
		"pattern hits": [{"filter": ["[ab].*"]}, {"modified": ["src/a.go"]}, "files.delete-work"],
		"star spans dots": [{"filter": ["*.snap"]}, {"modified": ["src/a.js.snap"]}, "files.delete-work"],
		"broken class": [{"filter": ["a["]}, {"modified": ["src/a.go"]}, "files.delete-work"],
		"class misses": [{"filter": ["*.[oa]"]}, {"modified": ["src/a.go"]}, ""],
		"pattern misses": [{"filter": ["*.snap"]}, {"modified": ["src/a.go"]}, ""],
		"pattern, list cut": [{"filter": ["*.snap"]}, {"more": true}, "files.delete-work"],
		"all source": [{"filter": ["*.go"]}, {}, "files.delete-work"],
		"modified output": [{}, {"modified": ["src/dist/a.js"]}, ""],
		"ignored, no secret": [{}, {"ignored": ["src/notes.txt"]}, ""],
		"ignored secret, not a folder": [{"type": "file"}, {"ignored": ["src/.env"]}, ""],
		"no repository, a file": [{"type": "file"}, {"repo": ""}, ""],
		"list cut": [{}, {"more": true}, ""],
		"one pattern of two hits": [{"filter": ["*.snap", "a.*"]}, {"modified": ["src/a.go"]}, "files.delete-work"],
		"all source, and more": [{"filter": ["*.snap", "*.go"]}, {}, "files.delete-work"],
		"generated source": [{"filter": ["*.pb.go"]}, {}, ""],
		"all pages": [{"filter": ["*.html"]}, {}, ""],
	}
	effects := [sample.effect("delete", "src", object.union({"recursive": true, "type": "folder"}, more))]
	given := sample.call({"effects": effects})
	guard.git_paths == {"/home/dev/app/src"} with input as given

	git := {"/home/dev/app/src": object.union({"repo": "/home/dev/app"}, status)}
	sample.rules({"effects": effects, "git": git}) == want
}

test_which_deletes_need_a_word_from_git[name] if {
	some name, [path, more, want] in {
		"one file": ["a.go", {"type": "file"}, set()],
		"files by a pattern": ["src/a.go", {"type": "file", "glob": "/home/dev/app/src/*.go"}, {"src/a.go"}],
		"missing": ["old", {"type": "missing", "recursive": true}, set()],
		"outside": ["/home/dev/notes", {"recursive": true}, set()],
		"unknown": ["$DIR", {"recursive": true, "unknown": true}, set()],
		"moved": ["src", {"recursive": true, "how": "move"}, set()],
		"the project": [".", {"recursive": true}, set()],
	}
	sample.git_paths(sample.script(["rm"], [["delete", path, object.union(more, {"command": 0})]])) == want
}

test_a_vital_folder_is_named[path] if {
	some path, what in {".": "the project itself", "/home/dev": "the user's home folder", "/home": "holds the project"}
	contains(sample.reasons(sample.script([], [["delete", path, {"recursive": true}]])), what)
}

test_moves_outside_the_project[name] if {
	some name, [path, more] in {
		"a delete": ["/home/dev/a.csv", {"how": ""}],
		"a folder": ["/home/dev/notes.d", {"type": "folder"}],
		"on another machine": ["/srv/a.csv", {"remote": true}],
		"the system's": ["/etc/a.conf", {}],
		"hidden": ["/home/dev/.vimrc", {}],
		"a program": ["/home/dev/bin/tool", {}],
	}
	sample.on_effect("delete", path, object.union({"how": "move", "type": "file"}, more)) == "files.delete-outside"
}

test_git_rm_of_unknown_files[line] if {
	some line, want in {"git rm -r $DIR": "", "git rm -r --force $DIR": "files.delete-unknown"}
	sample.on_effect_of(line, "delete", "$DIR", {"recursive": true, "unknown": true}) == want
}

test_reading_git_data_beside_a_delete if {
	sample.on_script([], [["read", ".git/HEAD", {}], ["delete", "a.txt", {}]]) == ""
}

test_a_scratch_clone_on_macos if {
	facts := sample.script([], [["delete", "/var/folders/a/T/clone/.git", {"recursive": true}]])
	sample.rules(object.union(facts, {"project": {"temp": ["/var/folders/a/T"]}})) == ""
}

test_a_home_among_the_matches if {
	facts := sample.script([], [["delete", "/data/dev", {"recursive": true, "glob": "/data/*"}]])
	sample.rules(object.union(facts, {"project": {"home": "/data/dev"}})) == "files.delete-root"
}
