package main

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"baton/engine"
)

func TestHelpHasOneStyle(t *testing.T) {
	t.Parallel()
	var (
		use         = regexp.MustCompile(`^[a-z-]+( --)?( [A-Z_|]+(\.\.\.)?)*( \[[A-Z_|]+(\.\.\.)?\])*$`)
		short       = regexp.MustCompile(`^[A-Z].{0,78}[^.]$`)
		long        = regexp.MustCompile(`(?s)^[A-Z].*\.$`)
		placeholder = regexp.MustCompile("^[^`]*`[A-Z][A-Z_:= ]*`[^`]*$")
	)
	term := newTerminal(t)
	for cmd := range commands() {
		check := func(ok bool, rule string) {
			if !ok {
				t.Errorf("%s: %s", cmd.CommandPath(), rule)
			}
		}
		check(use.MatchString(cmd.Use), "Use is the name, then the arguments in capitals, the optional ones last")
		check(short.MatchString(cmd.Short), "Short is a capitalised phrase of at most 80 characters, with no full stop")
		check(cmd.Long == "" || long.MatchString(cmd.Long) && !strings.HasPrefix(cmd.Long, cmd.Short), "Long is sentences that go on from Short")
		for line := range strings.SplitSeq(cmd.Long, "\n") {
			check(len(line) <= 100, "Long is wrapped at 100 characters")
		}
		check(len(cmd.Aliases) == 0, "a command has one name, by which the guard knows it")
		for _, flag := range ownFlags(cmd) {
			name := "--" + flag.Name
			check(regexp.MustCompile("^[a-z`].*[^.]$").MatchString(flag.Usage), name+" has help in lower case, with no full stop")
			check(placeholder.MatchString(flag.Usage) == (flag.NoOptDefVal == ""), name+" names its value, if it has one, in capitals and back quotes")
			check(!strings.Contains(flag.Usage, "(default:"), name+" writes (default X), as pflag does")
		}
		help := term.run(with(cmd, "--help")...)
		check(help.code == 0 && strings.HasPrefix(help.stdout, cmd.Short+".\n") && strings.Contains(help.stdout, "Examples:\n  "), "--help has an example")
		check(!strings.Contains(help.stdout, "[=true"), "--help shows a switch by its name alone")
		check(term.run(slices.Insert(with(cmd), 1, "help")...).stdout == help.stdout, "baton help prints the same as --help")
	}
}

func TestExamplesAreValid(t *testing.T) {
	t.Parallel()
	term := newTerminal(t)
	known := map[string][]string{}
	for kind, line := range map[string]string{"RULE": "policy rules", "PRESET": "policy --show"} {
		known[kind] = strings.Split(term.run(strings.Split("baton __complete "+line+" ", " ")...).stdout, "\n")
	}
	for cmd := range commands() {
		own := false
		for _, words := range batonLines(t, cmd.Example) {
			got := term.parse(words...)
			if !got.accepted() {
				t.Errorf("%s: the example %q is refused: %s", cmd.CommandPath(), words, got.stderr)
			}
			own = own || strings.HasPrefix(got.command.CommandPath()+" ", cmd.CommandPath()+" ")
			for value, kind := range valuesGiven(got.command) {
				names := func(id string) bool { return strings.HasPrefix(id+".", strings.TrimSuffix(value, ".*")+".") }
				if known[kind] != nil && !slices.ContainsFunc(known[kind], names) {
					t.Errorf("%s: an example names the %s %q, which does not exist", cmd.CommandPath(), kind, value)
				}
			}
		}
		if !own {
			t.Errorf("%s has no example of itself", cmd.CommandPath())
		}
	}
}

// valuesGiven returns the placeholder of each value on a parsed command line.
func valuesGiven(cmd *cobra.Command) map[string]string {
	kinds := map[string]string{}
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		kinds[strings.Trim(flag.Value.String(), "[]")], _ = pflag.UnquoteUsage(flag)
	})
	for i, name := range placeholders(cmd) {
		if i < cmd.Flags().NArg() {
			kinds[cmd.Flags().Arg(i)] = strings.Trim(name, "[.]")
		}
	}
	return kinds
}

