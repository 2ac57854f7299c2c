package ownerapi

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"net"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"bobby/backend/wire"
)

const (
	// acceptPause follows a failed accept, as when descriptors run out.
	acceptPause = 50 * time.Millisecond
	// replyGrace is how long a cancelled call has to send its reply.
	replyGrace = time.Second
)

// Stream serves MCP on a connection until it, or the context, ends.
type Stream func(ctx context.Context, conn io.ReadWriteCloser)

// Server answers on the owner's socket.
type Server struct {
	Ops wire.Handlers
	// Attach accepts or refuses an MCP connection.
	Attach func(Attachment) (Stream, error)
	Log    *slog.Logger

	open, total atomic.Int64
}

// Clients counts the connections that are open, and all that there have been.
func (s *Server) Clients() (open, total int64) { return s.open.Load(), s.total.Load() }

// Serve accepts connections until the listener closes. It returns once they
// have all ended, which cancelling ctx brings about.
func (s *Server) Serve(ctx context.Context, listener net.Listener) {
	var connections sync.WaitGroup
	defer connections.Wait()
	for {
		socket, err := listener.Accept()
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err != nil {
			s.Log.Warn("cannot accept on the owner's socket", "error", err)
			time.Sleep(acceptPause)
			continue
		}
		s.open.Add(1)
		s.total.Add(1)
		connections.Go(func() {
			defer s.open.Add(-1)
			s.serve(ctx, socket)
		})
	}
}

func (s *Server) serve(ctx context.Context, socket net.Conn) {
	defer socket.Close()
	defer context.AfterFunc(ctx, func() { _ = socket.SetDeadline(time.Now().Add(replyGrace)) })()
	conn := NewConn(socket)
	var request Request
	if conn.Receive(&request) != nil {
		return // a probe, or a client that left
	}
	if request.Attach == nil {
		_ = conn.Send(s.call(ctx, conn, request)) // fails only when the client has left
		return
	}
	stream, err := s.Attach(*request.Attach)
	if conn.Send(Reply{Error: wire.FailureOf(err)}) == nil && err == nil {
		stream(ctx, conn)
	}
}

func (s *Server) call(ctx context.Context, conn *Conn, request Request) (reply Reply) {
	defer func() {
		if recover() != nil {
			s.Log.Error("an owner's call panicked", "op", request.Op, "stack", string(debug.Stack()))
			reply.Error = wire.FailureOf(errors.New("a fault in bobby ended the call"))
		}
	}()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		// A client sends nothing more, so the read ends when it hangs up.
		_, _ = conn.ReadByte()
		cancel()
	}()
	output, err := s.Ops.Call(ctx, request.Op, request.Input)
	return Reply{Output: output, Error: wire.FailureOf(err)}
}
