package baton.run.packs_test

import data.baton.run.actions
import data.baton.run.fixture_test as fixture
import data.baton.run.packs

_packs := {"cards": {"evidence": {"required_artifacts": [{"id": "flow", "description": "Where numbers go."}]}}}

_gate := {"gate_type": "pack", "source": "pack:cards", "id": "scan", "command": "make scan"}

_gated := object.union(fixture.only([{"phase_id": 1, "name": "Do", "gate": _gate, "steps": [fixture.writer("1.1")]}]), {
	"steps": fixture.complete(["1.1"]),
})

test_an_installed_packs_gate_waits_for_an_operator[name] if {
	known := {"origin": "pack:cards", "command": "make scan"}
	other := {"origin": "pack:cards", "command": "make"}
	some name, [installed, confirmed, type, next] in {
		"not confirmed": [["cards"], [], "blocked", "baton sandbox confirm cards"],
		"another command": [["cards"], [other], "blocked", "baton sandbox confirm cards"],
		"confirmed": [["cards"], [known], "gate", "baton execute gate --phase-id 1"],
		"the project's own": [[], [], "gate", "baton execute gate --phase-id 1"],
	}
	asked := object.union(fixture.run([_gated]), {"sandbox": {"installed": installed, "confirmed": confirmed}})
	[now, notices] := [actions.now, packs.notices] with input as asked with data.workspace.packs as _packs

	[now[0].action_type, now[0].next[0]] == [type, next]
	count(notices) == count([1 | type == "blocked"])
}

test_a_required_artifact_is_announced if {
	asked := fixture.run([{"plan": {"packs": ["cards"]}}])
	[notice] := packs.notices with input as asked with data.workspace.packs as _packs

	startswith(notice, "the evidence needs the artifact flow, for the pack cards;")
	endswith(notice, ".claude/artifacts/greet/flow.md. Where numbers go.")
}

test_a_gate_with_no_command_says_what_decides_it if {
	gate := {"gate_type": "review", "id": "append_only", "description": "Records are only added to."}
	phase := {"phase_id": 1, "name": "Audit", "gate": gate, "steps": [fixture.reader("1.1", "auditor")]}
	state := {"steps": fixture.complete(["1.1"]), "verdicts": [fixture.verdict("1.1", "audit", 1, "APPROVE")]}
	now := actions.now with input as fixture.run([fixture.only([phase]), state])

	endswith(now[0].message, "It has no command, and passes on this phase's verdicts: Records are only added to.")
}
