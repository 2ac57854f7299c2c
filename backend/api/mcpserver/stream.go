package mcpserver

import (
	"context"
	"io"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"bobby/backend/auth"
	"bobby/backend/runtime"
	"bobby/backend/wire"
)

// ServeStream speaks MCP on a connection until it closes, and then ends the
// sessions that it opened. Once ctx ends, calls in flight still get their results.
func (d Door) ServeStream(ctx context.Context, conn io.ReadWriteCloser, asked wire.Presentation, who func() (auth.Principal, error)) {
	owner := d.Runtime.Connect()
	defer owner.Close()
	transport := &politeTransport{inner: &mcp.IOTransport{Reader: conn, Writer: conn}, owed: map[jsonrpc.ID]bool{}}
	server := d.newServer(asked, func(*mcp.RequestExtra) (runtime.Caller, error) {
		principal, err := who()
		return runtime.Caller{Principal: principal, Connection: owner, Receipt: &transport.receipt}, err
	})
	defer context.AfterFunc(ctx, transport.closeWhenAnswered)()
	if session, err := server.Connect(context.WithoutCancel(ctx), transport, nil); err == nil {
		_ = session.Wait() // every way of ending is the client's hanging up, or ours
	}
}

// politeTransport knows which results it still owes. So it can sign for those
// that have left, and close without dropping any, as the SDK's own Close would.
type politeTransport struct {
	inner *mcp.IOTransport
	mcp.Connection
	receipt runtime.Receipt

	mu      sync.Mutex
	owed    map[jsonrpc.ID]bool
	closing bool
}

func (t *politeTransport) Connect(ctx context.Context) (_ mcp.Connection, err error) {
	t.Connection, err = t.inner.Connect(ctx)
	return t, err
}

func (t *politeTransport) Read(ctx context.Context) (jsonrpc.Message, error) {
	message, err := t.Connection.Read(ctx)
	if request, ok := message.(*jsonrpc.Request); ok && request.IsCall() && request.Method == "tools/call" {
		t.update(func() { t.owed[request.ID] = true })
	}
	return message, err
}

func (t *politeTransport) Write(ctx context.Context, message jsonrpc.Message) error {
	if response, ok := message.(*jsonrpc.Response); ok {
		defer t.update(func() { delete(t.owed, response.ID) })
	}
	return t.Connection.Write(ctx, message)
}

func (t *politeTransport) closeWhenAnswered() { t.update(func() { t.closing = true }) }

func (t *politeTransport) update(change func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if change(); len(t.owed) > 0 {
		return
	}
	t.receipt.Sign()
	if t.closing {
		t.inner.Reader.Close()
	}
}
