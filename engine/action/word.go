package action

import (
	"fmt"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/pattern"
	"mvdan.cc/sh/v3/syntax"
)

// expansion turns one word into fields. The expand package cannot do it, as
// it has no notion of a value that is unknown.
type expansion struct {
	w *walker
	f frame
	// whole turns off splitting and globbing, as in an assignment.
	whole  bool
	fields []string
	// text is the current field, and glob the same with its quoted parts escaped.
	text, glob    strings.Builder
	started, wild bool
}

// fields expands words as a command's arguments.
func (w *walker) fields(f frame, words ...*syntax.Word) []string {
	e := expansion{w: w, f: f, fields: make([]string, 0, len(words))}
	for _, word := range words {
		if lit, ok := word.Parts[0].(*syntax.Lit); ok && len(word.Parts) == 1 && !strings.ContainsAny(lit.Value, `\*?[{~`) {
			e.fields = append(e.fields, lit.Value)
			continue
		}
		for _, word := range w.braces(f, word) {
			e.parts(word.Parts)
			e.endField()
		}
	}
	return e.fields
}

func (w *walker) whole(f frame, word *syntax.Word) *expansion {
	e := &expansion{w: w, f: f, whole: true}
	if word != nil {
		e.parts(word.Parts)
	}
	return e
}

// text expands a word to one string.
func (w *walker) text(f frame, word *syntax.Word) string { return w.whole(f, word).text.String() }

// pattern expands a word to a glob.
func (w *walker) pattern(f frame, word *syntax.Word) string { return w.whole(f, word).glob.String() }

// maxBraces bounds the braces in one word, as the time to expand them grows with their square.
const maxBraces = 256

func (w *walker) braces(f frame, word *syntax.Word) (words []*syntax.Word) {
	count := 0
	for _, part := range word.Parts {
		if lit, ok := part.(*syntax.Lit); ok {
			count += strings.Count(lit.Value, "{")
		}
	}
	if count == 0 {
		return []*syntax.Word{word}
	}
	complete := count <= maxBraces
	if complete {
		split := *word
		syntax.SplitBraces(&split)
		for next, err := range expand.BracesSeq(nil, &split) {
			if complete = err == nil && len(words) < maxWords && w.step(); !complete {
				break
			}
			words = append(words, next)
		}
	}
	if !complete {
		w.overLimit(fmt.Sprintf("braces expand to more than %d words", maxWords), f.quote(word))
		words = append(words, &syntax.Word{Parts: []syntax.WordPart{&syntax.Lit{Value: w.unknown(f.quote(word))}}})
	}
	return words
}

func (e *expansion) parts(parts []syntax.WordPart) {
	for i, part := range parts {
		if !e.w.step() {
			return
		}
		switch part := part.(type) {
		case *syntax.Lit:
			value := part.Value
			if i == 0 {
				value = e.tilde(value, len(parts) > 1 && !startsWithSlash(parts[1]))
			}
			e.literal(value)
		case *syntax.SglQuoted:
			if part.Dollar {
				e.quoted(unescape(part.Value))
			} else {
				e.quoted(part.Value)
			}
		case *syntax.DblQuoted:
			e.started = e.started || len(part.Parts) == 0
			e.quotedParts(part.Parts, "$`\\\"")
		case *syntax.ExtGlob:
			e.bare(part.Op.String() + part.Pattern.Value + ")")
			e.wild = true
		default:
			e.split(strings.Join(e.w.value(e.f, part), " "))
		}
	}
}

func startsWithSlash(part syntax.WordPart) bool {
	lit, ok := part.(*syntax.Lit)
	return ok && strings.HasPrefix(lit.Value, "/")
}

// quotedParts expands the inside of double quotes or of a here-document.
func (e *expansion) quotedParts(parts []syntax.WordPart, escapable string) {
	for _, part := range parts {
		if lit, ok := part.(*syntax.Lit); ok {
			e.quoted(dropBackslashes(lit.Value, escapable))
			continue
		}
		for i, value := range e.w.value(e.f, part) {
			if i > 0 && e.whole {
				e.quoted(" ")
			} else if i > 0 {
				e.endField()
			}
			e.quoted(value)
		}
	}
}

