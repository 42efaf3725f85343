package eval

import (
	"strings"
	"testing"
)

func TestACommonSlipComesWithItsMend(t *testing.T) {
	t.Parallel()
	const head = "package packs.a_b\n"
	for source, want := range map[string]string{
		"package packs.a-b\n":                            "name as _",
		head + `r if "git" == 'git'`:                     `"like this"`,
		head + "r if input.client == “codex”":            `"like this"`,
		head + "// Why.\nr := 1":                         "with #",
		head + "r if input.client && input.version":      "a rule of its own",
		head + "r contains c if some c in input.command": `input.command[_] (did you mean "commands"?)`,
		head + "r := input.nothing":                      "undefined ref: input.nothing",
		head + `r := "it's" ]`:                           "unexpected ] token",
	} {
		err := CheckPack("a-b", []Source{{"a.rego", source}})
		if err == nil || !strings.Contains(err.Error()+"\n", want+"\n") {
			t.Errorf("%q: got %v, want a line that ends in %s", source, err, want)
		}
	}
}
