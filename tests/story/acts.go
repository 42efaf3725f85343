package story

import (
	"fmt"
	"slices"
	"strings"
)

const (
	auditor  = "auditor"
	expert   = "subject-matter-expert"
	engineer = "backend-engineer"
	reviewer = "code-reviewer"
)

const (
	accepted = "Recorded: [^\n]* is complete"
	passed   = `Gate of phase \d: PASS`
	approval = `{"verdict": "APPROVE", "rationale": "The output shows it."}`
	manifest = `{"verdict": "APPROVE", "manifests": [{"agent": "backend-engineer", "tools": ["Read", "Write"],
		"paths": ["export/", "check.sh", "README.md"]}]}`
	contract = `"invariants": [{"id": "G-A1", "text": "No whole SSN is exported"}], ` +
		`"obligations": [{"id": "O-001", "invariant_ids": ["G-A1"], "subject": "Line masks the SSN"}],`
)

func run(who, command, want string) Act { return Act{Who: who, Command: command, Want: want} }

func execute(args, want string) Act { return run(Orchestrator, "baton execute "+args, want) }

func write(name, content string) Act {
	return Act{Who: engineer, Path: "$TREE/" + name, Content: content, Want: "successfully"}
}

func refused(a Act, rule string) Act {
	a.Want = "guard stopped this call.*" + rule
	return a
}

func dispatch(step string) Act { return execute("dispatched --step "+step, "Lease") }

func record(who, step, outcome, want string) Act {
	return run(who, fmt.Sprintf("baton execute record --step %s --status complete --outcome - <<'END'\n%s\nEND", step, outcome), want)
}

// turn has an agent take a step that changes no file.
func turn(who, step, outcome string) []Act {
	return []Act{dispatch(step), record(who, step, outcome, accepted)}
}

func checkpoint(step string) []Act {
	return turn(auditor, step+".checkpoint", `{"decision": "CONTINUE"}`)
}

func approve(phase int) Act {
	return run(Person, fmt.Sprintf("BATON_ACTOR=ben baton execute approve --phase-id %d --result approve", phase), "by ben")
}

func gate(phase int, want string) Act {
	return execute(fmt.Sprintf("gate --phase-id %d --result pass", phase), want)
}

// mend sends a step back for some writes.
func mend(step string, writes ...Act) []Act {
	return slices.Concat(
		[]Act{execute("retry --step "+step+" --reason 'The gate failed'", step), dispatch(step)},
		writes, []Act{record(engineer, step, "Mended.", accepted)}, checkpoint(step))
}

// Acts returns the story.
func Acts() []Act { return slices.Concat(planning(), building(), gating(), auditing(), finishing()) }

func planning() []Act {
	return slices.Concat([]Act{
		run(Orchestrator, "baton plan 'Mask the SSN in the HIPAA patient export in export/export.go' --goal 'The masking is documented' --save", "Risk: CRITICAL"),
		run(Person, `sed 's/"phases":/`+contract+` &/' .claude/team-context/plan.json > ../plan.json && baton plan --import ../plan.json --save`, "Plan saved"),
		execute("start --goal-check 'grep -q masked README.md'", `O-001.*ACTION: APPROVAL`),

		execute("dispatched --step plan-review", "Exit code.*must approve the plan"),
		execute("approve --phase-id 0 --result approve", "self.operator"),
		run(Person, "BATON_ACTOR='Ada <ada@example.com>' baton execute approve --phase-id 0 --result approve", "self_approval_rejected"),
		approve(0),

		execute("amend --step 2.1 --files export/codes.go,check.sh,README.md,main.go", "O-001"),
		dispatch("plan-review"),
		refused(run(auditor, "echo package export > export/audit.go", ""), "presets.reviewer-write"),
		record(auditor, "plan-review", "The ownership is clear.", "Exit code.*verdict: it is missing"),
		record(auditor, "plan-review", "```json\n"+strings.Replace(manifest, "APPROVE", "approved", 1)+"\n```", "was read as.*attributed by hook"),
	}, turn(expert, "1.1", "Only the last four digits may be shown."))
}

