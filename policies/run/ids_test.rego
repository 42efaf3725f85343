package baton.run.ids_test

import data.baton.run.fixture_test as fixture
import data.baton.run.ids

test_the_ids_of_steps_and_members[id] if {
	some id, want in {"1.1.b": 0, "1.1": 1, "plan-review": 1, "final-audit": 1, "2.checkpoint": 1, "a b": 1, "-a": 1}
	step := object.union(fixture.writer("1.1"), {"team": [{"member_id": "1.1.a"}, {"member_id": id}]})
	found := ids.defects with input as fixture.run([fixture.only([{"phase_id": 1, "steps": [step]}])])

	count(found) == want
}

test_phase_zero_is_batons_own if {
	found := ids.defects with input as fixture.run([fixture.only([{"phase_id": 0, "name": "Design", "steps": []}])])

	found == [`phase "Design" has the id 0; ids start at 1`]
}
