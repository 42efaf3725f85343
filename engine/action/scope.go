package action

import (
	"maps"
	"slices"

	"mvdan.cc/sh/v3/syntax"
)

// Variables that no script can name.
const (
	dirVar     = "."
	dirsVar    = "dirs." // the stack of pushd
	errexitVar = "-e"
	argsVar    = "@"
)

const (
	maxChoices = 4  // possible values that one variable keeps
	maxEnv     = 64 // exported variables that a Command lists
)

// variable holds each value that it may have, as branches of the script can
// set different ones. A value is a list, of one string unless it is an array.
type variable struct {
	choices  [][]string
	exported bool
}

// scope is the state of one shell process. Its log lets subshells and branches be undone.
type scope struct {
	vars map[string]variable
	log  []change
	// exports lists, in order, the names in everExported.
	exports      []string
	everExported map[string]bool
	functions    map[string]function
	aliases      map[string]string
	// locals holds what the current function's own variables hide.
	locals []change
	// left is set once the current branch has exited or returned.
	left bool
}

type change struct {
	name string
	old  variable
}

type function struct {
	body   *syntax.Stmt
	source string
}

// fork numbers the passes over a command whose variables have several possible values.
type fork struct {
	pass, passes int
	// active is set while a command is being described.
	active bool
}

func newScope(dir string) *scope {
	return &scope{
		vars:         map[string]variable{dirVar: {choices: [][]string{{dir}}}},
		everExported: map[string]bool{},
		functions:    map[string]function{},
		aliases:      map[string]string{},
	}
}

// child returns the scope of a process that s starts in dir.
func (s *scope) child(dir string) *scope {
	child := newScope(dir)
	maps.Copy(child.functions, s.functions)
	for _, name := range s.exports {
		if v := s.vars[name]; v.exported {
			child.put(name, v)
		}
	}
	return child
}

func (s *scope) put(name string, v variable) {
	old := s.vars[name]
	if v.exported && !s.everExported[name] {
		s.everExported[name] = true
		s.exports = append(s.exports, name)
	}
	s.log = append(s.log, change{name, old})
	s.vars[name] = v
}

func (s *scope) set(name string, value ...string) {
	s.put(name, variable{choices: [][]string{value}, exported: s.vars[name].exported})
}

func (s *scope) export(name string) {
	s.put(name, variable{choices: s.vars[name].choices, exported: true})
}

// outcome is what a branch left in the variables that it changed.
type outcome map[string]variable

// try runs part of a script and undoes its changes. It returns them, or nil if that part exits.
func (s *scope) try(run func()) outcome {
	mark, left := len(s.log), s.left
	s.left = false
	run()
	return s.undo(mark, left)
}

func (s *scope) undo(mark int, left bool) outcome {
	changed := outcome{}
	for _, c := range slices.Backward(s.log[mark:]) {
		if _, seen := changed[c.name]; !seen {
			changed[c.name] = s.vars[c.name]
		}
		s.vars[c.name] = c.old
	}
	if s.left {
		changed = nil
	}
	s.log, s.left = s.log[:mark], left
	return changed
}

// merge gives each variable all the values that the branches may leave in it.
func (w *walker) merge(s *scope, branches ...outcome) {
	merged := outcome{}
	for _, branch := range branches {
		for name := range branch {
			if _, done := merged[name]; !done {
				merged[name] = w.either(s, name, branches)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(merged)) {
		s.put(name, merged[name])
	}
}

func (w *walker) either(s *scope, name string, branches []outcome) (merged variable) {
	for _, branch := range branches {
		v, changed := branch[name]
		if branch == nil || !w.step() {
			continue
		} else if !changed {
			v = s.vars[name]
		}
		merged.exported = merged.exported || v.exported
		for _, choice := range v.choices {
			if !slices.ContainsFunc(merged.choices, func(c []string) bool { return slices.Equal(c, choice) }) {
				merged.choices = append(merged.choices, choice)
			}
		}
	}
	if len(merged.choices) > 1 {
		// An empty value is the placeholder that a later branch fills in.
		merged.choices = slices.DeleteFunc(merged.choices, func(c []string) bool { return len(c) == 1 && c[0] == "" })
	}
	if len(merged.choices) > maxChoices {
		if name == dirVar {
			name = "PWD"
		}
		merged.choices = append(merged.choices[:maxChoices-1], []string{w.unknown("$" + name)})
	}
	return merged
}

// eachChoice runs a command once for each possible value of the variables that it reads.
func (w *walker) eachChoice(f frame, run func()) {
	if w.fork.active && (w.fork.passes > 1 || f.substituted) {
		run() // an enclosing command makes the passes
		return
	}
	s := f.scope
	outer, mark, left := w.fork, len(s.log), s.left
	w.fork = fork{active: true}
	if run(); w.fork.passes > 1 {
		passes := []outcome{s.undo(mark, left)}
		for w.fork.pass++; w.fork.pass < w.fork.passes; w.fork.pass++ {
			passes = append(passes, s.try(run))
		}
		w.merge(s, passes...)
	}
	w.fork = outer
}

// get returns the value that the script gave a variable, in the current pass.
func (w *walker) get(s *scope, name string) ([]string, bool) {
	choices := s.vars[name].choices
	if len(choices) == 0 {
		return nil, false
	}
	return choices[w.fork.choose(len(choices))], true
}

// choose returns which of n possibilities the current pass takes, and asks for a pass for each.
func (k *fork) choose(n int) int {
	k.passes = max(k.passes, n)
	return min(k.pass, n-1)
}

func (w *walker) dir(s *scope) string {
	if dir, ok := w.get(s, dirVar); ok {
		return dir[0]
	}
	return w.unknown("$PWD")
}

// lookup returns a variable's value from the script or, failing that, from the place.
func (w *walker) lookup(f frame, name string) ([]string, bool) {
	if value, ok := w.get(f.scope, name); ok {
		return value, true
	}
	switch {
	case name == "PWD":
		return []string{w.dir(f.scope)}, true
	case name == "IFS":
		return []string{" \t\n"}, true
	case name == "HOME" && f.remote != nil:
		return []string{"~"}, true
	case name == "HOME" && w.place.Home != "":
		return []string{w.place.Home}, true
	case f.remote == nil && w.place.Vars[name] != "":
		return []string{w.place.Vars[name]}, true
	case name == "TMPDIR":
		return []string{"/tmp"}, true
	}
	return nil, false
}

// environment returns the variables that the script last exported.
func (w *walker) environment(s *scope) (env map[string]string) {
	for _, name := range s.exports[max(0, len(s.exports)-maxEnv):] {
		if v := s.vars[name]; v.exported && len(v.choices) > 0 && len(v.choices[0]) == 1 && w.spend(len(v.choices[0][0])) {
			if env == nil {
				env = map[string]string{}
			}
			env[name] = w.show(v.choices[0][0])
		}
	}
	return env
}
