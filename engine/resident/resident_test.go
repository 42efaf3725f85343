//go:build linux || darwin

package resident

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"baton/engine/resident/wire"
)

// TestMain is also the resident: it does what a request's input says, and answers with its process id.
func TestMain(m *testing.M) {
	if len(os.Args) != 4 || os.Args[1] != "resident" {
		os.Exit(m.Run())
	}
	time.AfterFunc(time.Minute, func() { os.Exit(3) })
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	err := Serve(ctx, wire.Address{Socket: os.Args[2], Project: os.Args[3]}, os.Args[0], func(call context.Context, r wire.Request) wire.Response {
		switch string(r.Stdin) {
		case "end":
			stop()
			time.Sleep(10 * weighEvery)
		case "swell":
			defer runtime.KeepAlive(make([]byte, 2*memoryCeiling))
			<-call.Done()
		case "descriptors":
			out, _ := exec.Command("/bin/sh", "-c", "for n in 3 4; do (: <&$n) 2>/dev/null && echo $n; done").Output()
			return wire.Response{Stdout: out}
		case "environment":
			group, _ := syscall.Getpgid(0)
			dir, _ := os.Getwd()
			return wire.Response{Stdout: []byte(strings.Join([]string{dir, os.Getenv("HOME"), strconv.FormatBool(group == os.Getpid())}, " "))}
		}
		return wire.Response{Stdout: []byte(strconv.Itoa(os.Getpid()))}
	})
	if err != nil {
		_, _ = os.Stderr.WriteString(err.Error())
		os.Exit(1)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A site is a project and a folder for its resident's socket.
type site struct {
	*testing.T
	wire.Address
	binary  string
	request wire.Request
}

// newSite uses this test as the baton program, unless given a script to be it.
func newSite(t *testing.T, script string) *site {
	t.Helper()
	runtimeDir, err := os.MkdirTemp("", "") // short enough for a socket
	must(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(runtimeDir) })
	s := &site{T: t, request: wire.Request{Dir: t.TempDir(), Env: []string{"XDG_RUNTIME_DIR=" + runtimeDir}}}
	s.binary, err = os.Executable()
	must(t, err)
	if script != "" {
		s.binary = runtimeDir + "/baton"
		must(t, os.WriteFile(s.binary, []byte(script), 0o755))
	}
	if s.Address, err = wire.Locate(&s.request, s.binary); err != nil || !strings.HasPrefix(s.Socket, runtimeDir) {
		t.Fatalf("the socket %q is outside the scratch folder: %v", s.Socket, err)
	}
	return s
}

// answer returns what a hook would print.
func (s *site) answer(stdin string) string {
	s.request.Stdin = []byte(stdin)
	response := Answer(s.Context(), s.request, s.binary, func(_ context.Context, r wire.Request) wire.Response {
		return wire.Response{Stdout: []byte("here, retry " + strconv.FormatBool(r.Retry) + "\n")}
	})
	return string(response.Stdout) + string(response.Stderr)
}

func (s *site) lockNote() string {
	note, _ := os.ReadFile(lockPath(s.Address))
	return strings.TrimSpace(string(note))
}

func (s *site) listen() *net.UnixListener {
	must(s.T, os.MkdirAll(s.Folder, 0o700))
	listener, err := net.ListenUnix("unix", &net.UnixAddr{Name: s.Socket, Net: "unix"})
	must(s.T, err)
	listener.SetUnlinkOnClose(false)
	return listener
}

// serve runs a resident as a child, and returns a wait for its end.
func (s *site) serve() (wait func()) {
	listener := s.listen()
	defer listener.Close()
	socket, err := listener.File()
	must(s.T, err)
	defer socket.Close()
	must(s.T, os.WriteFile(lockPath(s.Address), nil, 0o600))
	cmd := exec.CommandContext(s.Context(), s.binary, "resident", s.Socket, s.Project)
	cmd.ExtraFiles = []*os.File{socket, socket}
	must(s.T, cmd.Start())
	return func() { must(s.T, cmd.Wait()) }
}

const here = "here, retry false\n"

func TestTheFirstCallStartsAResidentForTheNext(t *testing.T) {
	s := newSite(t, "")
	must(t, s.listen().Close()) // as a killed resident leaves it
	must(t, os.WriteFile(lockPath(s.Address), []byte("1234567890123\n"), 0o600))
	var pipe [2]int
	must(t, syscall.Pipe(pipe[:])) // inheritable, as a client's pipes are
	if got := s.answer(""); got != here {
		t.Fatalf("the first call: %q", got)
	}
	pid := s.lockNote()
	if got := s.answer(""); got != pid {
		t.Errorf("the second call: got %q, want the answer of %q", got, pid)
	}
	if got := s.answer("environment"); got != "/  true" {
		t.Errorf("the resident's folder, HOME and own group: %q", got)
	}
	must(t, errors.Join(syscall.Close(pipe[1]), syscall.SetNonblock(pipe[0], true)))
	if _, err := syscall.Read(pipe[0], make([]byte, 1)); err != nil {
		t.Errorf("the resident keeps the client's pipe open: %v", err)
	}
	if got := s.answer(strings.Repeat(" ", 2<<20)); got != here || s.lockNote() != pid {
		t.Errorf("a large call: got %q, and the resident %s became %s", got, pid, s.lockNote())
	}
	s.request.Retry = true
	if got := s.answer(""); !strings.HasPrefix(got, "here, retry true\nbaton: the resident evaluator gave no answer") {
		t.Errorf("a call that baton-hook has tried: %q", got)
	}
	_, _ = wire.Ask(s.Address, &wire.Request{Stdin: []byte("end")})
}

func TestACallThatWasTakenAndDroppedIsARetry(t *testing.T) {
	s := newSite(t, "#!/bin/sh\n")
	listener := s.listen()
	defer listener.Close()
	go func() {
		if conn, err := listener.Accept(); err == nil {
			_ = conn.Close()
		}
	}()
	if got := s.answer(""); !strings.HasPrefix(got, "here, retry true\n") {
		t.Errorf("got %q", got)
	}
}

func TestAFailureToStartIsToldAndNotRepeatedSoon(t *testing.T) {
	s := newSite(t, "not a program")
	if got := s.answer(""); !strings.Contains(got, "no resident evaluator can start: fork/exec") {
		t.Errorf("the first call: %q", got)
	}
	if got := s.answer(""); got != here {
		t.Errorf("the second call: %q", got)
	}
	must(t, os.Chtimes(lockPath(s.Address), time.Time{}, time.Now().Add(-backOff-time.Minute)))
	if got := s.answer(""); !strings.Contains(got, "can start") {
		t.Errorf("a later call: %q", got)
	}
}

func TestWhyNoResidentStarts(t *testing.T) {
	for why, spoil := range map[string]func(*site) error{
		"mkdir":          func(s *site) error { return os.Remove(strings.TrimPrefix(s.request.Env[0], "XDG_RUNTIME_DIR=")) },
		"only this user": func(s *site) error { return errors.Join(os.Mkdir(s.Folder, 0o700), os.Chmod(s.Folder, 0o755)) },
		"is a directory": func(s *site) error { return os.MkdirAll(lockPath(s.Address), 0o700) },
		"listen unix":    func(s *site) error { return os.MkdirAll(s.Socket+"/full", 0o700) },
	} {
		s := newSite(t, "")
		must(t, spoil(s))
		if got := s.answer(""); !strings.HasPrefix(got, here) || !strings.Contains(got, why) {
			t.Errorf("got %q, want %q", got, why)
		}
	}
	s := newSite(t, "")
	s.request.Env = append(s.request.Env, "BATON_RESIDENT=0")
	if got := s.answer(""); got != here || s.lockNote() != "" {
		t.Errorf("switched off: got %q", got)
	}
}

func TestAnEndingResidentFinishesItsCallsAndTidiesUp(t *testing.T) {
	s := newSite(t, "")
	wait := s.serve()
	conn, err := net.Dial("unix", s.Socket)
	must(t, err)
	defer conn.Close()
	_, err = conn.Write([]byte("junk"))
	must(t, err)
	if reply, err := io.ReadAll(conn); len(reply) > 0 || err != nil {
		t.Errorf("junk got %q, %v", reply, err)
	}
	if got := s.answer("descriptors"); got != "" {
		t.Errorf("a program that the resident runs inherits the descriptors %q", got)
	}
	_, err = wire.Ask(s.Address, &wire.Request{Stdin: []byte("end")})
	must(t, err)
	wait()
	if left, _ := os.ReadDir(s.Folder); len(left) > 0 {
		t.Errorf("it left %v", left)
	}
}

func TestAResidentThatSwellsGivesUp(t *testing.T) {
	s := newSite(t, "")
	wait := s.serve()
	if _, err := wire.Ask(s.Address, &wire.Request{Stdin: []byte("swell")}); !errors.Is(err, io.EOF) {
		t.Fatalf("got %v", err)
	}
	wait()
}

func TestItCannotBeRunByHand(t *testing.T) {
	s := newSite(t, "")
	if out, _ := exec.Command(s.binary, "resident", s.Socket, s.Project).CombinedOutput(); !bytes.Contains(out, []byte("by hand")) {
		t.Errorf("got %q", out)
	}
}

func TestWhenAResidentEnds(t *testing.T) {
	for name, c := range map[string]struct {
		change func(path string) error
		want   time.Duration
	}{
		"idle":     {func(string) error { return nil }, idleLimit},
		"upgraded": {func(path string) error { return os.Remove(path + "/baton") }, checkEvery},
		"gone":     {os.RemoveAll, checkEvery},
		"replaced": {func(path string) error { return errors.Join(os.Rename(path, path+".old"), os.Mkdir(path, 0o700)) }, checkEvery},
	} {
		synctest.Test(t, func(t *testing.T) {
			path, start := t.TempDir(), time.Now()
			t.Setenv("PATH", path)
			must(t, os.WriteFile(path+"/baton", nil, 0o755))
			var s server
			s.lastCall.Store(start.UnixNano())
			time.AfterFunc(checkEvery/2, func() { _ = c.change(path) })
			if s.waitForEnd(t.Context(), path); time.Since(start) != c.want {
				t.Errorf("%s: it ended after %s, want %s", name, time.Since(start), c.want)
			}
		})
	}
}

func TestOnlyTheUserIsServed(t *testing.T) {
	me := os.Geteuid()
	for _, caller := range []int{me, me + 1} {
		own := caller == me
		if !own && syscall.Seteuid(caller) != nil {
			t.Skip("only root can act as another user")
		}
		pair, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM, 0)
		must(t, errors.Join(err, syscall.Seteuid(me)))
		near, far := os.NewFile(uintptr(pair[0]), ""), os.NewFile(uintptr(pair[1]), "")
		conn, err := net.FileConn(far)
		must(t, err)
		_, err = near.Write((&wire.Request{}).Encode())
		must(t, err)
		var served context.Context
		s := server{giveUp: func() {}, handle: func(ctx context.Context, _ wire.Request) wire.Response { served = ctx; return wire.Response{} }}
		s.serve(t.Context(), conn.(*net.UnixConn))
		if (served != nil) != own || own && (served.Err() == nil || s.lastCall.Load() == 0) {
			t.Errorf("the user %d: served with %v, at %d", caller, served, s.lastCall.Load())
		}
		must(t, errors.Join(near.Close(), far.Close()))
	}
}
