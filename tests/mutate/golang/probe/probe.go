//go:build unix

// Package probe is linked into instrumented code. It switches on the one mutant
// that MUTANT names, or notes in the file MUTANT_TRACE each mutant that would
// have changed something. It ends a process that runs away.
package probe

import (
	"cmp"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"strconv"
	"sync/atomic"
	"syscall"
	"time"
)

// ExitRunaway is the exit code of a process that passed a limit.
const ExitRunaway = 97

const maxMemory = 2 << 30

var (
	active, _ = strconv.Atoi(os.Getenv("MUTANT"))
	trace     *os.File
	noted     [1 << 17]atomic.Bool
)

func init() {
	if name := os.Getenv("MUTANT_TRACE"); name != "" {
		trace, _ = os.OpenFile(name, os.O_WRONLY|os.O_APPEND, 0)
	}
	if active != 0 {
		cpu, _ := time.ParseDuration(os.Getenv("MUTANT_CPU"))
		wall, _ := time.ParseDuration(os.Getenv("MUTANT_WALL"))
		debug.SetTraceback("none")
		go watch(cpu, time.Now().Add(wall))
	}
}

// watch runs inside the process, so that it also ends one that detached itself.
func watch(cpu time.Duration, deadline time.Time) {
	memory := []metrics.Sample{{Name: "/memory/classes/total:bytes"}}
	for now := range time.Tick(50 * time.Millisecond) {
		var used syscall.Rusage
		_ = syscall.Getrusage(syscall.RUSAGE_SELF, &used)
		metrics.Read(memory)
		if time.Duration(used.Utime.Nano()+used.Stime.Nano()) > cpu || now.After(deadline) || memory[0].Value.Uint64() > maxMemory {
			os.Exit(ExitRunaway)
		}
	}
}

func note(id int, matters bool) {
	if trace != nil && matters && !noted[id].Load() && !noted[id].Swap(true) {
		_, _ = trace.WriteString(strconv.Itoa(id) + "\n")
	}
}

// On reports whether the mutant is switched on.
func On(id int) bool {
	note(id, true)
	return id == active
}

// Negate is the condition, or its opposite.
func Negate(id int, condition bool) bool { return condition != On(id) }

// Less is a < b, or a <= b.
func Less[T cmp.Ordered](id int, a, b T) bool { return a < b || a == b && On(id) }

// Greater is a > b, or a >= b.
func Greater[T cmp.Ordered](id int, a, b T) bool { return Less(id, b, a) }

// AtMost is a <= b, or a < b.
func AtMost[T cmp.Ordered](id int, a, b T) bool { return !Less(id, b, a) }

// AtLeast is a >= b, or a > b.
func AtLeast[T cmp.Ordered](id int, a, b T) bool { return !Less(id, a, b) }

// Join is a || b if decisive is true, and a && b if it is false. Its mutants
// are id, the other operator; id+1, b alone; and id+2, a alone. An operand
// matters when it decides, or whenever it runs if there are calls.
func Join(id int, decisive, calls bool, a, b func() bool) bool {
	switch active {
	case id:
		if a() != decisive {
			return !decisive
		}
		return b()
	case id + 1:
		return b()
	case id + 2:
		return a()
	}
	note(id, true)
	note(id+1, calls)
	if a() == decisive {
		note(id+1, true)
		return decisive
	}
	result := b()
	note(id+2, calls || result == decisive)
	return result
}
