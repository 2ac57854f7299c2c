// Package daemon is the one process that owns a home: its lock, its runtime and its doors.
//
// However many start at once, one holds the home and the rest get ErrRunning.
// The operating system frees the lock of a process that dies, so nothing is
// ever left to clean up by hand. Close lets running commands end first.
package daemon

import (
	"context"
	"errors"
	"net"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"bobby/backend/api/httpapi"
	"bobby/backend/api/mcpserver"
	"bobby/backend/api/ownerapi"
	"bobby/backend/auth"
	"bobby/backend/config"
	"bobby/backend/desktopenv"
	"bobby/backend/runtime"
	"bobby/backend/wire"
)

// Version is this build's release. Packaging sets it with -ldflags -X.
var Version = "0.1.0"

// Options say which home to hold, and how.
type Options struct {
	Home config.Home
	// ConfigFile defaults to the home's own.
	ConfigFile string
	// NoVisionProxy keeps the runtime from starting the vision proxy.
	NoVisionProxy bool
	// NeedPort makes a taken port an error, and not only a note in the status.
	NeedPort bool
	// IdleExit, if set, stops the daemon after that long with no client and no session.
	IdleExit time.Duration
	// Presentation is the default for MCP connections.
	Presentation wire.Presentation
}

// Daemon holds a home.
type Daemon struct {
	lock    *flock.Flock
	runtime *runtime.Runtime
	tokens  *auth.Store
	mcp     mcpserver.Door
	port    *port
	socket  *ownerapi.Server

	stop context.CancelFunc
	done chan struct{}
	err  error // of shutting down; set before done closes
}

// Start takes the home and opens its doors. The context bounds only the start.
func Start(ctx context.Context, options Options) (*Daemon, error) {
	d, err := open(ctx, options)
	if err != nil {
		return nil, err
	}
	door := httpapi.Door{Runtime: d.runtime, Tokens: d.tokens, Authority: ops{d}, MCP: d.mcp.Handler(d.tokens), Version: Version}
	d.port = newPort(d.runtime, door.Handler())
	if _, err := d.port.sync(); err != nil && options.NeedPort && d.runtime.Switches().Serve {
		return nil, errors.Join(err, d.release())
	}
	listener, err := ownerapi.Listen(options.Home)
	if err != nil {
		d.port.close()
		return nil, errors.Join(err, d.release())
	}
	d.socket = &ownerapi.Server{Ops: d.liveHandlers(), Attach: d.attach, Log: d.runtime.Log()}
	running, stop := context.WithCancel(context.Background())
	d.stop = stop
	go d.run(running, listener, options.IdleExit)
	return d, nil
}

// Briefly takes the home with no doors open, for as long as use runs. It is how
// the owner's commands work while no runtime is up.
func Briefly(ctx context.Context, options Options, use func(wire.Handlers) error) error {
	options.NoVisionProxy = true
	d, err := open(ctx, options)
	if err != nil {
		return err
	}
	err = use(d.handlers())
	return errors.Join(err, d.release())
}

func open(ctx context.Context, options Options) (*Daemon, error) {
	if options.ConfigFile == "" {
		options.ConfigFile = options.Home.ConfigFile()
	}
	lock, err := acquire(ctx, options.Home)
	if err != nil {
		return nil, err
	}
	desktopenv.Adopt(ctx, options.Home.Path("desktop-session.json"))
	d := &Daemon{lock: lock, done: make(chan struct{})}
	if err := d.load(options); err != nil {
		return nil, errors.Join(err, lock.Close())
	}
	return d, nil
}

func (d *Daemon) load(options Options) error {
	file, err := config.Open(options.ConfigFile)
	if err != nil {
		return err
	}
	if d.tokens, err = auth.Open(options.Home.Path("agents.json")); err != nil {
		return err
	}
	d.runtime, err = runtime.Open(runtime.Options{Home: options.Home, Config: file, Version: Version, NoVisionProxy: options.NoVisionProxy})
	d.mcp = mcpserver.Door{Runtime: d.runtime, Version: Version, Presentation: options.Presentation}
	return err
}

// run serves until ctx ends. Clients are let go last, so that one who waited
// for the stop finds the home free.
func (d *Daemon) run(ctx context.Context, listener net.Listener, idleExit time.Duration) {
	defer close(d.done)
	clients, dismissClients := context.WithCancel(context.Background())
	var workers sync.WaitGroup
	defer workers.Wait()
	defer dismissClients()
	workers.Go(func() { d.socket.Serve(clients, listener) })
	workers.Go(func() { d.port.follow(ctx) })
	if idleExit > 0 {
		workers.Go(func() { d.stopWhenIdle(ctx, idleExit) })
	}
	<-ctx.Done()
	listener.Close()
	drained := d.drain()
	d.port.close()
	d.err = errors.Join(drained, d.lock.Close())
}

func (d *Daemon) drain() error { return d.runtime.Close(context.Background()) }

func (d *Daemon) release() error { return errors.Join(d.drain(), d.lock.Close()) }

// stopWhenIdle counts clients that come and go between two looks as well.
func (d *Daemon) stopWhenIdle(ctx context.Context, spell time.Duration) {
	seen, busy := int64(0), true
	for looks := time.Tick(spell / 2); ; {
		select {
		case <-ctx.Done():
			return
		case <-looks:
		}
		socketOpen, socketTotal := d.socket.Clients()
		portOpen, portTotal := d.port.clients()
		wasBusy := busy
		busy = socketOpen+portOpen > 0 || socketTotal+portTotal != seen || d.runtime.Busy()
		seen = socketTotal + portTotal
		if !busy && !wasBusy {
			d.runtime.Log().Info("stopping: no clients")
			d.stop()
		}
	}
}

// Done closes once the daemon has stopped, whoever asked it to.
func (d *Daemon) Done() <-chan struct{} { return d.done }

// Close lets running commands end, stops the browsers and frees the home. It may be called again.
func (d *Daemon) Close() error {
	d.stop()
	<-d.done
	return d.err
}
