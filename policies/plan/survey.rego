# METADATA
# description: Says which facts to gather from the repository before the first stage.
# schemas:
#   - input: schema.plan.schema
package baton.plan.survey

import data.baton.plan.prose

# METADATA
# description: What to look for, and how far.
result := {
	"markers": object.union_n([{name: how} | some how, names in _markers; some name in names]),
	"tests": [
		"*_test.go", "test_*.py", "*_test.py", "*tests.py", "*_spec.rb", "*_test.rb", "*Test.java", "*Test.kt", "*Test.php",
		"*Tests.cs", "*.test.js", "*.test.jsx", "*.test.mjs",
		"*.test.ts", "*.test.tsx", "*.spec.js", "*.spec.ts", "*.spec.tsx",
	],
	"sampled": {".py": "__init__.py"},
	"skip": {
		".claude", ".git", ".tox", ".venv", "__pycache__", "build", "dist", "node_modules", "site-packages", "target",
		"testdata", "vendor", "venv",
	},
	"paths": array.slice(sort(_paths), 0, _most_names),
	"identifiers": array.slice(sort(_identifiers), 0, _most_names),
	"words": {word | some word in prose.telling(input.request.task); count(word) > 2},
	"limits": {
		"depth": 3, "folders": 40, "matches": 3, "measured": 200, "listed": 10, "commits": 1000, "bulk": 30, "runs": 50,
	},
}

_markers := {
	"manifest": {"package.json", "composer.json"},
	"makefile": {"Makefile", "makefile", "GNUmakefile"},
	"text": {
		"pyproject.toml",
		"requirements.txt",
		"requirements-dev.txt",
		"setup.py",
		"setup.cfg",
		"tox.ini",
		"Pipfile",
		"Gemfile",
	},
	"name": {
		"go.mod", "Cargo.toml", "tsconfig.json", "pnpm-lock.yaml", "yarn.lock", "next.config.*", "nuxt.config.*",
		"svelte.config.*", "angular.json", "manage.py", "pytest.ini", "conftest.py", "Rakefile", "pom.xml", "mvnw",
		"build.gradle", "build.gradle.kts", "gradlew", "*.csproj", "*.sln", "appsettings.json", "phpunit.xml*",
		"uv.lock", "poetry.lock", "ruff.toml",
	},
}

_most_names := 100

_tokens contains trim_prefix(trim_right(token, ".-"), "./") if {
	some token in regex.find_n(`[\p{L}\p{N}_./@-]+`, replace(input.request.task, `\`, "/"), -1)
}

_paths contains token if {
	some token in _tokens
	regex.match(`^[^/].*/|\.[A-Za-z]\w*$|^(Docker|Make)file$`, token)
}

# UserCard, parseDate and rate_limiter may each be a file's name.
_identifiers contains token if {
	some token in _tokens
	regex.match(`^\w*(\p{Ll}\p{Lu}|\w_\w)\w*$|^(README|CHANGELOG)$`, token)
}
