package action

import (
	"fmt"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"baton/engine/action/programs"
)

// invocation is a command, or a call in inline code, whose actions are being described.
type invocation struct {
	*programs.Line
	site
	f frame
	// name is the program with its subcommand.
	name string
	args []string
	// language is that of the statements among which a client's own command stands.
	language string
	// out is what it prints, once known is set.
	out   output
	known bool
}

// simple describes a simple command whose words are expanded. It also returns the index that its command gets.
func (w *walker) simple(f frame, call *syntax.CallExpr, words []string) (int, stream) {
	var saved []change
	for _, a := range call.Assigns {
		if len(words) > 0 {
			saved = append(saved, change{a.Name.Value, f.scope.vars[a.Name.Value]})
			f.scope.export(a.Name.Value)
		}
		w.assign(f, a)
	}
	first := len(w.facts.Commands)
	if len(words) == 0 {
		return first, stream{}
	}
	out := w.dispatch(f, words)
	for _, c := range slices.Backward(saved) {
		f.scope.put(c.name, c.old)
	}
	return first, out
}

// maxRecursion is how often a function is followed into itself.
const maxRecursion = 2

// dispatch describes an alias, a function or a program.
func (w *walker) dispatch(f frame, words []string) stream {
	name := words[0]
	if alias, ok := f.scope.aliases[name]; ok && !slices.Contains(f.via, "alias "+name) {
		if inner, ok := w.enter(f, "alias "+name); ok {
			return w.shell(inner, alias+" "+quoteAll(words[1:]))
		}
	}
	fn, ok := f.scope.functions[name]
	if !ok {
		return w.command(f, words, w.fed)
	}
	wrapper, calls := "function "+name, 0
	for _, outer := range f.via {
		if outer == wrapper {
			calls++
		}
	}
	if calls >= maxRecursion {
		w.overLimit("the function "+w.show(name)+" calls itself", f.text)
		return stream{}
	}
	if f, ok = w.enter(f, wrapper); !ok {
		return stream{}
	}
	f.source = fn.source
	args, left := f.scope.vars[argsVar], f.scope.left
	locals := f.scope.locals
	f.scope.locals = []change{{argsVar, args}}
	f.scope.set(argsVar, words[1:]...)
	var out stream
	w.trapping(func() { out = w.stmt(f, fn.body) })
	for _, c := range slices.Backward(f.scope.locals) {
		f.scope.put(c.name, c.old)
	}
	f.scope.left, f.scope.locals = left, locals
	return out
}

func quoteAll(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}
	return strings.Join(quoted, " ")
}

