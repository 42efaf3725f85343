package main

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

// foreign is the wording of cobra, pflag, Go and the system.
var foreign = regexp.MustCompile(`arg\(s\)|flag\(s\)|unknown (command|flag|shorthand)|invalid argument|needs an argument|strconv|if any flags|` +
	`no such file|(open|stat|read|mkdir) /|exit status|%!|<nil>`)

// wantRefusal checks that a command line ends with the code, a message and a hint.
func wantRefusal(t *testing.T, words []string, got outcome, code int) {
	t.Helper()
	if got.code != code || !strings.HasPrefix(got.stderr, "baton: ") || !strings.Contains(got.stderr, "\nbaton: hint: ") || foreign.MatchString(got.stderr) {
		t.Errorf("%q exits %d, want %d with a hint, in baton's words:\n%s", words, got.code, code, got.stderr)
	}
}

// mistakes returns wrong command lines for a command, made from what it declares.
func mistakes(cmd *cobra.Command) [][]string {
	lines := [][]string{with(cmd, "--no-such-flag"), with(cmd, "-Z"), with(cmd, "---x")}
	names := placeholders(cmd)
	if !strings.Contains(cmd.Use, "...") {
		lines = append(lines, with(cmd, slices.Repeat([]string{"surplus"}, len(names)+1)...))
	}
	if len(names) > 0 && !strings.HasPrefix(names[0], "[") {
		lines = append(lines, with(cmd))
	}
	for _, flag := range ownFlags(cmd) {
		name := "--" + flag.Name
		if flag.NoOptDefVal == "" {
			lines = append(lines, with(cmd, name))
		}
		if !strings.HasPrefix(flag.Value.Type(), "string") && flag.Name != "out" {
			lines = append(lines, with(cmd, name+"=bogus"))
		}
		if flag.Annotations[cobra.BashCompOneRequiredFlag] != nil {
			lines = append(lines, with(cmd, slices.Repeat([]string{"x"}, len(names))...))
		}
	}
	return lines
}

func TestBadUsageExits2WithAHint(t *testing.T) {
	t.Parallel()
	term := newTerminal(t)
	for cmd := range commands() {
		for _, words := range mistakes(cmd) {
			got := term.parse(words...)
			if wantRefusal(t, words, got, exitBadInput); got.stdout != "" {
				t.Errorf("%q prints %q", words, got.stdout)
			}
		}
		// A mistake that comes before --json keeps that from being parsed.
		var f failure
		got := term.parse(with(cmd, "--no-such-flag", "--json")...)
		if err := json.Unmarshal([]byte(got.stdout), &f); err != nil || f.Error == "" || f.Hint == "" || f.ExitCode != got.code {
			t.Errorf("%s --json prints %q for a mistake: %v", cmd.CommandPath(), got.stdout, err)
		}
	}
}

func TestAMistakeSaysWhatToDoNext(t *testing.T) {
	t.Parallel()
	term := newTerminal(t)
	term.write("folder/file", "")
	for _, c := range []struct {
		line string
		code int
		says string
	}{
		{"baton explian x", 2, "did you mean baton explain?"},
		{"baton explian --preset regulated x", 2, "did you mean baton explain?"},
		{"baton help explian", 2, "did you mean baton explain?"},
		{"baton rules", 2, "did you mean baton policy rules?"},
		{"baton policy show regulated", 2, "did you mean baton policy --show?"},
		{"baton except rm x", 2, "did you mean baton except remove?"},
		{"baton keys frobnicate", 2, "its commands are generate, list, revoke and trust"},
		{"baton execute feedback --phase-id 1", 2, "approve-with-feedback"},
		{"baton execute interact", 2, "baton execute answer"},
		{"baton execute resume-budget", 2, "baton execute resume"},
		{"baton execute run --max-steps 3", 2, "baton init --agents"},
		{"baton spec create --title x", 2, "baton spec import FILE"},
		{"baton disable", 2, "baton init --remove"},
		{"baton policy --show secrets.read", 0, "baton policy rules secrets.read"},
		{"baton packs publish folder registry.example.com/packs/x", 2, "baton packs publish registry.example.com/packs/x folder"},
		{"baton log --log nowhere", 2, "there is no audit log at nowhere"},
		{"baton log --log folder", 1, "folder is a folder"},
		{"baton compliance export --out nowhere/log.csv", 1, "nowhere does not exist"},
		{"baton compliance verify --checkpoint nowhere", 2, "nowhere does not exist"},
		{"baton keys generate 'a b'", 2, "letters, digits"},
		{"baton keys trust folder/file", 1, ".pub file"},
		{"baton packs sign nowhere.tar.gz", 1, "baton packs build"},
		{"baton plan --import folder", 1, "not a folder"},
		{"baton plan --import folder/file", 1, "mend that file"},
		{"baton plan Tidy --knowledge nowhere", 2, "nowhere does not exist"},
		{"baton status --task-id ../x", 2, "baton execute list"},
		{"baton execute next", 1, "baton execute start"},
		{"baton execute next --timeout 5m", 2, "add --wait"},
		{"baton report", 1, "baton log"},
		{"baton check", 2, "run it in a checkout"},
		{"baton init --dryrun", 2, "did you mean --dry-run?"},
		{"baton gates -json", 2, "did you mean --json?"},
		{"baton gates --format json", 2, "--json prints JSON"},
		{"baton init --local --user", 2, "--local does not go with --user"},
		{"baton init --client vim", 2, `opencode, not "vim"`},
		{"baton explain git status", 2, "baton explain 'git status'"},
		{"baton explain rm -rf build", 2, "put the whole command in quotes"},
		{"baton sandbox go test -v", 2, "baton sandbox -- go test"},
		{"baton except add secrets.read", 2, "needs --reason"},
		{"baton except add secrets.read --reason x --for 5", 2, "such as 90s"},
		{"baton compliance log --since 1h --until 2h", 2, "--since must be earlier"},
		{"baton packs build x --out -", 2, "--out takes a path"},
		{"baton report --out .claude/team-context/compliance-audit.jsonl", 2, "the audit log itself"},
	} {
		words := batonLines(t, c.line)[0]
		got := term.run(words...)
		if wantRefusal(t, words, got, c.code); !strings.Contains(got.stderr, c.says) {
			t.Errorf("%s: want %q in:\n%s", c.line, c.says, got.stderr)
		}
	}
}

func TestOnlyAPersonIsToldHowToExcept(t *testing.T) {
	t.Parallel()
	term := newTerminal(t)
	for _, c := range []struct {
		command       string
		watched, told bool
	}{
		{"echo A=1 > .env", true, true},
		{"echo A=1 > .env", false, false},
		{"rm .claude/baton.json", true, false},
		{"ls", true, false},
	} {
		term.watched = c.watched
		if got := term.run("baton", "explain", c.command); strings.Contains(got.stderr, "baton except add") != c.told {
			t.Errorf("%+v: %q", c, got.stderr)
		}
	}
}

func TestDriftNamesAPackOnce(t *testing.T) {
	t.Parallel()
	got := byPack([]string{".claude/packs/sox/pack.json", ".claude/baton.json", ".claude/packs/sox/knowledge/a.md"})
	if want := []string{".claude/baton.json", ".claude/packs/sox/"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
