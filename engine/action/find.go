package action

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"baton/engine/action/programs"
)

// narrowing is what the tests of a find expression let through. The zero value is everything.
type narrowing struct {
	filter []string
	empty  bool
}

// finder reads a find expression, and describes each action with the tests that lead to it.
type finder struct {
	w     *walker
	in    *invocation
	roots []string
	rest  []string
	acted bool
	depth int
}

func (w *walker) find(in *invocation) {
	p := finder{w: w, in: in, rest: in.args}
	for len(p.rest) > 0 && strings.HasPrefix(p.rest[0], "-") && strings.Trim(p.rest[0], "HLPEXdsx-") == "" {
		p.next()
	}
	for len(p.rest) > 0 && strings.IndexAny(p.rest[0], "-(!") != 0 {
		p.roots = append(p.roots, p.next())
	}
	if len(p.roots) == 0 {
		p.roots = []string{"."}
	}
	found := p.alternatives(narrowing{})
	for len(p.rest) > 0 { // after a stray parenthesis
		p.next()
		found = p.alternatives(narrowing{})
	}
	if !p.acted {
		p.print(found)
	}
}

func (p *finder) next() (word string) {
	if len(p.rest) > 0 {
		word, p.rest = p.rest[0], p.rest[1:]
	}
	return word
}

func (p *finder) sees(words ...string) bool {
	return len(p.rest) > 0 && slices.Contains(words, p.rest[0])
}

func (p *finder) alternatives(outer narrowing) narrowing {
	found := p.sequence(outer)
	for p.sees("-o", "-or", ",") {
		p.next()
		other := p.sequence(outer)
		if found.empty = found.empty && other.empty; found.filter != nil && other.filter != nil {
			found.filter = append(slices.Clip(found.filter), other.filter...)
		} else {
			found.filter = nil
		}
	}
	return found
}

func (p *finder) sequence(found narrowing) narrowing {
	for len(p.rest) > 0 && !p.sees("-o", "-or", ",", ")") {
		found = p.primary(found)
	}
	return found
}

func (p *finder) primary(found narrowing) narrowing {
	if p.depth++; p.depth > maxDepth || !p.w.step() {
		p.w.overLimit("a find expression is nested too deeply", p.in.f.text)
		p.rest = nil
	}
	defer func() { p.depth-- }()
	switch word := p.next(); word {
	case "(":
		found = p.alternatives(found)
		p.next()
	case "!", "-not":
		p.primary(found)
	case "-name", "-iname", "-path", "-ipath", "-wholename", "-iwholename":
		found.narrow(lastName(p.next()))
	case "-regex", "-iregex":
		if endings := regexEndings(p.next()); found.filter == nil {
			found.filter = endings
		}
	case "-empty":
		found.empty = true
	case "-xtype": // with l, a link that leads nowhere
		found.empty = p.next() == "l" || found.empty
	case "-size":
		found.empty = strings.TrimSuffix(p.next(), "c") == "0" || found.empty
	case "-delete":
		p.acted = true
		for _, name := range p.paths(found) {
			p.w.touch(p.in.site, name, Effect{Op: Delete})
		}
	case "-exec", "-execdir", "-ok", "-okdir":
		p.exec(word, found)
	case "-print", "-print0":
		p.print(found)
	case "-fprint", "-fprint0", "-fprintf", "-fls":
		p.w.touch(p.in.site, p.next(), Effect{Op: Write})
	case "-printf", "-ls":
		p.acted = true
	default:
		if len(p.in.Flags["-"+word]) > 0 { // the table says that it takes a value
			p.next()
		}
	}
	return found
}

func (n *narrowing) narrow(glob string) {
	if n.filter == nil && strings.Trim(glob, "*?") != "" && !hasGap(glob) {
		n.filter = []string{glob}
	}
}

// lastName returns the last part of a pattern that is not all stars: build, for */build/*.
func lastName(glob string) string {
	if !strings.Contains(glob, "/") {
		return glob
	}
	return strings.TrimPrefix(path.Base(strings.TrimRight(glob, "/*")+"/"), "/")
}

func (p *finder) paths(found narrowing) (paths []string) {
	for _, root := range p.roots {
		if !p.w.step() {
			break
		}
		paths = append(paths, p.w.mark(gap{
			source: "{}", from: []int{p.in.command},
			search: &search{root: absolute(p.in.dir, root), filter: found.filter, empty: found.empty},
		}))
	}
	return paths
}

