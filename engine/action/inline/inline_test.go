package inline

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// recorder notes each call. It knows the value of id(x), which is x, and of env.HOME.
type recorder struct {
	calls    []string
	texts    []string
	unknowns int
}

func (r *recorder) Call(c Call, invoked bool) (string, bool) {
	switch {
	case !invoked:
		return "/home", strings.HasSuffix(c.Callee, "env.HOME")
	case c.Callee == "id":
		return c.Args[0], true
	}
	call := c.Callee + "(" + strings.Join(c.Args, "|") + ")"
	if len(c.Named) > 0 {
		call += strings.TrimPrefix(fmt.Sprint(c.Named), "map")
	}
	if c.Listed {
		call += "listed"
	}
	r.calls, r.texts = append(r.calls, call), append(r.texts, c.Text)
	return "", false
}

func (r *recorder) Unknown(source string) string {
	r.unknowns++
	return "<" + source + ">"
}

func scan(language, code string) *recorder {
	var r recorder
	Scan(language, code, &r)
	return &r
}

func TestCalls(t *testing.T) {
	for language, cases := range map[string]map[string]string{
		"python": {
			"a.b . c('x', \"y\")\t\n_z09é\u0080.AZ$()":   "a.b.c(x|y) _z09é\u0080.AZ$()",
			"f(a@b, a:b, a`b`)":                          "`(b) f(<a@b>|<a`b`>)[a:[b]]",
			"f(a // g(), /b/) # h()\ni() /* j() */":      "g() f(<a // g()>|</b/>) i() j()",
			`f('\x41\q\'\\', r'\n', RB'\t', b"\101")`:    `f(Aq'\|\n|\t|A)`,
			`f(x'a', rbf'b', r, 'c\`:                     `f(<x'a'>|<rbf'b'>|<r>|c)`,
			"f('''a'\nb''', '', 'c\nd')":                 "f(a'\nb||c\nd)",
			"f('a":                                       "f(a)",
			"a.":                                         "",
			"'a'['b'].f(); import('c').g(); x = [d = e]": "value.f(b) c.g()",
			"x = 'a' y = 'b' c as d z = 'e'; f(y, z)":    "f(b|e)",
			"d = 'x'; `${d}`":                            "`(${d})",
			"f(r":                                        "f(<r>)",
			"d = 'x'; f(f'{d}/{e}}', '{d}', f'a}', '$d', \"#{d}\", f'{g()}')": "g() f(x/<{e}>}|{d}|a}|$d|#{d}|<{g()}>)",
			"f('a' + 'b' / 'c', '%s/x' % 'd', 'e' + g + 'h')":                 "f(ab/c|d/x|e<g>h)",
			"f(['a'] + 'b', 'c' +": "f(<['a']>b|<'c' +>)",
			"f(id('a') + 'b', env.HOME, env['HOME'], env[g()], 'a'.b)": "g() f(ab|/home|/home|<env[g()]>|<'a'.b>)",
			"f(['a', 'b'], ('c'))":                                  "f(a|b|c)listed",
			"f(('a', 'b')); g(('c')); h(['d'])":                     "f(a|b)listed g(c) h(d)listed",
			"f(\na = 'x',\nb = c, d = ['y', 'z']\n)":                "f()[a:[x] b:[c] d:[y z]]",
			"f('a' if b else g(), 'c' == d)":                        "g() f(<'a' if b else g()>|<'c' == d>)",
			"x = [a = 'b', 'c']; f(x)":                              "f(c)listed",
			"f(a=":                                                  "f(<a=>)",
			"import a as b\nb.f(); c = b; c.g(); d = 'x'; d.h('y')": "a.f() a.g() value.h(x|y)",
			"a or b; b.f(); 'c' as d; d.f(); e as 'g'; g.f(); e 'as' h; h.f()": "b.f() d.f() g.f() h.f()",
			"'a' = 'b'; f(a); x = y = 'c'; x =":                                "f(<a>)",
			"f().g(); __import__('a').h(); import('b', 'c')":                   "f() result.g() a.h() import(b|c)",
			"f('a'); f('a'); f( 'a'); 'b'('c')":                                "f(a) f(a)",
			"a['b'].f(); a[,].g(); a['b', 'c'].h(); a['b'":                     "a.b.f() g() value.h(b|c)",
			") ] } , f(']'] g()":                                               "f(]) g()",
			"f 'a'; a.(g())":                                                   "g()",
			"for x in ['a',\n'b']: f(x, y)":                                    "f(a|<y>) f(b|<y>)",
			"for x in ['a', 'b']:\n for y in ['c']: f(x, y)":                   "f(a|c) f(b|c)",
			"for x in ['a']: f(x)\nfor x in ['b']: g(x)":                       "f(a) g(a) f(b) g(b)",
			"for x in []: f(x)":                                                "f(<x>)",
			"for x in ['a', b]: f(x)":                                          "f(<x>)",
			"for x in {'a']: f(x)":                                             "f(<x>)",
			"if x in ['a']: f(x)":                                              "f(<x>)",
			"for x or ['a']: f(x)":                                             "f(<x>)",
			"for 'x' in ['a']: f(x)":                                           "f(<x>)",
			"for x in ['a', 'b']: f(y); y = x":                                 "f(<y>)",
		},
		"javascript": {
			"f(#a) // g()\n/* h() */ i()":                     "f(<#a>) i()",
			"/f()/; g(/a\\/'/, b / h() / c)":                  "h() g(/a\\/'/|<b>/<h()>/<c>)",
			"x = /a\nf(); y = id('a') / 'b'; g(y, '(' / 'c')": "f() g(a/b|(/c)",
			"d = 'x'; f(`${d}/${d + 'y'}`, '${d}', `{d}`)":    "f(x/xy|${d}|{d})",
			"require('node:a/b').f(); c?.g()":                 "a.b.f() c.g()",
			"f('a', {b: true, 'c': 'd'}, {e})":                "f(a)[b:[true] c:[d]]",
			"f('''a''', r'b')":                                "f(<'''a'''>|<r'b'>)",
			"['a', 'b'].map(x => f(x))":                       "f(a) value.map(a|b)[x:[f(x)]] f(b)",
			"if (a) { x = 'b'; f(x) }":                        "if(<a>) f(b)",
		},
		"ruby": {
			"d = 'x'; A::f \"#{d}\", '#{d}'\ng d; h e; i": "A.f(x|#{d}) g(x)",
			"f 'a', b => 'c'; `d`; `e`.g":                 "f(a)[b:[c]] `(d) `(e)",
			"'a' 'b'; f(g 'c')":                           "g(c) f(<g 'c'>)",
		},
		"perl": {
			`$d = 'x'; f("$d/$env{HOME}", '$d', "a}", $d . b, $d.'c'); $o->g "d"`: "f(x//home|$d|a}|x<b>|xc) $o.g(d)",
		},
		"php": {
			"$d = 'x'; f(\"$d\", $d . b); // g()\n# h()": "f(x|x<b>)",
		},
	} {
		for code, want := range cases {
			if got := strings.Join(scan(language, code).calls, " "); got != want {
				t.Errorf("%s %q\n got: %s\nwant: %s", language, code, got, want)
			}
		}
	}
}

