// Package grid takes browsers from a Selenium Grid, one for each session.
//
// The Grid queues the requests and picks the nodes. Every browser is given back:
// when its session ends, when it arrives after its caller gave up, or, after a
// crash, by the next run. A lost node ends only its own sessions. All traffic goes
// to the paired address, whatever the Grid says of its nodes. A Grid is safe for concurrent use.
package grid

import (
	"context"
	"crypto/rand"
	"errors"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"bobby/backend/browser/driver"
	"bobby/backend/wire"
)

const (
	// callTime bounds a request that the Grid does not queue.
	callTime = 10 * time.Second
	// sweepEvery is how often browsers that nobody holds are looked for.
	sweepEvery = 15 * time.Second
	// nameCapability labels a session in the Grid's status and on its web page.
	nameCapability = "se:name"
)

// Engine is how one family of browsers is asked for and driven.
type Engine struct {
	Capabilities func(driver.Options) map[string]any
	// Socket is the last part of the path of a session's WebSocket.
	Socket string
	Attach func(context.Context, driver.Options) (driver.Browser, error)
}

// Options say which Grid to use, and for what.
type Options struct {
	Profile string
	Address string
	// Mark is the pairing's own, and tells its sessions from other users' of the Grid.
	Mark    string
	Engine  Engine
	Browser driver.Options
}

// Grid is a driver.Browser whose every context is a browser of its own.
type Grid struct {
	client
	options Options
	life    context.Context
	end     context.CancelFunc
	work    sync.WaitGroup
}

// held are the names of the sessions that this process wants. It is one set, since
// a pairing has two Grids for a while when its settings change.
var held sync.Map

var notInAName = regexp.MustCompile(`[^A-Z0-9]`)

// LoginKey is the name under which a profile's login for its Grid is stored.
func LoginKey(profile string) string {
	return "BOBBY_GRID_" + notInAName.ReplaceAllString(strings.ToUpper(profile), "_")
}

// New asks nothing of the Grid yet. Close it.
func New(options Options) (*Grid, error) {
	address, err := url.Parse(options.Address)
	if err != nil {
		return nil, err
	}
	g := &Grid{client: client{address: address, loginKey: LoginKey(options.Profile)}, options: options}
	g.life, g.end = context.WithCancel(context.Background())
	g.work.Go(func() {
		for sleep(g.life, sweepEvery) {
			g.Sweep(g.life)
		}
	})
	return g, nil
}

func sleep(ctx context.Context, d time.Duration) (slept bool) {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}

// slot is a node's place for one browser.
type slot struct {
	Stereotype struct{ BrowserName string }
	Session    *struct {
		SessionID    string
		Capabilities map[string]any
	}
}

func (g *Grid) slots(ctx context.Context) (slots []slot, err error) {
	ctx, cancel := context.WithTimeout(ctx, callTime)
	defer cancel()
	var status struct{ Nodes []struct{ Slots []slot } }
	err = g.call(ctx, http.MethodGet, "status", nil, &status)
	for _, node := range status.Nodes {
		slots = append(slots, node.Slots...)
	}
	return slots, err
}

// Check says why a session would not start, or would wait for a node that is not there.
func (g *Grid) Check(ctx context.Context) error {
	slots, err := g.slots(ctx)
	wanted, _ := g.options.Engine.Capabilities(g.options.Browser)["browserName"].(string)
	if err == nil && !slices.ContainsFunc(slots, func(s slot) bool { return strings.EqualFold(s.Stereotype.BrowserName, wanted) }) {
		err = errors.New("it has no node for " + wanted)
	}
	if err != nil {
		return g.failure(err)
	}
	return nil
}

func (g *Grid) namePrefix() string { return "bobby " + g.options.Mark + " " }

// Sweep gives back the pairing's browsers that this process does not hold. The
// Grid's status is the only record, so that even one granted during a crash is found.
func (g *Grid) Sweep(ctx context.Context) {
	slots, _ := g.slots(ctx) // the next sweep tries again
	for _, s := range slots {
		if s.Session == nil {
			continue
		}
		name, _ := s.Session.Capabilities[nameCapability].(string)
		if _, wanted := held.Load(name); !wanted && strings.HasPrefix(name, g.namePrefix()) {
			g.giveBack(ctx, s.Session.SessionID)
		}
	}
}

func (g *Grid) giveBack(ctx context.Context, id string) {
	ctx, cancel := context.WithTimeout(ctx, callTime)
	defer cancel()
	_ = g.call(ctx, http.MethodDelete, "session/"+url.PathEscape(id), nil, nil) // a sweep finds it if it is still there
}

// NewContext waits its turn in the Grid's queue, until ctx ends. The context that
// it returns also has a method Done, like a Browser's.
func (g *Grid) NewContext(ctx context.Context, options driver.ContextOptions) (driver.Context, error) {
	type grant struct {
		session *session
		err     error
	}
	granted := make(chan grant)
	// The Grid keeps a request queued even if its caller hangs up, so this one waits on to give the browser back.
	g.work.Go(func() {
		s, err := g.take(options)
		select {
		case granted <- grant{s, err}:
		case <-ctx.Done():
			if err == nil {
				s.end()
			}
		}
	})
	select {
	case got := <-granted:
		if got.err != nil {
			return nil, g.failure(got.err)
		}
		return got.session, nil
	case <-ctx.Done():
	}
	if !errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return nil, ctx.Err()
	}
	if err := g.Check(g.life); err != nil {
		return nil, err
	}
	return nil, wire.Fail(wire.ResourceExhausted, "the Grid at %s had no free browser in time", g.address.Host).
		WithRepair("close a session that you no longer need, or call again")
}

func (g *Grid) take(options driver.ContextOptions) (*session, error) {
	s := &session{grid: g, name: g.namePrefix() + rand.Text()[:8], gone: make(chan struct{})}
	capabilities := g.options.Engine.Capabilities(g.options.Browser)
	maps.Copy(capabilities, map[string]any{nameCapability: s.name, "se:downloadsEnabled": true})
	held.Store(s.name, true)
	request := map[string]any{"capabilities": map[string]any{"alwaysMatch": capabilities}}
	var created struct{ SessionID string }
	if err := g.call(g.life, http.MethodPost, "session", request, &created); err != nil {
		held.Delete(s.name)
		return nil, err
	}
	s.id = created.SessionID
	s.life, s.end = context.WithCancel(g.life)
	err := s.attach(options)
	g.work.Go(s.hold)
	if err != nil {
		s.end()
	}
	return s, err
}

// Done implements driver.Browser. A Grid that is down fails each request, and may come back.
func (g *Grid) Done() <-chan struct{} { return g.life.Done() }

// Close gives every browser back.
func (g *Grid) Close(context.Context) error {
	g.end()
	g.work.Wait()
	return nil
}
