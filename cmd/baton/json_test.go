package main

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/tidwall/gjson"

	"baton/engine/git/gittest"
)

const storyPlan = `{"version": 1, "task_id": "greet", "task_summary": "Add a greeting", "phases": [
  {"phase_id": 1, "name": "Implement", "approval_required": true, "gate": {"gate_type": "test", "command": "true"}, "steps": [
    {"step_id": "1.1", "agent_name": "backend-engineer", "task_description": "Add a greeting", "tests": ["git diff --check"],
     "allowed_paths": ["src/"], "acceptance_criteria": ["The greeting is there."]}]}]}`

// stories use every command, each in a project of its own. A line starts with its exit code.
var stories = map[string]string{
	"guard": `
0 baton init
0 baton init --remove
1 baton doctor
0 baton explain 'git push --force origin main'
0 baton input ls
0 baton except list
0 baton except add secrets.read --reason x --once
0 baton except remove secrets.read
0 baton integrity verify
0 baton integrity record
0 baton check
0 baton sandbox -- git --version
0 baton policy
0 baton policy --show regulated
0 baton policy --check auditor --files a
0 baton policy rules git
1 baton policy test
0 baton policy export ../builtin
0 baton classify 'Tidy the helpers'
0 baton replay
0 baton gates
0 baton version
0 baton completion bash
0 baton completion zsh
0 baton completion fish
0 baton completion powershell`,
	"packs": `
0 baton keys list
0 baton packs list
0 baton packs update
0 baton packs init ledger
0 baton packs validate
0 baton packs test
0 baton packs build ledger
1 baton packs publish localhost/ledger
0 baton keys generate
0 baton keys trust default
0 baton packs sign ledger
0 baton packs verify ledger
0 baton packs install sox
0 baton sandbox confirm sox --dry-run
0 baton packs remove sox
0 baton compliance checkpoint
0 baton keys revoke default`,
	"plans": `
0 baton spec list
0 baton spec import spec.md
0 baton spec show spec
0 baton spec bounce spec --feedback x
0 baton spec approve spec
0 baton plan 'Tidy the helpers' --dry-run
0 baton goal 'The helpers are tidy'
0 baton plan-edit --set-complexity light
0 baton execute start
0 baton execute fail
0 baton execute cancel`,
	"run": `
0 baton status
0 baton compliance
0 baton compliance log
0 baton log
0 baton execute list
0 baton execute start --plan plan.json
0 baton execute next
0 baton execute switch greet
0 baton execute amend --step 1.1 --criterion 'It is short.'
0 baton execute dispatched --step 1.1
0 baton execute resume
0 baton execute record --step 1.1 --status failed
0 baton execute retry --step 1.1
2 baton execute team-record --member-id 1.1.a
0 BATON_ROLE=implementer baton wait
0 BATON_ROLE=implementer baton ask 'In English?' --timeout 5m &
0 baton execute next --wait --timeout 5m
0 baton execute answer --text Yes
0 BATON_ROLE=implementer baton handover Done
1 baton execute retry-gate --phase-id 1
0 baton execute approve --phase-id 1 --result approve
0 baton execute gate --phase-id 1
0 baton execute status
0 baton execute complete
0 baton report greet
0 baton report greet --html
0 baton compliance list
0 baton compliance show greet
0 baton compliance verify
0 baton compliance export --out ../log.csv
0 baton evidence bundle greet
0 baton evidence verify .claude/team-context/evidence/greet
0 baton compliance rechain
0 baton compliance rotate`,
}

func TestJSONIsOneValue(t *testing.T) {
	t.Parallel()
	for name, story := range stories {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			term := newRepository(t)
			var background sync.WaitGroup
			defer background.Wait()
			for line := range strings.SplitSeq(strings.TrimSpace(story), "\n") {
				words := batonLines(t, line[2:])[0]
				tell := func() {
					got := term.run(slices.Insert(words, slices.Index(words, "baton")+1, "--json")...)
					if got.code != int(line[0]-'0') || !json.Valid([]byte(got.stdout)) {
						t.Errorf("%s: exits %d, and prints:\n%s%s", line, got.code, got.stdout, got.stderr)
					}
					for _, fault := range shapeFaults("", gjson.Parse(got.stdout)) {
						t.Errorf("%s: %s", line, fault)
					}
				}
				if strings.HasSuffix(line, "&") {
					background.Go(tell)
				} else if tell(); t.Failed() {
					return
				}
			}
		})
	}
}

func TestEveryCommandIsInAStory(t *testing.T) {
	t.Parallel()
	term, told := newTerminal(t), map[string]bool{"baton help": true}
	for _, story := range stories {
		for line := range strings.SplitSeq(strings.TrimSpace(story), "\n") {
			told[term.parse(batonLines(t, line[2:])[0]...).command.CommandPath()] = true
		}
	}
	for cmd := range commands() {
		switch {
		case told[cmd.CommandPath()] || isHook(cmd):
		case !cmd.HasSubCommands():
			t.Errorf("add %s to a story, so that its JSON is checked", cmd.CommandPath())
		default:
			if got := term.run(with(cmd, "--json")...); got.code != exitBadInput || !json.Valid([]byte(got.stdout)) {
				t.Errorf("%s --json exits %d, and prints %q", cmd.CommandPath(), got.code, got.stdout)
			}
		}
	}
}

func newRepository(t *testing.T) terminal {
	term, repo := newTerminal(t), gittest.New(t)
	repo.Commit("plan.json", storyPlan, "spec.md", "# Tidy the helpers\n")
	term.dir = repo.Dir
	return term
}

var (
	snakeCase = regexp.MustCompile(`^[a-z0-9]+(_[a-z0-9]+)*$`)
	// keyedByData are the objects whose keys are paths, flags, events and the like.
	keyedByData = []string{"files", "flags", "hooks"}
	// nullable are the fields that hold one value or none.
	nullable = []string{"signer"}
)

func shapeFaults(key string, value gjson.Result) (faults []string) {
	if value.Type == gjson.Null && !slices.Contains(nullable, key) {
		return []string{key + " is null"}
	}
	if value.IsObject() || value.IsArray() {
		value.ForEach(func(name, inner gjson.Result) bool {
			if value.IsObject() && !snakeCase.MatchString(name.Str) && !slices.Contains(keyedByData, key) {
				faults = append(faults, key+"."+name.Str+" is not in snake_case")
			}
			faults = append(faults, shapeFaults(name.Str, inner)...)
			return true
		})
	}
	return faults
}

func TestNoListIsNull(t *testing.T) {
	t.Parallel()
	type inner struct {
		List []string `json:"list"`
	}
	shared := &inner{}
	var out strings.Builder
	err := writeJSON(&out, struct {
		inner
		Pointer *inner           `json:"pointer"`
		None    *inner           `json:"none"`
		Items   []any            `json:"items"`
		Named   map[string]inner `json:"named"`
		Empty   map[string]int   `json:"empty"`
		Omitted []int            `json:"omitted,omitzero"`
		Raw     json.RawMessage  `json:"raw"`
	}{Pointer: shared, Items: []any{inner{}, nil}, Named: map[string]inner{"a": {}}, Raw: json.RawMessage(`{"kept":null}`)})
	const want = `{"list":[],"pointer":{"list":[]},"none":null,"items":[{"list":[]},null],"named":{"a":{"list":[]}},"empty":{},"raw":{"kept":null}}`
	if got := strings.Join(strings.Fields(out.String()), ""); err != nil || got != want {
		t.Errorf("got %s, %v\nwant %s", got, err, want)
	}
	if shared.List != nil {
		t.Error("printing changed the result")
	}
}
