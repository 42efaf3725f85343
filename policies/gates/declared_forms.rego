package baton.gates.declared

_read_tool(words) := reading if {
	reading := _read_form(_tools, array.flatten([object.get(_aliases, words[0], words[0]), _after(words, 1)]))
} else := _refusal($"{words[0]} is accepted only as {_one_of(forms)}") if {
	forms := {name | some name, _ in _tools; startswith(name, $"{object.get(_aliases, words[0], words[0])} ")}
	count(forms) > 0
} else := _refusal($"{json.marshal(tool)} is not a test tool that baton knows ({_one_of(_known)})") if {
	tool := concat("", array.slice(words, 0, 1))
}

_known := ({split(name, " ")[0] | some name, _ in _tools} | _managers) | {"npx", "composer", "make"}

_aliases := {"vendor/bin/phpunit": "phpunit", "./vendor/bin/phpunit": "phpunit", "py.test": "pytest"}

_read_form(forms, words) := {
	"args": array.flatten([object.get(form, "as", name), object.get(form, "add", []), rest]),
	"faults": union({
		_flag_faults(title, form, rest),
		_operand_faults(title, form, rest),
		_need_faults(title, form, rest),
	}),
	"free": _filters(form, rest),
} if {
	length := max({n | some n in [1, 2, 3, 4, 5]; n <= count(words); forms[concat(" ", array.slice(words, 0, n))]})
	name := array.slice(words, 0, length)
	title := concat(" ", name)
	not regex.match(`\s`, concat("", name))
	form := forms[title]
	rest := _after(words, length)
}

_flag(word) := split(word, "=")[0]

_takes_value(form, flag) if flag in form.values

_takes_value(form, flag) if flag in form.filters

_takes_value(form, flag) if form.only[flag]

# A word after a flag is its value, unless it looks like a flag: tools differ on that.
_is_value(form, words, i) if {
	_takes_value(form, words[i - 1])
	not startswith(words[i], "-")
}

_is_filter(form, words, i) if _flag(words[i]) in form.filters

_is_filter(form, words, i) if {
	words[i - 1] in form.filters
	_is_value(form, words, i)
	not startswith(words[i], "@")
}

# The words that are used as filters, and as nothing else.
_filters(form, words) := {word | some word in words} - {word | some i, word in words; not _is_filter(form, words, i)}

_flag_faults(title, form, words) := {_flag_fault(title, form, words, i) | some i, word in words; startswith(word, "-")}

_flag_fault(title, form, words, i) := $"{title} may not take {json.marshal(_flag(words[i]))} in a declared test" if {
	not _takes_value(form, _flag(words[i]))
	not _is_switch(form, words[i])
} else := $"{words[i]} needs a value" if {
	_takes_value(form, words[i])
	not _is_value(form, words, i + 1)
} else := $"{title} may not take {json.marshal(value)} for {_flag(words[i])}" if {
	pattern := form.only[_flag(words[i])]
	value := _value(words, i)
	not regex.match($`^({pattern})$`, value)
}

_is_switch(form, word) if word in form.switches

_is_switch(form, word) if regex.match(form.pattern, word)

_value(words, i) := trim_prefix(words[i], $"{_flag(words[i])}=") if {
	contains(words[i], "=")
} else := words[i + 1]

_operand_faults(title, form, words) := {$"{title} may not take {json.marshal(word)} in a declared test" |
	some word in _operands(form, words)
	not _is_operand(form, word)
}

_operands(form, words) := {i: word | some i, word in words; not startswith(word, "-"); not _is_value(form, words, i)}

_is_operand(form, word) if {
	pattern := form.operands
	regex.match($`^({pattern})$`, word)
}

_need_faults(title, form, words) := {$"{title} is accepted only with {concat(" or ", sort(form.needs))}"} if {
	count(form.needs) > 0
	count(form.needs & _leading_flags(form, words)) == 0
} else := {$"{title} needs a task, as in `{title} test`"} if {
	form.least
	count([word | some word in _operands(form, words); not contains(word, "=")]) == 0
} else := set()

# What follows node's first operand is no longer the tool's own flag.
_leading_flags(form, words) := {word | some word in array.slice(words, 0, end)} if {
	end := min({count(words)} | {i | form.ordered; some i, _ in _operands(form, words)})
}
