//go:build linux || darwin

package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"time"
)

// agents is how many work in one project at once.
const agents = 16

// crowd has the agents make total hook calls between them, and prints the
// resident's memory after each tenth. An agent's tool call is a check and then a
// record; every fiftieth is a denial. Any unexpected answer is an error.
func (l *lab) crowd(total int) error {
	const stages = 10
	each := total / stages / agents
	calls := ordinary(total / 2)
	type agent struct{ check, record, denial *trial }
	crowd := make([]agent, agents)
	for i := range crowd {
		name, own := fmt.Sprint("agent ", i), calls[i*len(calls)/agents:]
		crowd[i] = agent{l.check(name, packed, own...), l.record(name, own...), l.check(name, packed, denied)}
		crowd[i].denial.exit = 2
	}
	want, err := l.entries()
	if err != nil {
		return err
	}
	fmt.Printf("%d agents at once\ncalls\tresident\tMB\topen files\n", agents)
	start, times, errs := time.Now(), make([][]time.Duration, agents), make([]error, agents)
	for stage := 1; stage <= stages; stage++ {
		var wg sync.WaitGroup
		for i, a := range crowd {
			wg.Go(func() {
				for n := range each {
					t := []*trial{a.check, a.record}[n%2]
					if n%100 == 50 {
						t = a.denial
					}
					took, err := t.run()
					times[i], errs[i] = append(times[i], took), errors.Join(errs[i], err)
				}
			})
		}
		wg.Wait()
		m, err := l.memoryOf(packed)
		if err = errors.Join(append(errs, err)...); err != nil {
			return err
		}
		fmt.Printf("%d\t%s\t%.1f\t%d\n", stage*each*agents, m.pid, m.now, m.files)
	}
	all := trial{times: slices.Sorted(slices.Values(slices.Concat(times...)))}
	fmt.Printf("no errors; %.0f calls a second; median %.1f ms, p99 %.1f ms, slowest %.0f ms\n",
		float64(len(all.times))/time.Since(start).Seconds(), all.ms(50), all.ms(99), all.ms(100))
	for _, a := range crowd {
		want += a.record.runs + a.denial.runs
	}
	got, err := l.entries()
	if err != nil || got != want {
		return errors.Join(err, fmt.Errorf("the log has %d entries, want %d", got, want))
	}
	fmt.Printf("the log verifies, with all its %d entries\n", got)
	return nil
}

// entries verifies the log, and counts its entries.
func (l *lab) entries() (int, error) {
	cmd := exec.Command(filepath.Join(l.bin, "baton"), "compliance", "verify", "--json")
	cmd.Dir, cmd.Env = filepath.Join(l.home, packed), l.env
	out, err := cmd.Output()
	var log struct{ Entries int }
	err = errors.Join(err, json.Unmarshal(out, &log))
	return log.Entries, err
}
