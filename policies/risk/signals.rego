package baton.risk

import data.baton.lexicon
import data.baton.words

# _signals gives a task's signals, the packs that it matches, and how many
# distinct regulated or PII signals it has.
_signals(task, files) := {"signals": signals, "packs": packs, "regulated": regulated} if {
	doc := words.read(task)
	builtin := _matches(task, doc, lexicon.groups)
	added := _pack_matches(doc)
	worded := _word_signals(builtin | added)
	paths := _path_signals(task, files)

	said := worded | _word_signals(_hinted(task, builtin | added))
	signals := _or_unsure(said | {s | some s in paths; not _said_in_words(s, said)}, task)
	packs := {match.pack | some match in (added | paths)}

	# A pack's long phrase may cover several built-in ones, and must not lower the count.
	regulated := max({_count_regulated(worded), _count_regulated(_word_signals(builtin))})
}

_count_regulated(signals) := count({s.keyword | some s in signals; s.preset == "regulated"})

# Overlapping phrases count once among those that lead to the same preset, and
# each keyword is reported where it first stands.
_word_signals(matches) := {_word_signal(first) |
	some preset in {kinds[match.kind].preset | some match in matches}
	kept := words.distinct({match | some match in matches; kinds[match.kind].preset == preset})

	some keyword in {match.keyword | some match in kept}
	first := min({match | some match in kept; match.keyword == keyword})
}

_word_signal(match) := object.union(object.filter(match, {"kind", "keyword", "text", "pack"}), {
	"name": $"{kinds[match.kind].label}:{match.keyword}",
	"where": "task",
	"tier": kinds[match.kind].tier,
	"preset": kinds[match.kind].preset,
})

# METADATA
# description: The built-in keywords of one kind that a text holds, its hints included.
keywords(text, kind) := {match.keyword |
	doc := words.read(text)
	some match in _matches(text, doc, {kind: array.concat(lexicon.groups[kind], lexicon.hints[kind])})
}

# Any long text holds some hint by chance, so only the opening is searched for them.
_hinted(task, plain) := set() if {
	some match in plain
	kinds[match.kind].tier == "HIGH"
} else := _in_opening(task, lexicon.hints)

_in_opening(task, groups) := _matches(opening, words.read(opening), groups) if {
	opening := regex.find_n(`^(?:\s*\S+){0,80}`, task, 1)[0]
}

# A task with no signal is LOW only if it names no sensitive subject, or shows itself harmless.
_or_unsure(signals, task) := unsure if {
	count(signals) == 0
	unsure := {object.union(signal, {"name": name, "tier": "MEDIUM", "preset": "standard_dev"}) |
		some signal in _word_signals(_in_opening(task, lexicon.subjects))
		name := $"unsure:{signal.keyword}"
	}
} else := signals

_matches(task, doc, groups) := {object.union(match, {"kind": kind, "keyword": keyword}) |
	harmless := {[i, word] |
		some phrase in words.find(doc, words.listed(lexicon.harmless))
		some i in numbers.range(phrase.start[0], phrase.end[0])
		some word in words.tokens(phrase.phrase)
	}

	some kind, group in groups
	some entry in group
	matches := {match | some match in words.find(doc, words.listed(entry.words)); not _covered(match, harmless)}
	count(matches) > 0

	near := _cues(doc, object.get(entry, "near", set()))
	unless := _cues(doc, object.get(entry, "unless", set()))
	anywhere := _anywhere(entry, task)

	some match in matches
	_in_context(anywhere, match, near, object.get(entry, "reach", lexicon.reach))
	not _beside(match, unless, lexicon.reach)

	keyword := object.get(lexicon.reported_as, match.phrase, match.phrase)
}

_covered(match, harmless) if {
	said := words.tokens(match.phrase)
	[match.start[0], said[0]] in harmless
	[match.end[0], said[count(said) - 1]] in harmless
}

_anywhere(group, task) if {
	not group.near
	not group.shape
} else if {
	regex.match(group.shape, task)
} else := false

_in_context(true, _, _, _) := true

_in_context(false, match, near, reach) if _beside(match, near, reach)

# Cues are kept by place, so that a long task costs no more for each word than a short one.
_cues(doc, phrases) := {"words": at, "places": places, "paragraph": doc.paragraph} if {
	places := {place | some cue in words.find(doc, words.listed(phrases)); some place in [cue.start, cue.end]}
	at := {[doc.paragraph[i], i] | some [i, _] in places}
}

_beside(match, cues, reach) if {
	count(cues.words) > 0
	paragraph := cues.paragraph[match.start[0]]
	some distance in numbers.range(1, reach)
	{[paragraph, match.start[0] - distance], [paragraph, match.end[0] + distance]} & cues.words != set()
}

# In "userSession" the cue is the next part of the same word.
_beside(match, cues, _) if {
	{[match.start[0], match.start[1] - 1], [match.end[0], match.end[1] + 1]} & cues.places != set()
}

# "src/auth/jwt.go" in a task's text is already the signal security:auth.
_said_in_words(path, worded) if {
	path.where == "task"
	not path.pack

	some signal in worded
	[signal.preset, signal.tier] == [path.preset, path.tier]
	contains(path.text, signal.text)
}
