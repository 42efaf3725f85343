package action

import (
	"cmp"
	"slices"
	"strings"

	"baton/engine/action/inline"
	"baton/engine/action/programs"
	"baton/engine/action/statement"
)

// callHost gives the calls in an interpreter's code the meaning that the table has for them.
type callHost struct {
	w        *walker
	f        frame
	at       site
	language string
}

// calls describes code in a language other than the shell's.
func (w *walker) calls(in *invocation, f frame, language, code string) {
	if len(code) > maxFileBytes {
		w.unreadable(in.command, "limit", "the code cannot be read: "+errTooLong.Error(), in.f.text)
	} else if w.spend(len(code)) && !inline.Scan(language, code, &callHost{w, f, w.site(f, in.command), language}) {
		w.unreadable(in.command, "limit", "the code is nested too deeply to read", in.f.text)
	}
}

func (h *callHost) Unknown(source string) string {
	if !h.w.spend(len(source)) {
		return ""
	}
	return h.w.unknown(source)
}

func (h *callHost) Call(c inline.Call, invoked bool) (string, bool) {
	section := programs.Call(h.language, c.Callee)
	if section == nil {
		return "", false
	}
	if c.Listed {
		c.Named["list"] = nil
	}
	in := &invocation{Line: section.Bind(c.Args, c.Named), site: h.at, f: h.f, name: h.w.show(c.Callee)}
	in.f.text, in.f.captured, in.f.stdin = c.Text, true, stream{open: true}
	actions := in.Actions()
	// A whole program is full of calls that this run will not make, or will make with
	// values from elsewhere. So in a file only those count whose arguments are plain.
	plain := h.f.file == "" || len(c.Args) > 0 && !hasGap(c.Args[0]) && (!c.Listed || !slices.ContainsFunc(c.Args, hasGap))
	if len(actions) == 0 || actions[0].Verb != "print" && (!invoked || !plain) {
		return "", false
	}
	first := len(h.w.facts.Effects)
	h.w.act(in)
	for i := first; i < len(h.w.facts.Effects); i++ {
		e := &h.w.facts.Effects[i]
		if e.Op == Read && e.How == "" && h.f.file != "" {
			e.How = "load"
		}
		if e.Unknown && e.Op != Network && *e.Command == h.at.command {
			h.w.facts.Commands[h.at.command].Unknown = true
			h.w.unreadable(h.at.command, "argument", "a path is not known until the code runs", c.Text)
		}
	}
	return strings.TrimSuffix(in.out.text.String(), "\n"), in.known
}

// statements records what a client sends to its database, and follows the
// client's own commands that include a file or start a shell.
func (w *walker) statements(in *invocation, a *programs.Action) {
	language := cmp.Or(a.Language, in.language)
	for _, text := range w.texts(in, a) {
		for _, s := range statement.Split(language, w.show(text)) {
			if !w.step() {
				return
			}
			c := &w.facts.Commands[in.command]
			c.Statements = append(c.Statements, Statement(s))
			name, rest, _ := strings.Cut(s.Text, " ")
			section := programs.Call("client", strings.ToLower(name))
			if section == nil {
				continue
			}
			if f, ok := w.enter(in.f, in.name); ok {
				line := section.Bind([]string{strings.Trim(rest, `'" `)}, nil)
				w.act(&invocation{Line: line, site: in.site, f: f, name: name, language: language})
			}
		}
	}
}
