package profile

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
	"sync"
	"time"

	"bobby/backend/browser/driver"
	"bobby/backend/config"
	"bobby/backend/wire"
)

const (
	// idleTime is how long a browser with no sessions stays up.
	idleTime = 5 * time.Minute
	// launchTime allows for a first start on a slow machine.
	launchTime = 90 * time.Second
	// answerTime is how long a running browser may stay silent before it counts as hung.
	answerTime = 20 * time.Second
)

// Pool holds a home's profiles and their running browsers.
type Pool struct {
	dir      string
	scratch  string // this pool's disposable files
	registry registry
	settings func() config.Browser

	idleTime, answerTime time.Duration

	life   context.Context
	end    context.CancelFunc
	work   sync.WaitGroup
	tidied chan struct{}

	// editing lets the owner change one thing at a time.
	editing sync.Mutex

	mu    sync.Mutex
	hosts map[string]*host // by profile, the one that new sessions get
	// taken are the profiles that are shown to their owner, or being removed.
	taken map[string]bool
}

// NewPool starts no browser. It reads the settings anew for each session.
func NewPool(home config.Home, settings func() config.Browser) *Pool {
	dir := home.ProfilesDir()
	p := &Pool{
		// No profile's id starts with a dot.
		dir: dir, scratch: filepath.Join(dir, ".scratch", rand.Text()[:8]),
		registry: registry(filepath.Join(dir, ".pairings.json")), settings: settings,
		idleTime: idleTime, answerTime: answerTime,
		tidied: make(chan struct{}), hosts: map[string]*host{}, taken: map[string]bool{},
	}
	p.life, p.end = context.WithCancel(context.Background())
	p.work.Go(p.tidy)
	return p
}

// Request asks for a session's share of a browser.
type Request struct {
	Profile   string // empty is the owner's default
	Principal string
	// Guard is asked before any document is requested; see driver.ContextOptions.
	Guard func(url string) error
	// Access answers for logins and certificates; without it, none is accepted.
	Access driver.Access
}

// Open lends a browser, starting it if need be. Its errors are *wire.Failure,
// or the context's.
func (p *Pool) Open(ctx context.Context, request Request) (*Lease, error) {
	if request.Profile == "" {
		if request.Profile = p.defaultID(); request.Profile == Preferred {
			return p.openPreferred(ctx, request)
		}
	}
	lease, err := p.open(ctx, request)
	if errors.Is(err, driver.ErrClosed) {
		lease, err = p.open(ctx, request) // it had died unnoticed; this starts another
	}
	if errors.Is(err, driver.ErrClosed) {
		return nil, wire.Fail(wire.BrowserLaunchFailed, "the browser keeps exiting or hanging").WithRepair("run `bobby doctor`")
	}
	return lease, err
}

func (p *Pool) openPreferred(ctx context.Context, request Request) (*Lease, error) {
	failure := wire.Fail(wire.BrowserLaunchFailed, "no browser in [browser] prefer started")
	for _, name := range p.settings().Prefer {
		request.Profile = disposableOn(wire.Engine(name)).ID
		lease, err := p.Open(ctx, request)
		if err == nil {
			lease.Profile, lease.Memory = Preferred, ""
			return lease, nil
		}
		if ctx.Err() != nil {
			return nil, err
		}
		reason := wire.FailureOf(err)
		failure.Message, failure.Repair = failure.Message+"; "+reason.Message, reason.Repair
	}
	return nil, failure
}

func disposableOn(engine wire.Engine) profile {
	if engine == wire.Firefox {
		return builtIn[1]
	}
	return builtIn[0]
}

func (p *Pool) open(ctx context.Context, request Request) (*Lease, error) {
	lease, err := p.admit(request)
	if err != nil {
		return nil, err
	}
	lent, err := lease.host.lend(ctx)
	if err != nil {
		lease.release()
		return nil, err
	}
	lent.request.Store(&request)
	p.mu.Lock()
	defer p.mu.Unlock()
	lease.share = lent
	lease.endWithOwnBrowser()
	return lease, nil
}

// admit checks the pairing and counts the lease in one step, so that the owner's
// changes miss no session.
func (p *Pool) admit(request Request) (*Lease, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	wanted, err := p.named(request.Profile)
	switch {
	case err != nil:
		return nil, err
	case !wanted.allows(request.Principal):
		return nil, wire.Fail(wire.PolicyDenied, "agent %q may not use the profile %q", request.Principal, wanted.ID).
			WithRepair("ask the owner to add this agent in bobby's window or with `bobby profile allow`")
	case p.taken[wanted.ID]:
		return nil, wire.Fail(wire.BrowserLaunchFailed, "the profile %q is already open for its owner to sign in", wanted.ID).
			WithRepair("ask the owner to quit that browser window, then try again")
	case p.life.Err() != nil:
		return nil, wire.Fail(wire.BrowserLaunchFailed, "bobby is stopping").WithRepair("start it again")
	}
	return p.hostFor(wanted).newLease(request.Principal), nil
}

// Warm gets the default profile's browser and a page ready, in the background.
// It does nothing where that would open a window or hold a person's profile.
func (p *Pool) Warm() {
	id := p.defaultID()
	if prefer := p.settings().Prefer; id == Preferred && len(prefer) > 0 {
		id = disposableOn(wire.Engine(prefer[0])).ID
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if i := indexOf(builtIn, id); i >= 0 && p.settings().Headless && p.life.Err() == nil {
		p.hostFor(builtIn[i]).warm()
	}
}

// Busy reports whether the owner has a profile open, which closing the pool would close.
func (p *Pool) Busy() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return len(p.taken) > 0
}

// Close ends every lease, and waits for the browsers that bobby started to exit.
func (p *Pool) Close(ctx context.Context) error {
	p.mu.Lock()
	p.end()
	p.mu.Unlock()
	closed := make(chan struct{})
	go func() {
		p.work.Wait()
		close(closed)
	}()
	select {
	case <-closed:
		var err error
		for _, scratch := range p.scratchDirs() {
			err = errors.Join(err, os.RemoveAll(scratch))
		}
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (p *Pool) dirOf(of profile) string {
	switch {
	case of.ownsDir():
		return cmp.Or(of.MadeAt, filepath.Join(p.dir, of.ID))
	case of.attached():
		return "" // its files are none of bobby's business
	default:
		return of.Dir
	}
}
