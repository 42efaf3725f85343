// Command baton is the policy engine for AI coding agents.
package main

import (
	"context"
	"os"
	"os/signal"
	"runtime/debug"
	"time"

	"baton/engine/workspace"
)

func main() {
	// Compiling Rego makes megabytes of garbage in a process that lives for
	// milliseconds. With this, a cold hook ends before the first collection.
	debug.SetGCPercent(600)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	context.AfterFunc(ctx, stop) // a second interrupt ends the process at once
	a := &app{args: os.Args[1:], environ: os.Environ(), now: time.Now, stdin: os.Stdin}
	a.env = workspace.Environ(a.environ)
	a.out = newPrinter(os.Stdout, os.Stderr, a.env)
	// A hook must answer even in a folder that was deleted, or from a binary that was replaced.
	a.binary, _ = os.Executable()
	a.dir, a.dirErr = os.Getwd()
	root := newRoot(a)
	root.SetArgs(a.args)
	os.Exit(a.report(root.ExecuteContext(ctx)))
}
