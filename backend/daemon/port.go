package daemon

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"bobby/backend/runtime"
)

const (
	headerTimeout    = 10 * time.Second
	keepAliveTimeout = 2 * time.Minute
	maxHeaderBytes   = 64 << 10
	// retireTimeout is how long the commands on a closed port have to answer.
	retireTimeout = time.Minute
	// replyGrace lets the results of drained commands reach their clients.
	replyGrace = 500 * time.Millisecond
)

// port keeps the loopback listener in step with the Serve switch and the config.
type port struct {
	runtime *runtime.Runtime
	handler http.Handler

	open, total atomic.Int64 // requests

	mu       sync.Mutex
	current  *listening
	last     int // the port last held, which "any port" prefers so that URLs last
	closed   bool
	retiring sync.WaitGroup

	// patience ends the wait for the connections of retired listeners.
	patience     context.Context
	losePatience context.CancelFunc
}

func newPort(rt *runtime.Runtime, handler http.Handler) *port {
	p := &port{runtime: rt, handler: handler}
	p.patience, p.losePatience = context.WithCancel(context.Background())
	return p
}

type listening struct {
	configured int
	listener   net.Listener
	server     *http.Server
}

// follow syncs at every change of the runtime, until ctx ends.
func (p *port) follow(ctx context.Context) {
	for {
		changed := p.runtime.Changed()
		_, _ = p.sync() // the status tells why there is no URL
		select {
		case <-changed:
		case <-ctx.Done():
			return
		}
	}
}

// sync opens, moves or closes the port as the owner now wants. It returns the
// URL, or why there is none.
func (p *port) sync() (string, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	serve, configured := p.runtime.Switches().Serve && !p.closed, p.runtime.Config().Server.Port
	if p.current != nil && (!serve || p.current.configured != configured) {
		p.retire()
	}
	if !serve {
		return "", errors.New("the owner has switched Serve off")
	}
	if p.current == nil {
		if err := p.listen(configured); err != nil {
			return "", err
		}
	}
	return "http://" + p.current.listener.Addr().String(), nil
}

func (p *port) listen(configured int) error {
	bind := func(number int) (*net.TCPListener, error) {
		return net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: number})
	}
	listener, err := bind(cmp.Or(configured, p.last))
	if err != nil && configured == 0 {
		listener, err = bind(0)
	}
	if err != nil {
		return fmt.Errorf("port %d is taken or not allowed (%w); set another under [server] port in config.toml, or 0 for any free one",
			configured, errors.Unwrap(err))
	}
	p.last = int(netip.MustParseAddrPort(listener.Addr().String()).Port())
	p.runtime.SetPort(p.last)
	p.current = &listening{configured: configured, listener: listener, server: p.newServer()}
	go p.current.server.Serve(listener) //nolint:errcheck // it ends only when retire closes the listener
	return nil
}

func (p *port) newServer() *http.Server {
	retired, retire := context.WithCancel(context.Background())
	server := &http.Server{
		ReadHeaderTimeout: headerTimeout, IdleTimeout: keepAliveTimeout, MaxHeaderBytes: maxHeaderBytes,
		DisableGeneralOptionsHandler: true, // or OPTIONS * would pass the guards by
		ErrorLog:                     slog.NewLogLogger(p.runtime.Log().Handler(), slog.LevelWarn),
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			p.total.Add(1)
			p.open.Add(1)
			defer p.open.Add(-1)
			if r.Method == http.MethodGet { // streams never end by themselves; commands do
				ctx, cancel := context.WithCancel(r.Context())
				defer cancel()
				defer context.AfterFunc(retired, cancel)()
				r = r.WithContext(ctx)
			}
			p.handler.ServeHTTP(w, r)
		}),
	}
	server.RegisterOnShutdown(retire)
	return server
}

// retire closes the listener now, and each connection once its command has ended.
func (p *port) retire() {
	old := p.current
	p.current = nil
	old.listener.Close()
	p.retiring.Go(func() {
		ctx, cancel := context.WithTimeout(p.patience, retireTimeout)
		defer cancel()
		_ = old.server.Shutdown(ctx) // Close ends whatever is left
		old.server.Close()
	})
}

// close ends the port for good, once the runtime has drained.
func (p *port) close() {
	p.mu.Lock()
	p.closed = true
	if p.current != nil {
		p.retire()
	}
	p.mu.Unlock()
	defer time.AfterFunc(replyGrace, p.losePatience).Stop()
	p.retiring.Wait()
}

func (p *port) clients() (open, total int64) { return p.open.Load(), p.total.Load() }
