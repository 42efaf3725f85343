package config

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/gobwas/glob"

	"baton/engine/workspace"
)

// Exception sets aside one rule's findings, within a scope.
type Exception struct {
	// ID names it in the log. One that is written by hand needs none.
	ID   string `json:"id,omitempty"`
	Rule string `json:"rule"`
	// Path is a file, a folder or a glob: absolute, or from the project's root.
	Path    string `json:"path,omitempty"`
	Command string `json:"command,omitempty"`
	Reason  string `json:"reason"`
	Expires Time   `json:"expires,omitzero"`
	// Once makes it serve one call. Spent then says which.
	Once  bool   `json:"once,omitempty"`
	Spent *Spent `json:"spent,omitempty"`
	// Source is the file that holds it. It is not stored.
	Source Source `json:"source,omitempty"`
}

// Spent records the call that used a once-only exception.
type Spent struct {
	Call string `json:"call"`
	// Hooks have let that call through. Another may do so until Until.
	Hooks []string  `json:"hooks"`
	Until time.Time `json:"until"`
}

// Time is a moment that people may also write as a date: its start, in UTC.
type Time struct{ time.Time }

// UnmarshalJSON reads an RFC 3339 time or a date.
func (t *Time) UnmarshalJSON(raw []byte) error {
	var s string
	if json.Unmarshal(raw, &s) == nil {
		for _, layout := range []string{time.RFC3339, time.DateOnly} {
			if parsed, err := time.Parse(layout, strings.Replace(strings.ToUpper(strings.TrimSpace(s)), " ", "T", 1)); err == nil {
				t.Time = parsed
				return nil
			}
		}
	}
	return fmt.Errorf(`"expires" must be a date such as "2027-01-31" or a time such as "2027-01-31T17:00:00Z", not %s`, raw)
}

// Expired reports whether the exception's time is over.
func (e Exception) Expired(now time.Time) bool {
	return !e.Expires.IsZero() && !now.Before(e.Expires.Time)
}

// Check names what would keep [Add] from storing an exception: a fault in it, or in e.Source's file.
func Check(ws *workspace.Workspace, e Exception) error {
	source := e.Source
	e.Source = ""
	_, err := read(new(workspace.Files), ws, source)
	return cmp.Or(e.check(source), err)
}

func (e *Exception) check(source Source) error {
	e.Rule, e.Command = strings.TrimSpace(e.Rule), strings.TrimSpace(e.Command)
	switch {
	case e.Rule == "":
		return errors.New(`it needs a "rule"`)
	case strings.TrimSpace(e.Reason) == "":
		return errors.New(`it needs a "reason"`)
	case e.Source != "":
		return errors.New(`unknown key "source"`)
	case (e.Once || e.Spent != nil) && source != Local:
		return errors.New(`"once" cannot be kept in this file; use baton except add --once`)
	case !e.Expires.IsZero() && (e.Expires.Year() < 1970 || e.Expires.Year() > 2200): // Rego counts nanoseconds in 64 bits
		return errors.New(`"expires" must lie between 1970 and 2200`)
	case e.Path == "":
		return nil
	}
	e.Path = path.Clean(e.Path)
	if _, err := glob.Compile(e.Path, '/'); err != nil && !e.Once {
		return fmt.Errorf("the path %q is not a valid glob: %w", e.Path, err)
	}
	return nil
}

// digest stands in for the id of an exception that was written without one.
func (e Exception) digest() string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q %q %q", e.Rule, e.Path, e.Command, e.Reason))
	return fmt.Sprintf("ex-%x", sum[:4])
}

// NewID returns an id for a new exception.
func NewID() string { return "ex-" + strings.ToLower(rand.Text()[:8]) }

// Add stores an exception in e.Source's file, and clears the local file of those that are over.
func Add(ctx context.Context, ws *workspace.Workspace, e Exception, now time.Time) error {
	source := e.Source
	e.Source = ""
	if err := e.check(source); err != nil {
		return err
	}
	return update(ctx, ws, source, func(f *file) bool {
		f.Exceptions = append(slices.DeleteFunc(f.Exceptions, func(old Exception) bool {
			return source == Local && (old.Expired(now) || old.Spent != nil && now.After(old.Spent.Until))
		}), e)
		return true
	})
}

// Remove deletes an exception that [Load] returned.
func Remove(ctx context.Context, ws *workspace.Workspace, e Exception) error {
	return update(ctx, ws, e.Source, func(f *file) bool {
		before := len(f.Exceptions)
		f.Exceptions = slices.DeleteFunc(f.Exceptions, func(old Exception) bool { return cmp.Or(old.ID, old.digest()) == e.ID })
		return len(f.Exceptions) < before
	})
}

// Use is one hook's sight of one call. Some clients fire two hooks for a call,
// and both must let it through; but a hook that sees it again sees a new call.
type Use struct {
	// Call is the same for every hook that fires for the call.
	Call string `json:"call"`
	// Hook tells those hooks apart.
	Hook string `json:"hook"`
}

// echo is how long after one hook another may fire for the same call.
const echo = 30 * time.Second

// Spend uses up a once-only exception. It reports false if another call came
// first; the call must then be decided again, on the configuration as it is now.
func Spend(ctx context.Context, ws *workspace.Workspace, id string, use Use, now time.Time) (bool, error) {
	won := false
	err := update(ctx, ws, Local, func(f *file) bool {
		i := slices.IndexFunc(f.Exceptions, func(e Exception) bool { return cmp.Or(e.ID, e.digest()) == id })
		if i < 0 {
			return false
		}
		e := &f.Exceptions[i]
		if e.Spent == nil {
			e.Spent = &Spent{Call: use.Call, Until: now.Add(echo).UTC()}
		}
		won = e.Spent.Call == use.Call && now.Before(e.Spent.Until) && !slices.Contains(e.Spent.Hooks, use.Hook)
		e.Spent.Hooks = append(e.Spent.Hooks, use.Hook)
		return won
	})
	return won && err == nil, err
}