func TestAFlagMeansOneThing(t *testing.T) {
	t.Parallel()
	// These take another kind of value than their namesakes, and scripts depend on both.
	apart := []string{"baton init --agents", "baton policy --activate", "baton evidence bundle --out", "baton execute amend --add-phase"}
	type shape struct{ value, shorthand string }
	first, where := map[string]shape{}, map[string]string{}
	for cmd := range commands() {
		for _, flag := range ownFlags(cmd) {
			name := cmd.CommandPath() + " --" + flag.Name
			value, _ := pflag.UnquoteUsage(flag)
			if _, list := flag.Value.(pflag.SliceValue); list && !strings.Contains(flag.Usage, "(repeatable)") && !strings.Contains(flag.Usage, "commas") {
				t.Errorf("%s takes several values, and its help does not say how", name)
			}
			for meant, others := range spellings {
				if slices.Contains(others, flag.Name) && !slices.Contains([]string{"reason", "justification", "notes", "for"}, flag.Name) {
					t.Errorf("%s should be called --%s", name, meant)
				}
			}
			if slices.Contains(apart, name) {
				continue
			}
			if was, seen := first[flag.Name]; !seen {
				first[flag.Name], where[flag.Name] = shape{value, flag.Shorthand}, name
			} else if was != (shape{value, flag.Shorthand}) {
				t.Errorf("%s takes %v, but %s takes %v", name, shape{value, flag.Shorthand}, where[flag.Name], was)
			}
		}
	}
}

func TestAgentBatonsCommandLinesParse(t *testing.T) {
	t.Parallel()
	term := newTerminal(t)
	for _, words := range batonLines(t, `
baton classify task --files a b --activate --json
baton policy --check a --preset p --paths a,b --tools a,b
baton policy-check --agent a --cwd d; baton comply-record --event-type t --log l --cwd d
baton compliance --count 5; baton compliance --task-id t; baton compliance show --task-id t; baton compliance rechain --log l --out o
baton packs --dir d list; baton packs init p --dir d; baton packs validate p --dir=d
baton evidence bundle t --output o --sign --tar --db d --compliance-log l --packs-dir p --soul-db s; baton evidence verify p --strict
baton spec --db d list --state pending --project p --author a --limit 1 --json; baton spec approve s --actor a; baton spec import f --overwrite
baton plan task --task-type t --agents a,b --project p --complexity c --model m --save --verbose --explain --gate-scope full --goal g
baton plan --import-plan f --dry-run --max-amend-cycles 3 --knowledge k --knowledge-pack k; baton plan --template; baton goal g --no-execute
baton plan-edit --plan-file f --set-risk r --set-type t --set-complexity c --swap-agent 1.1 a --set-description 1.1 d --set-model 1.1 m
baton plan-edit --remove-phase 1 --add-phase p --add-agent a --dry-run
baton execute start --plan f --dry-run --task-id t --output json; baton execute next --all --terse --force --justification j --output text
baton execute dispatched --step-id 1.1 --agent a
baton execute record --step-id 1.1 --agent a --status failed --outcome o --files a,b --commit c --tokens 1 --duration 1.5 --error e
baton execute gate --phase-id 1 --result pass --gate-output o; baton execute retry-gate --phase-id 1; baton execute fail --phase-id 1
baton execute approve --phase-id 1 --result approve-with-feedback --notes n; baton execute cancel --reason r; baton execute switch t
baton execute amend --description d --add-phase p:a --after-phase 1 --add-step 1:a:t`) {
		if got := term.parse(words...); !got.accepted() {
			t.Errorf("%q is refused: %s", words, got.stderr)
		}
	}
}

// The guard reads baton's command lines by a table of its own, which must know each spelling.
func TestTheGuardKnowsEachFlagThatWrites(t *testing.T) {
	t.Parallel()
	dir := newTerminal(t).dir
	e, err := engine.Load(t.Context(), engine.Options{Dir: dir})
	if err != nil {
		t.Fatal(err)
	}
	for cmd := range commands() {
		var names []string
		if cmd.Flag("out") != nil {
			names = append(mapped(spellings["out"], func(s string) string { return "--" + s }), "--out", "-o")
		} else if cmd.Name() == "plan-edit" {
			names = append(mapped(spellings["plan"], func(s string) string { return "--" + s }), "--plan")
		}
		for _, name := range names {
			line := strings.Join(with(cmd, name, ".env"), " ")
			result, err := e.Check(t.Context(), engine.Request{Call: engine.Shell(line, dir)})
			if err != nil || result.Decision.Action != engine.Deny {
				t.Errorf("%s: %s, %v; want a denial", line, result.Decision.Action, err)
			}
		}
	}
}
