//go:build linux || darwin

package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"time"
)

// A trial is one command line, and the calls that it is given in turn.
type trial struct {
	name, dir string
	args, env []string
	event     string
	calls     []call
	exit      int
	// every is how many rounds pass between its runs.
	every int
	// It should take at most so many times as long as the trial that it is set against.
	against          *trial
	median, quantile float64

	runs  int
	times []time.Duration
}

// run times one process from fork to exit, with nothing of os/exec's in between.
// A call that may run must also be answered in silence, since every fallback speaks.
func (t *trial) run() (time.Duration, error) {
	c := t.calls[t.runs%len(t.calls)]
	t.runs++
	raw, _ := json.Marshal(payload{t.event, t.name, t.dir, "default", c.tool, c.input}) // strings always encode
	stdin, feed, err := os.Pipe()
	if err != nil {
		return 0, err
	}
	defer stdin.Close()
	_, err = feed.Write(raw) // each fits a pipe's buffer
	output, stdout, pipeErr := os.Pipe()
	if err = errors.Join(err, feed.Close(), pipeErr); err != nil {
		return 0, err
	}
	defer output.Close()

	attr := &syscall.ProcAttr{Dir: t.dir, Env: t.env, Files: []uintptr{stdin.Fd(), stdout.Fd(), stdout.Fd()}}
	var status syscall.WaitStatus
	start := time.Now()
	pid, err := syscall.ForkExec(t.args[0], t.args, attr)
	if err == nil {
		_, err = syscall.Wait4(pid, &status, 0, nil)
	}
	took := time.Since(start)

	_ = stdout.Close()
	said, _ := io.ReadAll(output)
	if err == nil && (status.ExitStatus() != t.exit || t.exit == 0 && len(said) > 0) {
		err = fmt.Errorf("exit code %d, want %d: %s", status.ExitStatus(), t.exit, said)
	}
	if err != nil {
		return 0, fmt.Errorf("%s: %w", t.name, err)
	}
	return took, nil
}

// ms returns a percentile of the sorted times.
func (t *trial) ms(percentile int) float64 {
	return t.times[(len(t.times)-1)*percentile/100].Seconds() * 1000
}

func (l *lab) check(name, project string, calls ...call) *trial {
	return &trial{
		name: name, dir: filepath.Join(l.home, project), env: l.env, event: "PreToolUse", calls: calls, every: 1,
		args: []string{filepath.Join(l.bin, "baton-hook"), "policy-check"},
	}
}

func (l *lab) record(name string, calls ...call) *trial {
	t := l.check(name, packed, calls...)
	t.event, t.args[1] = "PostToolUse", "comply-record"
	return t
}

// trials returns all that is timed, the empty program first.
func (l *lab) trials(peer string) []*trial {
	mix := ordinary(1000)
	empty := l.check("an empty Go program", plain, status)
	empty.args = []string{l.empty}
	warm := []*trial{
		l.check("warm: git status", packed, status),
		l.check("warm: a pipeline of three", packed, pipeline),
		l.check("warm: an edit", packed, edit),
		l.check("warm: ordinary calls", packed, mix...),
		l.record("warm: comply-record of ordinary calls", mix...),
		l.check("warm: git status, no packs", plain, status),
		l.check("warm: git status, 1,000 more rules", large, status),
	}
	for _, t := range warm {
		t.against, t.median, t.quantile = empty, 2, 3
	}
	denial := l.check("warm: a denial, logged", packed, denied)
	denial.exit, denial.every = 2, 10
	script := l.check("warm: a script of 1,000 lines", packed, longScript())
	plainScript := l.check("warm: a script of 1,000 lines, no packs", plain, longScript())
	script.every, plainScript.every = 20, 20

	cold := []*trial{
		l.check("cold: git status", packed, status),
		l.check("cold: an edit", packed, edit),
		l.check("cold: ordinary calls", packed, mix...),
		l.record("cold: comply-record of ordinary calls", mix...),
	}
	other := l.check("cc-safety-net: git status", plain, status)
	other.args, other.env, other.every = []string{peer, "hook", "--coding-cli"}, append([]string{"CC_SAFETY_NET_NO_UPDATE_CHECK=1"}, l.env...), 10
	for _, t := range cold {
		t.env, t.every = append([]string{"BATON_RESIDENT=0"}, l.env...), 10
		if peer != "" {
			t.against, t.median = other, 0.5
		}
	}
	all := slices.Concat([]*trial{empty}, warm, []*trial{denial, script, plainScript}, cold)
	if peer != "" {
		all = append(all, other)
	}
	return all
}
