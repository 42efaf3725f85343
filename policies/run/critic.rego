# METADATA
# description: What a critic's judgements of the acceptance criteria count for.
# schemas:
#   - input: schema.critic.schema
package baton.run.critic

# METADATA
# description: An unmet criterion fails the evidence. One that the output does not settle is only advice.
result := {
	"faults": [_said(judgement) | some judgement in input.criteria; judgement.result == "unmet"],
	"advice": [_said(judgement) | some judgement in input.criteria; not judgement.result in {"met", "unmet"}],
}

_said(judgement) := $"criterion {judgement.id} is {judgement.result}: {object.get(judgement, "reason", "")}"
