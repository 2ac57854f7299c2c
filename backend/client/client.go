// Package client reaches a home's runtime over the owner's socket.
//
// A Client holds no connection between calls, so it outlives any number of
// restarts and is safe for concurrent use. No call has a time limit but its
// context's. An error from the runtime is a *wire.Failure.
package client

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"

	"bobby/backend/api/ownerapi"
	"bobby/backend/config"
	"bobby/backend/wire"
)

var (
	// ErrNotRunning means that nothing answers on the home's socket. Nothing was sent.
	ErrNotRunning = errors.New("bobby is not running")
	// ErrLost means that the runtime ended before it answered.
	ErrLost = errors.New("bobby stopped before it answered")
)

// Caller runs the owner's ops, in this process or another.
type Caller interface {
	Call(ctx context.Context, op string, input json.RawMessage) (json.RawMessage, error)
}

// Do runs an op.
func Do[In, Out any](ctx context.Context, caller Caller, op wire.Op[In, Out], in In) (Out, error) {
	var out Out
	input, err := json.Marshal(in)
	if err != nil {
		return out, err
	}
	output, err := caller.Call(ctx, op.Name, input)
	if err == nil {
		err = json.Unmarshal(output, &out)
	}
	return out, err
}

// Client is a Caller for whichever runtime holds a home.
type Client struct {
	home config.Home
}

// New returns a client without looking for the runtime.
func New(home config.Home) *Client { return &Client{home: home} }

// Dial returns a client if the runtime is up, and ErrNotRunning if it is not.
func Dial(ctx context.Context, home config.Home) (*Client, error) {
	c := New(home)
	conn, err := c.dial(ctx)
	if err != nil {
		return nil, err
	}
	return c, conn.Close()
}

// Call runs an op by name.
func (c *Client) Call(ctx context.Context, op string, input json.RawMessage) (json.RawMessage, error) {
	conn, output, err := c.exchange(ctx, ownerapi.Request{Op: op, Input: input})
	if err != nil {
		return nil, err
	}
	conn.Close()
	return output, nil
}

// Attach opens a connection that speaks MCP. Its sessions end when it closes.
func (c *Client) Attach(ctx context.Context, attachment ownerapi.Attachment) (*ownerapi.Conn, error) {
	conn, _, err := c.exchange(ctx, ownerapi.Request{Attach: &attachment})
	return conn, err
}

// exchange leaves the connection open only when it succeeds.
func (c *Client) exchange(ctx context.Context, request ownerapi.Request) (*ownerapi.Conn, json.RawMessage, error) {
	conn, err := c.dial(ctx)
	if err != nil {
		return nil, nil, err
	}
	keep := context.AfterFunc(ctx, func() { conn.Close() })
	var reply ownerapi.Reply
	if err = conn.Send(request); err == nil {
		err = conn.Receive(&reply)
	}
	switch {
	case !keep():
		err = context.Cause(ctx)
	case err != nil:
		err = fmt.Errorf("%w: %w", ErrLost, err)
	case reply.Error != nil:
		err = reply.Error
	default:
		return conn, reply.Output, nil
	}
	conn.Close()
	return nil, nil, err
}

func (c *Client) dial(ctx context.Context) (*ownerapi.Conn, error) {
	conn, err := ownerapi.Dial(ctx, c.home)
	switch {
	case err == nil:
		return conn, nil
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case errors.Is(err, fs.ErrPermission):
		return nil, fmt.Errorf("the home %s belongs to another user: %w", c.home, err)
	default:
		return nil, ErrNotRunning
	}
}
