package baton.plan.risk_test

import data.baton.plan.fixture_test as fixture
import data.baton.plan.risk

of(task, changes) := fixture.assessed(task, changes).risk

override := {"from": "HIGH", "to": "LOW"}

test_tier[name] if {
	some name, [task, changes, want] in {
		"classified": ["Add OAuth", {}, ["HIGH", "security", false]],
		"declared higher": ["Add search", {"plan": {"risk_level": "high"}}, ["HIGH", "standard_dev", false]],
		"declared lower": ["Add OAuth", {"plan": {"risk_level": "LOW"}}, ["HIGH", "security", false]],
		"lowered now": ["Add OAuth", {"request": {"chosen": {"risk": "low"}}}, ["LOW", "standard_dev", true]],
		"lowered before": ["Add OAuth", {"plan": {"risk_override": override}}, ["LOW", "standard_dev", false]],
		"worse since": ["Log HIPAA patient SSN", {"plan": {"risk_override": override}}, ["CRITICAL", "regulated", false]],
	}
	got := of(task, changes)
	[got.level, got.preset, got.lowered] == want
}

test_medium_only_advises_the_auditor if {
	got := of("Add a database index", {})
	[got.level, got.required, got.advised] == ["MEDIUM", [], {"auditor"}]
}

test_the_active_preset_binds if {
	got := of("Add search", {}) with data.workspace as {"active": {"preset": "security"}}
	[need.agent | some need in got.required] == ["auditor", "security-reviewer"]
	[gate.id | some gate in got.gates] == ["no_hardcoded_credentials"]
}

test_a_signal_names_its_pack if {
	before := fixture.assessed("Add OAuth", {})
	got := risk.result with input as object.union(
		before,
		{"classified": {"signals_found": ["x"], "confidence": "low", "signals": [{"pack": "cards"}]}},
	)
		with data.workspace as fixture.workspace
	[got.packs, got.reason] == [{"cards"}, "one signal alone, x"]
}

test_packs if {
	of("Add search", fixture.touching(["vault/a.go"])).packs == {"cards"} with data.workspace as fixture.workspace
	of("Add search", {}).packs == set() with data.workspace as fixture.workspace
}
