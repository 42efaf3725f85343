package baton.lexicon_test

import data.baton.lexicon
import data.baton.words

test_phrases_are_lower_case_and_one_a_line if {
	lists := {list |
		some table in [lexicon.groups, lexicon.hints, lexicon.subjects]
		some groups in table
		some group in groups
		some list in object.remove(group, {"shape", "reach"})
	}

	regex.match(`^\n*([a-z0-9][a-z0-9 ./'+_-]*\n*)+$`, concat("", words.listed(union(lists | {lexicon.harmless}))))
}

test_other_spellings_are_words if {
	known := concat("", words.listed(union({group.words | some groups in lexicon.groups; some group in groups})))

	every spelling, _ in lexicon.reported_as {
		spelling in split(known, "\n")
	}
}
