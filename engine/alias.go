package engine

import (
	"cmp"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"baton/engine/action"
	"baton/engine/install"
	"baton/engine/workspace"
)

// seeAliases adds the names by which rules know baton's program and files.
func (e *Engine) seeAliases(input *Input) {
	e.seeProgramAlias(input)
	e.seeFileAliases(input)
}

// seeProgramAlias calls the program that BATON_BIN names "baton", whatever its file or a link to it is called.
func (e *Engine) seeProgramAlias(input *Input) {
	if e.ws.Env["BATON_BIN"] == "" {
		return
	}
	aliases := map[string]bool{strings.ToLower(filepath.Base(e.ws.Env["BATON_BIN"])): true}
	for _, effect := range input.Effects {
		if effect.Op == action.Execute && sameFile(effect.Path, e.roleBinary()) {
			aliases[strings.ToLower(filepath.Base(cmp.Or(effect.Named, effect.Path)))] = true
		}
	}
	for i := range input.Commands {
		if aliases[input.Commands[i].Program] {
			input.Commands[i].Program = "baton"
		}
	}
	for i, program := range input.Programs {
		if aliases[program] {
			input.Programs[i] = "baton"
		}
	}
	slices.Sort(input.Programs)
	input.Programs = slices.Compact(input.Programs)
}

func sameFile(a, b string) bool {
	first, _ := os.Stat(a) // nil is the same as no file
	second, _ := os.Stat(b)
	return os.SameFile(first, second)
}

// seeFileAliases gives an effect the name by which rules know its file, where the
// call reaches one of baton's or a client's files by another: the target of a
// symlink, a hard link, or a client's folder that a variable has moved. Rules
// cannot look at the disk, so they would miss these.
func (e *Engine) seeFileAliases(input *Input) {
	var changes []action.Effect
	for _, effect := range input.Effects {
		if (effect.Op == action.Write || effect.Op == action.Delete) && !effect.Remote && effect.Type != "device" {
			changes = append(changes, effect)
		}
	}
	if len(changes) == 0 {
		return
	}
	moved := e.movedPlaces()
	var known map[string]fs.FileInfo
	for _, effect := range changes {
		for _, place := range moved {
			if below, ok := strings.CutPrefix(effect.Path+"/", place.actual+"/"); ok {
				effect.Named = filepath.Join(place.name, below)
				input.Effects = append(input.Effects, effect)
			}
		}
		if effect.Op != action.Write || effect.Links < 2 {
			continue
		}
		info, err := os.Stat(effect.Path)
		if err != nil {
			continue
		}
		if known == nil {
			known = e.enforcingFiles()
		}
		for _, name := range slices.Sorted(maps.Keys(known)) {
			if name != effect.Path && os.SameFile(info, known[name]) {
				effect.Named = name
				input.Effects = append(input.Effects, effect)
			}
		}
	}
}

// A movedPlace is a file or folder that is not where its usual name says.
type movedPlace struct{ name, actual string }

func (e *Engine) movedPlaces() []movedPlace {
	var moved []movedPlace
	names := workspace.NewResolver(e.ws.Root, e.ws.Main, e.ws.Home)
	for _, name := range e.enforcing(names) {
		if actual, _ := names.Resolve(name); actual != name {
			moved = append(moved, movedPlace{name, actual})
		}
	}
	for _, c := range install.Clients {
		name := filepath.Join(e.ws.Home, "."+c.Name)
		if actual, _ := names.Resolve(c.Home(e.ws)); actual != "" && actual != name {
			moved = append(moved, movedPlace{name, actual})
		}
	}
	return moved
}

// enforcing lists those that exist of the clients' hook files, and of what .claude holds.
func (e *Engine) enforcing(names workspace.Resolver) []string {
	var all []string
	for _, dir := range slices.Compact([]string{e.ws.Claude(), filepath.Dir(e.ws.State()), e.ws.Claude("policies"), e.ws.Claude("packs")}) {
		all = append(all, slices.DeleteFunc(names.List(dir), func(name string) bool { return filepath.Base(name) == "worktrees" })...)
	}
	for _, file := range e.hookFiles() {
		all = append(all, file.Path)
	}
	all = slices.DeleteFunc(all, func(name string) bool {
		_, exists := names.Resolve(name)
		return !exists
	})
	slices.Sort(all)
	return slices.Compact(all)
}

// enforcingFiles returns the details of each of baton's and the clients' files, their plugins too.
func (e *Engine) enforcingFiles() map[string]fs.FileInfo {
	known := map[string]fs.FileInfo{}
	tops := slices.Concat(e.enforcing(workspace.NewResolver()), e.place.Own)
	for _, c := range install.Clients {
		for _, plugins := range []string{"plugins", "installed-plugins", "extensions"} {
			tops = append(tops, filepath.Join(c.Home(e.ws), plugins))
		}
	}
	for _, top := range tops {
		_ = filepath.Walk(top, func(name string, info fs.FileInfo, err error) error {
			if err == nil && info.Mode().IsRegular() {
				known[name] = info
			}
			return nil
		})
	}
	return known
}
