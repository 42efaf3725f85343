package action

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
)

func limits(facts Facts) (whys []string) {
	for _, u := range facts.Unreadable {
		if u.Kind == "limit" {
			whys = append(whys, u.Why)
		}
	}
	return whys
}

func TestLimitsHoldExactly(t *testing.T) {
	place := newPlace(t)
	repeat := strings.Repeat
	for _, c := range []struct {
		limit  int
		script func(n int) string
		why    string
	}{
		{maxDepth, func(n int) string { return repeat("sudo ", n) + "a" }, "nested more than 32 deep"},
		{maxDepth, func(n int) string { return "f() { :; }; " + repeat("command ", n-1) + "sh -c 'alias a=:; :'" }, "nested more than 32 deep"},
		{maxDepth, func(n int) string { return "find . " + repeat("! ", n-1) + "-true" + repeat(" -true", 40) }, "find expression"},
		{maxHeight, func(n int) string { return repeat("a=&&", n-1) + "a=" }, "2000 statements"},
		{maxArguments, func(n int) string { return fmt.Sprintf("a='%s'; : $a", repeat("b ", n-1)) }, "10000 arguments"},
		{maxWords, func(n int) string { return fmt.Sprintf(": {1..%d}", n) }, "braces expand"},
		{maxBraces, func(n int) string { return ": " + repeat("{a}", n) }, "braces expand"},
		{maxFeeders, func(n int) string { return ": " + repeat("$(:)", n) }, "256 commands feed"},
	} {
		if got := limits(describe(t, place, c.script(c.limit))); got != nil {
			t.Errorf("%.40q: at the limit, got %q", c.script(c.limit), got)
		}
		if got := limits(describe(t, place, c.script(c.limit+1))); len(got) != 1 || !strings.Contains(got[0], c.why) {
			t.Errorf("%.40q: past the limit, got %q, want %q", c.script(c.limit), got, c.why)
		}
	}
}

func TestWhatIsKeptPastALimit(t *testing.T) {
	place := newPlace(t)
	repeat := strings.Repeat
	last := func(script string) Command {
		commands := describe(t, place, script).Commands
		return commands[len(commands)-1]
	}
	lastArg := func(script string) string {
		args := last(script).Args
		return args[len(args)-1]
	}
	path := func(size int) string { return place.Root + "/up/" + repeat("a", size-len(place.Root+"/up/")) }
	long := "x=" + repeat("a", maxEditBytes)
	for name, c := range map[string]struct{ got, want any }{
		"a full loop":          {lastArg("for i in {1..100}; do : $i; done"), "100"},
		"a longer loop":        {lastArg("for i in {1..101}; do : $i; done"), "$i"},
		"braces":               {lastArg(": {1..1001}"), "{1..1001}"},
		"arguments":            {len(last("a='" + repeat("b ", maxArguments+5) + "'; : $a").Args), maxArguments - 1},
		"feeders":              {len(last(": " + repeat("$(:)", maxFeeders+5)).FedBy), maxFeeders},
		"wrappers":             {last(repeat("sudo ", maxDepth+1) + "a").Program, "sudo"},
		"a function":           {last("f() { a; }; " + repeat("eval ", maxDepth) + "f").Program, "eval"},
		"a chain":              {len(describe(t, place, "a&&"+repeat("a=&&", maxHeight)+"a=").Commands), 0},
		"a full value":         {lastArg(long + "; : ${x:0:1}"), "a"},
		"a longer value":       {lastArg(long + "a; : ${x:0:1}"), "${x:0:1}"},
		"a longer pattern":     {last("case a in " + repeat("*", maxEditBytes+1) + ") b;; esac").Program, "b"},
		"a full pattern":       {last("case a in " + repeat("*", maxEditBytes) + ") b;; *) c;; esac").Program, "b"},
		"a longer glob":        {len(lastArg(": [s]" + repeat("*", maxEditBytes))), maxEditBytes + 3},
		"a sequence":           {lastArg(": {1..99999999999}"), "{1..99999999999}"},
		"a trap":               {last(repeat("command ", maxDepth) + "trap a 0").Program, "trap"},
		"a full path":          {describe(t, place, "cat "+path(maxPathBytes)).Effects[0].Rel == "", true},
		"a longer path":        {describe(t, place, "cat "+path(maxPathBytes+1)).Effects[0].Rel == "", false},
		"a longer file's text": {lastArg("echo a >"+path(maxPathBytes+1)+"; : $(<"+path(maxPathBytes+1)+")") == "a", false},
		"a full path glob":     {lastArg(": " + repeat("*", maxPathBytes-1) + "c"), "src"},
		"a longer path glob":   {len(lastArg(": " + repeat("*", maxPathBytes) + "c")), maxPathBytes + 1},
		"a full regex":         {outline(place, describe(t, place, "find -regex "+repeat("/", maxEditBytes-1)+"a -delete")), "delete . -r [*a]"},
		"a longer regex":       {outline(place, describe(t, place, "find -regex "+repeat("/", maxEditBytes)+"a -delete")), "delete . -r"},
		"a find expression":    {outline(place, describe(t, place, "find "+repeat("! ", maxDepth)+"-delete")), "?limit"},
		"inline code":          {outline(place, describe(t, place, "node -e '"+repeat("(", 100)+"'")), "?limit"},
		"nesting":              {outline(place, describe(t, place, "rm a\n"+repeat("$(", 3000))), "delete a; ?limit"},
	} {
		if c.got != c.want {
			t.Errorf("%s: got %v, want %v", name, c.got, c.want)
		}
	}
}

