package text

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A FileError is a defect in a file. Line is 0 when no one line is at fault.
type FileError struct {
	File    string `json:"file"`
	Line    int    `json:"line,omitempty"`
	Message string `json:"message"`
}

func (e *FileError) Error() string {
	if e.Line == 0 {
		return e.File + ": " + e.Message
	}
	return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Message)
}

// faultAt returns the error for the byte at an offset of a file's content.
func faultAt(file string, content []byte, offset int, format string, args ...any) *FileError {
	line := 1 + bytes.Count(content[:min(max(offset, 0), len(content))], []byte("\n"))
	return &FileError{File: file, Line: line, Message: fmt.Sprintf(format, args...)}
}

// Decode returns raw as UTF-8 with no byte-order mark. It replaces what it
// cannot read, so it is for text that is only shown or searched.
func Decode(raw []byte) []byte {
	decoded, _, _ := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), raw) // they replace, and never fail
	return decoded
}

// Unmarked is Decode, but a file with no byte-order mark stays as it is.
func Unmarked(raw []byte) []byte {
	decoded, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), raw) // as in Decode
	return decoded
}

// Exact is Decode for text whose every letter counts. A file in a code page is
// refused, since nothing says which: read as another, a rule would miss its path.
func Exact(file string, raw []byte) ([]byte, error) {
	raw = Unmarked(raw)
	if at := bytes.IndexByte(raw, 0); at >= 0 {
		return nil, faultAt(file, raw, at, "this is not text, or is UTF-16 with no byte-order mark; save the file as UTF-8")
	}
	if utf8.Valid(raw) {
		return raw, nil
	}
	for at := 0; ; {
		r, size := utf8.DecodeRune(raw[at:])
		if r == utf8.RuneError && size == 1 {
			return nil, faultAt(file, raw, at, "the byte %#x is not UTF-8; save the file as UTF-8", raw[at])
		}
		at += size
	}
}

// Misnamed returns the one of known that a file's name is a slip for, or "":
// in another letter case, singular for plural, or with another ending that settings files have.
func Misnamed(name string, known []string) string {
	stem, ending, _ := strings.Cut(strings.ToLower(name), ".")
	for _, right := range known {
		rightStem, rightEnding, _ := strings.Cut(right, ".")
		endings := []string{rightEnding, rightEnding + ".txt", rightEnding + "." + rightEnding, "jsonc", "json5", "yaml", "yml", "toml"}
		near := stem == rightStem || ending == rightEnding && (stem+"s" == rightStem || stem == rightStem+"s")
		if name != right && near && slices.Contains(endings, ending) && (rightEnding != "" || ending == "") {
			return right
		}
	}
	return ""
}

// Plain is Exact, with every kind of line end as LF.
func Plain(file string, raw []byte) (string, error) {
	raw, err := Exact(file, raw)
	return strings.ReplaceAll(strings.ReplaceAll(string(raw), "\r\n", "\n"), "\r", "\n"), err
}
