package eval

import (
	"errors"
	"strings"
	"testing"
)

func TestSlipsThatTheTypeCheckerPasses(t *testing.T) {
	t.Parallel()
	for rule, want := range map[string]string{
		`r if "wirte" in input.ops`:                                                            `input.ops never has the value "wirte"`,
		`r if input.tool.kind == "bash"`:                                                       `never has the value "bash"`,
		`r if { some e in input.effects; e.op in {"write", "rm"} }`:                            `e.op never has the value "rm"`,
		`f(effect) if effect.paths == "a"`:                                                     `no field "paths", but has "path"`,
		`r if { some e in input.effects; e.op != "read" }`:                                     "",
		`r if input.tool.input.op == "merge"`:                                                  "",
		`r if { some u in input.unreadable; u.kind == "program" }`:                             "",
		`r if { some e in input.effects; startswith(e.op, "wr") }`:                             "",
		`r if { some e in input.effects; e.op }`:                                               "",
		`r if data.other.op == "merge"`:                                                        "",
		`r if { some e in input.effects; input.ops[0] == input.client; e.op == input.client }`: "",
		`f(effect) if effect.path`:                                                             "",
		`f(row) if row.ip`:                                                                     "",
		`f(row) if row.name`:                                                                   "",
		`f(row, key) if row[key]`:                                                              "",
		`r if { some row in data.rows; row.paths }`:                                            "",
		`f(meta) := meta.custom.id`:                                                            "",
		"f(row) if row.paths\n\nr if f({\"paths\": 1})":                                        "",
		`r if { some row in [{"op": "x"}]; row.op == "x" }`:                                    "",
	} {
		err := errors.Join(CheckTypes([]Source{{"a.rego", "package a\n\n" + rule}}, nil)...)
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", rule, err, want)
		}
	}
}
