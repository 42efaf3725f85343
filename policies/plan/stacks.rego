# METADATA
# description: The projects in the repository, their stacks, and the commands that each really has.
# schemas:
#   - input: schema.plan.schema
package baton.plan.stacks

import data.baton.words

# In order of precedence. Of one family, a folder is only the first that fits.
_languages := [
	{
		"name": "python",
		"family": "python",
		"markers": {"pyproject.toml", "requirements.txt", "setup.py", "Pipfile", "manage.py"},
	},
	{"name": "typescript", "family": "node", "markers": {"tsconfig.json"}},
	{"name": "javascript", "family": "node", "markers": {"package.json"}},
	{"name": "go", "family": "go", "markers": {"go.mod"}},
	{"name": "rust", "family": "rust", "markers": {"Cargo.toml"}},
	{"name": "ruby", "family": "ruby", "markers": {"Gemfile"}},
	{"name": "kotlin", "family": "jvm", "markers": {"build.gradle.kts"}},
	{"name": "java", "family": "jvm", "markers": {"pom.xml", "build.gradle"}},
	{"name": "csharp", "family": "dotnet", "markers": {"*.csproj", "*.sln"}},
	{"name": "php", "family": "php", "markers": {"composer.json"}},
]

_extensions := {
	"python": {"py"},
	"node": {"js", "jsx", "mjs", "cjs", "ts", "tsx", "vue", "svelte"},
	"go": {"go"},
	"rust": {"rs"},
	"ruby": {"rb", "erb"},
	"jvm": {"java", "kt"},
	"dotnet": {"cs", "razor", "cshtml"},
	"php": {"php"},
	"make": set(),
}

# Each is the framework's name, its family, a marker and a dependency that show it.
_frameworks := [
	["django", "python", "manage.py", ""],
	["react", "node", "next.config.*", "react"],
	["vue", "node", "nuxt.config.*", "vue"],
	["angular", "node", "angular.json", "@angular/core"],
	["svelte", "node", "svelte.config.*", "svelte"],
	["dotnet", "dotnet", "appsettings.json", ""],
]

# METADATA
# description: Every project, as {name, family, framework, dir, tests, commands}, from the root down.
projects := [project | some [_, _, _, project] in sort(_ranked)]

_ranked contains [_depth(folder.dir), _plain(project), i, project] if {
	some folder in _folders
	some i, language in _languages
	language == [l | some l in _languages_of(folder); l.family == language.family][0]
	project := _project(folder, language)
}

_ranked contains [0, 1, count(_languages), _project(folder, {"name": "make", "family": "make"})] if {
	some folder in _folders
	folder.dir == "."
	count(_languages_of(folder)) == 0
	count(_make(folder)) > 0
}

_folders := [folder |
	some folder in input.repository.folders
	not regex.match(`(^|/)(\.[^/]+|docs?|examples?|samples?|fixtures?|tests?|benchmarks?|third_party)(/|$)`, folder.dir)
]

_languages_of(folder) := [language |
	some language in _languages
	count(language.markers & object.keys(folder.markers)) > 0
]

_depth(".") := 0

_depth(dir) := count(split(dir, "/")) if dir != "."

_plain(project) := count([true | project.framework == ""])

_project(folder, language) := {
	"name": language.name,
	"family": language.family,
	"framework": _framework(folder, language.family),
	"dir": folder.dir,
	"tests": tests,
	"commands": object.union(_commands(language.family, folder, tests), _make_for(language.family, folder)),
} if {
	tests := [test | some test in folder.tests; extension(test) in _extensions[language.family]]
}

_framework(folder, family) := found[0] if {
	found := [name |
		some [name, of, marker, dependency] in _frameworks
		of == family
		true in {marker in object.keys(folder.markers), dependency in _dependencies(folder)}
	]
	count(found) > 0
} else := ""

_dependencies(folder) := object.get(folder.markers, ["package.json", "dependencies"], [])

# A Makefile's target is the project's own way to do a thing, so it beats the tool's.
_make_for(family, folder) := _make(folder) if {
	family != "node"
} else := object.remove(_make(folder), object.keys(_commands("node", folder, [])))

_make(folder) := {kind: $"make {targets[0]}" |
	some kind, names in {"build": ["build"], "test": ["test", "tests", "check"], "lint": ["lint"]}
	targets := [name | some name in names; some marker in folder.markers; name in marker.targets]
	count(targets) > 0
}

_commands("make", _, _) := {}

_commands("go", _, _) := {"build": "go build ./...", "test": "go test ./...", "lint": "go vet ./..."}

_commands("rust", _, _) := {"build": "cargo build", "test": "cargo test"}

_commands("dotnet", _, _) := {"build": "dotnet build", "test": "dotnet test"}

_commands("python", folder, tests) := {kind: concat("", array.concat(runner, [command])) |
	runner := array.slice([$"{tool} run " | some tool in ["uv", "poetry"]; folder.markers[$"{tool}.lock"]], 0, 1)
	some kind, command in object.union(_python_tests(folder, tests), _python_lint(folder))
}

_commands("jvm", folder, _) := {"build": $"{tool} compile", "test": $"{tool} test"} if {
	folder.markers["pom.xml"]
	tool := _wrapped(folder, "mvnw", "mvn")
} else := {"build": $"{tool} assemble", "test": $"{tool} test"} if {
	tool := _wrapped(folder, "gradlew", "gradle")
}

