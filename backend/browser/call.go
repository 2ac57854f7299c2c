package browser

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"bobby/backend/browser/driver"
	"bobby/backend/browser/internal/rpc"
	"bobby/backend/wire"
)

// ErrStale means that an element or its document went away; resolve afresh.
var ErrStale = wire.Fail(wire.BrowserCommandFailed, "the page changed during the call").
	WithRepair("look at the page, then call again")

// answerLimit is how long a page may take over one call or input before it counts as hung.
const answerLimit = 20 * time.Second

var errHung = wire.Fail(wire.BrowserCommandFailed, "the page has not answered for %s", answerLimit).
	WithRepair("close it with page_close and open a new page")

// Method names a function that script/src/methods.ts exports, whose result is read as a T.
// A test holds the name, the arguments and T against the function's TypeScript types.
type Method[T any] string

// Args are the arguments of a page script method.
type Args = map[string]any

// Ask runs a method of the page script in a frame and decodes its result.
func Ask[T any](ctx context.Context, frame *Frame, method Method[T], args any) (T, error) {
	var reply struct {
		Value    T
		Detached bool
		Invalid  string
	}
	encoded, err := json.Marshal(args)
	if err != nil {
		return reply.Value, err
	}
	var raw json.RawMessage
	err = frame.page.do(ctx, answerLimit, func(ctx context.Context) (err error) {
		raw, err = frame.page.driver.Call(ctx, frame.ID, string(method), encoded)
		return err
	})
	if err != nil {
		return reply.Value, err
	}
	if err := rpc.Decode(raw, &reply); err != nil {
		return reply.Value, fmt.Errorf("reading the page script's %s: %w", method, err)
	}
	switch {
	case reply.Detached:
		err = ErrStale
	case reply.Invalid != "":
		err = wire.Fail(wire.InvalidRequest, "%s", reply.Invalid).WithRepair("mend the selector, or pass a target that bobby returned")
	}
	return reply.Value, err
}

// Tell runs a method of the page script for its effect.
func Tell(ctx context.Context, frame *Frame, method Method[any], args any) error {
	_, err := Ask(ctx, frame, method, args)
	return err
}

// Evaluate awaits an expression in the page's own world.
func (p *Page) Evaluate(ctx context.Context, expression string) (value json.RawMessage, err error) {
	err = p.input(ctx, func(ctx context.Context) (err error) {
		value, err = p.driver.Evaluate(ctx, expression)
		return err
	})
	return value, err
}

// do runs driver work that a dialog would block, and ends it when one opens or
// when the limit, unless 0, has passed.
func (p *Page) do(ctx context.Context, limit time.Duration, work func(context.Context) error) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	release, err := p.interruptOnDialog(cancel)
	if err != nil {
		return err
	}
	defer release()
	if limit > 0 {
		defer time.AfterFunc(limit, func() { cancel(errHung) }).Stop()
	}
	if err = work(ctx); err != nil && ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return explain(err)
}

// explain turns a driver's error into one that says what to do next.
func explain(err error) error {
	if _, explained := errors.AsType[*wire.Failure](err); explained || err == nil {
		return err
	}
	switch {
	case errors.Is(err, context.Canceled), errors.Is(err, context.DeadlineExceeded):
		return err
	case errors.Is(err, driver.ErrStale):
		return ErrStale
	case errors.Is(err, driver.ErrClosed):
		return ErrClosed
	default:
		return wire.Fail(wire.BrowserCommandFailed, "%v", err).WithRepair("look at the page, then call again")
	}
}

// ErrClosed means that the page closed or crashed, or that its browser is gone.
var ErrClosed = wire.Fail(wire.BrowserCommandFailed, "the page closed or crashed, or its browser is gone").
	WithRepair("start again with workflow_start")
