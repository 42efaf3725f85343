package action

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
)

// elsewhere starts the key of a file that the call writes at a remote or unknown path.
const elsewhere = "?"

// site is who has an effect, and where.
type site struct {
	dir     string
	remote  *machine
	host    string
	command int
}

func (w *walker) site(f frame, command int) site {
	return site{dir: w.dir(f.scope), remote: f.remote, command: command}
}

// isStream reports whether a path names a stream or sink rather than stored data.
func isStream(name string) bool {
	device := strings.TrimPrefix(name, "/dev/")
	return strings.HasPrefix(name, "/proc/self/fd/") || strings.HasPrefix(device, "fd/") ||
		slices.Contains([]string{"null", "zero", "full", "random", "urandom", "stdin", "stdout", "stderr", "tty"}, device)
}

// locate returns a name's absolute path, and whether that is on this machine.
func (at site) locate(name string) (full string, local bool) {
	if at.remote == nil {
		full = absolute(at.dir, name)
		if rest, ok := strings.CutPrefix(full, "/proc/self/cwd"); ok {
			return at.dir + rest, true
		} else if rest, ok := strings.CutPrefix(full, "/proc/self/root/"); ok {
			return "/" + rest, true
		}
		return full, true
	}
	if full = name; !strings.HasPrefix(name, "~") {
		full = absolute(at.dir, name)
	}
	if strings.HasPrefix(full, gapOpen) {
		return full, false
	}
	full = path.Clean(full)
	for dir := full; len(dir) > 1 && len(dir) < maxPathBytes; dir = path.Dir(dir) {
		if shared, ok := at.remote.mounts[dir]; ok {
			return shared + full[len(dir):], true
		}
	}
	return full, false
}

// resolved returns the local path that a name leads to, or "" if it is remote or unknown.
func (w *walker) resolved(at site, name string) string {
	if full, local := at.locate(name); local && !hasGap(full) {
		return w.disk.resolve(full, true)
	}
	return ""
}

// touch records an effect on a named path, and returns the path that it lands on.
func (w *walker) touch(at site, name string, e Effect) string {
	return w.touchPath(at, name, e, e.Op != Delete)
}

// touchPath is touch, where follow says whether a symlink at the end of the name is followed.
func (w *walker) touchPath(at site, name string, e Effect, follow bool) string {
	g, rest := w.leadingGap(name)
	if name == "" || name == "-" || g != nil && g.pipe != nil {
		return ""
	}
	if g != nil && g.search != nil && !hasGap(rest) && !strings.Contains(rest, "..") {
		name, e, follow = g.search.root, g.search.cover(e, rest), true
	}
	full, local := at.locate(name)
	if !w.spend(len(full) * strings.Count(full, "/")) { // what resolving it may cost
		return ""
	}
	if socket, ok := socketAddress(full); ok {
		w.connect(at, socket, e.Content)
		return ""
	} else if e.Op != Delete && e.How != "metadata" && isStream(path.Clean(full)) {
		return ""
	}
	e.Path, e.Unknown = full, hasGap(full)
	if !local {
		e.Remote, e.Host = true, w.show(at.host)
	} else if isAbsolute(full) {
		w.settle(&e, follow)
	}
	if local && !e.Unknown {
		w.remember(at, e)
	} else if e.Op == Write && e.How == "" {
		w.disk.made[elsewhere+w.show(full)] = node{kind: typeFile, content: cmp.Or(e.Content, w.outputOf(at.command).text)}
	}
	w.record(at, e)
	if origin := w.onlyGap(w.disk.made[e.Path].content); origin != nil && origin.file != "" && e.Op == Read && local {
		copied := e
		copied.Path = origin.file // to read a copy is to read what it was copied from
		w.settle(&copied, true)
		w.record(at, copied)
	}
	return e.Path
}

func socketAddress(name string) (string, bool) {
	for _, scheme := range [...]string{"tcp", "udp"} {
		if rest, ok := strings.CutPrefix(name, "/dev/"+scheme+"/"); ok {
			return scheme + "://" + strings.Replace(rest, "/", ":", 1), true
		}
	}
	return "", false
}

// cover widens an effect on one found path, with a suffix after it, to all that the search can find.
func (s *search) cover(e Effect, suffix string) Effect {
	e.Recursive, e.Filter = true, nil
	if suffix = strings.TrimRight(suffix, "/*"); strings.Contains(suffix, "/") {
		e.Filter = []string{path.Base(suffix)}
		return e
	}
	for _, glob := range s.filter {
		e.Filter = append(e.Filter, glob+suffix)
	}
	if s.empty && e.Op == Delete {
		e.How = "empty"
	}
	return e
}

