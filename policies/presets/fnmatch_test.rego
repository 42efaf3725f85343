package baton.fnmatch_test

import data.baton.fnmatch

test_path[name] if {
	some name, [pattern, path, want] in {
		"star crosses slashes": ["src/*.py", "src/a/b.py", true],
		"one character": ["?.py", "a.py", true],
		"set": ["[a-c].py", "b.py", true],
		"negated set": ["[!a-c].py", "b.py", false],
		"caret is literal": ["[^a].py", "b.py", false],
		"bracket in a set": ["[]a]", "]", true],
		"open bracket": ["a[b", "a[b", true],
		"dot is literal": ["a.py", "aXpy", false],
		"braces are literal": ["{a,b}", "a", false],
		"letter case": ["*.py", "A.PY", false],
		"a name with a separate accent": ["caf\u00e9/*", "cafe\u0301/a", true],
		"a pattern with a separate accent": ["cafe\u0301/*", "caf\u00e9/a", true],
		"both with a separate accent": ["cafe\u0301/*", "cafe\u0301/a", true],
		"both with one letter": ["caf\u00e9/*", "caf\u00e9/a", true],
		"no accent": ["caf\u00e9/*", "cafe/a", false],
		"another accent": ["caf\u00e9/*", "caf\u00e8/a", false],
		"optional folders": ["**/.env", ".env", true],
		"any depth": ["docs/**", "web/docs/a.md", true],
		"the folder alone": ["docs/**", "docs", false],
		"malformed": ["[z-a]", "z", false],
		"a name is not at any depth": ["a.py", "src/a.py", false],
	}

	held := count([1 | fnmatch.path(pattern, path)]) > 0
	held == want
}

test_valid if {
	fnmatch.valid("[a-z]*")
	not fnmatch.valid("[z-a]")
}
