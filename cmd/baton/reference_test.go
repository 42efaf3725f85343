package main

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

var update = flag.Bool("update", false, "rewrite docs/commands.md")

// In referenceHead, ´ stands for a back quote.
const referenceHead = `# Commands

Every command of ´baton´, as its ´--help´ shows it. This page is made by ´go test ./cmd/baton -run TestCommandReference -update´.

## Conventions

- A result goes to stdout. Warnings, notices and errors go to stderr, on lines that start with ´baton:´; a ´baton: hint:´ line says what to do next. A few tips are shown only at a terminal.
- Colour follows the terminal and ´NO_COLOR´. Nothing prompts, but for a key's password.
- Flags follow the command, before or after its arguments; only ´--json´, ´--project´ and ´--task-id´ may also precede it. Put ´--´ before an argument that starts with a dash.
- A relative path starts at the working directory. Where stdout is the default, ´--out -´ names it too.
- A ´DURATION´ is ´90s´, ´30m´, ´2h´ or ´7d´; for ´--timeout´, a bare number counts seconds. A ´TIME´ is ´2026-03-09´, ´2026-03-09T14:00´, RFC 3339, or a duration that counts back from now.

## JSON

With ´--json´, a command prints exactly one JSON value on stdout. Keys are in snake_case, but for names that are data, such as paths. A list is an array, and ´[]´ when it is empty; a listing command prints the bare array.

A command that fails prints its result if it has one, such as the findings of ´baton check´ or the refusal of a step. If it has none, it prints this, so test the exit code first:

´´´json
{"error": "no rule has the id \"git.push\"", "hint": "baton policy rules lists them", "exit_code": 2}
´´´

Help is always text, and the hook commands answer as their client expects.

## Exit codes

| Code | Meaning |
|---|---|
| 0 | Done. |
| 1 | Failed or refused: a check found a fault, a step is out of turn, a file cannot be read or written, or there is no such task, spec, plan, pack, key or exception. |
| 2 | Bad input: a wrong command, flag or value, an unknown rule, preset, agent or step, or a missing log, checkpoint or document that the command line names. |

These differ, because a client, the shell or agent-baton's scripts expect it:

| Command | Code |
|---|---|
| ´policy-check´, ´hook guard´ | 2 for a denial |
| ´execute next´ | 2 while the run is blocked |
| ´packs validate´ | 2 for a defect, or a pack that does not exist |
| ´spec import´ | 2 for a source that is no file, issue or work item |
| ´packs´ with no command | 1 |
| ´compliance verify´, ´evidence verify´, ´packs verify´ | 2 for a ´--key´ that cannot be read, since 1 says that the check failed |
| ´policy --show´, ´policy --check´ | 0 for an unknown preset, but 2 with ´--json´ |
| ´compliance show´, ´compliance verify´, ´compliance rechain´ | 0 for a report or a log that does not exist, with a line that says so |
| ´sandbox´ | The command's own, or 124, 126, 127 or 137 |

## Other spellings

Each holds wherever the flag does, but for the hook commands. The commands of a run also take agent-baton's ´--output json´ for ´--json´.

`

func TestCommandReference(t *testing.T) {
	t.Parallel()
	const path = "../../docs/commands.md"
	want := commandReference()
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(path); err != nil || strings.ReplaceAll(string(got), "\r\n", "\n") != want {
		t.Errorf("docs/commands.md is stale (%v); run: go test ./cmd/baton -run TestCommandReference -update", err)
	}
}

func commandReference() string {
	var b strings.Builder
	b.WriteString(strings.ReplaceAll(referenceHead, "´", "`"))
	b.WriteString("| Flag | Also |\n|---|---|\n")
	for _, name := range slices.Sorted(maps.Keys(spellings)) {
		fmt.Fprintf(&b, "| `--%s` | `--%s` |\n", name, strings.Join(spellings[name], "`, `--"))
	}
	all := slices.Collect(commands())
	root := all[0]
	b.WriteString("\n## Index\n\n| For | Commands |\n|---|---|\n")
	for _, section := range root.Groups() {
		var links []string
		for _, cmd := range root.Commands() {
			if cmd.GroupID == section.ID && !cmd.Hidden {
				links = append(links, fmt.Sprintf("[%s](#baton-%[1]s)", cmd.Name()))
			}
		}
		fmt.Fprintf(&b, "| %s | %s |\n", section.ID, strings.Join(links, ", "))
	}
	for _, section := range root.Groups() {
		fmt.Fprintf(&b, "\n## %s\n", section.ID)
		for _, cmd := range all[1:] {
			top := cmd
			for top.Parent() != root {
				top = top.Parent()
			}
			if top.GroupID == section.ID {
				writeEntry(&b, cmd)
			}
		}
	}
	return b.String()
}

func writeEntry(b *strings.Builder, cmd *cobra.Command) {
	prose := strings.NewReplacer("*", `\*`, "|", `\|`, "<", `\<`, "$", `\$`).Replace
	fmt.Fprintf(b, "\n### %s\n\n", cmd.CommandPath())
	if names := placeholders(cmd); len(names) > 0 {
		fmt.Fprintf(b, "`%s`\n\n", strings.Join(with(cmd, names...), " "))
	}
	fmt.Fprintf(b, "%s\n", prose(strings.TrimSpace(cmd.Short+". "+strings.Join(strings.Fields(cmd.Long), " "))))
	for i, flag := range ownFlags(cmd) {
		if i == 0 {
			b.WriteString("\n| Flag | Meaning |\n|---|---|\n")
		}
		value, usage := pflag.UnquoteUsage(flag)
		name := strings.TrimSpace("--" + flag.Name + " " + value)
		if flag.Shorthand != "" {
			name = "-" + flag.Shorthand + ", " + name
		}
		if !slices.Contains([]string{"", "0", "false", "[]"}, flag.DefValue) {
			usage += " (default " + flag.DefValue + ")"
		}
		fmt.Fprintf(b, "| `%s` | %s |\n", name, prose(usage))
	}
	fmt.Fprintf(b, "\n```sh\n%s\n```\n", strings.ReplaceAll(strings.TrimSpace(cmd.Example), "\n  ", "\n"))
}