func TestLargeInputs(t *testing.T) {
	place := newPlace(t)
	padded := func(code string, size int) string { return code + "\n#" + strings.Repeat("-", size-len(code)-2) }
	for name, content := range map[string]string{
		"full.py": padded("os.remove('a')", maxFileBytes), "over.py": padded("os.remove('a')", maxFileBytes+1),
	} {
		must(t, os.WriteFile(place.Root+"/"+name, []byte(content), 0o644))
	}
	for script, want := range map[string]string{
		"python full.py":                    "execute full.py; delete a",
		"sh over.py":                        "execute over.py; ?limit",
		"cat full.py full.py | python":      "read full.py; read full.py; ?limit",
		padded("rm a", maxScriptBytes+1):    "?limit",
		"touch m/{1..1000}; rm m/*":         "delete m/999",
		"touch m/{1..1000} m/a; rm m/*":     "delete m -r; ?limit",
		"touch m/{1..100}; cp -r m/. n":     "write n/99",
		"touch m/{1..101}; cp -r m/. n":     "write n -r",
		"touch m/{1..1000}; rm $(ls m)":     "delete 999",
		"touch m/{1..1000} m/a; rm $(ls m)": "delete $(ls m); ?argument",
	} {
		if got := outline(place, describe(t, place, script)); !strings.HasSuffix(got, want) {
			t.Errorf("%.40q: got …%s, want …%s", script, got[max(0, len(got)-60):], want)
		}
	}
}

// Each budget is nearly used up beforehand, so that the walk runs out at every point of the script in turn.
func TestRunningOutAnywhereIsReported(t *testing.T) {
	place := newPlace(t)
	for _, script := range []string{
		`x=a; t || x=b; rm "${x%c}" {d,e} src/* $(printf %s f g) > h`,
		"trap 'rm a' 0; find a b -exec rm {} +; cat remove.sh | sh; python -c 'os.remove(x)'",
		"psql -c 'a; b'; patch -i change.diff; [[ $(rm a) ]]",
	} {
		whole := newWalker(t.Context(), place)
		want := outline(place, whole.describe(Call{Command: script}))
		check := func(why string, left, need int, use func(*walker)) {
			w := newWalker(t.Context(), place)
			use(w)
			facts := w.describe(Call{Command: script})
			for _, e := range facts.Effects {
				if e.Command != nil && *e.Command >= len(facts.Commands) {
					t.Errorf("%q with %d %s: an effect has no command", script, left, why)
				}
			}
			reported := slices.DeleteFunc(limits(facts), func(got string) bool { return !strings.Contains(got, why) })
			if left < need && len(reported) != 1 || left == need && outline(place, facts) != want {
				t.Errorf("%q with %d of %d %s: got %+v", script, left, need, why, facts.Unreadable)
			}
		}
		for left := range whole.steps + 1 {
			check("steps", left, whole.steps, func(w *walker) { w.steps = maxSteps - left })
		}
		for left := whole.bytes; left >= 0; left -= 1 + whole.bytes/40 {
			check("MB", left, whole.bytes, func(w *walker) { w.bytes = maxExpandedBytes - left })
		}
	}
}

