package baton.lib_test

import data.baton.lib

test_within if {
	lib.within("/a", "/a")
	lib.within("/a/b", "/")
	not lib.within("/ab", "/a")
	not lib.within("/a", "")
}

test_spellings_start_at_the_root if {
	effect := {"op": "read", "path": "/secrets/app/Web", "named": "/link", "filter": ["*.pem"]}
	call := {"project": {"root": "/secrets/app"}, "ops": ["read"], "effects": [effect]}

	lib.spellings(effect) == {"/web", "/link", "/web/.pem"} with input as call
	lib.effects_naming([".pem"]) == {effect} with input as call
	lib.effects_naming(["secrets"]) == set() with input as call
	lib.by_op == {"read": [effect]} with input as call
}

test_a_project_in_the_temporary_folder_is_not_temporary if {
	call := {"project": {"root": "/tmp/work/app", "home": "/home/dev", "temp": ["/tmp"]}}

	lib.temporary("/tmp/job/a") with input as call
	not lib.temporary("/tmp") with input as call
	not lib.temporary("/tmp/work/other") with input as call
}

test_a_call_made_in_the_temporary_folder if {
	project := {"root": "/app", "cwd": "/var/tmp/job", "home": "/home/dev", "temp": ["/tmp", "/var/tmp"]}
	lib.temporary("/var/tmp/job/a") with input.project as project
}

test_only_the_effects_with_the_mark if {
	call := {"project": {"root": "/app"}, "effects": [{"path": "/app/a.pem"}, {"path": "/app/b.go"}]}
	lib.effects_naming([".pem"]) == {{"path": "/app/a.pem"}} with input as call
}
