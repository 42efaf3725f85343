package main

import (
	"encoding/json"
	"io"
	"reflect"
	"strings"
)

// writeJSON writes one value, indented, in which no list or map is null.
func writeJSON(w io.Writer, value any) error {
	enc := json.NewEncoder(w)
	enc.SetEscapeHTML(false)
	enc.SetIndent("", "  ")
	v := reflect.ValueOf(&value).Elem()
	fillNils(v)
	return enc.Encode(value)
}

// fillNils makes each nil slice and map under v an empty one. It copies what v refers to before it changes that.
func fillNils(v reflect.Value) {
	if v.Type().Implements(reflect.TypeFor[json.Marshaler]()) {
		return
	}
	filled := func(of reflect.Value) reflect.Value {
		clone := reflect.New(of.Type()).Elem()
		clone.Set(of)
		fillNils(clone)
		return clone
	}
	switch kind := v.Kind(); {
	case kind == reflect.Struct:
		for field, value := range v.Fields() {
			tag := field.Tag.Get("json")
			if omitted := tag == "-" || strings.Contains(tag, ",omit") && value.IsZero(); !omitted && (field.IsExported() || field.Anonymous) {
				fillNils(value)
			}
		}
	case !v.CanSet():
	case kind == reflect.Interface && !v.IsNil():
		v.Set(filled(v.Elem()))
	case kind == reflect.Pointer && !v.IsNil():
		v.Set(filled(v.Elem()).Addr())
	case kind == reflect.Slice:
		v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
		for i := range v.Len() {
			fillNils(v.Index(i))
		}
	case kind == reflect.Map:
		clone := reflect.MakeMapWithSize(v.Type(), v.Len())
		for key, value := range v.Seq2() {
			clone.SetMapIndex(key, filled(value))
		}
		v.Set(clone)
	}
}
