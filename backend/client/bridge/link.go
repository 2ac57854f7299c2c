package bridge

import (
	"context"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"bobby/backend/api/ownerapi"
	"bobby/backend/wire"
)

// listenMethod opens a subscription, and is answered only when that ends. A client
// that heard of its end would open it again at once, so it is never told.
const listenMethod = "subscriptions/listen"

// link is one connection to one runtime. Every call that it takes, but for a
// subscription, is answered: by the runtime or, if that ends first, by fail.
type link struct {
	conn     *ownerapi.Conn
	toClient func(line []byte)
	fail     func(*jsonrpc.Request, *wire.Failure)
	answered chan struct{} // signalled whenever a call leaves pending
	ended    chan struct{}

	mu      sync.Mutex
	pending map[jsonrpc.ID]*jsonrpc.Request // nil once the connection has ended
}

func newLink(conn *ownerapi.Conn, toClient func([]byte), fail func(*jsonrpc.Request, *wire.Failure)) *link {
	l := &link{
		conn: conn, toClient: toClient, fail: fail, pending: map[jsonrpc.ID]*jsonrpc.Request{},
		answered: make(chan struct{}, 1), ended: make(chan struct{}),
	}
	go l.receive()
	return l
}

// send reports whether the link took the message. If not, the runtime never saw it.
func (l *link) send(request *jsonrpc.Request, line []byte) bool {
	isCall := request != nil && request.IsCall()
	l.mu.Lock()
	alive := l.pending != nil
	if alive && isCall {
		l.pending[request.ID] = request
	}
	l.mu.Unlock()
	if !alive {
		return false
	}
	if _, err := l.conn.Write(line); err == nil {
		return true
	}
	// If the call is no longer pending, receive has answered it.
	return isCall && l.take(request.ID) == nil
}

func (l *link) take(id jsonrpc.ID) *jsonrpc.Request {
	l.mu.Lock()
	defer l.mu.Unlock()
	request := l.pending[id]
	delete(l.pending, id)
	return request
}

func (l *link) receive() {
	defer close(l.ended)
	for {
		line, err := l.conn.ReadBytes('\n')
		if err != nil {
			break
		}
		message, _ := jsonrpc.DecodeMessage(line)
		if response, ok := message.(*jsonrpc.Response); ok {
			if request := l.take(response.ID); request != nil && request.Method == listenMethod && response.Error == nil {
				continue
			}
		}
		l.toClient(line)
		select {
		case l.answered <- struct{}{}:
		default:
		}
	}
	l.conn.Close()
	l.mu.Lock()
	lost := l.pending
	l.pending = nil
	l.mu.Unlock()
	for _, request := range lost {
		if request.Method != listenMethod {
			l.fail(request, lostFailure(request))
		}
	}
}

// awaitAnswers returns once no call is pending, or the time is up.
func (l *link) awaitAnswers(ctx context.Context, limit time.Duration) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	for l.owesAnswers() {
		select {
		case <-l.answered:
		case <-l.ended:
		case <-ctx.Done():
			return
		}
	}
}

func (l *link) owesAnswers() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, request := range l.pending {
		if request.Method != listenMethod {
			return true
		}
	}
	return false
}

func (l *link) close() {
	l.conn.Close()
	<-l.ended
}
