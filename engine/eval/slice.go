package eval

import (
	"slices"
	"strings"
	"sync"

	"baton/policies"
)

// Parsing and compiling every built-in rule takes many times longer than a hook
// may. So a query gets a slice of the library: the rules that it can reach, less
// those whose index test the input in hand cannot pass.

// Holds reports whether the input may have value at path, or in the list there.
type Holds func(path, value string) bool

// library indexes modules by the rules that they define.
type library struct {
	modules []*outline
	// rules maps a rule's path, as "data.baton.guard.findings", to its definitions.
	rules map[string][]*declaration
}

var builtinLibrary = sync.OnceValue(func() *library { return newLibrary(Builtin()) })

// callLibrary is the third of the modules that deciding a call needs. A cold hook reads no others.
var callLibrary = sync.OnceValue(func() *library {
	var sources []Source
	for _, folder := range []string{"decision", "guard", "lib", "presets"} {
		sources = append(sources, embedded(policies.FS, folder, "policies/")...)
	}
	return newLibrary(sources)
})

func newLibrary(sources []Source) *library {
	l := &library{rules: map[string][]*declaration{}}
	for _, source := range sources {
		module := outlineOf(source)
		l.modules = append(l.modules, module)
		for _, d := range module.rules {
			path := module.pkg + "." + d.name
			l.rules[path] = append(l.rules[path], d)
		}
	}
	return l
}

// Slice returns as much of the built-in modules as the given rules need. With
// holds, it is right only for inputs that holds describes.
func Slice(holds Holds, refs ...string) []Source {
	if s := callLibrary().reachAll(holds, refs); !s.incomplete {
		return s.sources()
	}
	return builtinLibrary().slice(holds, refs)
}

func (l *library) slice(holds Holds, refs []string) []Source {
	return l.reachAll(holds, refs).sources()
}

func (l *library) reachAll(holds Holds, refs []string) *slicer {
	s := &slicer{library: l, holds: holds, reached: map[string]bool{}, kept: map[*declaration]string{}}
	for _, ref := range refs {
		s.reach(ref)
	}
	return s
}

func (s *slicer) sources() (sources []Source) {
	for _, module := range s.modules {
		if source, ok := s.print(module); ok {
			sources = append(sources, source)
		}
	}
	return sources
}

type slicer struct {
	*library
	holds   Holds
	reached map[string]bool
	// kept holds the text that stands for each declaration in the slice.
	kept map[*declaration]string
	// incomplete is set once a built-in name was met that is no rule of the library's.
	incomplete bool
}

// reach keeps the rule that ref points into, or every rule under ref.
func (s *slicer) reach(ref string) {
	ref = strings.TrimSuffix(ref, ".")
	for path := ref; strings.Contains(path, "."); path = path[:strings.LastIndexByte(path, '.')] {
		if s.rules[path] != nil {
			s.keep(path)
			return
		}
	}
	s.incomplete = s.incomplete || strings.HasPrefix(ref, "data.baton") && !slices.ContainsFunc(s.modules, func(m *outline) bool { return m.pkg == ref })
	for _, module := range s.modules {
		if strings.HasPrefix(module.pkg+".", ref+".") {
			for _, d := range module.rules {
				s.keep(module.pkg + "." + d.name)
			}
		}
	}
}

func (s *slicer) keep(path string) {
	if s.reached[path] {
		return
	}
	s.reached[path] = true
	definitions := s.rules[path]
	// A set must stay defined, and empty, when all its rules are left out.
	s.kept[definitions[0]] = definitions[0].name + " contains input.none if false\n"
	for _, d := range definitions {
		if !d.mayHold(s.holds) {
			continue
		}
		s.kept[d] = d.text
		if strings.Contains(d.text, "rego.metadata.") {
			s.kept[d] = d.comment + d.text
		}
		d.mentions(func(name string) { s.follow(d.module, name) })
	}
}

// mayHold reports whether an input that holds describes could pass the declaration's index test.
func (d *declaration) mayHold(holds Holds) bool {
	field, value, indexed := d.indexTest()
	return !indexed || holds == nil || holds(field, value)
}

// follow reaches what a name in a module may stand for.
func (s *slicer) follow(module *outline, name string) {
	first := nameAt(name)
	if path, ok := module.imports[first]; ok {
		s.reach(path + name[len(first):])
	} else if path := module.pkg + "." + first; s.rules[path] != nil {
		s.keep(path)
	} else if strings.HasPrefix(name, "data.baton") {
		s.reach(name)
	}
}

// print writes what is kept of a module, each part on the line that it came from.
func (s *slicer) print(module *outline) (Source, bool) {
	var b strings.Builder
	line, used := 1, false
	write := func(d *declaration, text string) {
		start := d.line
		if text[0] == '#' {
			start -= strings.Count(d.comment, "\n")
		}
		b.WriteString(strings.Repeat("\n", start-line))
		b.WriteString(text)
		line = start + strings.Count(text, "\n")
	}
	for _, d := range module.header {
		write(d, d.text)
	}
	for _, d := range module.rules {
		if text, ok := s.kept[d]; ok {
			write(d, text)
			used = true
		}
	}
	return Source{Name: module.name, Text: b.String()}, used
}

// LibraryFor returns the helpers in data.baton.lib that the sources may use.
// Those are anyone's text, in any layout, so every word in them counts as a use.
func LibraryFor(sources []Source) []Source {
	l := callLibrary()
	var refs []string
	for _, source := range sources {
		for word := range strings.FieldsFuncSeq(source.Text, func(r rune) bool { return r > 127 || !isNamePart(byte(r)) }) {
			if ref := "data.baton.lib." + word; l.rules[ref] != nil {
				refs = append(refs, ref)
			}
		}
	}
	return l.slice(nil, refs)
}
