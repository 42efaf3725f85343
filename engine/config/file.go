package config

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"baton/engine/text"
	"baton/engine/workspace"
)

// file is one of the three files, as it is stored.
type file struct {
	header
	Set
}

type header struct {
	Schema  string `json:"$schema,omitempty"`
	Version int    `json:"version"`
}

// keys lists the sections that each source may hold.
var keys = map[Source][]string{
	Project: {"version", "mode", "rules", "exceptions", "roles", "integrity", "sandbox", "model"},
	User:    {"version", "locked", "exceptions"},
	Local:   {"version", "exceptions"},
}

// read returns a source's file, which is empty if it does not exist.
func read(files *workspace.Files, ws *workspace.Workspace, source Source) (file, error) {
	f, path := file{header: header{Version: Version}}, source.Path(ws)
	if path == "" {
		return f, nil
	}
	raw, err := files.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return f, nil
	}
	if err != nil {
		return f, err
	}
	return parse(ws.Rel(path), raw, source)
}

func parse(name string, raw []byte, source Source) (file, error) {
	f := file{header: header{Version: Version}}
	// Apart, so that a message names the key and not the Go field that embeds it.
	if err := cmp.Or(text.Stored(name, raw, Version, &f.Set), text.JSON(name, raw, &f.header)); err != nil {
		return f, err
	}
	doc := gjson.ParseBytes(text.Unmarked(raw))
	if err := checkKeys(doc, source); err != nil {
		return f, &text.FileError{File: name, Message: err.Error()}
	}
	if err := text.OnlyKnown(name, raw, f); err != nil {
		return f, err
	}
	if err := f.check(source); err != nil {
		return f, &text.FileError{File: name, Message: err.Error()}
	}
	return f, nil
}

// checkKeys names a section that this source may not hold, and what decoding would blur.
func checkKeys(doc gjson.Result, source Source) error {
	for key, section := range doc.ForEach {
		if key.Str != "$schema" && !slices.Contains(keys[source], strings.ToLower(key.Str)) {
			return fmt.Errorf("unknown key %q; this file takes %s", key.Str, strings.Join(keys[source], ", "))
		}
		if err := checkRepeats(section); err != nil {
			return err
		}
		if !strings.EqualFold(key.Str, "exceptions") {
			continue
		}
		for i, exception := range section.Array() {
			for key, value := range exception.ForEach {
				// A scope that a template left blank would except the whole rule.
				if scope := strings.ToLower(key.Str); (scope == "path" || scope == "command") && fold(value.Str) == "" {
					return fmt.Errorf("exception %d: %q is empty; fill it in, or leave the key out", i+1, scope)
				}
			}
		}
	}
	return nil
}

// checkRepeats finds names that differ only in letter case or spaces, as Rego takes those for one.
func checkRepeats(doc gjson.Result) error {
	if !doc.IsObject() {
		return nil
	}
	seen := map[string]bool{}
	for key, value := range doc.ForEach {
		if seen[fold(key.Str)] {
			return fmt.Errorf("the key %q appears twice; keep one", key.Str)
		}
		seen[fold(key.Str)] = true
		if err := checkRepeats(value); err != nil {
			return err
		}
	}
	return nil
}

// check names the first wrong value, and puts the others in their plain form.
func (f *file) check(source Source) error {
	if f.Version < 1 {
		return fmt.Errorf(`"version" must be %d`, Version)
	}
	if err := f.Model.check(); err != nil {
		return err
	}
	if min(f.Sandbox.TimeoutSeconds, f.Sandbox.MemoryMB) < 0 {
		return errors.New(`the limits in "sandbox" may not be negative`)
	}
	if f.Mode = fold(f.Mode); f.Mode != "" && f.Mode != "enforce" && f.Mode != "observe" {
		return fmt.Errorf(`"mode" must be "enforce" or "observe", not %q; "observe" pauses the guard, and baton init --remove takes it out`, f.Mode)
	}
	for _, rule := range slices.Sorted(maps.Keys(f.Rules)) {
		if f.Rules[rule] = fold(f.Rules[rule]); !slices.Contains([]string{"deny", "ask", "warn", "off"}, f.Rules[rule]) {
			return fmt.Errorf(`the action of rule %q must be "deny", "ask", "warn" or "off", not %q`, rule, f.Rules[rule])
		}
	}
	for i := range f.Exceptions {
		if err := f.Exceptions[i].check(source); err != nil {
			return fmt.Errorf("exception %d: %w", i+1, err)
		}
	}
	return f.Integrity.check()
}

func (in Integrity) check() error {
	paths := slices.Clone(in.Files)
	for _, installed := range in.Installed {
		paths = append(paths, strings.TrimPrefix(installed.Path, "~/"))
		if installed.Template != "" {
			paths = append(paths, installed.Template)
		}
	}
	for _, path := range paths {
		if path = strings.TrimSpace(path); !filepath.IsLocal(path) || filepath.Clean(path) == "." || strings.ContainsAny(path, "*?") {
			return fmt.Errorf(`"integrity" names %q; give one file or folder below the project's root, with no wildcard`, path)
		}
	}
	return nil
}

func fold(s string) string { return strings.ToLower(strings.TrimSpace(s)) }

// update changes a source's file under a lock. It writes only if change reports
// one, and never over a file that it cannot read.
func update(ctx context.Context, ws *workspace.Workspace, source Source, change func(*file) bool) error {
	lock := ws.State("exceptions.lock")
	if source == User {
		if lock = ws.User("config.lock"); lock == "" {
			return errors.New("there is no home folder to keep the user's configuration in; set HOME")
		}
	}
	unlock, err := workspace.Lock(ctx, lock)
	if err != nil {
		return err
	}
	defer unlock()
	f, err := read(new(workspace.Files), ws, source)
	if err != nil || !change(&f) {
		return err
	}
	return workspace.WriteJSON(source.Path(ws), f)
}