func dropBackslashes(s, escapable string) string {
	if !strings.Contains(s, `\`) {
		return s
	}
	var b strings.Builder
	for i := 0; i < len(s); i++ {
		if s[i] == '\\' && i+1 < len(s) && strings.IndexByte(escapable, s[i+1]) >= 0 {
			i++
		}
		b.WriteByte(s[i])
	}
	return b.String()
}

// unescape reads backslash escapes as $'…' and echo -e do.
func unescape(s string) string {
	out, _, _ := expand.Format(&expand.Config{}, s, nil) // without arguments it cannot fail
	return out
}

// tilde expands a leading ~, also after the name in name=~/x, and returns the rest.
func (e *expansion) tilde(s string, continues bool) string {
	if name, value, ok := strings.Cut(s, "=~"); ok && syntax.ValidName(name) {
		e.quoted(name + "=")
		s = "~" + value
	}
	prefix := s[:strings.IndexAny(s+"/", "/:")]
	if !strings.HasPrefix(s, "~") || continues && prefix == s {
		return s
	}
	switch name := map[string]string{"~": "HOME", "~+": "PWD", "~-": "OLDPWD"}[prefix]; {
	case name != "":
		e.quoted(strings.Join(e.w.values(e.f, name, prefix), ""))
	case e.f.remote == nil:
		e.quoted(e.w.expandHome(prefix))
	default:
		e.quoted(prefix)
	}
	return s[len(prefix):]
}

func (e *expansion) literal(s string) {
	for {
		before, after, _ := strings.Cut(s, `\`)
		e.bare(before)
		if after == "" {
			return
		}
		e.quoted(after[:1])
		s = after[1:]
	}
}

func (e *expansion) quoted(s string) {
	if !e.w.spend(len(s)) {
		return
	}
	e.started = true
	e.text.WriteString(s)
	e.glob.WriteString(strings.ReplaceAll(pattern.QuoteMeta(s, 0), "(", `\(`))
}

func (e *expansion) bare(s string) {
	if s == "" || !e.w.spend(len(s)) {
		return
	}
	e.started = true
	e.wild = e.wild || strings.ContainsAny(s, "*?[")
	e.text.WriteString(s)
	e.glob.WriteString(s)
}

// split adds an unquoted value, which the characters of IFS divide into fields.
func (e *expansion) split(s string) {
	if !e.whole {
		separators := strings.Join(e.w.values(e.f, "IFS", "$IFS"), "")
		if hasGap(separators) {
			separators = " \t\n"
		}
		for at := strings.IndexAny(s, separators); at >= 0 && e.w.step(); at = strings.IndexAny(s, separators) {
			e.bare(s[:at])
			e.endField()
			s = s[at+1:]
		}
	}
	e.bare(s)
}

func (e *expansion) endField() {
	var matches []string
	if e.wild && e.f.remote == nil {
		matches = e.w.glob(e.w.dir(e.f.scope), e.glob.String())
	}
	if len(matches) > 0 {
		e.fields = append(e.fields, matches...)
	} else if e.started {
		e.fields = append(e.fields, e.text.String())
	}
	e.text.Reset()
	e.glob.Reset()
	e.started, e.wild = false, false
}

// value expands a part that starts with a dollar, a backquote or <(.
func (w *walker) value(f frame, part syntax.WordPart) []string {
	switch part := part.(type) {
	case *syntax.ParamExp:
		return w.parameter(f, part)
	case *syntax.CmdSubst:
		return []string{w.substitute(f, part)}
	case *syntax.ProcSubst:
		return []string{w.process(f, part)}
	}
	w.substitutions(f, part)
	return []string{w.unknown(f.quote(part))}
}

// substitute describes $(…) and returns its output.
func (w *walker) substitute(f frame, subst *syntax.CmdSubst) string {
	f.captured, f.substituted, f.diverted = true, true, true
	effects := len(w.facts.Effects)
	out := w.subshell(f, subst.Stmts...)
	if len(subst.Stmts) == 1 && subst.Stmts[0].Cmd == nil && len(w.facts.Effects) > effects {
		if last := w.facts.Effects[len(w.facts.Effects)-1]; last.Op == Read { // $(<file)
			out.text = w.contents(w.site(f, noCommand), last.Path)
		}
	}
	w.fed = append(w.fed, out.from...)
	value := strings.TrimRight(out.text, "\n")
	if g := w.onlyGap(value); g != nil {
		named := *g
		named.source = w.show(f.quote(subst))
		return w.mark(named)
	}
	return value
}

// process describes <(…) or >(…) and returns its name.
func (w *walker) process(f frame, subst *syntax.ProcSubst) string {
	f.captured = true
	f.diverted = f.diverted || subst.Op == syntax.CmdIn
	out := w.subshell(f, subst.Stmts...)
	return w.mark(gap{source: w.show(f.quote(subst)), from: slices.Clip(out.from), pipe: &out})
}
