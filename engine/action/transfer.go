package action

import (
	"path"
	"slices"
	"strings"

	"baton/engine/action/programs"
)

// endpoint is one end of a copy, move or link.
type endpoint struct {
	site
	name string
}

// endpoint reads host:path and scheme://… as remote, if the action allows them.
func (w *walker) endpoint(at site, a *programs.Action, name string) endpoint {
	host, rest, ok := strings.Cut(name, ":")
	if !a.Hosts || !ok || host == "" || strings.Contains(host, "/") {
		return endpoint{at, name}
	}
	if bucket, isURL := strings.CutPrefix(rest, "//"); isURL {
		host, rest, _ = strings.Cut(bucket, "/")
		rest = "/" + rest
	} else if rest == "" {
		rest = "."
	}
	host = host[strings.LastIndexByte(host, '@')+1:]
	return endpoint{site{dir: "~", remote: &machine{}, host: host, command: at.command}, rest}
}

func (w *walker) kindAt(e endpoint) string {
	if file := w.resolved(e.site, e.name); file != "" {
		return w.disk.expected(file)
	}
	return typeMissing
}

// transfer describes a copy, move, link or symlink action.
func (w *walker) transfer(in *invocation, a *programs.Action) {
	targets, sources := a.To.Values(in.Line), a.Values(in.Line)
	if len(targets) == 0 {
		return
	}
	to := w.endpoint(in.site, a, targets[len(targets)-1])
	into := a.Into || !a.Onto.Holds(in.Line) &&
		(len(sources) > 1 || strings.HasSuffix(to.name, "/") || path.Base(to.name) == "." || w.kindAt(to) == typeFolder)
	for _, source := range sources {
		from, target := w.endpoint(in.site, a, source), to
		contents := path.Base(from.name) == "." || a.Slash && strings.HasSuffix(from.name, "/")
		if g := w.onlyGap(from.name); into && g != nil && g.search != nil {
			target.name = w.mark(gap{source: g.source, search: &search{root: absolute(to.dir, to.name), filter: g.search.filter}})
		} else if into && !contents {
			target.name = strings.TrimSuffix(to.name, "/") + "/" + path.Base(from.name)
		}
		for _, host := range [...]string{from.host, target.host} {
			if host != "" {
				w.connect(in.site, host, "")
			}
		}
		if a.Verb == "link" || a.Verb == "symlink" {
			w.link(from, target, a.Verb == "link" || in.Has("--relative"), a.Verb == "link")
			continue
		}
		recursive := (a.Verb == "move" || a.Recursive.Holds(in.Line)) && w.kindAt(from) != typeFile
		if a.Prune.Holds(in.Line) && recursive {
			w.touchPath(target.site, target.name, Effect{Op: Delete, Recursive: true}, true)
		}
		w.carry(from, target, a.Verb == "move", recursive, contents)
	}
}

// carry describes one file or folder going to its new name.
func (w *walker) carry(from, to endpoint, move, recursive, contents bool) {
	content, kind := w.contents(from.site, from.name), w.kindAt(from)
	source := Effect{Op: Read, How: "copy", Recursive: recursive}
	if to.host != "" && from.host == "" {
		source.How = "upload"
	} else if full, local := to.locate(to.name); local && isStream(full) {
		source.How = ""
	}
	if source.To = w.resolved(to.site, to.name); source.To == "" {
		source.To, _ = to.locate(to.name)
	}
	if move {
		source.Op, source.How = Delete, "move"
	}
	w.touch(from.site, from.name, source)
	if contents && kind == typeFolder {
		if names := slices.Clone(w.disk.list(w.resolved(from.site, from.name))); len(names) > 0 && len(names) <= maxIterations {
			for _, name := range names {
				inner := endpoint{from.site, from.name + "/" + name}
				w.touch(to.site, to.name+"/"+name, Effect{Op: Write, Recursive: w.kindAt(inner) == typeFolder})
			}
			return
		}
	}
	if from.host != "" {
		content = ""
	}
	recursive = recursive && (kind == typeFolder || !move && kind == typeMissing)
	w.touchPath(to.site, to.name, Effect{Op: Write, Recursive: recursive, Content: content}, !move)
}

// link describes a new link. A hard link is also a write to its source, which
// can from then on be changed under another name.
func (w *walker) link(from, to endpoint, fromHere, hard bool) {
	full, local := to.locate(to.name)
	if !fromHere {
		from.dir = path.Dir(full)
	}
	target := w.resolved(from.site, from.name)
	name := w.touchPath(to.site, to.name, Effect{Op: Write, How: "link", To: target}, false)
	if hard {
		w.touch(from.site, from.name, Effect{Op: Write, How: "link", To: name})
	}
	if local && target != "" && name != target {
		w.disk.make(name, node{kind: typeFile, target: target})
	}
}
