package action

import (
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

const schemaFile = "../../policies/schemas/call/schema.json"

type schemaNode struct {
	Description          string
	Properties           map[string]*schemaNode
	Items                *schemaNode
	AdditionalProperties json.RawMessage
}

func TestSchemaHasTheFieldsOfInput(t *testing.T) {
	raw, err := os.ReadFile(schemaFile)
	must(t, err)
	var root schemaNode
	must(t, json.Unmarshal(raw, &root))
	compareSchema(t, "input", reflect.TypeFor[Input](), &root)
}

func compareSchema(t *testing.T, where string, typ reflect.Type, node *schemaNode) {
	switch {
	case typ.Kind() == reflect.Slice && node.Items != nil:
		compareSchema(t, where+"[]", typ.Elem(), node.Items)
	case typ.Kind() == reflect.Map:
		var values schemaNode
		must(t, json.Unmarshal(node.AdditionalProperties, &values))
		compareSchema(t, where+"[]", typ.Elem(), &values)
	case typ.Kind() == reflect.Struct:
		if string(node.AdditionalProperties) != "false" {
			t.Errorf("%s: the schema allows other fields", where)
		}
		extra := maps.Clone(node.Properties)
		for _, field := range reflect.VisibleFields(typ) {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			delete(extra, name)
			if property := node.Properties[name]; property != nil && property.Description != "" {
				compareSchema(t, where+"."+name, field.Type, property)
			} else if !field.Anonymous && name != "-" {
				t.Errorf("%s.%s: %s lacks the field, or its description", where, name, schemaFile)
			}
		}
		if len(extra) > 0 {
			t.Errorf("%s: only the schema has %v", where, slices.Sorted(maps.Keys(extra)))
		}
	}
}

func TestFactsFitTheSchema(t *testing.T) {
	schema, err := jsonschema.NewCompiler().Compile(schemaFile)
	must(t, err)
	place := newPlace(t)
	for _, e := range append(examples(t, "effects"), example{script: "echo 'DROP TABLE a' | A=1 psql"}, example{}) {
		raw, err := json.Marshal(Input{
			Version: Version, Tool: Tool{Kind: KindShell, Input: []byte("{}")}, Facts: describe(t, place, e.script),
			Project: Project{Temp: []string{}, Presets: []string{}, Own: []string{}},
		})
		must(t, err)
		input, err := jsonschema.UnmarshalJSON(bytes.NewReader(raw))
		must(t, err)
		if err := schema.Validate(input); err != nil {
			t.Errorf("%q: %v", e.script, err)
		}
	}
}
