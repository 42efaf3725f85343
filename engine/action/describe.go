package action

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"baton/engine/text"
)

// The limits on one call. Passing one adds an [Unreadable] of kind "limit".
const (
	maxScriptBytes   = 4 << 20  // the call's own script
	maxFileBytes     = 1 << 20  // a script, SQL file or patch that is read from disk
	maxExpandedBytes = 64 << 20 // all text that expansion makes or files supply
	maxDepth         = 32       // shells, wrappers, scripts and functions inside each other
	maxHeight        = 2000     // statements inside each other, or chained by && or |
	maxCommands      = 5000
	maxArguments     = 10000 // of one command
	maxEffects       = 10000
	maxSteps         = 200_000 // statements, words and folder entries visited
	maxWords         = 1000    // words from one brace expansion or glob
	maxIterations    = 100     // passes through one loop
	maxFeeders       = 256     // commands that feed one command
	maxQuoteBytes    = 2000    // an Unreadable's Text
)

// Describe returns the facts of a call. It reads the file system and runs
// nothing. The place's Root must be absolute and free of symlinks.
func Describe(ctx context.Context, call Call, place Place) Facts {
	return newWalker(ctx, place).describe(call)
}

func newWalker(ctx context.Context, place Place) *walker {
	place.Root, place.Home = filepath.ToSlash(place.Root), filepath.ToSlash(place.Home)
	return &walker{
		ctx: ctx, place: place, disk: newDisk(place.Root),
		facts: Facts{Commands: []Command{}, Effects: []Effect{}, Unreadable: []Unreadable{}},
	}
}

func (w *walker) describe(call Call) Facts {
	dir := absolute(w.place.Root, cmp.Or(filepath.ToSlash(call.Dir), "."))
	f := frame{scope: newScope(dir), via: []string{}}
	tool := site{dir: dir, command: noCommand}

	for _, file := range call.Files {
		w.touch(tool, w.expandHome(filepath.ToSlash(withoutGaps(file.Path))), Effect{
			Op: file.Op, Content: withoutGaps(file.Content), Recursive: file.Recursive, Filter: file.Filter,
		})
	}
	for _, url := range call.URLs {
		w.connect(tool, withoutGaps(url), "")
	}
	if call.Patch != "" {
		w.patch(tool, withoutGaps(call.Patch), "")
	}
	if len(call.Command) > maxScriptBytes {
		w.overLimit(fmt.Sprintf("the script is over %d MB", maxScriptBytes>>20), call.Command)
	} else if call.Command != "" {
		w.trapping(func() { w.shell(f, withoutGaps(call.Command)) })
	}
	return w.summarize()
}

// walker follows a call through the shell without running it, and gathers its facts.
type walker struct {
	ctx   context.Context
	place Place
	disk  *disk
	facts Facts
	gaps  []gap
	// globs maps each absolute path that a glob gave to that glob.
	globs map[string]string
	// fed gathers the commands whose output is in the words being expanded.
	fed []int
	// traps holds the handlers that wait for the end of their shell or function.
	traps []func()
	// fork says which of a variable's possible values the current pass uses.
	fork fork

	steps, bytes, temps int
	stopped             bool
}

// step counts one piece of work, and reports whether the walk may go on.
func (w *walker) step() bool {
	w.steps++
	switch {
	case w.stopped:
	case w.steps > maxSteps:
		w.stop(fmt.Sprintf("the script takes more than %d steps to follow", maxSteps))
	case w.steps%64 == 1 && w.ctx.Err() != nil:
		w.stop("time ran out before the script was read")
	}
	return !w.stopped
}

// spend counts n bytes of text, and reports whether the walk may go on.
func (w *walker) spend(n int) bool {
	if w.bytes += n; w.bytes > maxExpandedBytes {
		w.stop(fmt.Sprintf("the script expands to more than %d MB", maxExpandedBytes>>20))
	}
	return !w.stopped
}

func (w *walker) stop(why string) {
	if !w.stopped {
		w.overLimit(why+"; the rest was not read", "")
		w.stopped = true
	}
}

func (w *walker) overLimit(why, quote string) {
	w.unreadable(noCommand, "limit", why, quote)
}

func (w *walker) unreadable(command int, kind, why, quote string) {
	entry := Unreadable{Kind: kind, Why: why, Text: text.Clip(w.show(quote), maxQuoteBytes), Command: reference(command)}
	if n := len(w.facts.Unreadable); n > 0 && w.facts.Unreadable[n-1] == entry {
		return
	}
	w.facts.Unreadable = append(w.facts.Unreadable, entry)
}

const noCommand = -1

func reference(command int) *int {
	if command == noCommand {
		return nil
	}
	return &command
}

// summarize fills the flat lists that OPA's rule index uses.
func (w *walker) summarize() Facts {
	facts := w.facts
	facts.Programs, facts.Ops, facts.Traits = []string{}, []Op{}, []string{}
	slices.Sort(facts.Variables)
	facts.Variables = slices.Compact(facts.Variables)
	trait := func(name string, holds bool) {
		if holds {
			facts.Traits = include(facts.Traits, name)
		}
	}
	for _, c := range facts.Commands {
		facts.Programs = include(facts.Programs, c.Program)
		trait(c.Family, c.Family != "")
		trait("remote", c.Remote)
	}
	for _, e := range facts.Effects {
		facts.Ops = include(facts.Ops, e.Op)
		trait("content", e.Content != "")
		trait("remote", e.Remote)
	}
	trait("unreadable", len(facts.Unreadable) > 0)
	return facts
}

// include adds an item to a sorted list that lacks it.
func include[T cmp.Ordered](list []T, item T) []T {
	at, found := slices.BinarySearch(list, item)
	if found {
		return list
	}
	return slices.Insert(list, at, item)
}

// union returns the items of all the lists, sorted and without repeats.
func union(lists ...[]int) []int {
	all := slices.Concat(lists...)
	slices.Sort(all)
	return slices.Compact(all)
}