// programName returns the name by which the table and the rules know a program.
func programName(word string) string {
	name := strings.ToLower(word[strings.LastIndexAny(word, `/\`)+1:])
	for _, extension := range [...]string{".exe", ".cmd"} {
		name = strings.TrimSuffix(name, extension)
	}
	return name
}

// command describes a program's run, and returns its output. fed lists the commands that made its words.
func (w *walker) command(f frame, words []string, fed []int) stream {
	if len(w.facts.Commands) >= maxCommands {
		w.stop(fmt.Sprintf("the call runs more than %d commands", maxCommands))
	}
	if !w.step() {
		return stream{}
	}
	if len(words) > maxArguments {
		w.overLimit(fmt.Sprintf("a command has more than %d arguments", maxArguments), f.text)
		words = words[:maxArguments]
	}
	program := programName(words[0])
	in := &invocation{Line: programs.Lookup(program).Parse(words[1:]), site: w.site(f, len(w.facts.Commands)), f: f, args: words[1:]}
	in.Stdin = f.stdin.text
	in.name = strings.Join(append([]string{program}, in.Operands[:in.Subs]...), " ")
	w.enlist(in, program, union(fed, f.stdin.from, w.makers(words...)))

	switch {
	case hasGap(program):
		w.facts.Commands[in.command].CodeFrom = w.makers(program)
		w.unreadable(in.command, "program", "the program's name is not known until the script runs", f.text)
	case strings.Contains(words[0], "/") && w.local(in, words[0]):
	case !in.Inert():
		w.act(in)
	}
	if !f.captured {
		return stream{}
	}
	out := w.outputOf(in.command)
	if in.known {
		out.text, out.from = in.out.text.String(), union(out.from, in.out.from)
	}
	return out
}

// outputOf returns a command's output, for one that cannot be foreseen.
func (w *walker) outputOf(command int) stream {
	c := &w.facts.Commands[command]
	from := append(slices.Clip(c.FedBy), command)
	return stream{text: w.mark(gap{source: "$(" + c.Text + ")", from: from}), from: from, open: true}
}

// enlist adds a command to the facts.
func (w *walker) enlist(in *invocation, program string, fed []int) {
	if len(fed) > maxFeeders {
		w.overLimit(fmt.Sprintf("more than %d commands feed one command", maxFeeders), in.f.text)
		fed = fed[:maxFeeders]
	}
	c := Command{
		Program: w.show(program), Family: in.Family(), Args: in.args, Flags: in.Flags, Operands: in.Operands,
		Via: in.f.via, Text: w.show(in.f.text), Cwd: w.cwd(in.site), Env: w.environment(in.f.scope),
		Remote: in.remote != nil, Inert: in.Inert(), Captured: in.f.diverted, FedBy: fed,
	}
	if !hasGap(in.Stdin) {
		c.Stdin = in.Stdin
	}
	if slices.ContainsFunc(in.args, hasGap) {
		c.Args, c.Operands, c.Flags = w.showAll(c.Args), w.showAll(c.Operands), make(map[string][]string, len(in.Flags))
		for flag, values := range in.Flags {
			c.Flags[w.show(flag)] = w.showAll(values)
		}
	}
	w.spend(len(c.Text) + len(c.Cwd) + len(c.Args))
	if at := slices.IndexFunc(in.args, w.isUnknown); at >= 0 {
		c.Unknown = true
		w.unreadable(in.command, "argument", "an argument is not known until the script runs", in.args[at])
	}
	w.facts.Commands = append(w.facts.Commands, c)
}

// isUnknown reports whether a word has a gap that the effects cannot account for.
func (w *walker) isUnknown(word string) (unknown bool) {
	w.fill(word, func(g gap, _ string) string {
		unknown = unknown || g.pipe == nil && (g.search == nil || hasGap(g.search.root))
		return ""
	})
	return unknown
}

func (w *walker) cwd(at site) string {
	if dir := w.resolved(at, "."); dir != "" {
		return dir
	}
	return w.show(at.dir)
}

// act carries out the table's actions for a command or call.
func (w *walker) act(in *invocation) {
	for _, a := range in.Actions() {
		if !a.Applies(in.Line) || !w.step() {
			continue
		}
		switch a.Verb {
		case "read", "write", "delete", "execute":
			w.touchAll(in, a)
		case "copy", "move", "link", "symlink":
			w.transfer(in, a)
		case "network":
			for _, address := range a.Values(in.Line) {
				w.connect(in.site, address, strings.Join(a.Send.Values(in.Line), "\n"))
			}
		case "cwd":
			for _, dir := range a.Values(in.Line) {
				in.dir = absolute(in.dir, dir)
				w.facts.Commands[in.command].Cwd = w.cwd(in.site)
			}
		case "run":
			w.wrapped(in, a)
		case "shell", "code":
			w.inline(in, a)
		case "script":
			for _, name := range a.Values(in.Line) {
				w.script(in, a, name)
			}
		case "statements":
			w.statements(in, a)
		case "patch":
			for _, text := range w.texts(in, a) {
				w.patch(in.site, text, in.Last("--strip"))
			}
		case "print":
			w.print(in, a)
		case "builtin":
			w.builtin(in, a.Values(in.Line)[0])
		}
	}
}

func (w *walker) touchAll(in *invocation, a *programs.Action) {
	e := Effect{
		Op: Op(a.Verb), How: a.How, Recursive: a.Recursive.Holds(in.Line),
		Content: strings.Join(a.Content.Values(in.Line), "\n"),
	}
	if e.Recursive {
		// A pattern that starts with ! leaves names out, and so narrows nothing that a rule can rely on.
		e.Filter = slices.DeleteFunc(a.Filter.Values(in.Line), func(glob string) bool { return strings.HasPrefix(glob, "!") })
	}
	if len(e.Filter) == 0 {
		e.Filter = nil
	}
	at := in.site
	for _, dir := range a.In.Values(in.Line) {
		at.dir = absolute(at.dir, dir)
	}
	for _, value := range a.Values(in.Line) {
		names := []string{value}
		if a.Glob && at.remote == nil {
			names = w.ownGlob(at.dir, value)
		}
		for _, name := range names {
			target := w.endpoint(at, a, name)
			w.touch(target.site, target.name, e)
		}
	}
}

// say adds to what a command is known to print.
func (w *walker) say(in *invocation, s stream) {
	in.known = true
	w.collect(in.f, &in.out, s)
}
