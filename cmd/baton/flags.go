package main

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"baton/engine/audit"
)

// choice is a flag that takes one of a few words, in any letter case.
type choice struct {
	words []string
	set   func(string)
	// list lets it take several, with commas between them.
	list  bool
	value string
}

func (c *choice) String() string { return c.value }
func (c *choice) Type() string   { return "choice" }

func (c *choice) Set(value string) error {
	typed := []string{value}
	if c.list {
		typed = strings.Split(value, ",")
	}
	for _, word := range typed {
		c.value = strings.ReplaceAll(strings.ToLower(strings.TrimSpace(word)), "_", "-")
		if !slices.Contains(c.words, c.value) {
			return wanted(series(c.words, "or"))
		}
		c.set(c.value)
	}
	return nil
}

// addChoice adds a flag that sets into to one of words. What into holds is the default.
func addChoice(cmd *cobra.Command, into *string, name, usage string, words ...string) {
	cmd.Flags().Var(&choice{words: words, value: *into, set: func(word string) { *into = word }}, name, usage+": "+series(words, "or"))
}

// addChoices adds a flag that appends any of words to into.
func addChoices(cmd *cobra.Command, into *[]string, name, usage string, words ...string) {
	add := func(word string) { *into = append(*into, word) }
	cmd.Flags().Var(&choice{words: words, list: true, set: add}, name, usage+": "+series(words, "or")+" (repeatable)")
}

// addOutFlag adds --out to a command that prints what it makes unless a file is named.
func addOutFlag(cmd *cobra.Command, into *string, usage string) {
	cmd.Flags().StringVarP(into, "out", "o", "", usage)
}

// addOutPathFlag adds --out to a command whose work cannot go to stdout.
func addOutPathFlag(cmd *cobra.Command, into *string, usage string) {
	cmd.Flags().FuncP("out", "o", usage, func(value string) error {
		if *into = value; value == "-" {
			return wanted("a path")
		}
		return nil
	})
}

// toStdout reports whether the value of --out stands for stdout.
func toStdout(out string) bool { return out == "" || out == "-" }

func addLogFlag(cmd *cobra.Command, into *string) {
	cmd.Flags().StringVar(into, "log", "", "use the audit log in `FILE` (default .claude/team-context/compliance-audit.jsonl)")
}

func addTaskFlag(cmd *cobra.Command, into *string) {
	cmd.Flags().StringVar(into, "task-id", "", "use the run of `TASK_ID` (default $BATON_TASK_ID, else the active run)")
}

// addSigningKeyFlag adds --key to a command that signs what.
func addSigningKeyFlag(cmd *cobra.Command, into *string, what string) {
	cmd.Flags().StringVar(into, "key", "", "sign "+what+" with `KEY`: a name, a file, env://VARIABLE or a KMS reference")
}

// addPeriodFlags adds --since and --until.
func addPeriodFlags(a *app, cmd *cobra.Command, filter *audit.Filter) {
	ordered := func(err error) error {
		if err == nil && !filter.Until.IsZero() && !filter.Since.Before(filter.Until) {
			return errors.New("--since must be earlier than --until")
		}
		return err
	}
	cmd.Flags().Func("since", "only from `TIME` on: 2026-03-09, 2026-03-09T14:00, or an age such as 12h or 7d", func(value string) (err error) {
		filter.Since, _, err = parsePeriod(value, a.now())
		return ordered(err)
	})
	cmd.Flags().Func("until", "only up to `TIME`, or to the end of that day", func(value string) (err error) {
		_, filter.Until, err = parsePeriod(value, a.now())
		return ordered(err)
	})
}

// parsePeriod returns the start and the end of a day, or a moment as both.
func parsePeriod(value string, now time.Time) (start, end time.Time, err error) {
	if day, err := time.ParseInLocation(time.DateOnly, value, now.Location()); err == nil {
		return day, day.AddDate(0, 0, 1), nil
	}
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05", "2006-01-02T15:04"} {
		if at, err := time.ParseInLocation(layout, strings.Replace(value, " ", "T", 1), now.Location()); err == nil {
			return at, at, nil
		}
	}
	if age, ok := parseDuration(value); ok {
		return now.Add(-age), now.Add(-age), nil
	}
	return start, end, wanted("a day (2026-03-09), a time (2026-03-09T14:00) or an age (90m, 12h, 7d)")
}

// parseDuration reads a length of time that is not negative: a Go duration, or a number of days.
func parseDuration(value string) (time.Duration, bool) {
	value = strings.ToLower(value)
	if number, ok := strings.CutSuffix(value, "d"); ok {
		if days, err := strconv.ParseFloat(number, 64); err == nil {
			value = fmt.Sprintf("%fh", days*24)
		}
	}
	length, err := time.ParseDuration(value)
	return length, err == nil && length >= 0
}

const wantedDuration wanted = "a length of time such as 90s, 30m, 2h or 7d"

// addTimeoutFlag adds --timeout, for which a bare number counts seconds.
func addTimeoutFlag(cmd *cobra.Command, into *time.Duration, usage string) {
	cmd.Flags().Func("timeout", usage, func(value string) error {
		for _, unit := range []string{"", "s"} {
			if length, ok := parseDuration(value + unit); ok && length > 0 {
				*into = length
				return nil
			}
		}
		return wantedDuration
	})
}

// addSizeFlag adds a flag that takes a size such as 512M or 2GiB. A bare number counts in units of bare bytes.
func addSizeFlag(cmd *cobra.Command, into *int64, name, usage string, bare int64) {
	cmd.Flags().Func(name, usage, func(value string) error {
		if parts := regexp.MustCompile(`^([\d.]+) ?(?:([KMG])I?B?)?$`).FindStringSubmatch(strings.ToUpper(value)); parts != nil {
			number, _ := strconv.ParseFloat(parts[1], 64)
			unit := map[string]int64{"": bare, "K": 1 << 10, "M": 1 << 20, "G": 1 << 30}[parts[2]]
			if size := number * float64(unit); size >= 1 && size < 1<<50 {
				*into = int64(size)
				return nil
			}
		}
		return wanted("a size such as 64K, 512M or 2G")
	})
}

// newest returns the last count items, or all of them if count is 0.
func newest[T any](items []T, count uint) []T {
	if count > 0 && count < uint(len(items)) {
		return items[uint(len(items))-count:]
	}
	return items
}
