package text

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"
)

type sample struct {
	Name  string            `json:"name"`
	Count uint8             `json:"count"`
	Files map[string]string `json:"files"`
	Steps []struct {
		Paths []string `json:"allowed_paths"`
	} `json:"steps"`
}

func TestJSONAsPeopleSaveIt(t *testing.T) {
	for _, raw := range []string{
		"\xef\xbb\xbf{\r\n\"name\": \"é\"}\r\n",
		"\xff\xfe{\x00\"\x00N\x00a\x00m\x00e\x00\"\x00:\x00\"\x00\xe9\x00\"\x00}\x00",
		"\xfe\xff\x00{\x00\"\x00n\x00a\x00m\x00e\x00\"\x00:\x00\"\x00\xe9\x00\"\x00}",
		`{"_note": 1, "_note": 2, "//": 1, "//": 2, "name": "é", "files": {"a": "", "A": ""}}`,
	} {
		var v sample
		if err := JSON("f.json", []byte(raw), &v); err != nil || v.Name != "é" {
			t.Errorf("%q: got %q, %v", raw, v.Name, err)
		}
	}
}

func TestJSONNamesTheCause(t *testing.T) {
	deep := `{"own":` + strings.Repeat("[", 200) + strings.Repeat("]", 200) + "}"
	for raw, want := range map[string]string{
		" \n":                               "f.json: the file is empty; it must hold JSON",
		"null":                              "f.json: the file must hold an object, but holds null",
		"[]":                                "f.json:1: the file must hold an object, but holds a JSON array",
		"{\n\"name\": 1}":                   `f.json:2: "name" must hold text, but holds a JSON number`,
		`{"count": 1.0}`:                    `f.json:1: "count" cannot hold 1.0; give a whole number in its range, with no point`,
		`{"name": "a",`:                     "f.json:1: not valid JSON: unexpected end of JSON input",
		"{\n\"name\": \"a\",\n}":            "f.json:2: not valid JSON: remove the comma after the last item",
		"{\n// why\n}":                      "f.json:2: not valid JSON: it cannot hold comments",
		"```json\n{}\n```":                  "f.json:1: not valid JSON: remove the code fence",
		`{"name": "a\q"}`:                   `f.json:1: not valid JSON: a backslash must be written twice; in a path, write "/"`,
		`{“name”: 1}`:                       "f.json:1: not valid JSON: U+201C '“' stands where only straight double quotes and plain spaces may",
		"{\n\"name\": \"\xe9\"}":            "f.json:2: the byte 0xe9 is not UTF-8; save the file as UTF-8",
		"{\x00}\x00":                        "f.json:1: this is not text, or is UTF-16 with no byte-order mark; save the file as UTF-8",
		"\n{\"name\":\"\",\n\"Name\":\"\"}": `f.json:3: the key "Name" appears twice; keep one`,
		"{\"own\": [{\"a\":1,\n\"a\":2}]}":  `f.json:2: the key "a" appears twice; keep one`,
		`{"files": {"_a": "", "_a": ""}}`:   `f.json:1: the key "_a" appears twice; keep one`,
		deep:                                "f.json:1: lists and objects are nested more than 100 deep",
	} {
		if got := fmt.Sprint(JSON("f.json", []byte(raw), new(sample))); got != want {
			t.Errorf("%q:\n got %s\nwant %s", raw, got, want)
		}
	}
}

func TestForeignJSONTakesTheLastKey(t *testing.T) {
	var v sample
	if err := ForeignJSON("f.json", []byte("{\"own\": \"\xe9\", \"name\": \"a\", \"name\": \"b\"}"), &v); err != nil || v.Name != "b" {
		t.Errorf("got %q, %v", v.Name, err)
	}
}

func TestKeys(t *testing.T) {
	raw := []byte(`{"Name": "", "names": 1, "steps": [{"allowedPaths": []}], "files": {"any": ""}}`)
	got, err := Keys("f.json", raw, sample{})
	want := []Key{{"Name", 1, "name", ""}, {"names", 13, "", ""}, {"allowedPaths", 36, "", "allowed_paths"}}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
	if got := fmt.Sprint(OnlyKnown("f.json", raw, sample{})); got != `f.json:1: unknown key "names"` {
		t.Errorf("got %s", got)
	}
}

func TestMeant(t *testing.T) {
	for word, want := range map[string]string{
		"rule": "rules", "rlues": "rules", "Rule-Type": "rule_type", "type": "rule_type", "sevarety": "severity",
		"files": "", "author": "", "": "",
	} {
		if got := meant(word, []string{"rules", "rule_type", "severity"}); got != want {
			t.Errorf("%q: got %q, want %q", word, got, want)
		}
	}
}

func FuzzJSON(f *testing.F) {
	f.Add([]byte(`{"Name": "a", "steps": [{"paths": ["\u00e9"]}],}`))
	f.Fuzz(func(t *testing.T, raw []byte) {
		err := JSON("f.json", raw, new(sample))
		if _, named := errors.AsType[*FileError](err); err != nil && !named {
			t.Errorf("got %v", err)
		}
	})
}
