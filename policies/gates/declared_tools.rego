package baton.gates.declared

_any := `.+`

# A form is what may follow a tool's name and subcommand:
#   switches  flags with no value
#   pattern   matches further such flags
#   values    flags with a value, which must stay in the project if it is a path
#   filters   flags whose value picks tests by name, and is never opened
#   only      for a flag, the pattern that its value must match
#   operands  the pattern that each operand must match; with none, it takes no operand
#   least     set if it needs an operand: a default task could be anything
#   needs     flags of which one must be given; if it is `ordered`, before the first operand
#   add       flags that are put in
#   as        the words that are run in place of its name
_tools := object.union_n([
	{
		"go test": _go_test,
		"go build": _go_build,
		"go vet": _go_build,
		"cargo build": _cargo,
		"cargo check": _cargo,
		"cargo test": _cargo_test,
		"cargo clippy": object.union(_cargo, {"pattern": `^(--|--no-deps)$`, "only": {"-D": `[\w:-]+`, "-W": `[\w:-]+`}}),
		"cargo fmt": {"switches": {"--check", "--all", "--"}, "values": {"-p", "--package"}, "needs": {"--check"}},
		"node": _node,
		"git diff": _git_diff,
		"dotnet build": _dotnet,
		"dotnet test": _dotnet,
		"bundle exec rspec": _rspec,
		"bundle exec rake": {"operands": `test(:\w+)?|spec(:\w+)?|TEST=[\w./-]+`, "least": 1},
		"bundle exec rails test": {"switches": {"-v", "--fail-fast"}, "filters": {"-n", "--name"}, "operands": _any},
		"bundle exec rubocop": {"switches": {"--parallel"}, "operands": _any},
		"phpunit": _phpunit,
	},
	_python_tools,
	{$"poetry run {name}": form | some name, form in _python_tools},
	{$"uv run {name}": _unsynced(name, form) | some name, form in _python_tools},
	{name: _maven | some name in {"mvn", "./mvnw"}},
	{name: _gradle | some name in {"gradle", "./gradlew"}},
])

_go_build := {
	"switches": {"-v", "-race", "-trimpath"},
	"only": {"-tags": `[\w,.]+`, "-mod": `readonly|vendor`, "-p": `\d+`},
	"operands": `\.|\./.*|[\w./-]+\.go|[\w.-]+(/[\w.-]+)*`,
}

_go_test := object.union(_go_build, {
	"switches": (_go_build.switches | {"-short", "-failfast", "-cover", "-json", "-benchmem", "-fullpath"}),
	"values": {"-count", "-timeout", "-parallel", "-shuffle", "-cpu", "-covermode", "-coverpkg", "-benchtime"},
	"filters": {"-run", "-skip", "-bench"},
})

_cargo := {
	"switches": {
		"--workspace", "--all", "--all-targets", "--all-features", "--no-default-features", "--lib", "--bins", "--tests",
		"--examples", "--release", "--locked", "--offline", "--frozen", "-q", "--quiet", "-v", "--verbose",
	},
	"values": {"-p", "--package", "--exclude", "--features", "-F", "--bin", "--test", "--example", "-j", "--jobs"},
}

_cargo_test := object.union(_cargo, {
	"pattern": `^(--|--doc|--no-fail-fast|--nocapture|--exact|--ignored|--include-ignored|--show-output)$`,
	"only": {"--test-threads": `\d+`, "--skip": `[\w:]+`},
	"operands": `[\w:]+`,
})

_node := {
	"switches": {"--test", "--check", "--experimental-strip-types"},
	"filters": {"--test-name-pattern"},
	"only": {"--import": `tsx`, "--test-reporter": `spec|tap|dot`, "--test-concurrency": `\d+`, "--test-timeout": `\d+`},
	"operands": _any,
	"ordered": true,
	"needs": _node_needs,
}

# With no package.json there is no test script, and so a file is the test.
default _node_needs := {"--test", "--check"}

_node_needs := set() if {
	not _package
	count(_words) == 2
	regex.match(`^[^-].*\.[cm]?js$`, _words[1])
}

_git_diff := {
	"switches": {"--check", "--cached", "--staged"},
	"operands": `HEAD`,
	"needs": {"--check"},
	"as": ["git", "-c", "core.fsmonitor=false", "diff"],
	"add": ["--no-ext-diff", "--no-textconv"],
}

