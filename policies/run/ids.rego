# METADATA
# description: The ids that a plan may not run under. It is asked first, as the other rules take each id for unique.
# schemas:
#   - input: schema.run.schema
package baton.run.ids

# METADATA
# description: What is wrong with the plan's ids.
defects := array.concat(
	[$"{json.marshal(id)} cannot be a step's id: it is taken, or is not letters, digits, dots and dashes" |
		some i, id in _ids
		_unfit(id, array.slice(_ids, 0, i))
	],
	[$"phase {json.marshal(phase.name)} has the id {phase.phase_id}; ids start at 1" |
		some phase in input.state.plan.phases
		phase.phase_id < 1
	],
)

_ids := [id |
	some phase in input.state.plan.phases
	some step in phase.steps
	some id in array.concat([step.step_id], [member.member_id | some member in step.team])
]

_unfit(id, earlier) if id in earlier

# These are the reviews that baton adds.
_unfit(id, _) if regex.match(`^(plan-review|final-audit)$|\.checkpoint$`, id)

# An id stands in commands, and names a branch.
_unfit(id, _) if not regex.match(`^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$`, id)
