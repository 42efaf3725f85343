package action

import (
	"path"
	"strings"

	"baton/engine/action/programs"
)

// inside describes what a command hands over to, in the frame that the action asks for.
func (w *walker) inside(in *invocation, a *programs.Action, wrapper string, run func(frame) stream) {
	f, ok := w.enter(in.f, wrapper)
	if !ok {
		return
	}
	switch {
	case a.Remote:
		f.remote, f.scope = w.machine(in, a), newScope(absolute("~", in.Last("--workdir")))
	case !a.Here:
		f.scope = f.scope.child(in.dir)
		w.spend(len(f.scope.vars) + len(f.scope.functions))
	}
	if args := a.Args.Values(in.Line); a.Verb == "shell" && len(args) > 0 {
		f.scope.set("0", args[0])
		f.scope.set(argsVar, args[1:]...)
	} else if a.Args != nil && (len(args) > 0 || !a.Here) {
		f.scope.set(argsVar, args...)
	}
	if a.Here {
		w.say(in, run(f))
	} else {
		w.trapping(func() { w.say(in, run(f)) })
	}
}

// machine returns the host or container in which a command runs its inner one.
func (w *walker) machine(in *invocation, a *programs.Action) *machine {
	m := &machine{mounts: map[string]string{}}
	for _, mount := range a.Mounts.Values(in.Line) {
		local, rest, _ := strings.Cut(mount, ":")
		inner, options, _ := strings.Cut(rest, ":")
		if in.remote == nil && options != "ro" && strings.IndexAny(local, "/.") == 0 {
			m.mounts[path.Clean(inner)] = absolute(in.dir, local)
		}
	}
	return m
}

// wrapped describes the command that a wrapper runs.
func (w *walker) wrapped(in *invocation, a *programs.Action) {
	words := a.Values(in.Line)
	if len(words) == 0 {
		return
	}
	w.inside(in, a, label(in, a), func(f frame) stream {
		if a.Assign {
			if words[0] == "-" { // env's old spelling of -i
				words = words[1:]
			}
			var names []string
			names, words = f.scope.assignWords(words)
			for _, name := range names {
				f.scope.export(name)
			}
		}
		if len(words) == 0 {
			return w.outputOf(in.command)
		}
		if a.Package {
			if version := strings.LastIndexByte(words[0], '@'); version > 0 {
				words[0] = words[0][:version]
			}
			if strings.HasPrefix(words[0], "@") {
				words[0] = path.Base(words[0])
			}
		}
		return w.command(f, words, w.facts.Commands[in.command].FedBy)
	})
}

// label names a wrapper in Via: "sudo", "docker exec" or "bash -c".
func label(in *invocation, a *programs.Action) string {
	if flag := a.What.Flag(); in.Has(flag) {
		return in.name + " " + flag
	} else if in.Has("-c") && a.Verb == "shell" {
		return in.name + " -c"
	}
	return in.name
}

// inline describes code that is given as an argument.
func (w *walker) inline(in *invocation, a *programs.Action) {
	for _, code := range a.Values(in.Line) {
		if loaded, ok := w.code(in, code); ok {
			w.inside(in, a, label(in, a), func(f frame) stream { return w.interpret(in, f, a, loaded, loaded != code) })
		}
	}
}

// code notes which commands make a piece of code, and returns it unless all of it is unknown.
func (w *walker) code(in *invocation, code string) (string, bool) {
	c := &w.facts.Commands[in.command]
	var from []int
	for line := range strings.Lines(code) {
		for g, rest := w.leadingGap(strings.TrimSpace(line)); g != nil && w.step(); g, rest = w.leadingGap(rest) {
			from = append(from, g.from...)
		}
	}
	c.CodeFrom = union(c.CodeFrom, from)
	if w.onlyGap(code) != nil {
		code = w.load(code)
	}
	if w.onlyGap(code) != nil {
		w.unreadable(in.command, "script", "the code that it runs is not known until the script runs", code)
		return "", false
	}
	return code, true
}

// interpret describes code in the action's language. stored says that it was read from disk.
func (w *walker) interpret(in *invocation, f frame, a *programs.Action, code string, stored bool) stream {
	if f.sourced = stored && a.Here; f.sourced {
		defer w.conceal(f.scope, len(f.scope.log))
	}
	switch a.Language {
	case "":
		return w.shell(f, code)
	case "windows":
		return w.shell(f, fromWindows(code))
	}
	if c := &w.facts.Commands[in.command]; !stored && c.Code == "" && len(code) <= maxFileBytes {
		c.Code = w.show(code)
	}
	w.calls(in, f, a.Language, code)
	return w.outputOf(in.command)
}

// texts returns the statements or patches that an action selects, reading them from files if it says so.
func (w *walker) texts(in *invocation, a *programs.Action) (texts []string) {
	for _, text := range a.Values(in.Line) {
		if a.File && isStdin(text) {
			text = in.Stdin
		} else if a.File {
			w.touch(in.site, text, Effect{Op: Read, How: "load"})
			text = w.contents(in.site, text)
		}
		if w.onlyGap(text) != nil || text == in.Stdin {
			c := &w.facts.Commands[in.command]
			c.FedBy = union(c.FedBy, w.makers(text))
			text = w.load(text)
		}
		if w.onlyGap(text) != nil {
			w.unreadable(in.command, "script", "its input cannot be read beforehand", text)
		} else if text != "" {
			texts = append(texts, text)
		}
	}
	return texts
}
