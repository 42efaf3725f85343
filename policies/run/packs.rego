# METADATA
# description: What the plan's packs need from a person, so that the run says it before it is in the way.
# schemas:
#   - input: schema.run.schema
package baton.run.packs

import data.baton.evidence
import data.baton.gates.sandbox
import data.baton.plan.phases

# METADATA
# description: The commands with which an operator confirms those of some gates that have not been.
confirmations(gates) := sort({$"baton sandbox confirm {trim_prefix(gate.source, "pack:")}" |
	some gate in gates
	sandbox.foreign(gate.source, input.sandbox.installed)
	gate.command
	not [gate.source, gate.command] in _confirmed
})

_confirmed contains [gate.origin, gate.command] if some gate in input.sandbox.confirmed

# METADATA
# description: What to announce at the start and at every amendment.
notices := array.concat(
	[$"[gate:pack-gate] a pack's gate cannot run until an operator confirms it: {command}" |
		some command in confirmations([gate | some phase in input.state.plan.phases; some gate in phases.gates(phase)])
	],
	artifacts,
)

# METADATA
# description: A line for each artifact that the run's evidence must hold.
artifacts := [trim_space(line) |
	some item in evidence.required_by(input.state.plan.packs)
	save := $"once the run is complete, save it as .claude/artifacts/{input.state.task_id}/{item.id}.md"
	line := $"the evidence needs the artifact {item.id}, for the pack {item.pack}; {save}. {item.description}"
]
