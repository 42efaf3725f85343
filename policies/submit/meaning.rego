package baton.submit

# What a form's fields mean together.

_judged[item.id] := rows[0] if {
	some item in _held("criteria")
	rows := [row | some row in _value.criteria; row.id == item.id]
}

# One criterion is reason enough to refuse, but an approval that judges any judges all.
_judges_criteria if {
	_rows.criteria
	_passes
}

_judges_criteria if input.form == "critique"

_defects contains {"path": "criteria", "message": $"{item.id} is not judged: {_quoted(item.text)}"} if {
	_judges_criteria
	some item in _held("criteria")
	not _judged[item.id]
}

_defects contains {"path": "verdict", "message": $"{_value.verdict} contradicts {id}, judged {row.result}"} if {
	_passes
	some id, row in _judged
	row.result != "met"
}

_implied["criteria"] := [_judged[item.id] | some item in _held("criteria")] if _judged != {}

_implied["met"] := {"met": true, "unmet": false}[_value.result] if input.form == "goal"

# A concern is tracked, whichever way the reviewer gave it.
_implied["verdict"] := "APPROVE_WITH_CONCERNS" if {
	_value.verdict == "APPROVE"
	_value.concerns[0]
}

_implied["concerns"] := [_unlisted_concern] if {
	_value.verdict == "APPROVE_WITH_CONCERNS"
	not _value.concerns[0]
}

default _unlisted_concern := "The reviewer did not name the concern."

_unlisted_concern := _value.rationale if _value.rationale != ""

_warnings contains "APPROVE with a list of concerns was read as APPROVE_WITH_CONCERNS" if _implied.verdict

_warnings contains "no concerns are listed, so the rationale is tracked as one" if _implied.concerns

_warnings contains "there is no permission manifest, so only the steps' write surfaces are enforced" if {
	input.form == "plan_review"
	_passes
	not _rows.manifests
}
