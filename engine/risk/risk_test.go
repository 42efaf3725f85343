package risk_test

import (
	"errors"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"baton/engine"
	"baton/engine/risk"
)

func load(tb testing.TB, dir string) *engine.Engine {
	tb.Helper()
	e, err := engine.Load(tb.Context(), engine.Options{Dir: dir})
	if err != nil {
		tb.Fatal(err)
	}
	return e
}

// labelled yields each task of a file, and the heading that it stands under.
func labelled(t *testing.T, file string) iter.Seq2[string, string] {
	raw, err := os.ReadFile(filepath.Join("testdata", file))
	if err != nil {
		t.Fatal(err)
	}
	return func(yield func(task, label string) bool) {
		label := ""
		for line := range strings.Lines(string(raw)) {
			switch task := strings.TrimSpace(line); {
			case task == "" || task[0] == '#':
			case task[0] == '[' && strings.HasSuffix(task, "]"):
				label = strings.Trim(task, "[]")
			case !yield(task, label):
				return
			}
		}
	}
}

func TestLabelledTasks(t *testing.T) {
	t.Parallel()
	e := load(t, t.TempDir())
	for task, want := range labelled(t, "tasks.txt") {
		result, err := risk.Classify(t.Context(), e, task, nil)
		if got := result.Level + " " + result.Preset; err != nil || got != want {
			t.Errorf("%q: got %s %v (%v), want %s", task, got, result.Found, err, want)
		}
	}
}

// With -v this prints the accuracy. The counts of errors may only fall.
func TestAccuracy(t *testing.T) {
	t.Parallel()
	type faults struct{ wrong, highCalledLow, falseHigh int }
	for file, most := range map[string]faults{"studied.txt": {4, 0, 2}, "sealed.txt": {11, 5, 1}, "blind.txt": {11, 5, 5}} {
		t.Run(file, func(t *testing.T) {
			t.Parallel()
			e, got, labels := load(t, t.TempDir()), faults{}, map[string]int{}
			for task, want := range labelled(t, file) {
				result, err := risk.Classify(t.Context(), e, task, nil)
				if err != nil {
					t.Fatalf("%q: %v", task, err)
				}
				if labels[want]++; result.Level == want {
					continue
				}
				got.wrong++
				if want == "HIGH" && result.Level == "LOW" {
					got.highCalledLow++
				} else if want != "HIGH" && (result.Level == "HIGH" || result.Level == "CRITICAL") {
					got.falseHigh++
				}
			}
			t.Logf("of %v: %+v", labels, got)
			if labels["HIGH"] == 0 || got.wrong > most.wrong || got.highCalledLow > most.highCalledLow || got.falseHigh > most.falseHigh {
				t.Errorf("got %+v, want at most %+v", got, most)
			}
		})
	}
}

func TestFoldersAboveTheProjectAreNoSignal(t *testing.T) {
	root := filepath.Join(t.TempDir(), "deploy")
	if err := os.MkdirAll(filepath.Join(root, ".claude"), 0o755); err != nil {
		t.Fatal(err)
	}
	files := []string{filepath.Join(root, "main.go"), filepath.Join(root, "auth", "check.go")}
	result, err := risk.Classify(t.Context(), load(t, root), "Tidy up", files)
	if want := []string{"path:auth/"}; err != nil || !slices.Equal(result.Found, want) {
		t.Errorf("got %v (%v), want %v", result.Found, err, want)
	}
}

func TestInputPastALimitIsRefused(t *testing.T) {
	e := load(t, t.TempDir())
	for name, c := range map[string]struct {
		task  string
		files int
	}{
		"blank":      {" \n", 0},
		"long":       {strings.Repeat("a", risk.MaxTaskBytes+1), 0},
		"many files": {"Tidy up", risk.MaxFiles + 1},
	} {
		if _, err := risk.Classify(t.Context(), e, c.task, make([]string, c.files)); !errors.Is(err, risk.ErrInput) {
			t.Errorf("%s: got %v, want ErrInput", name, err)
		}
	}
}

func BenchmarkClassify(b *testing.B) {
	raw, err := os.ReadFile("testdata/tasks.txt")
	if err != nil {
		b.Fatal(err)
	}
	e := load(b, b.TempDir())
	for name, task := range map[string]string{
		"sentence": "Rotate session tokens on privilege change",
		"limit":    strings.Repeat(string(raw), risk.MaxTaskBytes/len(raw)),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := risk.Classify(b.Context(), e, task, nil); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
