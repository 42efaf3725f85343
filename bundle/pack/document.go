package pack

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"baton/engine/config"
	"baton/engine/text"
)

// Defect is a fault in one of a pack's files, which it names as <pack>/<file>.
type Defect = text.FileError

// A document is one of a pack's JSON files under inspection. Unlike decoding
// into a struct, it finds every defect and the line of each, and it sees
// the keys as Rego does.
type document struct {
	file    string
	root    gjson.Result
	defects []Defect
}

// inspect runs check on a JSON file, if the pack has it and it holds an object.
func inspect(pack string, files tree, name string, check func(*document)) []Defect {
	name, ok := files.named(name)
	if !ok {
		return nil
	}
	d := &document{file: pack + "/" + name}
	doc, err := config.ReadPackFile(d.file, files[name].data)
	if d.defects = defectsOf(d.file, err); doc.JSON == nil {
		return d.defects
	}
	d.root = gjson.Result{Type: gjson.JSON, Raw: string(doc.JSON)} // Parse would drop leading blank lines
	check(d)
	return d.defects
}

func (d *document) line(of gjson.Result) int {
	return 1 + strings.Count(d.root.Raw[:min(of.Index, len(d.root.Raw))], "\n")
}

func (d *document) faultf(at gjson.Result, format string, args ...any) {
	d.defects = append(d.defects, Defect{File: d.file, Line: d.line(at), Message: fmt.Sprintf(format, args...)})
}

// optional returns the text under a key, if there is any.
func (d *document) optional(in gjson.Result, key string) string {
	value := in.Get(key)
	if value.Type != gjson.String && value.Type != gjson.Null {
		d.faultf(value, "%q must be text, in quotes", key)
	}
	return value.Str
}

// required returns the text under a key, which may not be missing or blank.
func (d *document) required(in gjson.Result, key string) string {
	if value := in.Get(key); value.Type == gjson.Null {
		d.faultf(in, "the required key %q is missing", key)
	} else if value.Type == gjson.String && strings.TrimSpace(value.Str) == "" {
		d.faultf(value, "the required key %q is empty", key)
	}
	return d.optional(in, key)
}

// oneOf checks that the text under a key, if there is any, is among allowed.
func (d *document) oneOf(in gjson.Result, key string, allowed ...string) {
	value := in.Get(key)
	if value.Str != "" && !slices.ContainsFunc(allowed, func(s string) bool { return strings.EqualFold(s, strings.TrimSpace(value.Str)) }) {
		d.faultf(value, "%q is %q; it must be one of %s", key, value.Str, strings.Join(allowed, ", "))
	}
}

// list returns the items of a list that may be absent. what is its name.
func (d *document) list(value gjson.Result, what string) (items []gjson.Result) {
	if !value.IsArray() {
		if value.Type != gjson.Null {
			d.faultf(value, "%q must be a list", what)
		}
		return nil
	}
	value.ForEach(func(_, item gjson.Result) bool {
		items = append(items, item)
		return true
	})
	return items
}

// objects returns the objects in the list under a key of the root.
func (d *document) objects(key string) []gjson.Result {
	return slices.DeleteFunc(d.list(d.root.Get(key), key), func(item gjson.Result) bool {
		if !item.IsObject() {
			d.faultf(item, "each item of %q must be an object", key)
		}
		return !item.IsObject()
	})
}

// words checks a list of text that may be absent.
func (d *document) words(value gjson.Result, what string) {
	for _, item := range d.list(value, what) {
		if strings.TrimSpace(item.Str) == "" {
			d.faultf(item, "each item of %q must be text that is not empty", what)
		}
	}
}

// defectsOf takes joined errors apart. file names those that have no place of their own.
func defectsOf(file string, err error) (defects []Defect) {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, err := range joined.Unwrap() {
			defects = append(defects, defectsOf(file, err)...)
		}
		return defects
	}
	if defect, ok := errors.AsType[*text.FileError](err); ok {
		return []Defect{{File: cmp.Or(defect.File, file), Line: defect.Line, Message: defect.Message}}
	}
	if err != nil {
		return []Defect{{File: file, Message: err.Error()}}
	}
	return nil
}

// checkInfo reads pack.json.
func checkInfo(name string, files tree) (info Info, defects []Defect) {
	if _, ok := files["pack.json"]; !ok {
		return info, []Defect{missingFile(name, "pack.json")}
	}
	defects = inspect(name, files, "pack.json", func(d *document) {
		info = Info{
			Name: d.required(d.root, "name"), Version: d.required(d.root, "version"), Description: d.required(d.root, "description"),
			Domain: d.optional(d.root, "domain"), RiskLevel: d.optional(d.root, "risk_level"),
		}
		if info.Name != "" && info.Name != name {
			d.faultf(d.root.Get("name"), `"name" is %q, but must match the directory, %q`, info.Name, name)
		}
	})
	return info, defects
}

func missingFile(pack, name string) Defect {
	return Defect{File: pack + "/" + name, Message: "this required file is missing"}
}
