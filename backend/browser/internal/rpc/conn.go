// Package rpc speaks the JSON framing that CDP and WebDriver BiDi share.
//
// Commands leave in the order they were sent, and sending never blocks. Events
// and replies are handled one at a time, in the order they arrived. A lost
// connection releases every caller with driver.ErrClosed.
package rpc

import (
	"encoding/json"
	"sync"

	quickjson "github.com/segmentio/encoding/json"

	"bobby/backend/browser/driver"
)

// Decode is json.Unmarshal, several times quicker. A page's description passes through it four times.
func Decode(data []byte, value any) error { return quickjson.Unmarshal(data, value) }

// Transport carries whole messages. Close unblocks Read and Write.
type Transport interface {
	Read() ([]byte, error)
	Write(message []byte) error
	Close() error
}

// Event is a message that the browser sent of its own accord.
type Event struct {
	Session string
	Method  string
	Params  json.RawMessage
}

type command struct {
	ID      int    `json:"id"`
	Session string `json:"sessionId,omitempty"`
	Method  string `json:"method"`
	Params  any    `json:"params"`
}

type incoming struct {
	ID      int             `json:"id"`
	Session string          `json:"sessionId"`
	Method  string          `json:"method"`
	Params  json.RawMessage `json:"params"`
	Result  json.RawMessage `json:"result"`
	Error   json.RawMessage `json:"error"`
	Message string          `json:"message"`
}

// Conn is one connection to a browser. It is safe for concurrent use.
type Conn struct {
	transport Transport
	queued    chan struct{}
	done      chan struct{}

	mu      sync.Mutex
	lastID  int
	pending map[int]*Call // nil once the connection is lost
	outbox  [][]byte
}

// New returns a connection that carries nothing until Serve runs.
func New(transport Transport) *Conn {
	return &Conn{
		transport: transport,
		queued:    make(chan struct{}, 1),
		done:      make(chan struct{}),
		pending:   map[int]*Call{},
	}
}

// Serve handles messages until the connection is lost. The handler may send
// commands, but must not wait for them.
func (c *Conn) Serve(handle func(Event)) {
	go c.write()
	defer c.releaseAll()
	for {
		data, err := c.transport.Read()
		if err != nil {
			return
		}
		var message incoming
		if Decode(data, &message) != nil {
			return // nothing after a broken message can be trusted
		}
		if message.Method != "" {
			handle(Event{Session: message.Session, Method: message.Method, Params: message.Params})
		} else if call := c.take(message.ID); call != nil {
			call.answer(&message)
		}
	}
}

// Send queues a command. The session is empty for BiDi, and for CDP's browser target.
func (c *Conn) Send(session, method string, params any) *Call {
	return c.SendThen(session, method, params, nil)
}

// SendThen also runs then on the reply, in order with the events around it and
// before the call's waiter wakes. The result is nil if the browser refused.
func (c *Conn) SendThen(session, method string, params any, then func(result json.RawMessage)) *Call {
	call := &Call{method: method, session: session, then: then, done: make(chan struct{})}
	if params == nil {
		params = struct{}{}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.pending == nil {
		call.finish(nil, driver.ErrClosed)
		return call
	}
	c.lastID++
	data, err := json.Marshal(command{ID: c.lastID, Session: session, Method: method, Params: params})
	if err != nil {
		call.finish(nil, err)
		return call
	}
	c.pending[c.lastID] = call
	c.outbox = append(c.outbox, data)
	select {
	case c.queued <- struct{}{}:
	default:
	}
	return call
}

// Release ends a session's calls with err, since their replies will never come.
func (c *Conn) Release(session string, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for id, call := range c.pending {
		if call.session == session {
			delete(c.pending, id)
			call.finish(nil, err)
		}
	}
}

// Done is closed once the connection is lost.
func (c *Conn) Done() <-chan struct{} { return c.done }

// Close drops the connection.
func (c *Conn) Close() { _ = c.transport.Close() }

func (c *Conn) take(id int) *Call {
	c.mu.Lock()
	defer c.mu.Unlock()
	call := c.pending[id]
	delete(c.pending, id)
	return call
}

func (c *Conn) write() {
	for {
		select {
		case <-c.done:
			return
		case <-c.queued:
		}
		c.mu.Lock()
		batch := c.outbox
		c.outbox = nil
		c.mu.Unlock()
		for _, message := range batch {
			if c.transport.Write(message) != nil {
				c.Close()
				return
			}
		}
	}
}

func (c *Conn) releaseAll() {
	c.Close()
	c.mu.Lock()
	defer c.mu.Unlock()
	close(c.done)
	for _, call := range c.pending {
		call.finish(nil, driver.ErrClosed)
	}
	c.pending, c.outbox = nil, nil
}
