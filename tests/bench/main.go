//go:build linux || darwin

// Command bench times baton's hooks as whole processes, beside an empty Go
// program and cc-safety-net. The cases take turns, so that a change in the
// machine's load falls on all alike. Then it puts a crowd of agents on one resident.
package main

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"text/tabwriter"
	"time"
)

func main() {
	bin := flag.String("bin", "bin", "the folder of baton and baton-hook")
	peer := flag.String("peer", "", "the cc-safety-net program; left out if empty")
	rounds := flag.Int("rounds", 1000, "runs of each quick case; slow ones run less often")
	only := flag.String("only", "", "time only the empty program and the cases whose names hold this")
	crowd := flag.Int("crowd", 100_000, "hook calls that the crowd makes")
	flag.Parse()
	var err error
	if *rounds > 0 {
		err = inLab(*bin, func(l *lab) error { return l.compare(*peer, *only, *rounds) })
	}
	if *crowd > 0 && err == nil {
		err = inLab(*bin, func(l *lab) error { return l.crowd(*crowd) })
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func inLab(bin string, work func(*lab) error) error {
	l, err := newLab(bin)
	if err != nil {
		return err
	}
	defer l.close()
	return work(l)
}

func (l *lab) compare(peer, only string, rounds int) error {
	trials := l.trials(peer)
	trials = append(trials[:1], slices.DeleteFunc(trials[1:], func(t *trial) bool { return !strings.Contains(t.name, only) })...)
	for _, t := range trials { // start the residents, and fill the disk's cache
		for range 3 {
			if _, err := t.run(); err != nil {
				return err
			}
		}
	}
	time.Sleep(3 * time.Second) // a file that has just been written is read again on every call
	for round := range rounds {
		for _, t := range trials {
			if round%t.every != 0 {
				continue
			}
			took, err := t.run()
			if err != nil {
				return err
			}
			t.times = append(t.times, took)
		}
	}
	report(trials)
	for _, project := range []string{plain, packed, large} {
		if m, err := l.memoryOf(project); err != nil {
			fmt.Println(err)
		} else {
			fmt.Printf("peak memory of the resident (%s): %.0f MB\n", project, m.peak)
		}
	}
	return nil
}

func report(trials []*trial) {
	for _, t := range trials {
		slices.Sort(t.times)
	}
	w := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintln(w, "whole process\truns\tmedian ms\tp99 ms\tmedian (goal)\tp99 (goal)")
	for _, t := range trials {
		_, _ = fmt.Fprintf(w, "%s\t%d\t%.2f\t%.2f\t%s\t%s\n", t.name, len(t.times), t.ms(50), t.ms(99), t.ratio(50, t.median), t.ratio(99, t.quantile))
	}
	_ = w.Flush()
}

// ratio sets a percentile beside that of the other trial, and beside its goal.
func (t *trial) ratio(percentile int, goal float64) string {
	if goal == 0 || len(t.against.times) == 0 {
		return ""
	}
	ratio, verdict := t.ms(percentile)/t.against.ms(percentile), "met"
	if ratio > goal {
		verdict = "MISSED"
	}
	return fmt.Sprintf("%.2f× (%g× %s)", ratio, goal, verdict)
}
