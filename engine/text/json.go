package text

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"unicode/utf8"
)

// JSON decodes the bytes of the named file into v. It refuses what would lose
// a part of the file in silence: a repeated key, and bytes that are no text.
// Its error is a *FileError.
func JSON(file string, raw []byte, v any) error {
	raw, err := Exact(file, raw)
	if err != nil {
		return err
	}
	if err := unmarshal(file, raw, v); err != nil {
		return err
	}
	if string(bytes.TrimSpace(raw)) == "null" && jsonKind(reflect.TypeOf(v)) == "an object" {
		return &FileError{File: file, Message: "the file must hold an object, but holds null"}
	}
	_, err = Keys(file, raw, v)
	return err
}

// ForeignJSON is [JSON] for another program's file, which is read as that
// program reads it: the last of a repeated key counts.
func ForeignJSON(file string, raw []byte, v any) error { return unmarshal(file, Decode(raw), v) }

func unmarshal(file string, raw []byte, v any) error {
	if len(bytes.TrimSpace(raw)) == 0 {
		return &FileError{File: file, Message: "the file is empty; it must hold JSON"}
	}
	err := json.Unmarshal(raw, v)
	if err == nil {
		return nil
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		at, cause := slip(raw, syntax)
		return faultAt(file, raw, at, "not valid JSON: %s", cause)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		subject := "the file"
		if wrong.Field != "" {
			subject = strconv.Quote(wrong.Field)
		}
		if number, ok := strings.CutPrefix(wrong.Value, "number "); ok {
			return faultAt(file, raw, int(wrong.Offset)-1, "%s cannot hold %s; give a whole number in its range, with no point", subject, number)
		}
		return faultAt(file, raw, int(wrong.Offset)-1, "%s must hold %s, but holds a JSON %s", subject, jsonKind(wrong.Type), wrong.Value)
	}
	return &FileError{File: file, Message: err.Error()}
}

// slip says where a syntax error is, and names the usual ones as their authors know them.
func slip(raw []byte, err *json.SyntaxError) (at int, cause string) {
	at = max(int(err.Offset)-1, 0)
	before := bytes.TrimSpace(raw[:at])
	switch r, _ := utf8.DecodeRune(raw[at:]); {
	case strings.Contains(err.Error(), "escape"):
		return at, `a backslash must be written twice; in a path, write "/"`
	case strings.Contains(err.Error(), "in string"), strings.Contains(err.Error(), "unexpected end"):
	case r == '/' || r == '#':
		return at, "it cannot hold comments"
	case r == '`':
		return at, "remove the code fence"
	case (r == '}' || r == ']') && bytes.HasSuffix(before, []byte(",")):
		return len(before) - 1, "remove the comma after the last item"
	case r == '\'' || r >= utf8.RuneSelf:
		return at, fmt.Sprintf("%#U stands where only straight double quotes and plain spaces may", r)
	}
	return at, err.Error()
}

func jsonKind(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Pointer:
		return jsonKind(t.Elem())
	case reflect.String:
		return "text"
	case reflect.Bool:
		return "true or false"
	case reflect.Slice, reflect.Array:
		return "a list"
	case reflect.Struct, reflect.Map, reflect.Interface:
		return "an object"
	default:
		return "a number"
	}
}
