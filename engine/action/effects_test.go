package action

import (
	"encoding/json"
	"os"
	"path"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

type example struct{ script, want string }

// examples reads a file in testdata: each script, then "=>" and what is wanted of it.
func examples(t testing.TB, name string) (all []example) {
	t.Helper()
	raw, err := os.ReadFile("testdata/" + name + ".txt")
	must(t, err)
	spaces := strings.NewReplacer("⏎", "\n", "⇥", "\t")
	for line := range strings.Lines(string(raw)) {
		if at := strings.LastIndex(line, " =>"); at >= 0 && line[0] != '#' {
			script, want := line[:at], line[at+len(" =>"):]
			all = append(all, example{spaces.Replace(script), spaces.Replace(strings.TrimSpace(want))})
		}
	}
	return all
}

// atHome spells the place's home folder as /home/dev.
func atHome(place Place, s string) string {
	return strings.ReplaceAll(s, path.Dir(place.Home), "/home")
}

func TestEffects(t *testing.T) {
	place := newPlace(t)
	for _, e := range append(examples(t, "effects"), examples(t, "corners")...) {
		if got := outline(place, describe(t, place, e.script)); got != e.want {
			t.Errorf("%q\n got: %s\nwant: %s", e.script, got, e.want)
		}
	}
}

func TestWords(t *testing.T) {
	place := newPlace(t)
	for _, e := range examples(t, "words") {
		var shown []string
		for _, c := range describe(t, place, e.script).Commands {
			if c.Program == "show" {
				shown = append(shown, "["+strings.Join(c.Args, "|")+"]")
			}
		}
		if got := atHome(place, strings.Join(shown, " ")); got != e.want {
			t.Errorf("%q\n got: %s\nwant: %s", e.script, got, e.want)
		}
	}
}

func TestFacts(t *testing.T) {
	place := newPlace(t)
	for _, e := range examples(t, "facts") {
		var facts strings.Builder
		encoder := json.NewEncoder(&facts)
		encoder.SetEscapeHTML(false)
		must(t, encoder.Encode(describe(t, place, e.script)))
		query, want, _ := strings.Cut(e.want, " is ")
		if got := gjson.Get(atHome(place, facts.String()), query).Raw; got != want {
			t.Errorf("%q: %s\n got: %s\nwant: %s", e.script, query, got, want)
		}
	}
}
