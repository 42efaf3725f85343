package install

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"

	"baton/engine/text"
)

// A document is a settings file that is edited in place, so that all but the
// edit stays as its author wrote it: order, spacing, line ends and comments.
type document struct {
	text string
	// plain is text with blanks for its comments, so it has the same offsets.
	plain           string
	indent, newline string
}

// parse reads a settings file. An empty one is an empty object.
func parse(name string, raw []byte, comments bool) (*document, error) {
	decoded, err := text.Exact(name, raw)
	if err != nil {
		return nil, err
	}
	if len(bytes.TrimSpace(decoded)) == 0 {
		decoded = []byte("{}\n")
	}
	d := &document{text: string(decoded), plain: string(decoded), indent: "  ", newline: "\n"}
	if comments {
		d.plain = blankComments(d.text)
	}
	if err := text.ForeignJSON(name, []byte(d.plain), new(struct{})); err != nil {
		return nil, err
	}
	if fault := d.fault(); fault != "" {
		return nil, &text.FileError{File: name, Message: fault}
	}
	if first := regexp.MustCompile(`\n([ \t]+)"`).FindStringSubmatch(d.plain); first != nil {
		d.indent = first[1]
	}
	if strings.Contains(d.text, "\r\n") {
		d.newline = "\r\n"
	}
	return d, nil
}

func blankComments(source string) string {
	return regexp.MustCompile(`(?s)"(?:[^"\\]|\\.)*"|//[^\n]*|/\*.*?\*/`).ReplaceAllStringFunc(source, func(token string) string {
		if token[0] == '"' {
			return token
		}
		lines := strings.Count(token, "\n") // kept for the line numbers in messages
		return strings.Repeat(" ", len(token)-lines) + strings.Repeat("\n", lines)
	})
}

// fault says why the hooks cannot be told apart, if they cannot.
func (d *document) fault() string {
	root, hooks := d.get("@this"), d.get("hooks")
	if !root.IsObject() {
		return "the file must hold an object"
	}
	if hooks.Exists() && !hooks.IsObject() {
		return `"hooks" must hold an object`
	}
	for _, object := range []gjson.Result{root, hooks} {
		seen := map[string]bool{}
		for _, m := range members(object) {
			if seen[m.key] {
				return fmt.Sprintf("the key %q is there twice", m.key)
			}
			seen[m.key] = true
		}
	}
	return ""
}

// get returns the value at a gjson path, with its offset in the text.
func (d *document) get(path string) gjson.Result {
	if path != "@this" {
		return gjson.Get(d.plain, path)
	}
	raw := strings.TrimSpace(d.plain)
	return gjson.Result{Type: gjson.JSON, Raw: raw, Index: strings.Index(d.plain, raw)}
}

// A member is one item of a list, or one key and its value.
type member struct {
	key        string
	value      gjson.Result
	start, end int
}

func members(container gjson.Result) []member {
	if container.Type != gjson.JSON {
		return nil
	}
	var all []member
	container.ForEach(func(key, value gjson.Result) bool {
		m := member{key: key.Str, value: value, start: value.Index, end: value.Index + len(value.Raw)}
		if container.IsObject() {
			m.start = key.Index
		}
		all = append(all, m)
		return true
	})
	return all
}

// add appends a value to the list at path or, with a key, to the object there.
func (d *document) add(path, key string, value any) {
	container, depth := d.get(path), strings.Count(path, ".")+1
	if path == "@this" {
		depth = 0
	}
	outer := "\n" + strings.Repeat(d.indent, depth)
	item := outer + d.indent
	if key != "" {
		item += fmt.Sprintf("%q: ", key)
	}
	item += encode(value, outer[1:]+d.indent, d.indent)
	if others := members(container); others != nil {
		end := others[len(others)-1].end
		d.splice(end, end, ","+item)
		return
	}
	end := container.Index + len(container.Raw) - 1
	d.splice(len(strings.TrimRight(d.text[:end], " \t\r\n")), end, item+outer)
}

// remove takes out one member of a container. It undoes add exactly.
func (d *document) remove(container gjson.Result, index int) {
	all := members(container)
	gone, start, end := all[index], container.Index+1, container.Index+len(container.Raw)-1
	if index > 0 {
		start, end = all[index-1].end, gone.end
	} else if len(all) > 1 {
		start, end = gone.start, all[1].start
	}
	if d.text[start:gone.start]+d.text[gone.end:end] == d.plain[start:gone.start]+d.plain[gone.end:end] {
		d.splice(start, end, "")
		return
	}
	// A comment beside the member stays, and only the comma goes with it.
	if comma := strings.IndexByte(d.plain[gone.end:end], ','); comma >= 0 {
		d.splice(gone.end+comma, gone.end+comma+1, "")
	}
	d.splice(gone.start, gone.end, "")
	if comma := strings.IndexByte(d.plain[start:gone.start], ','); comma >= 0 {
		d.splice(start+comma, start+comma+1, "")
	}
}

// removeIfEmpty takes out a key of the object at path, if it holds nothing, not even a comment.
func (d *document) removeIfEmpty(path, key string) {
	for i, m := range members(d.get(path)) {
		if m.key == key && members(m.value) == nil && d.text[m.start:m.end] == d.plain[m.start:m.end] {
			d.remove(d.get(path), i)
		}
	}
}

func (d *document) splice(start, end int, insert string) {
	insert = strings.ReplaceAll(insert, "\n", d.newline)
	d.text = d.text[:start] + insert + d.text[end:]
	d.plain = d.plain[:start] + insert + d.plain[end:]
}

// encode leaves & and > as they are, for people who read the commands.
func encode(value any, prefix, indent string) string {
	var out strings.Builder
	enc := json.NewEncoder(&out)
	enc.SetEscapeHTML(false)
	enc.SetIndent(prefix, indent)
	_ = enc.Encode(value) // every value here came from JSON or is a plain struct
	return strings.TrimSuffix(out.String(), "\n")
}
