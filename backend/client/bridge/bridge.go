// Package bridge joins an MCP client on stdio to the home's runtime.
//
// It outlives the runtime. When the runtime ends, each call in flight gets a
// truthful result and is never sent again; the next call reaches a new runtime,
// to which the client's handshake and subscriptions are replayed. A malformed line
// costs only itself.
package bridge

import (
	"bufio"
	"context"
	"errors"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"bobby/backend/api/ownerapi"
	"bobby/backend/wire"
)

// lastAnswersGrace is how long calls in flight get once the client's input has ended.
const lastAnswersGrace = 5 * time.Second

// Connect opens an MCP connection, starting the runtime if need be.
type Connect func(context.Context, wire.Presentation) (*ownerapi.Conn, error)

type bridge struct {
	connect Connect
	results wire.Results
	client  atomic.Pointer[mcp.Implementation]

	// These belong to the goroutine that reads the client.
	link      *link
	toolset   wire.Toolset
	handshake [][]byte
	listens   map[jsonrpc.ID][]byte

	mu  sync.Mutex
	out io.Writer
}

// Run carries messages until in ends or ctx does. It fails only if the first connection does.
func Run(ctx context.Context, in io.Reader, out io.Writer, asked wire.Presentation, connect Connect) error {
	b := &bridge{connect: connect, results: asked.Results, toolset: asked.Toolset, listens: map[jsonrpc.ID][]byte{}, out: out}
	if err := b.reconnect(ctx); err != nil {
		return err
	}
	defer func() { b.link.close() }()
	lines := make(chan []byte)
	go readLines(ctx, bufio.NewReader(in), lines)
	for {
		select {
		case <-ctx.Done():
			return nil
		case line, more := <-lines:
			if !more {
				b.link.awaitAnswers(ctx, lastAnswersGrace)
				return nil
			}
			b.fromClient(ctx, line)
		}
	}
}

func (b *bridge) fromClient(ctx context.Context, line []byte) {
	message, refusal := parse(line)
	if refusal != nil {
		b.toClient(refusal)
		return
	}
	request, _ := message.(*jsonrpc.Request)
	if !b.link.send(request, line) && request != nil && request.IsCall() {
		b.sendAfresh(ctx, request, line)
	}
	b.remember(request, line)
}

// sendAfresh delivers a call that no runtime has seen.
func (b *bridge) sendAfresh(ctx context.Context, request *jsonrpc.Request, line []byte) {
	// Housekeeping is no reason to restart a runtime that the owner stopped.
	switch request.Method {
	case "ping":
		b.answer(request, struct{}{})
		return
	case listenMethod:
		return // the next runtime is told
	}
	err := b.reconnect(ctx)
	if err == nil && !b.link.send(request, line) {
		err = errors.New("the runtime stopped as soon as it started")
	}
	if err != nil {
		b.fail(request, wire.FailureOf(err))
	}
}

func (b *bridge) reconnect(ctx context.Context) error {
	conn, err := b.connect(ctx, wire.Presentation{Toolset: b.toolset, Results: b.results})
	if err != nil {
		return err
	}
	if err := replay(conn, b.handshake); err != nil {
		conn.Close()
		return err
	}
	b.link = newLink(conn, b.toClient, b.fail)
	for id, line := range b.listens {
		b.link.send(&jsonrpc.Request{ID: id, Method: listenMethod}, line)
	}
	return nil
}

// replay repeats the handshake, and drops the answer, which the client already has.
func replay(conn *ownerapi.Conn, handshake [][]byte) error {
	for i, line := range handshake {
		if _, err := conn.Write(line); err != nil {
			return err
		}
		if i == 0 {
			if _, err := conn.ReadBytes('\n'); err != nil {
				return err
			}
		}
	}
	return nil
}

// remember keeps what a new runtime must be told.
func (b *bridge) remember(request *jsonrpc.Request, line []byte) {
	switch {
	case request == nil:
	case request.Method == "initialize" && request.IsCall():
		b.handshake = [][]byte{line}
		b.client.Store(senderOf(request).Client)
	case request.Method == listenMethod && request.IsCall():
		b.listens[request.ID] = line
	case request.Method == "notifications/cancelled":
		delete(b.listens, cancelledBy(request))
	case request.Method == "notifications/initialized" && len(b.handshake) == 1:
		b.handshake = append(b.handshake, line)
	default:
		if toolset, chosen := toolsetChosenBy(request); chosen {
			b.toolset = toolset
		}
	}
}

func (b *bridge) toClient(line []byte) {
	b.mu.Lock()
	defer b.mu.Unlock()
	_, _ = b.out.Write(line) // a client that has left also ends the input, and so the bridge
}
