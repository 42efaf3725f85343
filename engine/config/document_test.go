package config

import (
	"fmt"
	"strings"
	"testing"
)

func TestDocuments(t *testing.T) {
	for _, c := range []struct{ file, raw, name, json, fault string }{
		{"a/Policy.JSON", "\ufeff" + `{"Rules": [{"Rule_Type": "A", "Own": 1}]}`, "policy", `{"rules": [{"rule_type": "A", "Own": 1}]}`, ""},
		{"a/Own.json", `{"Rules": 1}`, "Own", `{"Rules": 1}`, ""},
		{"a/pack.json", `{"_rules": 1, "files": 2, "name": "", "names": 3}`, "pack", `{"_rules": 1, "files": 2, "name": "", "names": 3}`, ""},
		{"a/policy.json", `{"rules": [{"type": "A"}]}`, "policy", `{"rules": [{"type": "A"}]}`, `"type"; did you mean "rule_type"?`},
		{"a/gates.json", `{"gate": []}`, "gates", `{"gate": []}`, `a/gates.json:1: unknown key "gate"; did you mean "gates"?`},
		{"a/signals.json", `{"paths_patterns": []}`, "signals", `{"paths_patterns": []}`, `did you mean "path_patterns"?`},
		{"a/evidence.json", `{"artifacts": []}`, "evidence", `{"artifacts": []}`, `did you mean "required_artifacts"?`},
		{"a/policy.json", `{"rules": [], "Rules": []}`, "policy", "", `"Rules" appears twice`},
		{"a/policy.json", `[]`, "policy", "", "must hold an object"},
	} {
		doc, err := ReadPackFile(c.file, []byte(c.raw))
		if doc.Name != c.name || string(doc.JSON) != c.json || (err == nil) != (c.fault == "") || !strings.Contains(fmt.Sprint(err), c.fault) {
			t.Errorf("%s: got %q, %s, %v", c.raw, doc.Name, doc.JSON, err)
		}
	}
	if doc, err := ReadPreset("a/Gates.json", []byte(`{"RULES": []}`)); doc.Name != "Gates" || string(doc.JSON) != `{"rules": []}` || err != nil {
		t.Errorf("got %q, %s, %v", doc.Name, doc.JSON, err)
	}
}
