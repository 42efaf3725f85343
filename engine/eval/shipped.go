package eval

import (
	"slices"
	"strings"

	"baton/packs"
)

// Shipped is a pack whose Rego is, letter for letter, that of a first-party pack
// in this program. Like the built-in modules, it is known to compile and can be sliced.
type Shipped struct {
	library *library
	root    string
}

// AsShipped returns nil if sources differ in any way from those of the first-party pack of that name.
func AsShipped(name string, sources []Source) *Shipped {
	same := func(given, own Source) bool { return given.Text == own.Text && strings.HasSuffix(given.Name, own.Name) }
	if len(sources) == 0 || !slices.EqualFunc(sources, embedded(packs.FS, name, "/"), same) {
		return nil
	}
	return &Shipped{newLibrary(sources), PackRoot(name).String()}
}

// Slice returns the path of one of the pack's sets, and a file that holds it and a function that
// compiles it. With holds, that is right only for inputs that holds describes.
// The function is nil if the set is sure to be empty.
func (s *Shipped) Slice(holds Holds, set string) (path, file string, compile func() (*Program, error)) {
	path = s.root + "." + set
	i := slices.IndexFunc(s.library.rules[path], func(d *declaration) bool { return d.mayHold(holds) })
	if i < 0 {
		return path, "", nil
	}
	sources := s.library.slice(holds, []string{path})
	return path, s.library.rules[path][i].module.name, func() (*Program, error) { return compileTested(sources) }
}
