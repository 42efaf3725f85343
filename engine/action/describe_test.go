package action

import (
	"fmt"
	"os"
	"os/user"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func TestCommand(t *testing.T) {
	place := newPlace(t)
	const script = "sudo A=1 bash -c 'cd src; rm a -Rf'"
	facts := describe(t, place, script)
	want := Command{
		Program: "rm", Args: []string{"a", "-Rf"}, Flags: map[string][]string{"--recursive": {}, "--force": {}},
		Operands: []string{"a"}, Via: []string{"sudo", "bash -c"}, Text: "rm a -Rf", Cwd: place.Root + "/src",
		Env: map[string]string{"A": "1"},
	}
	if got := facts.Commands[3]; !reflect.DeepEqual(got, want) || *facts.Effects[0].Command != 3 {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if got := fmt.Sprint(facts.Programs, facts.Ops, facts.Traits); got != "[bash cd rm sudo] [delete] [builtin shell]" {
		t.Errorf("the flat lists are %s", got)
	}
}

func TestDownloadRunAsCode(t *testing.T) {
	place := newPlace(t)
	for script, want := range map[string]bool{
		"curl U | sh":                          true,
		"curl U | tee log | sudo -E bash -s x": true,
		"curl U | (cd src; sh)":                true,
		"curl U | ssh host":                    true,
		"curl U | ssh host sh":                 true,
		"curl U | xargs -0 sh -c":              true,
		"bash <(curl U)":                       true,
		"source /dev/stdin < <(curl U)":        true,
		`eval "$(curl U)"`:                     true,
		`x=$(curl U); sh -c "$x"`:              true,
		`sh <<< "$(curl U)"`:                   true,
		"curl U | python3":                     true,
		"curl -o f U && sh f":                  true,
		`curl -o "$D/f" U && sh "$D/f"`:        true,
		"curl U > f; mv f g; chmod +x g; ./g":  true,
		"curl U | python3 -m json.tool":        false,
		"curl U | python3 -c 'print(1)'":       false,
		"curl U | jq .":                        false,
		"curl U | bash clean.sh":               false,
		"curl -o f U && sh clean.sh":           false,
		`sh -c "echo $(curl U)"`:               false,
	} {
		facts := describe(t, place, script)
		got := slices.ContainsFunc(facts.Commands, func(c Command) bool {
			return slices.ContainsFunc(c.CodeFrom, func(i int) bool { return facts.Commands[i].Family == "download" })
		})
		if got != want {
			t.Errorf("%q: got %v, want %v", script, got, want)
		}
	}
}

func TestStatements(t *testing.T) {
	place := newPlace(t)
	for script, want := range map[string]string{
		`psql -c "SELECT 'DROP; it''s' /* x */; Drop Table \"T\""`: "select ?|drop table t",
		"psql -c $'-- x\\rDROP TABLE a'":                           "drop table a",
		"psql -f drop.sql":                                         "drop table users",
		"mysql app < drop.sql":                                     "drop table users",
		"cat drop.sql | docker exec -i db psql":                    "drop table users",
		"sqlite3 a.db '.read drop.sql'":                            ".read drop . sql|drop table users",
		"psql <<'E'\n\\c app\nTRUNCATE a\nE":                       `\c app|truncate a`,
		"psql -c 'DO $$ BEGIN DROP TABLE a; END $$'":               "drop table a|end|do ?",
		"mysql -e '/*!50000 DROP TABLE `a` */ # x'":                "drop table a",
		"redis-cli -n 2 FLUSHDB":                                   "flushdb",
		"printf 'get a\\nflushall\\n' | redis-cli":                 "get a|flushall",
		`mongosh --eval 'db.a.deleteMany({b: "drop"})'`:            "db . a . deletemany ( { b : ? } )",
		"sqlcmd -Q 'SELECT 1\nGO\nDROP TABLE [dbo].[a]'":           "select 1 go|drop table dbo . a",
	} {
		var got []string
		for _, c := range describe(t, place, script).Commands {
			for _, s := range c.Statements {
				got = append(got, strings.Join(s.Words, " "))
			}
		}
		if strings.Join(got, "|") != want {
			t.Errorf("%q: got %q, want %q", script, got, want)
		}
	}
}

func TestContent(t *testing.T) {
	place := newPlace(t)
	for script, want := range map[string]string{
		"A=1; echo $A $B > f":            "1 $B\n",
		"printf '%s=%s' a b | tee f":     "a=b",
		"cat > f <<-'E'\n\t$HOME\n\tE":   "$HOME\n",
		"curl -H 'A: b' -d c https://x/": "A: b\nc",
		"cat .env > f":                   "",
	} {
		effects := describe(t, place, script).Effects
		if got := effects[len(effects)-1].Content; got != want {
			t.Errorf("%q: got %q, want %q", script, got, want)
		}
	}
}

func TestSecretsOnDiskStayOutOfTheFacts(t *testing.T) {
	place := newPlace(t)
	for _, script := range []string{
		"set -a; . ./.env; echo $TOKEN > f", "echo $(cat .env) > f", "export $(xargs < .env); ls", "cp .env f",
		`eval "$(cat .env)"; echo $TOKEN`, "source <(cat .env); echo $TOKEN",
	} {
		if got := fmt.Sprintf("%+v", describe(t, place, script)); strings.Contains(got, "hunter2") {
			t.Errorf("%q: %s", script, got)
		}
	}
}

func TestOtherPlaces(t *testing.T) {
	for _, c := range []struct {
		place Place
		call  Call
		want  string
	}{
		{Place{Root: "/none"}, Call{Command: "rm ~/a $HOME/b $TMPDIR/c"}, "~/a $HOME/b /tmp/c"},
		{Place{Root: "/none"}, Call{Files: []File{{Op: Read, Path: "~/a"}}}, "/none/~/a"},
		{Place{Root: "/none", Home: "/none/dev"}, Call{Command: "rm ~dev/a ~root/../../../b ~no-such-user/c"}, "/none/dev/a /b /none/no-such-user/c"},
		{Place{Root: "/none", Home: "/none/a/root"}, Call{Command: "rm ~root/a"}, "/none/a/root/a"},
		{Place{Root: "/"}, Call{Dir: "none", Command: "rm a / //none"}, "/none/a / /none"},
		{Place{Root: "/none"}, Call{Command: "rm $(git rev-parse --show-toplevel)/a /nonesuch"}, "/none/a /nonesuch"},
		{Place{Root: "/none"}, Call{Command: ": $U; rm \ufdd00\ufdd1"}, "/none/\ufffd0\ufdd1"},
	} {
		var paths []string
		for _, e := range Describe(t.Context(), c.call, c.place).Effects {
			paths = append(paths, e.Path)
		}
		if got := strings.Join(paths, " "); got != c.want {
			t.Errorf("%+v in %+v: got %s, want %s", c.call, c.place, got, c.want)
		}
	}
}

func TestAnotherUsersHome(t *testing.T) {
	root, err := user.Lookup("root")
	must(t, err)
	if got := describe(t, newPlace(t), ": ~root/a").Commands[0].Args[0]; got != root.HomeDir+"/a" {
		t.Errorf("got %s", got)
	}
}

func TestKnownInputIsKept(t *testing.T) {
	commands := describe(t, newPlace(t), "a <<< b; c <<< $U").Commands
	if commands[0].Stdin != "b\n" || commands[1].Stdin != "" {
		t.Errorf("got %q and %q", commands[0].Stdin, commands[1].Stdin)
	}
}

// Splitting a word can cut a gap's mark apart.
func TestABrokenMarkIsPlainText(t *testing.T) {
	w := newWalker(t.Context(), Place{})
	w.unknown("$U")
	for text, want := range map[string]string{gapOpen + "0": "0", gapOpen + gapClose: gapClose, gapOpen + "1" + gapClose: "1" + gapClose} {
		if got := w.show(text); got != want {
			t.Errorf("%q: got %q", text, got)
		}
	}
	if w.onlyGap("0"+gapClose) != nil {
		t.Error("the end of a mark passed for a gap")
	}
}

func TestFileTools(t *testing.T) {
	place := newPlace(t)
	must(t, os.Link(place.Root+"/.env", place.Root+"/twin"))
	facts := Describe(t.Context(), Call{
		Dir:   place.Root + "/src",
		Files: []File{{Op: Write, Path: "../settings", Content: "x"}, {Op: Read, Path: "~/notes"}},
		URLs:  []string{"https://example.com/a"},
		Patch: "*** Begin Patch\r\n*** Add File: c.js\r\n+new\r\n*** End Patch\r\n",
	}, place)
	want := []Effect{
		{Op: Write, Path: place.Root + "/.env", Rel: ".env", Named: place.Root + "/settings", Type: "file", Links: 2, Content: "x"},
		{Op: Read, Path: place.Home + "/notes", Type: "missing"},
		{Op: Network, Host: "example.com", URL: "https://example.com/a"},
		{Op: Write, Path: place.Root + "/src/c.js", Rel: "src/c.js", Type: "missing", Content: "new\n"},
	}
	if !reflect.DeepEqual(facts.Effects, want) {
		t.Errorf("got %+v, want %+v", facts.Effects, want)
	}
}

func FuzzDescribe(f *testing.F) {
	place := newPlace(f)
	for _, e := range examples(f, "effects") {
		f.Add(e.script)
	}
	f.Fuzz(func(t *testing.T, script string) {
		facts := Describe(t.Context(), Call{Command: script, Patch: script}, place)
		for _, e := range facts.Effects {
			if e.Command != nil && *e.Command >= len(facts.Commands) || hasGap(e.Path) {
				t.Errorf("malformed effect %+v", e)
			}
		}
	})
}

func BenchmarkGitStatus(b *testing.B) {
	place := newPlace(b)
	for b.Loop() {
		describe(b, place, "git status")
	}
}

func BenchmarkThousandLines(b *testing.B) {
	place := newPlace(b)
	var script strings.Builder
	for i := range 250 {
		fmt.Fprintf(&script, "d=build/%d\nmkdir -p \"$d\" && cp src/a.js \"$d\"\ngrep -c x src/b.js | tee log\ngit status --short\n", i)
	}
	for b.Loop() {
		describe(b, place, script.String())
	}
}
