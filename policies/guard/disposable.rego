package baton.guard

import data.baton.lib

# What a build, a test run or a package manager makes again.

_disposable(effect) if _build_output(effect.rel)

_disposable(effect) if {
	not effect.rel
	_scratch(effect.path)
}

# Another project's output lies at least two folders deep, in the home or beside this project.
_disposable(effect) if {
	lower(lib.base_name(effect.path)) in (_output_folders - {"out", "temp", "tmp"})
	not _system_path(effect.path)

	some top in [input.project.home, regex.replace(input.project.root, `/[^/]*$`, "")]
	lib.within(effect.path, top)
	count(split(trim_prefix(effect.path, top), "/")) > 2
}

_disposable(effect) if {
	effect.remote
	lib.base_name(effect.path) in {"node_modules", "__pycache__", ".cache", "dist", "build"}
	not "ssh" in lib.command_of(effect).via
}

# In a container, a relative path starts in the application's folder.
_disposable(effect) if {
	effect.remote
	startswith(effect.path, "~/")
	_build_output(effect.path)
	not "ssh" in lib.command_of(effect).via
}

# A container that shares no folder or volume is thrown away with all that it holds.
_disposable(effect) if {
	effect.remote
	some wrapper in lib.command_of(effect).via
	wrapper in {"docker run", "podman run"}

	every command in lib.by_family.container {
		not lib.has_flag(command, {"--volume", "--mount", "--volumes-from"})
	}
}

# Whatever the variable holds, also if it is empty, the name says that this is output or a temporary file.
_disposable(effect) if {
	effect.unknown
	not contains(effect.path, "..")
	_named_as_disposable(effect)
}

# A cache, named by asking its tool where it is.
_disposable(effect) if {
	effect.unknown
	regex.match(
		`^(\$\(|.)(go env GO(MOD)?CACHE|npm config get cache|(pip3?|uv|yarn) cache dir|pnpm store path|brew --cache)`,
		effect.path,
	)
}

# Inline code that walks through the matches of patterns.
_disposable(effect) if {
	effect.unknown
	patterns := regex.find_all_string_submatch_n(`glob(?:Sync)?\(["']([^"']+)`, lib.command_of(effect).code, -1)
	patterns != []
	every found in patterns {
		_build_output(found[1])
	}
}

_disposable(effect) if {
	effect.filter
	not effect.remote
	every pattern in effect.filter {
		_output_pattern(effect, pattern)
	}
}

_named_as_disposable(effect) if {
	name := lib.base_name(trim_right(effect.path, "/*"))
	name in _output_folders
	name != "tmp"
}

_named_as_disposable(effect) if {
	regex.match(`(?i)^\$\{?(\w+_)?(tmp|temp|cache)_?(dir|home|path)?\}?(/[\w.-]+)*$`, effect.path)
	not _system_path(regex.replace(effect.path, `^[^/]*`, ""))
}

# One of a series in the project, such as release-$VERSION.
_named_as_disposable(effect) if regex.match(`^\w[\w.-]*[-_]v?\$(\(.*\)|[^/]*)$`, effect.rel)

_output_pattern(effect, pattern) if {
	effect.rel
	_build_output(trim(pattern, "*/"))
}

_output_pattern(effect, pattern) if {
	effect.path in input.project.temp
	_spares_project(effect.path, pattern)
}

_output_pattern(effect, pattern) if {
	pattern in {".DS_Store", "__pycache__", "*.pyc"}
	not _system_path(effect.path)
}

_spares_project(temp, _) if not lib.within(input.project.root, temp)

# A name of the form job-* picks out one program's files.
_spares_project(_, pattern) if regex.match(`^[\w.]+[-_.]\S*\*$`, pattern)

_build_output(rel) if {
	some part in split(lower(rel), "/")
	part in _output_folders
}

_build_output(rel) if strings.any_suffix_match(lower(rel), _output_suffixes)

_scratch(path) if lib.temporary(path)

_scratch(path) if {
	not lib.within(input.project.root, path)
	strings.any_prefix_match($"{replace(path, input.project.home, "~")}/", _cache_folders)
}

_output_folders := {
	".angular", ".astro", ".build", ".cache", ".dart_tool", ".docusaurus", ".eggs", ".gradle", ".hypothesis",
	".mypy_cache", ".next", ".nox", ".nuxt", ".nyc_output", ".output", ".parcel-cache", ".pytest_cache", ".ruff_cache",
	".svelte-kit", ".temp", ".terraform", ".tmp", ".tox", ".turbo", ".venv", ".vite", "__pycache__", "_build", "_site",
	"bower_components", "build", "cmakefiles", "coverage", "deriveddata", "dist", "htmlcov", "node_modules", "obj",
	"out", "playwright-report", "storybook-static", "target", "temp", "test-results", "tmp", "venv",
}

_output_suffixes := [
	".bak", ".class", ".coverage", ".ds_store", ".egg-info", ".eslintcache", ".log", ".map", ".o", ".orig", ".out",
	".pid", ".pyc", ".pyo", ".rej", ".swp", ".tmp", ".tsbuildinfo", "~", "-lock.json", "-lock.yaml", ".lock", "go.sum",
]

_cache_folders := [
	"~/.cache/", "~/.npm/", "~/.pnpm-store/", "~/.local/share/pnpm/store/", "~/.yarn/cache/", "~/.yarn/berry/cache/",
	"~/.bun/install/cache/", "~/.node-gyp/", "~/.gradle/caches/", "~/.m2/repository/", "~/.ivy2/cache/",
	"~/.cargo/registry/", "~/.cargo/git/", "~/go/pkg/", "~/.nuget/packages/", "~/.pub-cache/", "~/.ccache/",
	"~/.composer/cache/", "~/.kube/cache/", "~/.terraform.d/plugin-cache/", "~/Library/Caches/",
	"~/Library/Developer/Xcode/DerivedData/", "/var/cache/", "/var/lib/apt/lists/", "/dev/shm/",
]
