package eval

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/open-policy-agent/opa/v1/ast"
)

func evaluate(t *testing.T, sources []Source, query string, input, out any) error {
	t.Helper()
	modules, err := Parse(sources...)
	if err != nil {
		return err
	}
	program, err := Compile(modules, Value{})
	if err != nil {
		return err
	}
	value, err := ValueOf(input)
	if err != nil {
		t.Fatal(err)
	}
	_, err = program.Eval(t.Context(), query, value, out)
	return err
}

func dependencies(p *Program, rule *ast.Rule) (paths []string) {
	for needed := range p.compiler.Graph.Dependencies(rule) {
		needed := needed.(*ast.Rule)
		paths = append(paths, needed.Module.Package.Path.String()+"."+needed.Head.Ref()[0].String())
	}
	return paths
}

func TestErrorsNameTheFileAndLine(t *testing.T) {
	for body, want := range map[string]string{
		`x := := 1`:                        "p.rego:3: unexpected",
		`x := y`:                           "p.rego:3: var y is unsafe",
		`x := http.send({"url": "u"})`:     "p.rego:3: undefined function http.send",
		`x := net.lookup_ip_addr("h")`:     "p.rego:3: undefined function net.lookup_ip_addr",
		`x := opa.runtime()`:               "p.rego:3: undefined function opa.runtime",
		`x := json.verify_schema({})`:      "p.rego:3: undefined function json.verify_schema",
		`x := json.match_schema({}, {})`:   "p.rego:3: undefined function json.match_schema",
		`x := to_number(input.word)`:       "p.rego:3: to_number",
		"x := 1 if input\nx := 2 if input": "p.rego:4: rule data.p.x produced conflicting values",
	} {
		var out any
		err := evaluate(t, []Source{{"p.rego", "package p\n\n" + body + "\n"}}, "data.p.x", map[string]string{"word": "w"}, &out)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", body, err, want)
		}
	}
}

func TestAnEndlessPolicyMeetsItsDeadline(t *testing.T) {
	modules, err := Parse(Source{"p.rego", "package p\n\nr := numbers.range(1, 9999)\n\nx if {\n\tsome a in r\n\tsome b in r\n\tsome c in r\n\t(a + b) + c < 0\n}\n"})
	if err != nil {
		t.Fatal(err)
	}
	program, err := Compile(modules, Value{})
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	if _, err := program.Eval(ctx, "data.p.x", Value{}, new(bool)); !errors.Is(err, ErrDeadline) {
		t.Errorf("got %v, want ErrDeadline", err)
	}
}

func TestQueries(t *testing.T) {
	modules, _ := Parse(Source{"p.rego", "package p\r\n\r\nx := data.a\r\n"})
	data, _ := ValueOf(map[string]int{"a": 1})
	program, err := Compile(modules, data)
	if err != nil {
		t.Fatal(err)
	}
	for query, want := range map[string]string{
		"data.p.x":       "true 1 <nil>",
		"data.p.y":       "false 0 <nil>",
		`"a"`:            `true 0 its value "a" has the wrong shape`,
		"{":              "false 0 the query {: ",
		"unsafe":         "false 0 the query unsafe: ",
		`to_number("a")`: `false 0 to_number("a"):1: to_number`,
	} {
		var out int
		defined, err := program.Eval(t.Context(), query, Value{}, &out)
		if got := fmt.Sprintln(defined, out, err); !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %s, want %s", query, got, want)
		}
	}
	if _, err := ValueOf(func() {}); err == nil {
		t.Error("a function passed for an input")
	}
}

func TestParseLeavesOutWhatIsBroken(t *testing.T) {
	modules, err := Parse(Source{"a.rego", "package a"}, Source{"b.rego", "package b\r# c\rx := 1"}, Source{"c.rego", ""})
	if got := fmt.Sprint(err); len(modules) != 1 || !strings.HasPrefix(got, "b.rego: its lines end in CR alone") || !strings.Contains(got, "c.rego: empty module") {
		t.Errorf("got %d modules, %v", len(modules), err)
	}
}

func TestIsModule(t *testing.T) {
	for name, want := range map[string]bool{"a.REGO": true, "a_Test.rego": false, "a.json": false} {
		if IsModule(name) != want {
			t.Errorf("%s: want %v", name, want)
		}
	}
}

// OPA takes no list of hosts to mean that a schema may be fetched from any.
func TestNoHostIsAllowed(t *testing.T) {
	if hosts := Capabilities().AllowNet; hosts == nil || len(hosts) > 0 {
		t.Errorf("got %#v", hosts)
	}
}