_pytest := {
	"switches": {"--quiet", "--verbose", "--exitfirst", "--no-header", "--strict-markers", "--disable-warnings", "--cov"},
	"pattern": `^(-[qvxsl]+|-r[a-zA-Z]+|--cov=[\w./-]+)$`,
	"values": {"--maxfail", "--tb", "--durations", "--ignore", "--deselect", "--timeout", "-n", "--cov-fail-under"},
	"filters": {"-k", "-m"},
	"only": {"-p": `no:\w+`, "-W": `error|ignore`, "--cov-report": `term(-missing)?`},
	"operands": _any,
}

_python_tools := object.union(
	{"pytest": _pytest},
	{$"{python} {name}": form | some python in {"python", "python3"}; some name, form in _python_forms},
)

# Left to itself, uv installs packages first.
_unsynced(name, form) := object.union(form, {"as": split($"uv run --no-sync {name}", " ")})

_python_forms := {
	"-m pytest": _pytest,
	"-m unittest": {
		"pattern": `^(-[vqfb]+|--verbose|--quiet|--failfast|--buffer)$`,
		"values": {"-s", "--start-directory", "-t", "--top-level-directory", "-p", "--pattern"},
		"filters": {"-k"},
		"operands": _any,
	},
	"manage.py test": {
		"switches": {"--noinput", "--no-input", "--keepdb", "--failfast", "--parallel"},
		"values": {"-v", "--verbosity", "--tag", "--exclude-tag"},
		"filters": {"-k"},
		"operands": `[\w./-]+`,
	},
}

_maven := {
	"switches": {"-q", "--quiet", "-B", "--batch-mode", "-o", "--offline", "-ntp", "-e", "-am", "--also-make", "-fae"},
	"values": {"-pl", "--projects"},
	"pattern": `^-D(test|it\.test|groups)=[\w.,#*+!]+$`,
	"operands": `clean|validate|compile|test-compile|test|package|verify`,
	"least": 1,
}

_gradle := {
	"switches": {"-q", "--quiet", "--offline", "--no-daemon", "--info", "--stacktrace", "--continue", "--rerun-tasks"},
	"filters": {"--tests"},
	"only": {"--console": `plain`},
	"operands": `([\w:-]*:)?(clean|assemble|build|check|lint|compile\w+|test|test\w+Test|integrationTest)`,
	"least": 1,
}

_dotnet := {
	"switches": {"--no-restore", "--no-build", "--nologo"},
	"values": {"-c", "--configuration", "-f", "--framework", "-v", "--verbosity"},
	"filters": {"--filter"},
	"operands": `[\w. /-]+`,
}

_rspec := {
	"switches": {"--fail-fast", "--no-color"},
	"values": {"-t", "--tag", "--seed", "--order"},
	"filters": {"-e", "--example"},
	"only": {"-f": `p|d|progress|documentation`, "--format": `p|d|progress|documentation`},
	"operands": _any,
}

_phpunit := {
	"switches": {"--testdox", "--stop-on-failure", "--no-coverage"},
	"values": {"--testsuite", "--group", "-c", "--configuration"},
	"filters": {"--filter"},
	"operands": _any,
	"as": ["./vendor/bin/phpunit"],
}

_runner := {
	"switches": {
		"--run", "--ci", "--runInBand", "-i", "--coverage", "--no-coverage", "--verbose", "--silent", "--quiet", "--bail",
		"--watch=false", "--watchAll=false", "--no-watch", "--noEmit", "--runTestsByPath", "--recursive", "--exit",
	},
	"values": {"--maxWorkers", "--testTimeout", "--timeout", "--max-warnings", "--shard", "--ext"},
	"filters": {"-t", "--testNamePattern", "--test-name-pattern", "--testPathPattern", "-g", "--grep"},
	"only": {"--reporter": `default|verbose|dot|spec|tap|list|line|min`},
	"operands": _any,
}

_node_tools := {
	"tsc": {"switches": {"--noEmit", "--skipLibCheck"}, "values": {"-p", "--project"}, "needs": {"--noEmit"}},
	"jest": _runner,
	"mocha": _runner,
	"eslint": _runner,
	"vitest run": _runner,
	"rstest run": _runner,
}
