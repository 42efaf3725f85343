package text

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/tidwall/gjson"
)

const (
	// maxDepth bounds how deeply a file's lists and objects nest.
	maxDepth = 100
	// maxKeys bounds the unknown keys that are listed for one file.
	maxKeys = 1000
)

// A Key is one that a file does not spell as its format does.
type Key struct {
	Name string
	// Offset is that of its opening quote, in the file as [Exact] gives it.
	Offset int
	// Known is the format's spelling, if only the letter case differs.
	Known string
	// Meant is the key, absent from the same object, that an unknown one looks like.
	Meant string
}

// Keys compares the keys of valid JSON with the fields of shape's type, at
// every depth. A repeated key is an error, unless it is one that people use for comments.
func Keys(file string, raw []byte, shape any) ([]Key, error) {
	w := walk{file: file, raw: Unmarked(raw), fields: map[reflect.Type][]field{}}
	err := w.value(gjson.Result{Type: gjson.JSON, Raw: string(w.raw)}, reflect.TypeOf(shape), 0)
	return w.found, err
}

// Fault returns the error that names an unknown key of the file.
func (k Key) Fault(file string, raw []byte) *FileError {
	fault := faultAt(file, Unmarked(raw), k.Offset, "unknown key %q", Clip(k.Name, 80))
	if k.Meant != "" {
		fault.Message += fmt.Sprintf("; did you mean %q?", k.Meant)
	}
	return fault
}

// OnlyKnown returns an error for the first key that decoding into shape would ignore.
func OnlyKnown(file string, raw []byte, shape any) error {
	keys, err := Keys(file, raw, shape)
	if i := slices.IndexFunc(keys, func(k Key) bool { return k.Known == "" }); i >= 0 {
		return keys[i].Fault(file, raw)
	}
	return err
}

// meant returns the one of known that word is a slip for, or "": a letter is
// wrong, two are swapped, the words are joined otherwise, or one is left out.
func meant(word string, known []string) string {
	word = letters(Clip(word, 80))
	for _, name := range known {
		plain := letters(name)
		distance := levenshtein.ComputeDistance(word, plain)
		swapped := slices.Equal(slices.Sorted(slices.Values([]byte(word))), slices.Sorted(slices.Values([]byte(plain))))
		if distance <= 1 || distance == 2 && (swapped || len(plain) >= 8) || slices.Contains(strings.Split(name, "_"), word) {
			return name
		}
	}
	return ""
}

func letters(word string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(word), func(r rune) bool { return r == '_' || r == '-' || r == ' ' }), "")
}

type field struct {
	name  string
	shape reflect.Type
}

type walk struct {
	file   string
	raw    []byte
	fields map[reflect.Type][]field
	found  []Key
}

// value visits a value that decodes into shape, which is nil where any will do.
func (w *walk) value(value gjson.Result, shape reflect.Type, depth int) error {
	if value.Type != gjson.JSON {
		return nil
	}
	if depth > maxDepth {
		return faultAt(w.file, w.raw, value.Index, "lists and objects are nested more than %d deep", maxDepth)
	}
	for shape != nil && shape.Kind() == reflect.Pointer {
		shape = shape.Elem()
	}
	var item reflect.Type
	if shape != nil && (shape.Kind() == reflect.Slice || shape.Kind() == reflect.Map) {
		item = shape.Elem()
	}
	fields, seen := w.fieldsOf(shape), map[string]bool{}
	var unknown []int
	for key, member := range value.ForEach {
		inner, name := item, key.Str
		if i := slices.IndexFunc(fields, func(f field) bool { return strings.EqualFold(f.name, name) }); i >= 0 {
			if inner, name = fields[i].shape, fields[i].name; name != key.Str {
				w.found = append(w.found, Key{Name: key.Str, Offset: key.Index, Known: name})
			}
		} else if fields != nil && key.Type == gjson.String && len(w.found) < maxKeys {
			unknown = append(unknown, len(w.found))
			w.found = append(w.found, Key{Name: name, Offset: key.Index})
		}
		comment := item == nil && (strings.HasPrefix(name, "_") || name == "//")
		if key.Type == gjson.String && seen[name] && !comment {
			return faultAt(w.file, w.raw, key.Index, "the key %q appears twice; keep one", Clip(key.Str, 80))
		}
		seen[name] = true
		if err := w.value(member, inner, depth+1); err != nil {
			return err
		}
	}
	for _, i := range unknown {
		for _, f := range fields {
			if !seen[f.name] {
				w.found[i].Meant = cmp.Or(w.found[i].Meant, meant(w.found[i].Name, []string{f.name}))
			}
		}
	}
	return nil
}

// fieldsOf returns the keys of a struct; nil for any other shape.
func (w *walk) fieldsOf(shape reflect.Type) []field {
	fields, known := w.fields[shape]
	if known || shape == nil || shape.Kind() != reflect.Struct {
		return fields
	}
	for _, f := range reflect.VisibleFields(shape) {
		name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
		if f.IsExported() && name != "-" && (name != "" || !f.Anonymous) {
			fields = append(fields, field{cmp.Or(name, f.Name), f.Type})
		}
	}
	w.fields[shape] = fields
	return fields
}
