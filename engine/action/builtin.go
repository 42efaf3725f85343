package action

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"baton/engine/action/programs"
)

// builtin describes what the table cannot: the shell's own state, and programs with a language of their own.
func (w *walker) builtin(in *invocation, name string) {
	s := in.f.scope
	switch name {
	case "find":
		w.find(in)
		return
	case "fd":
		w.fd(in)
		return
	case "sed":
		w.sed(in)
		return
	case "opaque":
		w.unreadable(in.command, "script", "the code that it runs is encoded", in.f.text)
		return
	case "xargs":
		w.xargs(in)
		return
	case "package-script":
		w.packageScript(in)
		return
	case "git-alias":
		w.gitAlias(in)
		return
	case "trap":
		w.trap(in)
	case "cd":
		w.cd(in)
	case "pushd":
		stack, _ := w.get(s, dirsVar)
		s.set(dirsVar, append(slices.Clip(stack), in.dir)...)
		w.cd(in)
	case "popd":
		if stack, _ := w.get(s, dirsVar); len(stack) > 0 {
			s.set(dirVar, stack[len(stack)-1])
			s.set(dirsVar, stack[:len(stack)-1]...)
		}
	case "set":
		w.setOptions(in)
	case "shift":
		n, err := strconv.Atoi(strings.Join(in.Operands, ""))
		if err != nil {
			n = 1
		}
		if args, ok := w.get(s, argsVar); ok {
			s.set(argsVar, args[min(max(n, 0), len(args)):]...)
		}
	case "unset":
		for _, name := range in.Operands {
			if delete(s.functions, name); !in.Has("-f") {
				s.setNamed(name, "")
				w.assigned(name)
			}
		}
	case "read":
		w.read(in)
	case "alias":
		for _, definition := range in.Operands {
			if name, code, ok := strings.Cut(definition, "="); ok {
				s.aliases[name] = code
			}
		}
	case "exit":
		s.left = true
	}
	in.known = true // these print nothing
}

// trap keeps a handler for the end, when the variables that it names have their values.
func (w *walker) trap(in *invocation) {
	w.traps = append(w.traps, func() {
		code, _ := w.code(in, in.Operands[0]) // code that is unknown is empty
		if f, ok := w.enter(in.f, in.name); ok {
			f.scope.try(func() { w.shell(f, code) })
		}
	})
}

// trapping describes a shell or a function, and then the handlers that it has set.
func (w *walker) trapping(run func()) {
	outer := len(w.traps)
	run()
	for i := outer; i < len(w.traps) && w.step(); i++ {
		w.traps[i]()
	}
	w.traps = w.traps[:outer]
}

// gitAlias describes the alias that git is both given with -c and told to run.
func (w *walker) gitAlias(in *invocation) {
	for _, setting := range in.Flags["-c"] {
		key, value, _ := strings.Cut(setting, "=")
		if !strings.EqualFold(key, "alias."+in.Operands[0]) {
			continue
		}
		code, isShell := strings.CutPrefix(value, "!")
		if !isShell {
			code = "git " + value
		}
		code += " " + quoteAll(in.args[slices.Index(in.args, in.Operands[0])+1:])
		w.inside(in, &programs.Action{}, "git alias", func(f frame) stream { return w.shell(f, code) })
	}
}

func (w *walker) cd(in *invocation) {
	s := in.f.scope
	target := strings.Join(w.values(in.f, "HOME", "~"), "")
	if len(in.Operands) > 0 {
		target = in.Operands[0]
	}
	if target == "-" {
		target = strings.Join(w.values(in.f, "OLDPWD", "$OLDPWD"), "")
	}
	dir := absolute(in.dir, target)
	if in.remote != nil && strings.HasPrefix(target, "~") {
		dir = target
	} else if physical := w.resolved(in.site, target); physical != "" && in.Has("-P") {
		dir = physical
	} else if isAbsolute(dir) {
		dir = path.Clean(dir)
	}
	s.set("OLDPWD", in.dir)
	moved := s.try(func() { s.set(dirVar, dir) })
	if w.mayStay(in, target) {
		w.merge(s, moved, outcome{})
	} else {
		w.merge(s, moved)
	}
}

// mayStay reports whether a cd is bound to fail while the script goes on, in
// the old folder. Any earlier program might have made the new one.
func (w *walker) mayStay(in *invocation, target string) bool {
	if errexit, _ := w.get(in.f.scope, errexitVar); in.f.checked || len(errexit) > 0 {
		return false
	}
	dir := w.resolved(in.site, target)
	return dir != "" && w.disk.expected(dir) != typeFolder &&
		!slices.ContainsFunc(w.facts.Commands, func(c Command) bool { return c.Family != "builtin" })
}

func (w *walker) setOptions(in *invocation) {
	if in.Has("-e") || slices.Contains(in.Flags["-o"], "errexit") {
		in.f.scope.set(errexitVar, "on")
	} else if in.Has("+e") {
		in.f.scope.set(errexitVar)
	}
	if len(in.Operands) > 0 || slices.Contains(in.args, "--") {
		in.f.scope.set(argsVar, in.Operands...)
	}
}

// read sets variables from the first line of the input, or an array from all of it.
func (w *walker) read(in *invocation) {
	s := in.f.scope
	if in.name != "read" || in.Has("-a") {
		items := strings.Fields(in.Stdin)
		for _, name := range slices.Concat(in.Operands, in.Flags["-a"]) {
			if len(items) == 0 {
				items = []string{w.unknown("$" + name)}
			}
			s.setNamed(name, items...)
		}
		return
	}
	line, _, _ := strings.Cut(in.Stdin, "\n")
	line = strings.TrimSpace(line)
	g := w.onlyGap(line)
	for i, name := range in.Operands {
		value := line
		if i < len(in.Operands)-1 {
			value, line, _ = strings.Cut(line, " ")
		}
		if value == "" || g != nil && g.search == nil {
			value = w.unknown("$"+name, in.Stdin)
		}
		s.setNamed(name, value)
	}
}

// setNamed sets a variable whose name is a command's argument.
func (s *scope) setNamed(name string, value ...string) {
	if syntax.ValidName(name) {
		s.set(name, value...)
	}
}