// settle resolves an effect's absolute, local path and says what is there.
func (w *walker) settle(e *Effect, follow bool) {
	named := path.Clean(e.Path)
	e.Path = w.disk.resolve(e.Path, follow)
	e.Glob, e.Named, e.Rel = w.globs[named], "", ""
	if named != e.Path {
		e.Named = named
	}
	if e.Path == w.place.Root {
		e.Rel = "."
	} else if rel, ok := strings.CutPrefix(e.Path, strings.TrimSuffix(w.place.Root, "/")+"/"); ok {
		e.Rel = rel
	}
	now := w.disk.stat(e.Path)
	if e.Type = now.kind; now.links > 1 {
		e.Links = now.links
	}
	if e.Op == Read && now.kind == typeFile {
		e.Recursive, e.Filter = false, nil
	}
}

// remember keeps what a write leaves on the disk, for the commands that follow.
func (w *walker) remember(at site, e Effect) {
	if e.Op != Write || e.Filter != nil || e.How == "metadata" || e.How == "link" {
		return
	}
	before := w.disk.at(e.Path)
	switch {
	case before.kind == typeFolder || before.kind == typeDevice || e.How == "touch" && before.kind != typeMissing:
	case e.How == "mkdir" || e.How == "extract" || e.Recursive:
		w.disk.make(e.Path, node{kind: typeFolder})
	default:
		content := e.Content
		if content == "" && e.How != "touch" && at.command != noCommand {
			content = w.outputOf(at.command).text
		}
		if e.How == "append" && before.kind != typeMissing {
			content = w.contents(site{}, e.Path) + content
		}
		if w.spend(len(content)) {
			w.disk.make(e.Path, node{kind: typeFile, content: content})
		}
	}
}

// contents returns what reading a path would give: a gap, unless the call has written it.
func (w *walker) contents(at site, name string) string {
	if g := w.onlyGap(name); g != nil && g.pipe != nil {
		return g.pipe.text
	} else if name == "/dev/null" {
		return ""
	}
	if made := w.made(at, name); made.kind == typeFile {
		return made.content
	}
	return w.mark(gap{source: "$(<" + w.show(name) + ")", file: w.resolved(at, name)})
}

// made returns what the call has put at a path. One that is remote or unknown goes by its spelling.
func (w *walker) made(at site, name string) node {
	if file := w.resolved(at, name); file != "" {
		return w.disk.made[file]
	}
	full, _ := at.locate(name)
	return w.disk.made[elsewhere+w.show(full)]
}

func (w *walker) record(at site, e Effect) {
	if len(w.facts.Effects) >= maxEffects {
		w.stop(fmt.Sprintf("the call has more than %d effects", maxEffects))
		return
	}
	if w.onlyGap(e.Content) != nil {
		e.Content = ""
	}
	for _, field := range [...]*string{&e.Path, &e.Rel, &e.Named, &e.To, &e.Host, &e.URL, &e.Content} {
		*field = w.show(*field)
		w.spend(len(*field))
	}
	if e.Filter != nil {
		e.Filter = w.showAll(e.Filter)
	}
	e.Command = reference(at.command)
	w.facts.Effects = append(w.facts.Effects, e)
}

// connect records a connection to a URL, or to a host in the form [user@]host[:port][/path].
func (w *walker) connect(at site, address, content string) {
	scheme, rest, isURL := strings.Cut(address, "://")
	if !isURL {
		rest = address
	} else if strings.EqualFold(scheme, "file") {
		w.touch(at, strings.TrimPrefix(rest, "localhost"), Effect{Op: Read})
		return
	}
	host := rest
	if end := strings.IndexAny(rest, `/?#\`); end >= 0 {
		host = rest[:end]
	}
	host = host[strings.LastIndexByte(host, '@')+1:]
	if inner, ok := strings.CutPrefix(host, "["); ok {
		host, _, _ = strings.Cut(inner, "]")
	} else {
		host, _, _ = strings.Cut(host, ":")
	}
	e := Effect{Op: Network, Host: strings.ToLower(host), Content: content, Unknown: hasGap(host), Remote: at.remote != nil}
	if isURL || strings.ContainsAny(rest, "/?") {
		e.URL = address
	}
	w.record(at, e)
}