func building() []Act {
	token := "ghp_" + strings.Repeat("aB3xY9", 6)
	return slices.Concat([]Act{
		execute("dispatched --step 2.1 --worktree", "worktrees"),
		refused(write("notes.txt", "Notes.\n"), "run.outside-surface"),
		refused(write("main.go", "package main\n"), "run.manifest-path"),
		refused(run(engineer, "ls export", ""), "run.manifest-tool"),

		write("export/export_test.go", unitTest),
		write("export/export.go", source("return masked")),
		record(engineer, "2.1", `{"lease": 7}`, "Exit code.*never repaired"),
		record(engineer, "2.1", "It builds, and the tests pass.", `Exit code.*\[gate:build-before-commit\]`),
		write("export/export.go", source(`return name + "," + ssn`)),
		record(engineer, "2.1", "The tests pass.", `Exit code.*\[gate:declared-tests\].*not masked`),
		write("export/export.go", source(masks+"\n\treturn name")),
		write("export/codes.go", codes(1600)),

		// What no hook saw is caught in the diff.
		run(Person, "touch $TREE/stray.txt", "^$"),
		record(engineer, "2.1", "Done.", `Exit code.*\[gate:write-surface\].*stray.txt`),
		run(Person, "rm $TREE/stray.txt && echo 'token = "+token+"' >> $TREE/README.md", "^$"),
		record(engineer, "2.1", "Done.", `Exit code.*\[gate:backstop\]`),
		write("README.md", project["README.md"]),
		record(engineer, "2.1", "Done.", `altitude.*codes.go`),

		// The orchestrator speaks for the auditor, so a person must look. Meanwhile the reviewed commit is changed.
		dispatch("2.1.checkpoint"),
		run(Orchestrator, "baton execute record --step 2.1.checkpoint --agent auditor --outcome CONTINUE", "unattributed"),
		run(Person, "echo 'Unreviewed.' >> $TREE/README.md", "^$"),
		approve(2),
		execute("next", `Step: 2.1\n.*\[gate:lineage\]`),
		run(Person, "git log --oneline | wc -l", `^ *1\n`),
		dispatch("2.1"),
		record(engineer, "2.1", "Done.", accepted),
	}, checkpoint("2.1"))
}

func gating() []Act {
	return slices.Concat(
		[]Act{gate(2, `Exit code.*FAIL \[gate:phase-gate\] go vet.*\[gate:sandbox\] refused.*secrets.env-write`)},
		mend("2.1", write("export/export.go", source(masks)), write("check.sh", "grep -q Reviewed README.md\n")),
		[]Act{gate(2, `Exit code.*FAIL \[gate:pack-gate\][^\n]*\n *Not met: [^\n]*\n *exit code 1`)},
		mend("2.1", write("README.md", "Reviewed.\n")),
		[]Act{
			gate(2, passed),
			run(Person, "echo 'Later.' >> README.md", "^$"),
			execute("next", "stale.*ACTION: GATE"),
			gate(2, passed),
		},
	)
}

func auditing() []Act {
	return slices.Concat(
		turn(reviewer, "3.1", `{"verdict": "APPROVE_WITH_CONCERNS", "concerns": ["A short SSN would panic."]}`),
		turn(auditor, "4.1", `{"verdict": "VETO", "rationale": "Old exports still hold whole numbers."}`),
		[]Act{
			approve(4),
			execute("next", `Exit code 2.*\[gate:verdict\] VETO`),
			execute("next --force --justification 'In a hurry'", "self.operator"),
			run(Person, "BATON_ACTOR=ben baton execute next --force --justification 'The old exports were deleted'", "ACTION: GATE"),
			gate(4, "the plan is extended"),
		},
	)
}

// finishing is the round that the unmet goal adds. The obligation that no step has claimed makes it go round twice.
func finishing() []Act {
	round := func(gating ...Act) []Act {
		return slices.Concat(
			turn(auditor, "plan-review", manifest),
			[]Act{dispatch("5.1"), write("README.md", "Reviewed. The SSN is masked.\n"), record(engineer, "5.1", "Documented.", accepted)},
			checkpoint("5.1"), gating,
		)
	}
	return slices.Concat(
		round(
			run(Person, "mv export/export.go ..", "^$"),
			gate(5, `Exit code.*FAIL \[gate:whole-tree\]`),
			run(Person, "mv ../export.go export", "^$"),
			gate(5, passed),
		),
		turn(reviewer, "6.1", approval),
		turn(auditor, "final-audit", approval),
		[]Act{approve(6), execute("complete", `Exit code.*\[gate:contract\]`), execute("amend --step 5.1 --claim O-001", "5.1 claims O-001.*5.1 had finished.*phase 5 had passed, and is reopened.*phase 6 had passed")},
		round(gate(5, passed)),
		[]Act{
			execute("next", "ACTION: COMPLETE"),
			execute("complete", "Run complete"),
			run(Orchestrator, "baton report", `is \*\*complete\*\*.*\n\| 2.1 [^\n]*\|  \| README.*unattributed.*overridden\*\* by ben.*codes.go`),
			run(Person, "baton compliance verify && baton compliance && test ! -e .claude/active-policy.json && go test ./...", `^Chain intact.*reports \(1\).*\nok`),
		},
	)
}
