package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"baton/engine/audit"
	"baton/engine/config"
	"baton/engine/integrity"
	"baton/engine/person"
	"baton/engine/workspace"
)

// logChange puts an operator's change in the audit log. Callers make the change only afterwards.
func (a *app) logChange(ctx context.Context, ws *workspace.Workspace, event string, details any) error {
	entry, err := audit.Event(event, person.Name(a.env), details)
	if err == nil {
		entry.Timestamp.Time = a.now()
		err = audit.Open(ws).Append(ctx, entry, audit.AppendOptions{Sync: true})
	}
	if err != nil {
		return fmt.Errorf("nothing was changed, because the change cannot be logged: %w", err)
	}
	return nil
}

// noteDrift warns that a change to the project's configuration waits for a new manifest.
func (a *app) noteDrift(ws *workspace.Workspace) {
	listed, _ := config.LoadIntegrity(ws) // the caller has reported a broken file
	if report, _ := integrity.Check(new(workspace.Files), ws, listed); !report.OK {
		a.out.Warnf("the integrity check now fails for %s; the hook denies all but reads until you run baton integrity record",
			strings.Join(byPack(report.Paths()), ", "))
	}
}

// byPack names each pack once, in place of its files.
func byPack(paths []string) []string {
	const packs = ".claude/packs/"
	return slices.Compact(slices.Sorted(slices.Values(mapped(paths, func(path string) string {
		if inside, ok := strings.CutPrefix(path, packs); ok && strings.Contains(inside, "/") {
			return packs + inside[:strings.Index(inside, "/")+1]
		}
		return path
	}))))
}
