# METADATA
# description: Picks the gates, the tests and the test files for a piece of work, from what the repository has.
# schemas:
#   - input: schema.plan.schema
package baton.plan.checks

import data.baton.evidence
import data.baton.plan.agents
import data.baton.plan.prose
import data.baton.plan.stacks

_projects := input.classification.projects

_scope := lower(trim_space(input.request.gate_scope))

_paths := [file.path | some file in input.repository.files]

_purposes := {
	"build": {"description": "The project builds.", "fail_on": ["a build error"]},
	"test": {"description": "The tests pass.", "fail_on": ["a failing test"]},
	"lint": {"description": "The linter finds nothing.", "fail_on": ["a lint finding"]},
}

# METADATA
# description: The gates of a phase that writes. The last such phase proves everything; the others, the build.
gates(last) := prose.unique([object.union(
	_purposes[kind],
	{"gate_type": kind, "command": _gate_command(project, kind)},
) |
	some kind in ["test", "build", "lint"]
	some project in _gated
	kind in _kinds(project, last)
])

# In a monorepo, work that is all in the browser is not held to the other stacks' gates.
_gated := found if {
	count(_paths) == 0
	{agents.role(job.agent) | some job in input.roster.work} == {"frontend-engineer"}
	found := [project | some project in input.classification.targets; _serves("frontend-engineer", project)]
	count(found) > 0
} else := input.classification.targets

_kinds(project, last) := {"build", "test", "lint"} if {
	last == true
	_scope != "smoke"
} else := {"build"} if {
	project.commands.build
} else := {"test"}

_gate_command(project, kind) := _focused(project, _paths) if {
	kind == "test"
	_scope == "focused"
} else := stacks.rooted(project, project.commands[kind])

# METADATA
# description: The tests that a step must pass, as narrow as its files allow.
tests(step) := prose.unique([_focused(project, step.context_files) | some project in _projects_of(step)])

_projects_of(step) := found if {
	found := stacks.owners(_projects, step.context_files)
	count(found) > 0
} else := found if {
	found := [project | some project in input.classification.targets; _serves(agents.role(step.agent_name), project)]
	count(found) > 0
} else := input.classification.targets

_serves("frontend-engineer", project) if project.family == "node"

_serves("backend-engineer", project) if not stacks.frontend(project)

_focused(project, paths) := stacks.rooted(project, concat(" ", array.concat([tool], sort(arguments)))) if {
	tool := _narrowable(project)
	own := [path | some path in paths; stacks.owner(_projects, path) == project; stacks.source(project, path)]
	arguments := {stacks.word(argument) | some path in own; some argument in _test_arguments(project, path)}
	count(arguments) > 0
} else := stacks.rooted(project, project.commands.test)

# The project's tool, if it can be given some of the tests.
_narrowable(project) := "go test" if {
	project.family == "go"
} else := project.commands.test if {
	endswith(project.commands.test, "pytest")
}

_test_arguments(project, path) := [trim_suffix($"./{_folder(_below(project, path))}", "/")] if {
	project.family == "go"
} else := [_below(project, test) | some test in _existing_tests(project, path)]

_below(project, path) := trim_prefix(path, $"{project.dir}/")

_folder(path) := regex.replace(path, `[^/]*$`, "")

_existing_tests(project, path) := [test |
	some file in input.repository.files
	file.path == path
	some test in file.tests
	stacks.source(project, test)
	stacks.owner(_projects, test) == project
]

# METADATA
# description: Where the tests of some files are, or will be.
covering(paths) := prose.unique([test |
	some path in paths
	some test in _covering(stacks.owner(_projects, path), path)
])

_covering(project, path) := [path] if {
	regex.match(`(^|/)(tests?|spec|__tests__)/|(^|/)test_[^/]*$|[._](test|spec)\.\w+$`, path)
} else := [] if {
	not stacks.source(project, path)
	not endswith(path, "/")
} else := [regex.replace(path, `\.go$`, "_test.go")] if {
	project.family == "go"
} else := found if {
	found := _existing_tests(project, path)
	count(found) > 0
} else := folders if {
	folders := regex.find_n(`^(.*?/)?(tests?|spec|__tests__)/`, project.tests[0], 1)
	count(folders) > 0
} else := [regex.replace(path, `\.(\w+)$`, ".test.$1")] if {
	project.family == "node"
} else := [trim_prefix($"{project.dir}/{object.get(_test_folders, project.family, "tests/")}", "./")]

_test_folders := {"jvm": "src/test/", "ruby": "test/"}

# METADATA
# description: The gates of the packs that the task matched.
pack_gates := [{
	"gate_type": "pack",
	"id": gate.id,
	"source": $"pack:{name}",
	"command": gate.command,
	"description": concat("", [gate.description | is_string(gate.description)]),
} |
	some name in input.risk.packs
	some gate in data.workspace.packs[name].gates.gates
	_sound(gate)
]

_sound(gate) if {
	is_string(gate.id)
	is_string(gate.command)
	trim_space(gate.command) != ""
}

# METADATA
# description: A message for each gate of a matched pack that cannot be run.
problems contains $`.claude/packs/{name}/gates.json: gate {i + 1} is left out: it needs an "id" and a "command"` if {
	some name in input.risk.packs
	some i, gate in data.workspace.packs[name].gates.gates
	is_number(i)
	not _sound(gate)
}

# METADATA
# description: A message for each matched pack that requires artifacts.
artifacts contains $"the pack {name} requires artifacts in the run's evidence: {concat(", ", ids)}" if {
	some name in input.risk.packs
	ids := [item.id | some item in evidence.required_by([name])]
	count(ids) > 0
}
