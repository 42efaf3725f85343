//go:build linux || darwin

package wire

import (
	"errors"
	"io"
	"net"
	"os"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// scratch returns a private folder whose name is short enough for a socket.
func scratch(t *testing.T) string {
	t.Helper()
	dir, err := os.MkdirTemp("", "")
	must(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	return dir
}

// listen answers the first connection with serve.
func listen(t *testing.T, serve func(net.Conn)) Address {
	t.Helper()
	a := Address{Folder: scratch(t)}
	a.Socket = a.Folder + "/s"
	listener, err := net.Listen("unix", a.Socket)
	must(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	go func() {
		if conn, err := listener.Accept(); err == nil {
			serve(conn)
			_ = conn.Close()
		}
	}()
	return a
}

func echo(conn net.Conn) {
	r, _ := ReadRequest(conn)
	_, _ = conn.Write((&Response{Stdout: r.Stdin}).Encode())
}

func TestLocate(t *testing.T) {
	dir := scratch(t)
	must(t, os.MkdirAll(dir+"/app/.git", 0o755))
	must(t, os.MkdirAll(dir+"/app/src", 0o755))
	locate := func(cwd, variable, binary string) (Address, error) {
		return Locate(&Request{Dir: cwd, Env: []string{variable}}, binary)
	}
	for _, c := range []struct{ cwd, variable, want string }{
		{dir + "/app/src", "BATON_RESIDENT=1", dir + "/app"},
		{dir + "/app/src", "CLAUDE_PROJECT_DIR=relative", dir + "/app"},
		{dir + "/app/src", "CLAUDE_PROJECT_DIR=" + dir + "/", dir},
		{dir, "", dir},
		{dir + "/gone", "", ""},
		{dir, "BATON_RESIDENT=0", ""}, {dir, "BATON_RESIDENT=False", ""}, {dir, "BATON_RESIDENT=no", ""}, {dir, "BATON_RESIDENT=off", ""},
	} {
		if a, err := locate(c.cwd, c.variable, dir); a.Project != c.want || errors.Is(err, ErrNotUsed) != (c.want == "") {
			t.Errorf("%+v: got %+v, %v", c, a, err)
		}
	}
	if _, err := locate(dir, "", dir+"/gone"); !errors.Is(err, ErrNotUsed) {
		t.Errorf("with no binary, got %v", err)
	}
	sockets := map[string]bool{}
	for _, c := range [][3]string{{dir, "", dir}, {dir + "/app", "", dir}, {dir, "PATH=/other", dir}, {dir, "", dir + "/app"}, {dir, "USER=same", dir}} {
		a, _ := locate(c[0], c[1], c[2])
		sockets[a.Socket] = true
	}
	if len(sockets) != 4 {
		t.Errorf("each project, PATH and build needs its own socket, but got %v", sockets)
	}
}

func TestFolder(t *testing.T) {
	own := "/baton-" + strconv.Itoa(os.Geteuid())
	longest := "/" + strings.Repeat("a", maxSocketPath-digestSize-len(own)-2)
	for _, c := range [][3]string{
		{"/run/", "/scratch", "/run"}, {"run", "/scratch", "/scratch"}, {"/app/run", "/app", "/tmp"},
		{"/apple", "", "/apple"}, {longest, "", longest}, {longest + "a", "", "/tmp"},
	} {
		if got := Folder(c[0], c[1], "/app"); got != c[2]+own {
			t.Errorf("%q: got %s", c, got)
		}
	}
}

func TestOnlyAPrivateFolderIsTrusted(t *testing.T) {
	a := listen(t, echo)
	must(t, os.WriteFile(a.Folder+"/file", nil, 0o600))
	if err := (Address{Folder: a.Folder + "/file"}).Private(); err == nil {
		t.Error("a file passed for the folder")
	}
	if err := (Address{Folder: a.Folder + "/gone"}).Private(); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("with no folder, got %v", err)
	}
	must(t, os.Chmod(a.Folder, 0o701))
	if _, err := Ask(a, &Request{}); !errors.Is(err, ErrNoResident) {
		t.Errorf("with an open folder, got %v", err)
	}
	must(t, os.Chmod(a.Folder, 0o700))
	// Only root can give a folder away.
	if os.Chown(a.Folder, os.Geteuid()+1, -1) == nil && a.Private() == nil {
		t.Error("another user's folder passed")
	}
	if SameUser(-1) {
		t.Error("what is no socket passed for the user's")
	}
}

func TestAsk(t *testing.T) {
	longest := maxMessage - len((&Request{}).Encode())
	if got, err := Ask(listen(t, echo), &Request{Stdin: make([]byte, longest)}); err != nil || len(got.Stdout) != longest {
		t.Errorf("got %d bytes of %d, %v", len(got.Stdout), longest, err)
	}
	if _, err := Ask(listen(t, echo), &Request{Stdin: make([]byte, longest+1)}); !errors.Is(err, ErrNotUsed) {
		t.Errorf("a longer request: got %v", err)
	}
	if _, err := Ask(listen(t, func(conn net.Conn) { _, _ = ReadRequest(conn) }), &Request{}); !errors.Is(err, io.EOF) {
		t.Errorf("a resident that dies: got %v", err)
	}
	if _, err := Ask(listen(t, func(net.Conn) {}), &Request{Stdin: make([]byte, longest)}); err == nil || errors.Is(err, ErrNoResident) {
		t.Errorf("a resident that does not read: got %v", err)
	}
	if err := socket(-1).send([]byte("a")); err == nil {
		t.Error("a failed write is no error")
	}
}

func TestAskingNobodyLeavesNoDescriptorOpen(t *testing.T) {
	dir := scratch(t)
	before, _ := os.ReadDir("/dev/fd")
	if _, err := Ask(Address{Folder: dir, Socket: dir + "/s"}, &Request{}); !errors.Is(err, ErrNoResident) {
		t.Errorf("got %v", err)
	}
	if after, _ := os.ReadDir("/dev/fd"); len(after) > len(before) {
		t.Errorf("%d descriptors became %d", len(before), len(after))
	}
}

func TestAnotherUsersListenerIsNotAsked(t *testing.T) {
	dir, me := scratch(t), os.Geteuid()
	fd, err := syscall.Socket(syscall.AF_UNIX, syscall.SOCK_STREAM, 0)
	must(t, errors.Join(err, syscall.Bind(fd, &syscall.SockaddrUnix{Name: dir + "/s"})))
	if syscall.Seteuid(me+1) != nil {
		t.Skip("only root can act as another user")
	}
	must(t, errors.Join(syscall.Listen(fd, 1), syscall.Seteuid(me)))
	go func() {
		conn, _, _ := syscall.Accept(fd)
		_, _ = syscall.Close(conn), syscall.Close(fd)
	}()
	if _, err := Ask(Address{Folder: dir, Socket: dir + "/s"}, &Request{}); !errors.Is(err, ErrNoResident) {
		t.Errorf("got %v", err)
	}
}

func TestALateResidentLosesItsSocket(t *testing.T) {
	a := listen(t, func(conn net.Conn) { _, _ = io.Copy(io.Discard, conn) })
	if _, err := Ask(a, &Request{}); err == nil || !strings.Contains(err.Error(), "late") {
		t.Errorf("got %v", err)
	}
	if _, err := os.Lstat(a.Socket); err == nil {
		t.Error("the next call would wait too")
	}
}
