package baton.submit_test

import data.baton.submit

held := {
	"authority": {"run_id": "r7", "lease": "2"},
	"obligations": [{"id": "O-001", "text": "Names are masked"}, {"id": "O-002", "text": "Reads are logged"}],
	"criteria": [{"id": "1.1.c1", "text": "It builds"}],
	"agents": ["test-engineer"],
}

read(form, parts) := result if {
	blank := {"form": form, "expect": held, "objects": [], "broken": [], "prose": "", "fenced": false, "loose": false}

	# regal ignore:with-outside-test-context
	result := submit.result with input as object.union(object.remove(blank, object.keys(parts)), parts)
}

sent(form, record) := read(form, {"objects": [record]})

faulted(result) := {defect.path | some defect in result.defects}

test_canonical if {
	result := sent("review", {"verdict": "VETO", "rationale": "why"})

	[result.value, result.warnings, result.defects] == [{"verdict": "VETO", "rationale": "why"}, set(), set()]
}

test_wrapped_fenced_and_loose if {
	result := read("review", {"objects": [{"review": {"verdict": "VETO"}}], "fenced": true, "loose": true})

	[result.value.verdict, count(result.warnings)] == ["VETO", 2]
}

test_a_quoted_object_is_left_alone if {
	result := read("handover", {"objects": [{"actor": "x"}], "broken": [`{"port": `], "prose": "It sends this."})

	[result.value, result.defects] == [{"status": "complete", "summary": "It sends this."}, set()]
}

test_broken_object[source] if {
	some source in [`{"status": "fai`, `{"run_id": `]

	faulted(read("handover", {"broken": [source]})) == {"text"}
}

test_loose_rows if sent("critique", {"id": "1", "met": "yes"}).value.criteria == [{"id": "1.1.c1", "result": "met"}]

test_a_row_given_twice if {
	rows := [{"agent": "test-engineer", "paths": ["a"]}, {"agent": "test-engineer", "paths": ["b"]}]

	faulted(sent("review", {"verdict": "VETO", "manifests": rows})) == {"manifests"}
}

test_only_a_text_that_tries_no_verdict_is_silent[text] if {
	some text, want in {"I read it all.": true, "My Verdict is open.": false, `{"ruling": `: false}

	read("review", {"text": text}).silent == want
}
