package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"baton/engine/audit"
	"baton/engine/run"
	"baton/engine/webpage"
	"baton/engine/workspace"
)

func (a *app) writePage(ctx context.Context, f reportFlags) error {
	ws, out := a.workspace(), f.out
	log, scope := audit.Open(ws), webpage.Scope{TaskID: f.taskID, Since: f.period.Since, Until: f.period.Until}
	if !f.ranged() {
		scope.TaskID = run.NewStore(ws).Resolve(scope.TaskID)
	}
	if err := checkTaskID(scope.TaskID); err != nil {
		return err
	}
	if a.out.json || a.out.watched {
		out = cmp.Or(out, ws.State("report.html"))
	}
	if a.out.json && toStdout(out) {
		return withHint(badInput("the page and --json cannot share stdout"), "give --out FILE")
	}
	chain, err := a.verifyLog(ctx, log, nil)
	if err != nil {
		return err
	}
	report, err := webpage.Gather(ctx, ws, log, chain, scope, a.now())
	if errors.Is(err, webpage.ErrNoTask) {
		return withHint(err, "baton execute list names the runs; for work with no plan, give --since")
	} else if err != nil {
		return err
	}
	if chain.Fault != nil {
		a.out.Warnf("the audit log's chain is broken, and the page says so. %v", chain.Fault)
	}
	for _, notice := range report.Notices {
		a.out.Warnf("%s", notice)
	}
	file, err := report.HTML()
	if err != nil {
		return err
	}
	if toStdout(out) {
		_, err := a.out.stdout.Write(file)
		return err
	}
	if err := workspace.WriteFile(a.abs(out), file, 0o600); err != nil {
		return fmt.Errorf("the page was not written: %w", err)
	}
	result := struct {
		Path    string `json:"path"`
		Entries int    `json:"entries"`
		Intact  bool   `json:"chain_intact"`
	}{a.abs(out), len(report.Entries), chain.Intact}
	return a.out.Print(result, func(p *page) { p.Linef("Wrote a page of %s -> %s", counted(result.Entries, "entry"), out) })
}
