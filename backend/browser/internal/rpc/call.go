package rpc

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"bobby/backend/wire"
)

// Error is a command that the browser refused.
type Error struct {
	Method string
	// Text is the browser's reason, after BiDi's error code if there is one.
	Text string
}

func (e *Error) Error() string { return e.Method + ": " + e.Text }

// Unwrap lets a refusal that no driver explains reach the caller as a failure.
func (e *Error) Unwrap() error {
	return wire.Fail(wire.BrowserCommandFailed, "the browser refused %s", e.Error()).
		WithRepair("look at the page, then try again")
}

// Refused reports whether err is the browser's refusal, giving one of the reasons.
func Refused(err error, reasons ...string) bool {
	refusal, ok := errors.AsType[*Error](err)
	if !ok {
		return false
	}
	for _, reason := range reasons {
		if strings.Contains(refusal.Text, reason) {
			return true
		}
	}
	return false
}

// Call is a command on its way. Nobody has to wait for it.
type Call struct {
	method  string
	session string
	then    func(json.RawMessage)
	done    chan struct{}
	result  json.RawMessage
	err     error
}

// Wait decodes the reply into result, which may be nil. If ctx ends first, the
// error is its cause.
func (c *Call) Wait(ctx context.Context, result any) error {
	select {
	case <-c.done:
	case <-ctx.Done():
		select {
		case <-c.done: // a reply that came first still counts
		default:
			return context.Cause(ctx)
		}
	}
	if c.err != nil || result == nil {
		return c.err
	}
	if err := Decode(c.result, result); err != nil {
		return &Error{Method: c.method, Text: fmt.Sprintf("unreadable reply: %v", err)}
	}
	return nil
}

// WaitAll waits for pipelined calls, and returns the first error.
func WaitAll(ctx context.Context, calls ...*Call) error {
	for _, call := range calls {
		if err := call.Wait(ctx, nil); err != nil {
			return err
		}
	}
	return nil
}

// On decodes an event or a reply for its handler. Browsers change the types of
// fields that bobby never reads, so a mismatched field is only left empty.
func On[T any](params json.RawMessage, handle func(*T)) {
	var value T
	err := json.Unmarshal(params, &value)
	if _, mismatch := errors.AsType[*json.UnmarshalTypeError](err); err == nil || mismatch {
		handle(&value)
	}
}

func (c *Call) answer(reply *incoming) {
	if c.then != nil {
		c.then(reply.Result)
	}
	if reply.Error == nil {
		c.finish(reply.Result, nil)
		return
	}
	var cdp struct{ Message string }
	if json.Unmarshal(reply.Error, &cdp) != nil {
		cdp.Message = strings.Trim(string(reply.Error), `"`) + ": " + reply.Message
	}
	c.finish(nil, &Error{Method: c.method, Text: cdp.Message})
}

func (c *Call) finish(result json.RawMessage, err error) {
	c.result, c.err = result, err
	close(c.done)
}
