package programs

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// Line is a command line as its program reads it.
type Line struct {
	Flags    map[string][]string
	Operands []string
	// Subs is how many of the operands name the subcommand.
	Subs int
	// Trailing is how many of the operands follow a flag that ends the flags.
	Trailing int
	// Stdin is what the selector "stdin" picks. The caller sets it.
	Stdin string

	section     *Section
	afterDashes int
	// lateHelp is set when a GNU tool has an operand before --help: its BSD twin would take that for a file, and run.
	lateHelp bool
}

// Has reports whether the flag with this canonical name was given.
func (l *Line) Has(flag string) bool {
	_, ok := l.Flags[flag]
	return ok
}

// Last returns the last value of a flag, or "".
func (l *Line) Last(flag string) string {
	if values := l.Flags[flag]; len(values) > 0 {
		return values[len(values)-1]
	}
	return ""
}

// Family returns the program's family, or "".
func (l *Line) Family() string {
	for s := l.section; s != nil; s = s.parent {
		if s.family != "" {
			return s.family
		}
	}
	return ""
}

// Inert reports whether the command only prints help, a version or what it would do.
func (l *Line) Inert() bool {
	if l.asksForHelp() && !l.lateHelp {
		return true
	}
	for s := l.section; s != nil; s = s.parent {
		if slices.ContainsFunc(s.inert, func(t test) bool { return t.holds(l) && !l.switchedOff(t.text) }) {
			return true
		}
	}
	return false
}

func (l *Line) asksForHelp() bool {
	return l.Has("--help") && len(l.Flags["--help"]) == 0 || l.Has("--version") && len(l.Flags["--version"]) == 0
}

func (l *Line) switchedOff(flag string) bool {
	value := strings.ToLower(l.Last(flag))
	return value == "false" || value == "$false" || value == "none" || value == "0" ||
		l.Has("--no-"+strings.TrimLeft(flag, "-"))
}

// Actions returns the actions of the line's subcommand, after the cwd actions that it inherits.
func (l *Line) Actions() []*Action {
	actions := l.section.actions
	for s := l.section.parent; s != nil; s = s.parent {
		for _, a := range slices.Backward(s.actions) {
			if a.Verb == "cwd" {
				actions = append([]*Action{a}, actions...)
			}
		}
	}
	return actions
}

// Bind returns the line for a call whose arguments are already told apart.
func (s *Section) Bind(operands []string, named map[string][]string) *Line {
	return &Line{Flags: named, Operands: operands, section: s}
}

// Parse reads the arguments that follow the program's name.
func (s *Section) Parse(args []string) *Line {
	p := parser{Line: s.Bind(make([]string, 0, len(args)), map[string][]string{}), rest: args, style: s.style}
	if p.style.bareFirst && len(args) > 0 && !strings.HasPrefix(args[0], "-") {
		for _, letter := range p.next() {
			p.take(p.short("-" + string(letter)))
		}
	}
	for len(p.rest) > 0 {
		p.read(p.next())
	}
	return p.Line
}

type parser struct {
	*Line
	rest  []string
	style style
}

func (p *parser) next() string {
	word := p.rest[0]
	p.rest = p.rest[1:]
	return word
}

func (p *parser) read(word string) {
	switch {
	case word == "--":
		p.afterDashes = len(p.rest)
		p.endFlags()
	case p.style.slash && p.slashFlags(word):
	case p.style.pairs && strings.Contains(word, "="):
		name, value, _ := strings.Cut(word, "=")
		p.add(name, value)
	case len(word) < 2 || word[0] != '-' && (word[0] != '+' || !p.style.plus):
		p.operand(word)
	case word[1] == '-' || p.style.singleDash:
		p.long(word)
	default:
		p.bundle(word)
	}
}

func (p *parser) endFlags() {
	p.Operands = append(p.Operands, p.rest...)
	p.rest = nil
}

func (p *parser) operand(word string) {
	p.Operands = append(p.Operands, word)
	if len(p.Operands) == 1 && p.style.abbreviate && p.section.subs == nil {
		p.lateHelp = !p.asksForHelp()
	}
	if sub := p.section.subs[word]; sub != nil && len(p.Operands) == p.Subs+1 {
		p.section, p.style = sub, sub.style.under(p.style)
		p.Subs++
	} else if len(p.Operands)-p.Subs == p.style.ordered {
		p.endFlags()
	}
}

func (p *parser) add(name string, values ...string) {
	if p.Flags[name] == nil {
		p.Flags[name] = []string{}
	}
	p.Flags[name] = append(p.Flags[name], values...)
}

// take records a flag with its attached value, if any, and the further words that it needs.
func (p *parser) take(f flag, attached ...string) {
	p.add(f.name, attached...)
	need := 0
	switch f.arity {
	case oneValue, lastValue:
		need = 1
	case twoValues:
		need = 2
	}
	for n := len(attached); n < need && len(p.rest) > 0; n++ {
		p.add(f.name, p.next())
	}
	if f.arity == lastValue {
		p.Trailing = len(p.rest)
		p.endFlags()
	}
}

func (p *parser) long(word string) {
	separator := "="
	if p.style.ignoreCase {
		separator = ":"
	}
	name, value, attached := strings.Cut(word, separator)
	if attached {
		p.take(p.longFlag(name), value)
	} else {
		p.take(p.longFlag(name))
	}
}

func (p *parser) longFlag(name string) flag {
	if p.style.ignoreCase {
		name = strings.ToLower(name)
	}
	spellings := []string{name}
	if p.style.singleDash {
		bare := strings.TrimLeft(name, "-")
		spellings = []string{"-" + bare, "--" + bare}
		name = spellings[min(max(len(bare)-1, 0), 1)]
	}
	for _, spelling := range spellings {
		if f, ok := p.section.flag(spelling); ok {
			return f
		}
	}
	for _, spelling := range spellings {
		if !p.style.abbreviate {
			break
		}
		if f, ok := p.section.abbreviated(spelling); ok {
			return f
		}
	}
	return flag{name: name}
}

func (p *parser) short(name string) flag {
	if f, ok := p.section.flag(name); ok {
		return f
	}
	return flag{name: name}
}

func (p *parser) bundle(word string) {
	if f, ok := p.section.flag(word); ok {
		p.take(f)
		return
	}
	if p.style.unlisted {
		// It may be one long flag as well as a bundle, so both are recorded.
		if p.long(word); strings.Contains(word, "=") {
			return
		}
	}
	for rest := word[1:]; rest != ""; {
		_, size := utf8.DecodeRuneInString(rest)
		f := p.short(word[:1] + rest[:size])
		rest = rest[size:]
		if rest != "" && (f.arity != noValue || rest[0] == '=') {
			p.take(f, strings.TrimPrefix(rest, "="))
			return
		}
		p.take(f)
	}
}

// slashFlags takes a word such as /s or /S/Q, if all its parts are declared.
func (p *parser) slashFlags(word string) bool {
	rest, ok := strings.CutPrefix(strings.ToLower(word), "/")
	if !ok {
		return false
	}
	var found []flag
	for name := range strings.SplitSeq(rest, "/") {
		f, ok := p.section.flag("/" + name)
		if !ok {
			return false
		}
		found = append(found, f)
	}
	for _, f := range found {
		p.take(f)
	}
	return true
}
