// Command baton-hook is the thin client that hooks run. It takes the same
// arguments and input as baton's hook commands, and gives the same answers: from
// the resident evaluator if one is listening, and otherwise by running baton.
//
// It starts on every tool call, so it links as little as it can, not even fmt.
package main

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"syscall"

	"baton/engine/resident/wire"
)

const usage = `usage: baton-hook policy-check | comply-record | hook guard [FLAG...]
       baton-hook --version

Answers an agent client's hook as the same baton command does, but faster.
"baton init" installs it; "baton policy-check --help" describes the flags.
`

func main() { os.Exit(run(os.Args[1:])) }

func run(args []string) int {
	if len(args) == 0 || args[0] != "policy-check" && args[0] != "comply-record" && args[0] != "hook" && args[0] != "--version" {
		if len(args) == 1 && (args[0] == "--help" || args[0] == "-h") {
			_, _ = os.Stdout.WriteString(usage)
			return 0
		}
		_, _ = os.Stderr.WriteString(usage)
		return 2
	}
	baton, err := findBaton()
	if err != nil {
		return fail(args, "the baton binary is neither beside baton-hook nor on PATH; install it again")
	}
	if last := args[len(args)-1]; last == "--help" || last == "-h" || args[0] == "--version" {
		return runBaton(baton, &wire.Request{Args: args})
	}
	dir, _ := syscall.Getwd() // the folder may be gone; the payload names one too
	request, err := wire.NewRequest(args, dir, os.Environ(), os.Stdin)
	if err != nil {
		return fail(args, "the payload could not be read: "+err.Error())
	}
	if address, err := wire.Locate(&request, baton); err == nil {
		response, err := wire.Ask(address, &request)
		if err == nil {
			return response.Print(os.Stdout, os.Stderr)
		}
		request.Retry = !errors.Is(err, wire.ErrNoResident) && !errors.Is(err, wire.ErrNotUsed)
	}
	return runBaton(baton, &request)
}

// findBaton prefers the binary that was installed with this one.
func findBaton() (string, error) {
	name := "baton"
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	if self, err := os.Executable(); err == nil {
		beside := filepath.Join(filepath.Dir(self), name)
		if _, err := os.Stat(beside); err == nil {
			return beside, nil
		}
	}
	return exec.LookPath(name)
}

func runBaton(baton string, request *wire.Request) int {
	cmd := exec.Command(baton, request.Args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = bytes.NewReader(request.Stdin), os.Stdout, os.Stderr
	if request.Retry {
		cmd.Env = append(os.Environ(), wire.RetryVariable+"="+request.ID)
	}
	if err := cmd.Run(); err != nil && (cmd.ProcessState == nil || !cmd.ProcessState.Exited()) {
		return fail(request.Args, baton+" gave no answer: "+err.Error())
	}
	return cmd.ProcessState.ExitCode()
}

// fail answers for a baton that cannot. Without it the fail mode is unknown, so
// a call that is yet to run is denied. Exit code 1 never sends an agent back to work.
func fail(args []string, why string) int {
	if args[0] == "comply-record" {
		_, _ = os.Stderr.WriteString("baton-hook: this event was not logged: " + why + "\n")
		return 1
	}
	_, _ = os.Stderr.WriteString("baton's guard stopped this call, and none of it ran. It could not be checked: " + why + "\n")
	return 2
}
