package programs

import (
	"fmt"
	"strings"
	"testing"
)

// parse reads a command line by an entry whose lines are joined by semicolons.
func parse(t *testing.T, table, line string) *Line {
	t.Helper()
	section, err := (&entry{stanzas: []string{strings.ReplaceAll(table, ";", "\n")}}).decode()
	if err != nil {
		t.Fatal(err)
	}
	return section.Parse(strings.Fields(line))
}

func TestGrammar(t *testing.T) {
	for _, c := range []struct{ table, line, want string }{
		{"", "- +a b=c /d -ef --g=h -i=j", "map[--g:[h] -e:[] -f:[] -i:[j]] [- +a b=c /d]"},
		{"flags -a= -b== -c=? -de", "-a 1 -a=2 -b3 4 -c 5 -de -a", "map[-a:[1 2] -b:[3 4] -c:[] -de:[]] [5]"},
		{"flags --all", "--al", "map[--al:[]] []"},
		{"flags --all,--also --any; style abbreviate", "--al --a --b", "map[--a:[] --also:[] --b:[]] []"},
		{"flags -a,--all; style single-dash", "--a -all -bc --d", "map[--all:[] --bc:[] -d:[]] []"},
		{"flags --all=; style single-dash ignore-case", "-ALL:x", "map[--all:[x]] []"},
		{"flags --all", "--ALL", "map[--ALL:[]] []"},
		{"flags -f=; style bare-first", "-x a", "map[-x:[]] [a]"},
		{"style bare-first", "", "map[] []"},
		{"style pairs", "a=b c", "map[a:[b]] [c]"},
		{"style plus", "+ab cd", "map[+a:[] +b:[]] [cd]"},
		{"flags /s /q; style slash", "/S/Q /s/x s", "map[/q:[] /s:[]] [/s/x s]"},
		{"flags /s", "/s", "map[] [/s]"},
		{"sub a; style ordered", "b a -c d -e", "map[-c:[] -e:[]] [b a d]"},
		{"style ordered; sub a", "a -b c -d", "map[-b:[]] [a c -d]"},
		{"style ordered; sub a; style ordered=2", "a b -c d -e", "map[-c:[]] [a b d -e]"},
		{"flags --all; style abbreviate single-dash ignore-case; sub a", "a -AL", "map[--all:[]] [a]"},
		{"flags --all; sub a; style abbreviate single-dash ignore-case", "a -AL", "map[--all:[]] [a]"},
		{"flags -b=; style own-flags; sub a", "-b 1 a -b 2", "map[-b:[1]] [a 2]"},
		{"sub a b, c; flags -d=; sub a b; flags -e=", "a b -d 1 -e 2", "map[-d:[1] -e:[2]] [a b]"},
		{"like rm", "-f", "map[--force:[]] []"},
	} {
		l := parse(t, c.table, c.line)
		if got := fmt.Sprint(l.Flags, l.Operands); got != c.want {
			t.Errorf("%q by %q: got %s, want %s", c.line, c.table, got, c.want)
		}
	}
}

func TestInert(t *testing.T) {
	const dry = "inert --dry; sub a"
	for _, c := range []struct {
		table, line string
		want        bool
	}{
		{"", "", false}, {"", "a --help", true}, {"", "--version", true}, {"", "--help=a", false}, {"", "--version=1", false},
		{"style abbreviate", "a --help", false}, {"style abbreviate", "--help a b", true}, {"style abbreviate", "a --help b", false},
		{"style abbreviate; sub a", "b --help", true},
		{dry, "a", false}, {dry, "a --dry", true}, {dry, "--dry=client", true}, {dry, "--dry --no-dry", false},
		{dry, "--dry=False", false}, {dry, "--dry=$false", false}, {dry, "--dry=none", false}, {dry, "--dry=1 --dry=0", false},
	} {
		if got := parse(t, c.table, c.line).Inert(); got != c.want {
			t.Errorf("%q by %q: got %v", c.line, c.table, got)
		}
	}
}

func TestActions(t *testing.T) {
	for _, c := range []struct{ table, line, want string }{
		{"read $1,$-1; write $2..; delete $1..-2; run $4; cwd $-4", "a b c", "read[a c] write[b c] delete[a b] run[] cwd[]"},
		{"read $--; write stdin|--x|'y'; run $1|'y'", "a -- b", "read[b] write[y] run[a]"},
		{"read $@ match=a* except=*b", "ab ac/d ba", "read[ac/d]"},
		{"read --a", "--a= --a=b", "read[ b]"},
		{"read $@ match=[!a]", "a b", "read[b]"},
		{"read $@ after=@ before=: base; run $@ join; shell $9 join", "a @b/c:d", "read[c] run[a @b/c:d] shell[]"},
		{"read $1 if=-a if=$2,$1:b*; write $1 unless=-b,$2; run $1 if=-b; cwd $1 unless=-a", "-a bc", "read[bc] write[bc]"},
		{"cwd 'a'; read 'b'; cwd 'c'; sub x; cwd 'd'; sub x y; run $@", "x y z", "cwd[a] cwd[c] cwd[d] run[z]"},
	} {
		l := parse(t, c.table, c.line)
		var got []string
		for _, a := range l.Actions() {
			if a.Applies(l) {
				got = append(got, a.Verb+fmt.Sprint(a.Values(l)))
			}
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%q by %q: got %q, want %s", c.line, c.table, got, c.want)
		}
	}
}

func TestFamilyIsInherited(t *testing.T) {
	if got := parse(t, "family f; sub a", "a").Family(); got != "f" {
		t.Errorf("got %q", got)
	}
}

func TestEntriesIncludeEachOtherToALimit(t *testing.T) {
	e := &entry{stanzas: []string{"like unlink"}}
	if within, past := (&Section{}).include(e, maxLikeDepth), (&Section{}).include(e, maxLikeDepth+1); within != nil || past == nil {
		t.Errorf("got %v and %v", within, past)
	}
}