func (p *finder) print(found narrowing) {
	p.acted = true
	p.w.say(p.in, stream{text: strings.Join(p.paths(found), "\n") + "\n"})
}

func (p *finder) exec(action string, found narrowing) {
	var words []string
	for len(p.rest) > 0 && !p.sees(";") && (!p.sees("+") || !slices.Contains(words, "{}")) {
		words = append(words, p.next())
	}
	p.acted = true
	p.w.runEach(p.in, p.in.name+" "+action, words, "{}", p.paths(found))
}

// runEach describes a command for each item, which takes the place of the placeholder.
func (w *walker) runEach(in *invocation, wrapper string, words []string, placeholder string, items []string) {
	for _, item := range w.iterations(items, placeholder) {
		filled := make([]string, len(words))
		for i, word := range words {
			if w.spend(len(word) + strings.Count(word, placeholder)*len(item)) {
				filled[i] = strings.ReplaceAll(word, placeholder, item)
			}
		}
		if in.name == "xargs" && words[0] != placeholder {
			filled[0] = words[0] // xargs fills in only the arguments
		}
		w.runWords(in, wrapper, filled)
	}
}

func (w *walker) runWords(in *invocation, wrapper string, words []string) {
	if len(words) == 0 {
		return
	}
	w.inside(in, &programs.Action{}, wrapper, func(f frame) stream {
		f.stdin = stream{open: true}
		return w.command(f, words, w.facts.Commands[in.command].FedBy)
	})
}

// fd describes fd, whose pattern is a regular expression unless --glob is given.
func (w *walker) fd(in *invocation) {
	operands := in.Operands[:len(in.Operands)-in.Trailing]
	words := slices.Concat(in.Flags["--exec"], in.Flags["--exec-batch"], in.Operands[len(operands):])
	var found narrowing
	for _, extension := range in.Flags["--extension"] {
		found.filter = append(found.filter, "*."+extension)
	}
	p := finder{w: w, in: in, roots: []string{"."}}
	if len(operands) > 1 {
		p.roots = operands[1:]
	}
	if len(operands) > 0 && in.Has("--glob") {
		found.narrow(operands[0])
	} else if len(operands) > 0 {
		found.narrow(strings.NewReplacer("*^", "", "$*", "", ".*", "*", `\`, "").Replace("*" + operands[0] + "*"))
	}
	if len(words) == 0 {
		p.print(found)
		return
	}
	if !strings.Contains(strings.Join(words, " "), "{}") {
		words = append(slices.Clip(words), "{}")
	}
	w.runEach(in, in.name+" --exec", words, "{}", p.paths(found))
}

// xargs describes xargs, and parallel, which also takes its items after ":::".
func (w *walker) xargs(in *invocation) {
	words, input := in.Operands, in.Stdin
	if at := slices.Index(words, ":::"); at >= 0 {
		words, input = words[:at], strings.Join(words[at+1:], "\n")
	} else if in.Has("--arg-file") {
		w.touch(in.site, in.Last("--arg-file"), Effect{Op: Read})
		input = w.contents(in.site, in.Last("--arg-file"))
	} else if !in.f.stdin.open {
		input = w.unknown("$(cat)")
	}
	if in.name == "parallel" && len(words) == 1 {
		words = strings.Fields(words[0])
	}
	if len(words) == 0 {
		words = []string{"echo"}
	}
	placeholder := cmp.Or(in.Last("-I"), in.Last("--replace"))
	if placeholder == "" && (in.Has("--replace") || in.name == "parallel" && strings.Contains(strings.Join(words, " "), "{}")) {
		placeholder = "{}"
	}
	separators := cmp.Or(unescape(in.Last("--delimiter")), "\x00") + "\n"
	if placeholder == "" && !in.Has("--null") && !in.Has("--delimiter") {
		separators += " \t"
	}
	items := strings.FieldsFunc(input, func(r rune) bool { return strings.ContainsRune(separators, r) })
	for i, item := range items {
		items[i] = strings.Trim(item, `'"`)
	}
	if placeholder != "" {
		w.runEach(in, in.name, words, placeholder, items)
	} else {
		w.runWords(in, in.name, slices.Concat(words, items))
	}
}
