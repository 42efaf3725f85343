package baton.submit

# A form has `fields`, a `shape` to show, and may have:
#   decides  the field that prose may state, as in "Verdict: APPROVE"
#   prose    the field that takes the text around the object, if it is not given
#   rows     the list that loose objects belong to
# A field has a `type`, and may have `aliases` (folded), `required` and `default`. The types are
# text, texts, names, paths, count, choice (`values`), id and ids (`of`), agent and agents, and
# rows (`fields`, `by`: the one that names a row, and `bare`: the one that a lone value fills).

forms["review"] := {
	"decides": "verdict",
	"prose": "rationale",
	"fields": _review_fields,
	"shape": concat("\n", [
		`{"verdict": "APPROVE | APPROVE_WITH_CONCERNS | REQUEST_CHANGES | VETO",`,
		` "rationale": "why", "concerns": ["each thing to track or to change"], "steps": ["each step to send back"]}`,
	]),
}

forms["plan_review"] := {
	"decides": "verdict",
	"prose": "rationale",
	"fields": _review_fields,
	"shape": concat("\n", [
		`{"verdict": "APPROVE | APPROVE_WITH_CONCERNS | REQUEST_CHANGES | VETO",`,
		` "rationale": "why", "concerns": ["each thing to track or to change"],`,
		` "manifests": [{"agent": "NAME", "paths": ["src/"], "tools": ["Read", "Edit", "Write", "Bash"]}]}`,
	]),
}

forms["checkpoint"] := {
	"decides": "decision",
	"prose": "rationale",
	"fields": {"decision": _decision, "rationale": _rationale, "steps": _steps},
	"shape": `{"decision": "CONTINUE | PAUSE | HALT", "rationale": "why"}`,
}

forms["critique"] := {
	"rows": "criteria",
	"fields": {"criteria": object.union(_criteria, {"required": true})},
	"shape": `{"criteria": [{"id": "ID", "result": "met | unmet | inconclusive", "reason": "what the output shows"}]}`,
}

forms["handover"] := {
	"prose": "summary",
	"fields": {
		"status": {"type": "choice", "default": "complete", "values": {
			"complete": {"completed", "done", "finished", "success", "succeeded", "ok"},
			"failed": {"fail", "failure", "error", "blocked", "incomplete"},
		}},
		"summary": {"type": "text", "aliases": {"outcome", "notes", "message"}},
		"commit": {"type": "text", "aliases": {"commithash", "commitsha", "sha"}},
		"tokens": {"type": "count", "aliases": {"tokensused"}},
		"files": {"type": "names", "aliases": {"fileschanged", "changedfiles"}},
		"obligations": {
			"type": "ids", "of": "obligations",
			"aliases": {"obligation", "obligationids", "claims", "claimed", "claimedobligations"},
		},
		"steps": {"type": "rows", "by": "step_id", "bare": "allowed_paths", "aliases": {"surfaces"}, "fields": {
			"step_id": {"type": "text", "required": true, "aliases": {"step", "id"}},
			"allowed_paths": {"type": "paths", "aliases": {"paths", "files", "writes", "surface"}},
			"tests": {"type": "texts", "aliases": {"test"}},
			"criteria": {"type": "texts", "aliases": {"criterion", "acceptancecriteria"}},
		}},
	},
	"shape": concat("\n", [
		`{"status": "complete | failed", "summary": "what was done", "obligations": ["each id that the step claims"]}`,
		`A design step adds what later steps lack:`,
		` "steps": [{"step_id": "LATER", "allowed_paths": ["src/"], "tests": ["a command"], "criteria": ["what holds"]}]`,
	]),
}

_review_fields := {
	"verdict": _verdict,
	"rationale": _rationale,
	"concerns": {"type": "texts", "aliases": {"concern", "issues", "conditions", "requiredchanges"}},
	"criteria": _criteria,
	"steps": _steps,
	"manifests": {
		"type": "rows", "by": "agent", "bare": "paths",
		"aliases": {"manifest", "permissions", "permissionmanifest", "permissionmanifests"},
		"fields": {
			"agent": {"type": "agent", "required": true, "aliases": {"agentname", "name"}},
			"paths": {"type": "paths", "aliases": {"path", "allowedpaths", "writepaths", "write", "writes", "files"}},
			"blocked_paths": {"type": "paths", "aliases": {"blocked", "deniedpaths", "forbiddenpaths"}},
			"tools": {"type": "names", "aliases": {"tool", "allowedtools"}},
			"blocked_tools": {"type": "names", "aliases": {"deniedtools", "forbiddentools", "disallowedtools"}},
		},
	},
}

# The steps that a reviewer sends back or halts.
_steps := {"type": "names", "aliases": {"stepids", "affectedsteps"}}

_rationale := {"type": "text", "aliases": {"reason", "reasoning", "summary", "notes", "explanation", "justification"}}

# `passes` names the values that let work go on. Prose must state those beyond doubt.
_verdict := {
	"type": "choice", "required": true, "aliases": {"decision", "finalverdict"},
	"passes": {"APPROVE", "APPROVE_WITH_CONCERNS"},
	"values": {
		"APPROVE": {"approved", "ship", "lgtm"},
		"APPROVE_WITH_CONCERNS": {"approvedwithconcerns", "approvewithnotes", "approvedwithnotes", "shipwithnotes"},
		"REQUEST_CHANGES": {"revise", "changesrequested", "requestchange", "requestedchanges", "needschanges"},
		"VETO": {"vetoed", "block", "blocked"},
	},
}

_decision := {
	"type": "choice", "required": true, "aliases": {"verdict", "checkpoint", "answer"},
	"passes": {"CONTINUE"},
	"values": {
		"CONTINUE": {"proceed", "approve", "approved", "approvewithconcerns"},
		"PAUSE": {"paused", "hold", "requestchanges"},
		"HALT": {"halted", "stop", "veto", "block"},
	},
}

_criteria := {
	"type": "rows", "by": "id", "bare": "result",
	"aliases": {"acceptancecriteria", "judgements", "judgments"},
	"fields": {
		"id": {"type": "id", "of": "criteria", "required": true, "aliases": {"criterion", "criterionid"}},
		"result": {"type": "choice", "required": true, "aliases": {"met", "status", "verdict", "passed"}, "values": {
			"met": {"true", "yes", "pass", "passed", "satisfied"},
			"unmet": {"false", "no", "fail", "failed", "notmet", "unsatisfied"},
			"inconclusive": {"unknown", "unclear", "unverified"},
		}},
		"reason": {"type": "text", "aliases": {"rationale", "evidence", "why", "notes"}},
	},
}