_commands("ruby", folder, _) := {"test": "bundle exec rspec"} if {
	contains(folder.markers.Gemfile.text, "rspec")
} else := {"test": "bundle exec rake test"} if {
	folder.markers.Rakefile
} else := {}

_commands("php", folder, _) := object.union(
	_phpunit(folder),
	{kind: $"composer {kind}" | some kind in {"build", "test", "lint"}; folder.markers["composer.json"].scripts[kind]},
)

_commands("node", folder, _) := object.union(_compiler(folder), scripts) if {
	scripts := {kind: _script(_manager(folder), present[0]) |
		some kind, names in {"build": ["build", "typecheck"], "test": ["test", "test:unit"], "lint": ["lint"]}
		present := [name | some name in names; _real(folder.markers["package.json"].scripts[name])]
		count(present) > 0
	}
}

_python_tests(folder, tests) := {"test": "pytest"} if {
	_uses_pytest(folder)
} else := {"test": "python manage.py test"} if {
	folder.markers["manage.py"]
} else := {"test": concat(" ", array.concat(["python3 -m unittest"], _discovery(sample)))} if {
	sample := folder.samples[0]
	regex.match(`(?m)^class \w+\(.*TestCase\b`, sample.text)
	not contains(sample.text, "pytest")
} else := {"test": "pytest"} if {
	count(tests) > 0
} else := {}

# By itself unittest finds only test*.py, and only in packages.
_discovery(sample) := array.flatten([["discover" | count(flags) > 0], flags]) if {
	flags := array.concat(
		[$"-s {word(regex.replace(sample.path, `/[^/]*$`, ""))}" | sample.packaged == false],
		["-p '*test*.py'" | not regex.match(`(^|/)test[^/]*$`, sample.path)],
	)
}

default _python_lint(_) := {}

_python_lint(folder) := {"lint": "ruff check ."} if _uses_ruff(folder)

_uses_ruff(folder) if contains(folder.markers["pyproject.toml"].text, "[tool.ruff")

_uses_ruff(folder) if folder.markers["ruff.toml"]

_phpunit(folder) := {"test": "vendor/bin/phpunit"} if {
	folder.markers["phpunit.xml*"]
} else := {}

_compiler(folder) := {"build": "npx tsc --noEmit"} if {
	folder.markers["tsconfig.json"]
	"typescript" in _dependencies(folder)
} else := {}

_uses_pytest(folder) if count({"pytest.ini", "conftest.py"} & object.keys(folder.markers)) > 0

_uses_pytest(folder) if {
	some marker in folder.markers
	contains(marker.text, "pytest")
}

_wrapped(folder, wrapper, tool) := $"./{wrapper}" if {
	folder.markers[wrapper]
} else := tool

# npm init leaves a test script that only fails.
_real(script) if not regex.match(`no test specified|^\s*$`, script)

_script(manager, "test") := $"{manager} test"

_script(manager, name) := $"{manager} run {name}" if name != "test"

_manager(folder) := array.flatten([_managers(folder), [_managers(f)[0] | some f in _folders; f.dir == "."], "npm"])[0]

_managers(folder) := array.concat(
	regex.find_n(`^(npm|pnpm|yarn)`, object.get(folder.markers, ["package.json", "package_manager"], ""), 1),
	[tool | some tool, lock in {"pnpm": "pnpm-lock.yaml", "yarn": "yarn.lock"}; folder.markers[lock]],
)

_most_targets := 6

# METADATA
# description: >-
#   The projects that the task is in: those of its files, else those that it names, else
#   those that no project above them stands for.
targets := found if {
	found := owners(projects, [file.path | some file in input.repository.files])
	count(found) > 0
} else := found if {
	said := words.tokens(input.request.task)
	found := [project | some project in projects; regex.replace(lower(project.dir), `.*/`, "") in said]
	count(found) > 0
} else := array.slice([project | some project in projects; not _covered(project)], 0, _most_targets)

_covered(project) if {
	some above in projects
	above.dir != project.dir
	within(above.dir, project.dir)
	above.family in {project.family, "make"}
	above.commands.test
}

# METADATA
# description: Those of some projects that own one of the paths.
owners(among, paths) := [project | some project in among; project in owning] if {
	owning := {owner(among, path) | some path in paths}
}

# METADATA
# description: The nearest project above a path that is in the path's language, or else the nearest.
owner(among, path) := max({[extension(path) in _extensions[project.family], _depth(project.dir), 0 - i, project] |
	some i, project in among
	within(project.dir, path)
})[3]

# METADATA
# description: True if a path is a source file in a project's language.
source(project, path) if extension(path) in _extensions[project.family]

# METADATA
# description: True if a path lies in a folder.
# scope: document
within(".", _)

within(dir, path) if startswith(path, $"{dir}/")

# METADATA
# description: A path's extension in lower case, without the dot.
extension(path) := lower(regex.replace(path, `^.*\.([^./]+)$|^.*$`, "$1"))

# METADATA
# description: True for a project that runs in a browser.
frontend(project) if project.framework in {"react", "vue", "angular", "svelte"}

# METADATA
# description: A project's command, as it is run from the repository's root.
rooted(project, command) := command if {
	project.dir == "."
} else := $"cd {word(project.dir)} && {command}"

# METADATA
# description: A path as one word of a shell command, which no program takes for a flag.
word(path) := path if {
	regex.match(`^[\w.][\w./@+-]*$`, path)
} else := concat("", ["'./", replace(trim_prefix(path, "./"), "'", `'\''`), "'"])
