//go:build unix

package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"baton/tests/mutate/golang/probe"
)

type outcome int

const (
	unreached outcome = iota
	survived
	failed
	ranAway
)

// A test is one top-level test function, with what it took and reached when no mutant was on.
type test struct {
	binary, name string
	cpu, wall    time.Duration
	reaches      map[int]bool
}

// run runs tests of one package, with a home and a temporary folder of their own.
func (l *lab) run(tests []*test, env ...string) (*os.ProcessState, []byte, error) {
	scratch, err := os.MkdirTemp(l.dir, "")
	if err != nil {
		return nil, nil, err
	}
	defer os.RemoveAll(scratch)
	var names []string
	for _, t := range tests {
		names = append(names, t.name)
	}
	cmd := exec.Command(tests[0].binary, "-test.run", "^("+strings.Join(names, "|")+")$", "-test.short", "-test.failfast", "-test.paniconexit0")
	cmd.Dir, cmd.WaitDelay = filepath.Dir(tests[0].binary), time.Second
	cmd.Env = append(env, "PATH="+os.Getenv("PATH"), "HOME="+scratch, "TMPDIR="+scratch, "GOMAXPROCS=1", "GOGC=400")
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState == nil {
		return nil, nil, err
	}
	return cmd.ProcessState, out, nil
}

// trace runs each test with no mutant on, and sorts them, cheapest first.
func (l *lab) trace(tests []*test) error {
	file := filepath.Join(l.dir, "trace")
	for _, t := range tests {
		if err := os.WriteFile(file, nil, 0o600); err != nil {
			return err
		}
		start := time.Now()
		state, out, err := l.run([]*test{t}, "MUTANT_TRACE="+file)
		if err != nil {
			return err
		}
		if !state.Success() {
			return fmt.Errorf("%s fails with no mutant on:\n%s", t.name, out)
		}
		t.cpu, t.wall, t.reaches = state.UserTime()+state.SystemTime(), time.Since(start), map[int]bool{}
		ids, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		for field := range strings.FieldsSeq(string(ids)) {
			id, _ := strconv.Atoi(field)
			t.reaches[id] = true
		}
	}
	slices.SortFunc(tests, func(a, b *test) int { return cmp.Compare(a.cpu, b.cpu) })
	return nil
}

// tryAll sets each mutant's outcome. The tests must pass before and after, so
// that harm which one mutant does to the lab cannot count against the others.
func (l *lab) tryAll(mutants []*mutant, tests []*test, workers int) error {
	if err := l.trace(tests); err != nil {
		return err
	}
	queue := make(chan *mutant, len(mutants))
	for _, m := range mutants {
		queue <- m
	}
	close(queue)
	errs := make([]error, workers)
	var running sync.WaitGroup
	for i := range workers {
		running.Go(func() {
			var catcher *test
			for m := range queue {
				if catcher, errs[i] = l.try(m, tests, catcher); errs[i] != nil {
					return
				}
			}
		})
	}
	running.Wait()
	return errors.Join(append(errs, l.trace(tests))...)
}

// try runs the tests that reach the mutant until one catches it, and returns
// that one. The likely test, which caught a neighbour, goes first unless it is dear.
func (l *lab) try(m *mutant, tests []*test, likely *test) (*test, error) {
	tests = slices.DeleteFunc(slices.Clone(tests), func(t *test) bool { return !t.reaches[m.id] })
	if at := slices.Index(tests, likely); at > 0 && likely.cpu < 4*tests[0].cpu {
		tests = slices.Insert(slices.Delete(tests, at, at+1), 0, likely)
	}
	// Starting a process costs as much as most tests do, so each takes more of them than the last.
	for size := 1; len(tests) > 0; size *= 6 {
		var batch []*test
		var cpu, wall time.Duration
		tests = slices.DeleteFunc(tests, func(t *test) bool {
			if len(batch) == size || batch != nil && t.binary != batch[0].binary {
				return false
			}
			batch, cpu, wall = append(batch, t), cpu+t.cpu, wall+t.wall
			return true
		})
		state, out, err := l.run(batch, fmt.Sprint("MUTANT=", m.id),
			fmt.Sprint("MUTANT_CPU=", 5*cpu+300*time.Millisecond), fmt.Sprint("MUTANT_WALL=", 3*wall+10*time.Second))
		switch {
		case err != nil:
			return nil, err
		case state.ExitCode() == probe.ExitRunaway:
			m.outcome = ranAway
			return likely, nil
		case !state.Success():
			m.outcome = failed
			at := slices.IndexFunc(batch, func(t *test) bool { return strings.Contains(string(out), "FAIL: "+t.name+" ") })
			return batch[max(at, 0)], nil
		}
		m.outcome = survived
	}
	return likely, nil
}