// The budgets bound only the work that is counted. In each script, @ is a stretch that is repeated.
func TestWorkIsCounted(t *testing.T) {
	place := newPlace(t)
	const times = 50
	for _, c := range []struct {
		script, stretch string
		// steps and bytes are the least that one more stretch must cost.
		steps, bytes int
	}{
		{"a=(@); a+=(b)", "a ", 0, 3},
		{"python -c '@'", " ", 0, 4},
		{"python -c 'f(@)'", "a", 0, 5},
		{": @", "a", 0, 2},
		{": @", "a ", 0, 5},
		{": '@'", "a", 0, 3},
		{"curl @", "a", 0, 3},
		{"x=@; : ${x%b}", "a", 0, 216},
		{"x=$(dirname @/b)", "a", 0, 7},
		{"x=$(printf @)", "a", 0, 7},
		{"x=$(printf %s @)", "a ", 1, 10},
		{"export x=@; :", "a", 0, 6},
		{"x=$(echo @)", "a", 0, 6},
		{"@", "trap '' 0;", 5, 0},
		{"@", "rm;", 3, 0},
		{"find . @", "-true ", 1, 13},
		{": @", "s*/a.js ", 28, 24},
		{": @", "b*y ", 23, 12},
		{"@", "t || x=a;", 7, 0},
		{"@", "x=a;", 2, 6},
		{"x='@'; y=($x)", "a ", 1, 7},
		{"x=(@)", "{a,b} ", 6, 8},
		{"eval \"@\"", "$U", 1, 34},
		{"@", "cat remove.sh | sh;", 15, 0},
		{"x=a; export x; @", "sh -c '';", 5, 0},
		{"x=@", "${U}a", 2, 22},
	} {
		cost := func(n int) *walker {
			w := newWalker(t.Context(), place)
			w.describe(Call{Command: strings.ReplaceAll(c.script, "@", strings.Repeat(c.stretch, n))})
			return w
		}
		few, many := cost(1), cost(1+times)
		if steps, bytes := (many.steps-few.steps)/times, (many.bytes-few.bytes)/times; steps < c.steps || bytes < c.bytes {
			t.Errorf("%+v: a stretch costs %d steps and %d bytes", c, steps, bytes)
		}
	}
}

func TestAStoppedWalkEndsPromptly(t *testing.T) {
	place := newPlace(t)
	const allowed, many = 40, 150
	for script, stretch := range map[string]string{
		"psql -c '@'": "a;", "apply_patch '@'": "*** Add File: a\n", "find @ -delete": "a ", ": @": "''",
	} {
		w := newWalker(t.Context(), place)
		w.steps = maxSteps - allowed
		w.describe(Call{Command: strings.Replace(script, "@", strings.Repeat(stretch, many), 1)})
		if over := w.steps - maxSteps; over < 0 || over > allowed {
			t.Errorf("%q: it went on for %d steps", script, over)
		}
	}
}

func TestFullListsStopTheWalk(t *testing.T) {
	place := newPlace(t)
	w := newWalker(t.Context(), place)
	w.facts.Commands = make([]Command, maxCommands-1)
	if facts := w.describe(Call{Command: "rm a; rm b"}); outline(place, facts) != "delete a; ?limit" || len(facts.Commands) != maxCommands {
		t.Errorf("with room for one command, got %s", outline(place, facts))
	}
	w = newWalker(t.Context(), place)
	w.facts.Effects = make([]Effect, maxEffects-1)
	facts := w.describe(Call{Command: "rm a b"})
	if facts.Effects = facts.Effects[maxEffects-1:]; outline(place, facts) != "delete a; ?limit" {
		t.Errorf("with room for one effect, got %s", outline(place, facts))
	}
}

func TestRunawayScriptsAreStopped(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes seconds to reach the limits")
	}
	place := newPlace(t)
	for name, script := range map[string]string{
		"wrappers":      strings.Repeat("sudo ", 100) + "rm a",
		"commands":      strings.Repeat("ls\n", maxCommands+1),
		"chain":         strings.Repeat("a&&", 300_000) + "a",
		"trimming":      "x=" + strings.Repeat("a", 500) + strings.Repeat("; y=${x%b}", 1000),
		"braces":        "rm " + strings.Repeat("{a,b}", 40),
		"sequence":      "rm {1..99999999999}",
		"substitutions": strings.Repeat("$(", 500_000),
		"arithmetic":    "echo $((" + strings.Repeat("1+", 300_000) + "1))",
		"doubling":      "a=xxxxxxxx;" + strings.Repeat("a=$a$a;", 60),
		"loops":         strings.Repeat("for i in {1..99}; do ", 6) + "x=1" + strings.Repeat("; done", 6),
		"size":          strings.Repeat(" ", maxScriptBytes+1),
		"inline code":   "node -e '" + strings.Repeat("(", 5000) + "'",
		"find":          "find . " + strings.Repeat("! ", 5000),
	} {
		if limits(describe(t, place, script)) == nil {
			t.Errorf("%s: no limit was reported", name)
		}
	}
}

func TestCancelledContextIsALimit(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	place := newPlace(t)
	if got := outline(place, Describe(ctx, Call{Command: "rm a"}, place)); got != "?limit" {
		t.Errorf("got %q", got)
	}
}
