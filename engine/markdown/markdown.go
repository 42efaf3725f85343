// Package markdown writes documents in which users' text stays text.
package markdown

import (
	"fmt"
	"strings"

	"baton/engine/text"
)

var markup = strings.NewReplacer(`\`, `\\`, "`", "\\`", "*", `\*`, "[", `\[`, "]", `\]`, "<", "&lt;", "|", `\|`)

// Doc is a document. The zero value is ready.
type Doc struct{ strings.Builder }

// Code is a value for [Doc.Linef] to draw as code spans.
type Code []string

// Linef writes one line. No argument can break out of it, or add markup.
func (d *Doc) Linef(format string, args ...any) {
	safe := make([]any, len(args))
	for i, arg := range args {
		switch arg := arg.(type) {
		case string:
			safe[i] = markup.Replace(oneLine(arg))
		case Code:
			safe[i] = arg.spans()
		default:
			safe[i] = arg
		}
	}
	fmt.Fprintf(d, format+"\n", safe...)
}

// List writes a line for each item.
func (d *Doc) List(format string, items []string) {
	for _, item := range items {
		d.Linef(format, item)
	}
}

func (c Code) spans() string {
	spans := make([]string, len(c))
	for i, code := range c {
		fence, pad := "`", ""
		for strings.Contains(code, fence) {
			fence, pad = fence+"`", " "
		}
		spans[i] = fence + pad + text.Line(code) + pad + fence
	}
	return strings.Join(spans, ", ")
}

func oneLine(s string) string { return text.Line(strings.Join(strings.Fields(s), " ")) }
