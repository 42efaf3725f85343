//go:build linux || darwin

package resident

import (
	"bufio"
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"baton/engine/resident/wire"
)

const (
	// idleLimit is how long a resident waits for a call before it exits.
	idleLimit = 15 * time.Minute
	// checkEvery is how often it looks for a reason to exit.
	checkEvery = time.Second
	// ioLimit bounds a connection's life.
	ioLimit = 10 * time.Second
	// memoryLimit is where the collector starts to work harder.
	memoryLimit = 56 << 20
	// memoryCeiling is where the resident gives up. With its code, it then holds a little under 100 MB.
	memoryCeiling = 70 << 20
	// weighEvery is how often a slow call checks that.
	weighEvery = 10 * time.Millisecond
)

// Serve answers on the socket that [Answer] handed to this process. It returns
// when ctx ends, when it has been idle, or when its socket, its project or its
// binary is gone or replaced. If a call takes too much memory, it returns at
// once: the process must then exit, and the clients decide in process.
func Serve(ctx context.Context, a wire.Address, binary string, handle Handler) error {
	socket := os.NewFile(listenerFD, a.Socket)
	listener, err := net.FileListener(socket)
	if err != nil {
		return fmt.Errorf("the hooks start the resident; it cannot be run by hand: %w", err)
	}
	_ = socket.Close()
	syscall.CloseOnExec(lockFD)
	debug.SetGCPercent(300)
	debug.SetMemoryLimit(memoryLimit)

	ctx, end := context.WithCancel(ctx)
	defer end()
	over := make(chan struct{})
	s := &server{handle: handle, giveUp: sync.OnceFunc(func() { end(); close(over) })}
	s.lastCall.Store(time.Now().UnixNano())
	go func() {
		s.waitForEnd(ctx, a.Socket, a.Project, binary)
		_ = os.Remove(a.Socket)
		_ = listener.Close()
	}()
	var calls sync.WaitGroup
	for {
		conn, err := listener.Accept()
		if err != nil {
			break
		}
		// A call that was taken is finished, even as the resident ends.
		calls.Go(func() { s.serve(context.WithoutCancel(ctx), conn.(*net.UnixConn)) })
	}
	go func() { calls.Wait(); s.giveUp() }()
	<-over
	return os.Remove(lockPath(a))
}

type server struct {
	handle   Handler
	lastCall atomic.Int64
	// giveUp ends the resident without waiting for its calls.
	giveUp func()
}

// weigh watches the process's memory until ctx ends.
func (s *server) weigh(ctx context.Context) {
	sizes := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	for ; ctx.Err() == nil; time.Sleep(weighEvery) {
		if metrics.Read(sizes); sizes[0].Value.Uint64()-sizes[1].Value.Uint64() > memoryCeiling {
			s.giveUp()
			return
		}
	}
}

// serve answers one connection. On any failure it hangs up, and the client decides in process.
func (s *server) serve(ctx context.Context, conn *net.UnixConn) {
	defer conn.Close()
	now := time.Now()
	s.lastCall.Store(now.UnixNano())
	trusted := false
	if raw, err := conn.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { trusted = wire.SameUser(int(fd)) })
	}
	if !trusted || conn.SetDeadline(now.Add(ioLimit)) != nil {
		return
	}
	if request, err := wire.ReadRequest(bufio.NewReader(conn)); err == nil {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		defer time.AfterFunc(weighEvery, func() { s.weigh(ctx) }).Stop()
		response := s.handle(ctx, request)
		_, _ = conn.Write(response.Encode())
	}
}

func (s *server) waitForEnd(ctx context.Context, paths ...string) {
	// An upgrade that switches a link leaves this process's own file as it was.
	if onPath, err := exec.LookPath("baton"); err == nil {
		paths = append(paths, onPath)
	}
	first := make([]os.FileInfo, len(paths))
	for i, path := range paths {
		first[i], _ = os.Stat(path) // nil is the same as no file, so it ends the wait below
	}
	tick := time.NewTicker(checkEvery)
	defer tick.Stop()
	for time.Since(time.Unix(0, s.lastCall.Load())) < idleLimit {
		select {
		case <-ctx.Done():
			return
		case <-tick.C:
		}
		for i, path := range paths {
			if now, _ := os.Stat(path); !os.SameFile(first[i], now) {
				return
			}
		}
	}
}
