package baton.guard

import data.baton.catalog
import data.baton.lib
import data.baton.regulated
import data.baton.scope

# METADATA
# title: Shell command under the regulated preset
# description: >-
#   A shell can read, change or send regulated data in ways that no log shows. It is held to
#   reading source, git status, diff, add and commit, setting BATON_TASK_ID, and baton.
# custom:
#   id: presets.regulated-shell
#   action: deny
#   instead: >-
#     Change files with the editing tools. In a run, `baton execute record --step STEP --dry-run`
#     runs your tests; in a role, `baton handover --dry-run`. With no run open, ask the user to run them,
#     or to leave the preset, which a person does with: baton policy --activate standard_dev
#   preset: regulated
#   stops: ["psql -c 'select * from patients'", "cat exports/patients.csv", "git status && npm test"]
#   passes: ["git diff --stat", "cat src/app.py | head -20", "BATON_TASK_ID=t1 baton status"]
findings contains object.union(lib.finding(rego.metadata.rule(), reason), {"part": refusal.part}) if {
	"regulated" in input.project.presets
	input.tool.kind == "shell"

	some refusal in regulated.refusals
	reason := $"The regulated preset limits the shell (no_bash_on_data), and {refusal.why}."
}

# METADATA
# title: Change to source data
# description: An analysis can be repeated only while its inputs stay as they were.
# custom:
#   id: presets.source-data-write
#   action: deny
#   instead: Write the result under output/.
#   preset: data_analysis
#   stops: ["sort -o data/sales.csv data/sales.csv", "rm -r data"]
#   passes: ["cp data/sales.csv output/sales.csv", "echo 1 > data/output/total.txt"]
findings contains lib.effect_finding(rego.metadata.rule(), reason, effect) if {
	"data_analysis" in input.project.presets

	entry := catalog.enforced_by("presets.source-data-write")
	some effect in scope.changes
	scope.reaches_any(entry.pattern, effect)
	not scope.scratch(effect)
	not scope.inside(catalog.enforced_by("presets.outside-output").pattern, effect)

	reason := $"The data_analysis preset keeps {scope.shown(effect)} read-only ({entry.name})."
}

# METADATA
# title: Data agent's write outside output/
# description: Results that lie in one folder are easy to review, and to keep out of git.
# custom:
#   id: presets.outside-output
#   action: warn
#   instead: Write results under output/.
#   preset: data_analysis
#   agent: data-analyst
#   stops: ["echo 1 > total.txt"]
#   passes: ["echo 1 > output/total.txt"]
findings contains lib.effect_finding(rego.metadata.rule(), reason, effect) if {
	"data_analysis" in input.project.presets

	entry := catalog.enforced_by("presets.outside-output")
	scope.covers(entry.scope)

	some effect in scope.changes
	not scope.scratch(effect)
	not scope.inside(entry.pattern, effect)

	reason := $"{scope.shown(effect)} is outside output/, where data agents write ({entry.name})."
}
