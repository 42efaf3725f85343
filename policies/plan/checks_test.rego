package baton.plan.checks_test

import data.baton.plan.checks
import data.baton.plan.fixture_test as fixture

test_gates[name] if {
	some name, [scope, last, want] in {
		"on the way": ["full", false, ["go build ./..."]],
		"at the end": ["full", true, ["go test ./...", "go build ./...", "go vet ./..."]],
		"focused": ["focused", true, ["go test ./shop", "go build ./...", "go vet ./..."]],
		"smoke": ["smoke", true, ["go build ./..."]],
	}
	before := fixture.classified(
		"Add search",
		object.union(fixture.touching(["shop/a.go"]), {"request": {"gate_scope": scope}}),
	)
	got := checks.gates(last) with input as before
	[gate.command | some gate in got] == want
}

mixed := fixture.classified("Add search", {"repository": {
	"folders": [
		object.union(fixture.folder("api", {"setup.py": {}}), {"tests": ["api/tests/test_a.py"]}),
		fixture.folder("web", {"package.json": {"scripts": {"test": "x"}, "dependencies": ["vue"]}}),
		fixture.folder("job", {"go.mod": {}}),
		fixture.folder("app", {"pom.xml": {}}),
	],
	"files": [fixture.file("api/a.py", {"tests": ["api/tests/test_a.py", "web/a.test.js"]}), fixture.file("web/b.js", {})],
}})

test_frontend_work_has_only_its_own_gates if {
	work := {"roster": {"work": [{"agent": "frontend-engineer--react"}]}, "repository": {"files": []}}
	got := checks.gates(true) with input as object.union(mixed, work)
	[gate.command | some gate in got] == ["cd web && npm test"]
}

test_tests[name] if {
	some name, [agent, files, want] in {
		"its own": ["backend-engineer", ["api/a.py"], ["cd api && pytest tests/test_a.py"]],
		"none of its own": ["backend-engineer", ["api/b.py"], ["cd api && pytest"]],
		"backend": ["backend-engineer", [], ["cd api && pytest"]],
		"frontend": ["frontend-engineer", [], ["cd web && npm test"]],
		"both": ["test-engineer", [], ["cd web && npm test", "cd api && pytest"]],
	}
	checks.tests({"agent_name": agent, "context_files": files}) == want with input as mixed
}

test_a_python_step_is_given_pytest_only_where_the_project_runs_it[name] if {
	case := "class A(unittest.TestCase):"
	some name, [markers, text, want] in {
		"a Makefile": [{"Makefile": {"targets": ["test"]}}, "", "make test"],
		"unittest": [{}, case, "python3 -m unittest"],
		"only its mocks": [{}, "from unittest import mock", "pytest test_a.py"],
		"both": [{}, $"import pytest\n{case}", "pytest test_a.py"],
	}
	folder := object.union(fixture.folder(".", {"setup.py": {}}), {
		"markers": markers,
		"tests": ["test_a.py"],
		"samples": [{"path": "test_a.py", "text": text, "packaged": true}],
	})
	found := {"folders": [folder], "files": [fixture.file("a.py", {"tests": ["test_a.py"]})]}
	before := fixture.classified("Add search", {"repository": found})
	checks.tests({"agent_name": "backend-engineer", "context_files": ["a.py"]}) == [want] with input as before
}

test_covering[path] if {
	some path, want in {
		"api/a.py": ["api/tests/test_a.py"],
		"api/b.py": ["api/tests/"],
		"api/notes.md": [],
		"web/b.js": ["web/b.test.js"],
		"job/a.go": ["job/a_test.go"],
		"job/a_test.go": ["job/a_test.go"],
		"app/A.java": ["app/src/test/"],
	}
	checks.covering([path]) == want with input as mixed
}

test_pack_gates if {
	[gates, problems] := [
		checks.pack_gates,
		checks.problems,
	] with input.risk.packs as ["cards"] with data.workspace as fixture.workspace
	[[gate.source, gate.command] | some gate in gates] == [["pack:cards", "make scan"]]
	count(problems) == 1
}

test_a_packs_artifacts_are_named if {
	packs := {"cards": {"evidence": {"required_artifacts": [{"id": "flow"}, {"id": "review"}]}}, "bare": {}}
	found := checks.artifacts with input as {"risk": {"packs": ["cards", "bare"]}} with data.workspace.packs as packs

	found == {"the pack cards requires artifacts in the run's evidence: flow, review"}
}
