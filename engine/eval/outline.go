package eval

import (
	"strings"
)

// An outline is a built-in module cut into its declarations without parsing it.
// That relies on the layout that opa fmt gives: a declaration, and nothing else,
// starts with a letter in the first column. A test holds it to OPA's parser.
type outline struct {
	name string
	// pkg is the package's path, as "data.baton.guard".
	pkg string
	// header holds the package and import lines.
	header []*declaration
	// imports maps each imported name to its path.
	imports map[string]string
	rules   []*declaration
}

// A declaration is one top-level statement.
type declaration struct {
	module *outline
	name   string
	// comment is the block of comments that stands right before text, and line is where text starts.
	comment, text string
	line          int
}

func outlineOf(source Source) *outline {
	o := &outline{name: source.Name, imports: map[string]string{}}
	var open *declaration
	var start, offset, number int
	comment := -1
	for line := range strings.Lines(source.Text) {
		number++
		switch {
		case line[0] == '#':
			if comment < 0 {
				comment = offset
			}
		case isNameStart(line[0]) && nameAt(line) != "else":
			open, start = &declaration{module: o, name: nameAt(line), line: number}, offset
			if comment >= 0 {
				open.comment = source.Text[comment:offset]
			}
			o.add(open, line)
			fallthrough
		default:
			comment = -1
			if open != nil && line != "\n" {
				open.text = source.Text[start : offset+len(line)]
			}
		}
		offset += len(line)
	}
	return o
}

func (o *outline) add(d *declaration, line string) {
	switch d.name {
	case "package":
		o.pkg = "data." + strings.Fields(line)[1]
		o.header = append(o.header, d)
	case "import":
		words := strings.Fields(line)
		alias := words[1][strings.LastIndexByte(words[1], '.')+1:]
		if len(words) > 2 && words[2] == "as" {
			alias = words[3]
		}
		o.imports[alias] = words[1]
		o.header = append(o.header, d)
	case "default":
		d.name = nameAt(strings.Fields(line)[1])
		fallthrough
	default:
		o.rules = append(o.rules, d)
	}
}

// indexTest returns the test that opens the body of a set's rule, if it has the
// form `"git" in input.programs` or `input.tool.kind == "mcp"`.
func (d *declaration) indexTest() (path, value string, ok bool) {
	head, body, _ := strings.Cut(d.text, "\n")
	if !strings.HasPrefix(head, d.name+" contains ") || !strings.HasSuffix(head, " if {") {
		return "", "", false
	}
	first, _, _ := strings.Cut(body, "\n")
	words := strings.Fields(first)
	switch {
	case len(words) != 3:
	case words[1] == "in":
		value, path = words[0], words[2]
	case words[1] == "==":
		path, value = words[0], words[2]
	}
	path, isInput := strings.CutPrefix(path, "input.")
	plain := len(value) > 1 && value[0] == '"' && strings.IndexAny(value[1:], `"\`) == len(value)-2
	return path, strings.Trim(value, `"`), isInput && plain
}

// mentions calls visit with each dotted name in the declaration. It reads names
// in templates too, and skips comments on lines of their own.
func (d *declaration) mentions(visit func(name string)) {
	for line := range strings.Lines(d.text) {
		if strings.HasPrefix(strings.TrimLeft(line, "\t"), "#") {
			continue
		}
		for i := 0; i < len(line); i++ {
			if !isNameStart(line[i]) {
				continue
			}
			start := i
			for i < len(line) && (isNamePart(line[i]) || line[i] == '.') {
				i++
			}
			if start == 0 || line[start-1] != '"' && line[start-1] != '.' {
				visit(line[start:i])
			}
		}
	}
}

func nameAt(s string) string {
	end := 0
	for end < len(s) && isNamePart(s[end]) {
		end++
	}
	return s[:end]
}

func isNameStart(c byte) bool { return c == '_' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' }
func isNamePart(c byte) bool  { return isNameStart(c) || '0' <= c && c <= '9' }
