package desktop

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"bobby/backend/api/ownerapi"
	"bobby/backend/client"
	"bobby/backend/config"
	"bobby/backend/disk"
	"bobby/backend/wire"
)

// ErrAlreadyOpen means that the home has an app already, whose window was raised.
var ErrAlreadyOpen = errors.New("bobby is already open; its window has been raised")

// claimTimeout outlasts an app that is starting, or one that is letting its commands end.
const claimTimeout = time.Minute

var opRaise = wire.Op[wire.None, wire.None]{Name: "Raise"}

// appDir holds the app's own lock, socket and preferences. The runtime's lock
// cannot tell apps apart, since the runtime may belong to another process.
func appDir(home config.Home) config.Home { return config.Home(home.Path("app")) }

// claimHome makes this the home's one app, which later launches raise until release is called.
func claimHome(ctx context.Context, home config.Home, window Window) (release func(), err error) {
	dir := appDir(home)
	lock, err := lockOrRaise(ctx, dir)
	if err != nil {
		return nil, err
	}
	listener, err := ownerapi.Listen(dir)
	if err != nil {
		return nil, errors.Join(err, lock.Close())
	}
	server := &ownerapi.Server{
		Ops: wire.Handlers{opRaise.ServedBy(raiser{window}.Raise)},
		Log: slog.Default(),
		Attach: func(ownerapi.Attachment) (ownerapi.Stream, error) {
			return nil, wire.Fail(wire.NotFound, "this is the window's socket, not the runtime's")
		},
	}
	clients, dismiss := context.WithCancel(context.Background())
	var serving sync.WaitGroup
	serving.Go(func() { server.Serve(clients, listener) })
	return func() {
		listener.Close()
		dismiss()
		serving.Wait()
		lock.Close()
	}, nil
}

func lockOrRaise(ctx context.Context, dir config.Home) (*flock.Flock, error) {
	if err := disk.MakeDir(string(dir)); err != nil {
		return nil, err
	}
	lock := flock.New(dir.Path("app.lock"), flock.SetPermissions(disk.FileMode))
	ctx, cancel := context.WithTimeout(ctx, claimTimeout)
	defer cancel()
	for ; ctx.Err() == nil; pause(ctx, settlePause) {
		if locked, err := lock.TryLock(); locked || err != nil {
			return lock, err
		}
		if _, err := client.Do(ctx, client.New(dir), opRaise, wire.None{}); err == nil {
			return nil, ErrAlreadyOpen
		}
	}
	return nil, fmt.Errorf("another bobby app holds %s and does not answer; end it and try again", lock.Path())
}

type raiser struct{ window Window }

func (r raiser) Raise(context.Context, wire.None) (wire.None, error) {
	go r.window.Raise() // it waits for a window that is still starting
	return wire.None{}, nil
}
