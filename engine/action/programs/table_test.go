package programs

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestEveryEntryDecodes(t *testing.T) {
	for name, e := range index() {
		if _, err := e.decode(); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestParse(t *testing.T) {
	for line, want := range map[string]string{
		"rm a -Rf --verb -- -b":           "map[--force:[] --recursive:[] --verbose:[]] [a -b]",
		"cp -rtdir a":                     "map[--recursive:[] --target-directory:[dir]] [a]",
		"sed -i.bak -ne p a":              "map[--expression:[p] --in-place:[.bak] --quiet:[]] [a]",
		"tar xfC a.tar dir":               "map[--directory:[dir] --extract:[] --file:[a.tar]] []",
		"jq --arg a b .":                  "map[--arg:[a b]] [.]",
		"dd of=a":                         "map[of:[a]] []",
		"python3.12 -Bm pip -c x":         "map[-B:[] -m:[pip]] [-c x]",
		"ssh host -p 22 ls -l":            "map[-p:[22]] [host ls -l]",
		"docker exec -u me db ls -u":      "map[--user:[me]] [exec db ls -u]",
		"mkfs.ext4 -L name /dev/sda":      "map[--label:[name]] [/dev/sda]",
		"remove-item -REC a":              "map[--recursive:[]] [a]",
		"unlisted -ab --c=d -long=e rest": "map[--c:[d] -a:[] -ab:[] -b:[] -long:[e]] [rest]",
		"unlisted -a b":                   "map[-a:[]] [b]",
	} {
		words := strings.Fields(line)
		l := Lookup(words[0]).Parse(words[1:])
		if got := fmt.Sprint(l.Flags, l.Operands); got != want {
			t.Errorf("%s: got %s, want %s", line, got, want)
		}
	}
}

func TestBadLinesAreRefused(t *testing.T) {
	for _, line := range []string{
		"erase $@", "read $x", "read $1 loudly", "style odd", "flags -a=!", "like nothing", "family",
		"read $0", "read $1..x", "read $x..1", "read $1,", "read $1 if=$x", "read $1 to=$x", "read $1 onto=$x", "inert $x", "style ordered=x",
	} {
		if _, err := (&entry{stanzas: []string{line}}).decode(); err == nil {
			t.Errorf("%q was accepted", line)
		}
	}
}

func TestAtLeast100ProgramsHaveEffects(t *testing.T) {
	count := 0
	for name := range index() {
		if slices.ContainsFunc(Lookup(name).actions, func(a *Action) bool {
			return slices.Contains([]string{"read", "write", "delete", "copy", "move", "network"}, a.Verb)
		}) {
			count++
		}
	}
	if t.Logf("%d of %d entries have effects", count, len(index())); count < 100 {
		t.Error("too few")
	}
}

func BenchmarkColdStart(b *testing.B) {
	for b.Loop() {
		if _, err := readIndex()["git"].decode(); err != nil {
			b.Fatal(err)
		}
	}
}
