package tests

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"baton/bundle/checkpoint"
	"baton/engine/duty"
	"baton/engine/plan"
	"baton/engine/preset"
	"baton/engine/run"
	"baton/engine/spec"
	"baton/tests/harness"
)

const storedState = ".claude/team-context/"

// storedProject returns a project that holds what the first release stored.
func storedProject(t *testing.T) *harness.Project {
	t.Helper()
	t.Parallel()
	archive, err := txtar.ParseFile(filepath.Join("testdata", "stored-v1.txtar"))
	if err != nil {
		t.Fatal(err)
	}
	p := harness.NewProject(t, bin)
	p.Env = append(p.Env, "BATON_RESIDENT=0", "BATON_MODEL=off", "BATON_KEY_PASSWORD=example")
	for _, file := range archive.Files {
		p.Write(filepath.Join("..", file.Name), string(file.Data))
	}
	return p
}

func TestWhatTheFirstReleaseStoredOpens(t *testing.T) {
	p := storedProject(t)
	for _, c := range [][2]string{
		{"compliance verify --checkpoint checkpoint.json", `22 entries verified.*the first 22 entries`},
		{"compliance log", `echo A=1 > \.env`},
		{"keys list", `lost .*revoked .*lost laptop.*old .*revoked .*retired.*release .*trusted .*checkpoint, verdict`},
		{"compliance checkpoint --key release", `"key_id": "e9db481025f9`},
		{"except list", `secrets.read .*\.env\.test .*test values.*git.force-push .*git push -f .*a leaked key`},
		{"policy --json", `"active": "security"`},
		{"spec show spec", `approved.*Greet each guest`},
		{"execute list", `greet .*complete`},
		{"report", `\*\*complete\*\*.*src/a.txt.*APPROVE.WITH.CONCERNS.*Only in English`},
		{"evidence bundle greet --output out", `greet`},
		{"evidence verify out/evidence/greet", `all checks passed`},
		{"plan Add --json", `1 recorded run`},
	} {
		got := p.Run(nil, strings.Fields("baton "+c[0])...)
		if got.Exit != 0 || !regexp.MustCompile("(?s)"+c[1]).MatchString(got.Stdout) {
			t.Errorf("baton %s: want %q, got %+v", c[0], c[1], got)
		}
	}
}

// A field that is renamed or dropped would be ignored in silence, so each value must come back.
func TestEveryStoredValueIsRead(t *testing.T) {
	p := storedProject(t)
	for path, into := range map[string]any{
		filepath.Join(p.Root, "checkpoint.json"):                                    new(checkpoint.Checkpoint),
		filepath.Join(p.Root, ".claude/active-policy.json"):                         new(preset.Active),
		filepath.Join(p.Root, storedState, "plan.json"):                             new(plan.Plan),
		filepath.Join(p.Root, storedState, "history.jsonl"):                         new(plan.Run),
		filepath.Join(p.Root, storedState, "specs/spec.json"):                       new(spec.Spec),
		filepath.Join(p.Root, storedState, "executions/greet/execution-state.json"): new(run.State),

		"../engine/plan/testdata/v1/plan.json":     new(plan.Plan),
		"../engine/plan/testdata/v1/history.jsonl": new(plan.Run),
		"../engine/spec/testdata/version1.json":    new(spec.Spec),
		"../engine/run/testdata/state-v1.json":     new(run.State),
		"../engine/duty/testdata/v1.json":          new(duty.Board),
	} {
		var stored, kept any
		raw, err := os.ReadFile(path)
		if err != nil || json.Unmarshal(raw, &stored) != nil || json.Unmarshal(raw, into) != nil {
			t.Fatalf("%s does not open: %v", path, err)
		}
		if again, err := json.Marshal(into); err != nil || json.Unmarshal(again, &kept) != nil {
			t.Fatalf("%s cannot be stored again: %v", path, err)
		}
		if at := lost(stored, kept); at != "" {
			t.Errorf("%s loses %s", path, at)
		}
	}
}

// lost returns the place of a value of stored that kept lacks, or "".
func lost(stored, kept any) string {
	switch stored := stored.(type) {
	case map[string]any:
		other, _ := kept.(map[string]any)
		for key, value := range stored {
			if at := lost(value, other[key]); at != "" {
				return key + "." + at
			}
		}
	case []any:
		other, _ := kept.([]any)
		if len(other) != len(stored) {
			return "items"
		}
		for i, value := range stored {
			if at := lost(value, other[i]); at != "" {
				return at
			}
		}
	default:
		if !reflect.DeepEqual(stored, kept) {
			return "value"
		}
	}
	return ""
}

func TestALaterFormatIsRefusedByName(t *testing.T) {
	p := storedProject(t)
	if got := p.Run(nil, "baton", "evidence", "bundle", "greet", "--output", "out"); got.Exit != 0 {
		t.Fatalf("%+v", got)
	}
	version := regexp.MustCompile(`"(version|baton_checkpoint|baton_format|format)": ?1\b`)
	for file, command := range map[string]string{
		"checkpoint.json":                  "compliance verify --checkpoint checkpoint.json",
		"out/evidence/greet/manifest.json": "evidence verify out/evidence/greet",
		"../.config/baton/trust.json":      "keys list",
		".claude/trust.json":               "keys list",
		".claude/baton.json":               "except list",
		".claude/active-policy.json":       "explain ls",

		storedState + "exceptions.json":                       "except list",
		storedState + "compliance-audit.rotated-000001.jsonl": "compliance verify",
		storedState + "plan.json":                             "execute start",
		storedState + "history.jsonl":                         "plan Add",
		storedState + "specs/spec.json":                       "spec show spec",
		storedState + "executions/greet/execution-state.json": "report",
	} {
		raw, err := os.ReadFile(filepath.Join(p.Root, file))
		if err != nil {
			t.Fatal(err)
		}
		later := version.ReplaceAll(raw, []byte(`"$1": 2`))
		p.Write(file, string(later))
		got := p.Run(nil, strings.Fields("baton "+command)...)
		if !strings.Contains(got.Stdout+got.Stderr, "upgrade") {
			t.Errorf("%s: baton %s gave %+v", file, command, got)
		}
		if after, _ := os.ReadFile(filepath.Join(p.Root, file)); !bytes.Equal(after, later) {
			t.Errorf("baton %s changed %s", command, file)
		}
		p.Write(file, string(raw))
	}
}
