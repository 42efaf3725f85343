package client

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"

	"baton/engine/action"
	"baton/engine/text"
)

// The clients' names for the same argument. Where a call has several, all count.
var (
	pathKeys    = []string{"file_path", "path", "filePath", "notebook_path", "absolute_path", "target_file"}
	contentKeys = []string{"content", "contents", "file_text", "new_string", "new_str", "newString", "new_source"}
	patchKeys   = []string{"command", "patchText", "patch", "input"}
	folderKeys  = []string{"path", "paths", "dir_path", "file_path"}
	filterKeys  = []string{"glob", "include", "include_pattern"}
)

// A toolset is what is particular to one client's tools.
type toolset struct {
	kinds map[string]action.Kind
	// dirKey is the shell tool's argument for the folder to run in. Only the
	// client's own counts: it would ignore another, and run somewhere else.
	dirKey string
	// mcp splits the name of a tool that is not in kinds, if it is an MCP tool's.
	mcp func(name string) (server, method string, ok bool)
	// stringArgs is set where the arguments may come as a string: a patch, or JSON.
	stringArgs bool
}

// readCall fills in e.Call from a tool's name and its arguments.
func (t toolset) readCall(p object, e *Event, name string, value gjson.Result) {
	call := &e.Call
	call.Dir = e.Cwd
	if name == "" {
		return
	}
	if e.Phase != Before {
		p.err = new(error) // the call is over, and bad arguments may be why it failed
	}
	call.Tool.Name, call.Tool.Kind = name, cmp.Or(t.kinds[name], action.KindOther)
	if server, method, ok := t.mcp(name); ok && call.Tool.Kind == action.KindOther {
		call.Tool.Kind, call.Tool.Server, call.Tool.Method = action.KindMCP, server, method
	}
	if value.Type == gjson.String && t.stringArgs {
		value = unwrap(call.Tool.Kind, value)
	}
	if value.Type == gjson.Null {
		value = gjson.Parse("{}")
	}
	args := p.open(fmt.Sprintf("the input of the tool %q", text.Clip(name, 60)), value)
	if value.IsObject() && *p.err == nil {
		call.Tool.Input = []byte(value.Raw)
	}
	t.readArgs(args, call)
}

// unwrap turns arguments that came as a string into the object that they stand for.
func unwrap(kind action.Kind, value gjson.Result) gjson.Result {
	if json.Valid([]byte(value.Str)) {
		if inner := gjson.Parse(strings.TrimSpace(value.Str)); inner.IsObject() || inner.Type == gjson.String {
			value = inner
		}
	}
	if (kind == action.KindPatch || kind == action.KindEdit) && isPatch(value.Str) {
		return gjson.Parse(`{"patch":` + value.Raw + `}`)
	}
	return value
}

func isPatch(s string) bool { return strings.Contains(s, "*** ") }

func (t toolset) readArgs(args object, call *action.Call) {
	// Copilot calls its patch tool Edit when it speaks as Claude Code.
	if call.Tool.Kind == action.KindEdit && !args.has(pathKeys...) && args.has("patch", "input") {
		call.Tool.Kind = action.KindPatch
	}
	switch call.Tool.Kind {
	case action.KindShell:
		args.need(args.has("command"), `"command"`)
		call.Command = args.text("command")
		if t.dirKey != "" {
			call.Dir = join(call.Dir, args.text(t.dirKey))
		}
	case action.KindWrite, action.KindEdit:
		call.Files = files(args, action.Write, content(args))
	case action.KindRead:
		call.Files = files(args, action.Read, "")
	case action.KindDelete:
		call.Files = files(args, action.Delete, "")
	case action.KindPatch:
		patches := args.texts(patchKeys...)
		args.need(len(patches) == 1 && isPatch(patches[0]), "single patch")
		call.Patch = strings.Join(patches, "\n")
	case action.KindSearch:
		call.Files = searched(args)
	case action.KindFetch:
		args.need(args.has("url", "prompt"), `"url"`)
		if call.URLs = args.texts("url"); call.URLs == nil {
			call.URLs = urlsIn(args.text("prompt"))
		}
	}
}

// join does not clean the path: ".." after a symlink is for the file system to resolve.
func join(dir, below string) string {
	if dir == "" || below == "" || filepath.IsAbs(below) {
		return cmp.Or(below, dir)
	}
	return dir + "/" + below
}

func files(args object, op action.Op, content string) []action.File {
	var all []action.File
	for _, path := range args.texts(pathKeys...) {
		all = append(all, action.File{Op: op, Path: path, Content: content})
	}
	args.need(all != nil, `path ("file_path" or "path")`)
	return all
}

// content returns all the text that a write or its edits would add.
func content(args object) string {
	parts := args.texts(contentKeys...)
	if edits := args.get("edits"); edits.IsArray() {
		for _, edit := range edits.Array() {
			parts = append(parts, args.open("an edit in "+args.name, edit).texts(contentKeys...)...)
		}
	} else {
		args.need(!args.has("edits"), `list in "edits"`)
	}
	return strings.Join(parts, "\n")
}

func searched(args object) []action.File {
	var filter []string
	for _, patterns := range args.list(filterKeys...) {
		commas := !strings.Contains(patterns, "{")
		filter = append(filter, strings.FieldsFunc(patterns, func(r rune) bool { return r == ' ' || r == ',' && commas })...)
	}
	paths := args.list(folderKeys...)
	if paths == nil {
		paths = []string{"."}
	}
	all := make([]action.File, len(paths))
	for i, path := range paths {
		all[i] = action.File{Op: action.Read, Path: path, Recursive: true, Filter: filter}
	}
	return all
}

func urlsIn(prose string) []string {
	urls := regexp.MustCompile(`(?i)\b[a-z][a-z0-9+]*://[^\s<>"]+`).FindAllString(prose, -1)
	for i, url := range urls {
		urls[i] = strings.TrimRight(url, ".,;:!?)]'`")
	}
	return urls
}

// prefixed returns a toolset.mcp for names of the form <prefix><server><separator><tool>.
func prefixed(prefix, separator string) func(string) (string, string, bool) {
	return func(name string) (server, method string, ok bool) {
		if rest, found := strings.CutPrefix(name, prefix); found {
			return strings.Cut(rest, separator)
		}
		return "", "", false
	}
}
