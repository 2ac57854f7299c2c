// Package desktop is the desktop app without its window: all that the window and the tray call.
//
// It holds no rules. It runs the home's runtime or attaches to the one that is
// up, takes over when that one ends, and reaches either over the owner's socket,
// as the CLI does. One app runs per home. A Backend is safe for concurrent use.
package desktop

import (
	"context"
	"encoding/json"
	"errors"
	"sync"
	"time"

	"bobby/backend/api/ownerapi"
	"bobby/backend/client"
	"bobby/backend/daemon"
	"bobby/backend/wire"
)

const (
	retryPause = time.Second
	// settlePause folds a burst of commands into one redraw.
	settlePause = 100 * time.Millisecond
	longPollMs  = 600_000
)

// errQuit is the owner's own Quit, which also stops a runtime that the app only attached to.
var errQuit = errors.New("the owner quit")

// Window is what the app needs of the system's windowing.
type Window interface {
	Raise()
	// Notify shows a system notification, where the system has them. It does not block.
	Notify(Notification)
	Copy(text string) error
	// ChooseFolder returns "" when the owner cancels.
	ChooseFolder(title string) (string, error)
	// ChooseSheet does the same for a CSV file.
	ChooseSheet() (string, error)
}

// Backend is a running app.
type Backend struct {
	options daemon.Options
	window  Window
	runtime *client.Client
	local   wire.Handlers
	pulse   *pulse

	end  context.CancelCauseFunc
	done chan struct{}
	err  error // of shutting down; set before done closes
}

// Open starts the app, which lasts until ctx ends, the owner quits or `bobby stop`
// stops its runtime. A runtime that cannot start is no error here: the window says why.
// If the home has an app already, Open raises its window and returns ErrAlreadyOpen.
func Open(ctx context.Context, options daemon.Options, window Window) (*Backend, error) {
	release, err := claimHome(ctx, options.Home, window)
	if err != nil {
		return nil, err
	}
	b := &Backend{options: options, window: window, runtime: client.New(options.Home), pulse: newPulse(), done: make(chan struct{})}
	b.local = localHandlers(localOps{b}, &preferences{options: options})
	ctx, b.end = context.WithCancelCause(ctx)
	go func() {
		defer close(b.done)
		defer release()
		var examining sync.WaitGroup
		defer examining.Wait()
		examining.Go(func() { b.examine(ctx) })
		b.err = b.run(ctx)
	}()
	return b, nil
}

// run keeps a runtime up until ctx ends.
func (b *Backend) run(ctx context.Context) error {
	for ctx.Err() == nil {
		own, err := daemon.Start(ctx, b.options)
		switch {
		case err == nil:
			return b.host(ctx, own)
		case errors.Is(err, daemon.ErrRunning):
			if err = b.follow(ctx); ended(err) {
				continue
			}
		}
		if ctx.Err() == nil {
			b.pulse.publish(Pulse{State: wire.StateAttention, Summary: "Not running", Problem: wire.FailureOf(err)})
			pause(ctx, retryPause)
		}
	}
	if !errors.Is(context.Cause(ctx), errQuit) {
		return nil
	}
	b.pulse.publish(quitting)
	if _, err := client.Do(context.WithoutCancel(ctx), b.runtime, wire.OpStop, wire.None{}); !ended(err) {
		return err
	}
	return nil
}

// host runs the app on a runtime of its own; the two end together.
func (b *Backend) host(ctx context.Context, own *daemon.Daemon) error {
	go func() {
		<-own.Done()
		b.Leave()
	}()
	for ctx.Err() == nil {
		_ = b.follow(ctx) // this process's runtime stops answering only as it drains
		pause(ctx, retryPause)
	}
	b.pulse.publish(quitting)
	return own.Close()
}

// follow publishes the runtime's state at every change, until the runtime or ctx ends.
func (b *Backend) follow(ctx context.Context) error {
	ctx, leave := context.WithCancel(ctx)
	var present sync.WaitGroup
	defer present.Wait()
	defer leave()
	present.Go(func() { b.stayPresent(ctx) })
	var query wire.ActivityQuery
	var announced map[string]bool
	for {
		activity, err := client.Do(ctx, b.runtime, wire.OpActivity, query)
		if err != nil {
			return err
		}
		status, err := client.Do(ctx, b.runtime, wire.OpStatus, wire.None{})
		if err != nil {
			return err
		}
		b.pulse.publish(pulseOf(activity, status))
		announced = b.notify(activity.Attention, announced)
		query = wire.ActivityQuery{Revision: activity.Revision, WaitMs: longPollMs}
		pause(ctx, settlePause)
	}
}

// ended reports whether a call failed because its runtime has stopped, or is stopping.
func ended(err error) bool {
	return errors.Is(err, client.ErrNotRunning) || errors.Is(err, client.ErrLost) || wire.HasCode(err, wire.DeadlineExceeded)
}

func pause(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}

// Call runs one of the window's ops, here or in the runtime.
func (b *Backend) Call(ctx context.Context, op string, input json.RawMessage) (json.RawMessage, error) {
	switch {
	case appOps.has(op):
		return b.local.Call(ctx, op, input)
	case runtimeOps.has(op):
		output, err := b.runtime.Call(ctx, op, input)
		if err == nil && op == wire.OpDoctor.Name {
			b.noteDiagnosis(output)
		}
		return output, err
	default:
		return nil, wire.Fail(wire.NotFound, "the window has no operation %q", op)
	}
}

// Reply is Call in the form that crosses to the window.
func (b *Backend) Reply(op string, input json.RawMessage) ownerapi.Reply {
	output, err := b.Call(context.Background(), op, input)
	return ownerapi.Reply{Output: output, Error: wire.FailureOf(err)}
}

// Raise brings the window to the front.
func (b *Backend) Raise() { b.window.Raise() }

// Quit lets running commands end, stops the runtime whoever started it, and ends the app.
func (b *Backend) Quit() { b.end(errQuit) }

// Leave is Quit, except that a runtime which the app only attached to goes on.
func (b *Backend) Leave() { b.end(nil) }

// Done closes once the app has ended, whatever ended it.
func (b *Backend) Done() <-chan struct{} { return b.done }

// Close leaves, and waits until the app has ended.
func (b *Backend) Close() error {
	b.Leave()
	<-b.done
	return b.err
}
