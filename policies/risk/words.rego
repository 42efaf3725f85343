# METADATA
# description: >-
#   Finds words and phrases in prose, with their inflections and never as substrings.
#   Read a text once with `read`, then ask with `find` or `has`. Write phrases in their
#   base form: "migration" finds "migrations", and "api key" finds "API_KEYS" and "apiKey".
package baton.words

# METADATA
# description: The words of a phrase, in lower case.
tokens(phrase) := regex.find_n(`[\p{L}\p{N}]+`, lower(phrase), -1)

# METADATA
# description: >-
#   A text, ready for `find`. It has two readings, since "PostgreSQL" is one word and
#   "resetPassword" is two. Punctuation that ends a clause is a word that no phrase holds.
#   `paragraph` has the number of each word's paragraph.
read(text) := {
	"written": written,
	"paragraph": paragraph,
	"readings": readings,
	"vocabulary": vocabulary,
	"opening": _opening(vocabulary),
} if {
	pieces := [regex.find_n(`[\p{L}\p{N}]+|[.,;:!?]\s|\n\s*\n`, piece, -1) |
		some piece in regex.find_n(`(?s).+?(?:\n\s*\n|$)`, text, -1)
	]
	written := array.flatten(pieces)
	paragraph := [n | some n, piece in pieces; some _ in piece]
	whole := [[lower(word), [i, 0], [i, count(_humps(word)) - 1]] | some i, word in written]
	parted := [[part, [i, j], [i, j]] | some i, word in written; some j, part in _humps(word)]
	readings := {_reading(whole), _reading(parted)}
	vocabulary := union({each | some reading in readings; some each in reading.forms})
}

# METADATA
# description: >-
#   Each place where one of the phrases stands, as {phrase, text, start, end}.
#   A place is [word, part of that word], counted from zero. An item of `phrases` may hold several, one a line.
find(doc, phrases) := {match |
	some phrase in regex.find_n(doc.opening, concat("\n", phrases), -1)
	wanted := tokens(phrase)
	every word in wanted {
		word in doc.vocabulary
	}

	some reading in doc.readings
	some i in _places(reading.index, wanted[0])
	every j, word in wanted {
		word in reading.forms[i + j]
	}

	start := reading.words[i][1]
	end := reading.words[(i + count(wanted)) - 1][2]
	text := concat(" ", array.slice(doc.written, start[0], end[0] + 1))
	match := {"phrase": phrase, "text": text, "start": start, "end": end}
}

# METADATA
# description: Texts of phrases with commas between them, as `find` takes them. They stay one text, to spare a loop.
listed(lists) := {replace(replace(replace(concat("\n", lists), "\t", ""), ", ", "\n"), ",", "")}

# METADATA
# description: True if the text holds one of the phrases.
has(doc, phrases) if count(find(doc, phrases)) > 0

# METADATA
# description: True if two matches share a word.
overlap(a, b) if {
	a.start <= b.end
	b.start <= a.end
}

# METADATA
# description: The matches that are left when, of those that overlap, the first and longest stays.
distinct(matches) := {match | some i, match in ordered; not _hidden(match, array.slice(ordered, i - 8, i))} if {
	# In this order, a match can be hidden only by one of the few just before it.
	keyed := sort([[match.start, 0 - match.end[0], 0 - match.end[1], match] | some match in matches])
	ordered := [entry[3] | some entry in keyed]
}

# METADATA
# description: A phrase with its last word in the singular, so that `find` sees both numbers.
singular(phrase) := regex.replace(regex.replace(lower(phrase), `(\p{L}{3})ies$`, "${1}y"), `(\p{L}{3}[^siu\s])s$`, "$1")

# METADATA
# description: A lower-case word, and each word that it may be an inflection of.
forms(word) := {word, american} | bases if {
	american := regex.replace(word, `^(.{4,})is(e|e[ds]|ing|ations?)$`, "${1}iz$2")
	bases := {regex.replace(spelling, ending, base) |
		some spelling in {word, american}
		regex.match(`(s|ed|ing|\d)$`, spelling)
		some [ending, base] in _endings
	}
}

_endings := [
	[`^(.{2,}[^s])s$`, "$1"],
	[`^(.+(?:s|x|z|ch|sh))es$`, "$1"],
	[`^(.{2,})ie[sd]$`, "${1}y"],
	[`^(.{3,})(?:ed|ing)$`, "$1"],
	[`^(.{2,})(?:ed|ing)$`, "${1}e"],
	[`^(.{2,}[bdglmnprt])[bdglmnprt](?:ed|ing)$`, "$1"],
	[`^(ind|vert)ices$`, "${1}ex"],
	[`^(\p{L}{3,})\d+$`, "$1"],
]

_humps(word) := [word] if {
	word == lower(word)
} else := split(lower(regex.replace(spaced, `(\p{Lu})(\p{Lu}\p{Ll}{2})`, "$1 $2")), " ") if {
	spaced := regex.replace(word, `([\p{Ll}\p{N}])(\p{Lu})`, "$1 $2")
}

# The index is one text of " form:place" entries, which a built-in searches far faster than a loop.
_reading(list) := {"words": list, "forms": each, "index": index} if {
	each := [forms(word[0]) | some word in list]
	index := concat("", [$" {form}:{i}" | some i, known in each; some form in known])
}

_places(index, word) := {to_number(regex.find_n(`^\d+`, rest, 1)[0]) |
	some n, rest in split(index, $" {word}:")
	n > 0
}

# One search with this picks, from a list with a phrase a line, those that start with a word of the text.
_opening(vocabulary) := concat("", [`(?im)^[^\pL\pN\n]*(?:`, concat("|", plain), `)(?:[^\pL\pN\n].*)?$`]) if {
	plain := {form | some form in vocabulary; count(form) <= 64; regex.match(`^[\pL\pN]+$`, form)}
}

_hidden(match, earlier) if {
	some other in earlier
	other.end >= match.start
}
