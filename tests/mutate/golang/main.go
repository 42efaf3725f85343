//go:build unix

// Command golang runs mutation tests on the Go that decides a call:
//
//	go run ./tests/mutate/golang [-workers N] [-only REPORT] [PACKAGE...]
//
// A mutant negates a condition, swaps an operator (== and !=, < and <=, > and
// >=, && and ||), drops an operand of && or ||, or drops a statement that its
// function compiles without. All are built into one copy of the module, in a
// scratch folder, and switched on one at a time.
//
// Each argument is a package pattern, or several joined by commas, whose
// mutants face the tests of those packages, run with -short. A mutant is caught
// when tests fail or run away: past five times their processor time plus
// 0.3 s, three times their duration plus 10 s, or 2 GB. All others survive, also
// those that no test reaches and those that change nothing.
//
// It prints the survivors and the counts, and exits 1 if under 95% are caught.
package main

import (
	"flag"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"text/tabwriter"
)

const goalPercent = 95

var guard = []string{"./engine/action/...", "./engine/client", "./engine/eval", "./engine", "./engine/hook", "./engine/resident/..."}

func main() {
	workers := flag.Int("workers", runtime.NumCPU(), "how many mutants to try at once")
	only := flag.String("only", "", "try only the survivors in this earlier `report`")
	flag.Parse()
	groups := flag.Args()
	if len(groups) == 0 {
		groups = guard
	}
	mutants, err := mutate(".", groups, *only, max(*workers, 1))
	if err != nil {
		fmt.Fprintln(os.Stderr, "mutate:", err)
		os.Exit(2)
	}
	if !report(os.Stdout, mutants) {
		os.Exit(1)
	}
}

// mutate tries the mutants of the module at root.
func mutate(root string, groups []string, only string, workers int) (tried []*mutant, err error) {
	skip, err := absentFrom(only)
	if err != nil {
		return nil, err
	}
	var l lab
	if l.dir, err = os.MkdirTemp("", "mut"); err != nil {
		return nil, err
	}
	defer os.RemoveAll(l.dir)
	if err := l.copyModule(root); err != nil {
		return nil, err
	}
	for _, group := range groups {
		mutants, tests, err := l.prepare(strings.Split(group, ","))
		if err != nil {
			return nil, err
		}
		mutants = slices.DeleteFunc(slices.Clone(mutants), skip)
		fmt.Fprintf(os.Stderr, "%s: %d mutants, %d tests\n", group, len(mutants), len(tests))
		if err := l.tryAll(mutants, tests, workers); err != nil {
			return nil, err
		}
		tried = append(tried, mutants...)
	}
	return tried, nil
}

var lineNumber = regexp.MustCompile(`\.go:\d+:`)

// absentFrom returns a test for the mutants that a report does not list. Their lines may have moved since.
func absentFrom(report string) (func(*mutant) bool, error) {
	if report == "" {
		return func(*mutant) bool { return false }, nil
	}
	content, err := os.ReadFile(report)
	listed := lineNumber.ReplaceAllString(string(content), "")
	return func(m *mutant) bool { return !strings.Contains(listed, lineNumber.ReplaceAllString(m.String(), "")) }, err
}

// report prints the survivors and the counts, and tells whether the goal is met.
func report(out io.Writer, mutants []*mutant) bool {
	const all = "total"
	counts := map[string][ranAway + 1]int{}
	for _, m := range mutants {
		switch m.outcome {
		case unreached:
			fmt.Fprintln(out, m, "(unreached)")
		case survived:
			fmt.Fprintln(out, m)
		}
		for _, row := range []string{path.Dir(m.file), all} {
			n := counts[row]
			n[m.outcome]++
			counts[row] = n
		}
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	defer table.Flush()
	fmt.Fprintln(table, "\npackage\tmutants\tfailed a test\tran away\tsurvived\tunreached\tcaught")
	for _, row := range slices.Sorted(maps.Keys(counts)) {
		n := counts[row]
		total := n[failed] + n[ranAway] + n[survived] + n[unreached]
		fmt.Fprintf(table, "%s\t%d\t%d\t%d\t%d\t%d\t%.1f%%\n", row, total, n[failed], n[ranAway], n[survived], n[unreached],
			100*float64(n[failed]+n[ranAway])/float64(total))
	}
	return 100*(counts[all][failed]+counts[all][ranAway]) >= goalPercent*len(mutants)
}
