//go:build linux || darwin

package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// memory is what Linux reports of a resident.
type memory struct {
	pid string
	// now and peak are its resident set, in MB.
	now, peak float64
	// files counts its open descriptors.
	files int
}

// memoryOf finds a project's resident through the lock files.
func (l *lab) memoryOf(project string) (memory, error) {
	locks, _ := filepath.Glob(filepath.Join(l.home, "baton-*", "*.lock")) // the pattern is well formed
	for _, lock := range locks {
		pid, _ := os.ReadFile(lock) // a resident removes its lock as it exits
		m := memory{pid: strings.TrimSpace(string(pid))}
		proc := filepath.Join("/proc", m.pid)
		args, _ := os.ReadFile(filepath.Join(proc, "cmdline")) // likewise
		if !strings.HasSuffix(string(args), filepath.Join(l.home, project)+"\x00") {
			continue
		}
		status, statusErr := os.ReadFile(filepath.Join(proc, "status"))
		open, openErr := os.ReadDir(filepath.Join(proc, "fd"))
		m.now, m.peak, m.files = megabytes(string(status), "VmRSS:"), megabytes(string(status), "VmHWM:"), len(open)
		return m, errors.Join(statusErr, openErr)
	}
	return memory{}, fmt.Errorf("the project %q has no resident that /proc shows", project)
}

func megabytes(status, field string) (size float64) {
	_, rest, _ := strings.Cut(status, field)
	_, _ = fmt.Sscan(rest, &size)
	return size / 1000
}