func TestTextIsAsWritten(t *testing.T) {
	got := scan("python", "x = a.f( f'{g(1)}' ) + h(); i(f'{j}'").texts
	if want := []string{"g(1)", "a.f( f'{g(1)}' )", "h()", "i(f'{j}'"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTheSameCodeIsTheSameUnknown(t *testing.T) {
	if got := scan("python", "f(a); g(a, b)").unknowns; got != 2 {
		t.Errorf("got %d stand-ins, want 2", got)
	}
}

func TestLimits(t *testing.T) {
	repeat := strings.Repeat
	known := func(code string) bool {
		calls := scan("python", code).calls
		return len(calls) > 0 && !strings.Contains(calls[0], "<")
	}
	for name, c := range map[string]struct {
		limit  int
		within func(n int) bool
	}{
		"depth":           {maxDepth, func(n int) bool { return Scan("python", repeat("a;", 99)+repeat("(", n), &recorder{}) }},
		"depth of a call": {maxDepth, func(n int) bool { return known(repeat("[", n-1) + "f()") }},
		"terms":           {maxTerms, func(n int) bool { return known("f('a'" + repeat("+'a'", n) + ")") }},
		"value":           {maxValueBytes, func(n int) bool { return known("f('a'+'" + repeat("a", n-1) + "')") }},
		"template":        {maxValueBytes - 1, func(n int) bool { return known("a = '" + repeat("a", n) + "'; f'{a}{f()}'") }},
		"name":            {maxKeyBytes - 1, func(n int) bool { return known(repeat("a", n) + "()") }},
		"loop":            {maxLoopItems, func(n int) bool { return known("for x in [" + repeat("'a',", n) + "]: f(x)") }},
	} {
		if !c.within(c.limit) || c.within(c.limit+1) {
			t.Errorf("%s: the limit is not %d", name, c.limit)
		}
	}
}
