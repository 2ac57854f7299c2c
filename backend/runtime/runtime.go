// Package runtime is the one path that every command takes, from every door:
// admit, authorize, idempotency, journal, act, remember, scrub, report.
//
// A submit's journal entry is on disk before its click, and a submit that may
// have taken effect blocks its control until someone settles it. Sessions,
// handles, events, artifacts and keys belong to a principal; another's are not
// found. No typed value reaches the journal, history, events or logs, and no
// password any reply. Every call ends by its deadline. A Runtime is safe for concurrent use.
package runtime

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"

	"bobby/backend/config"
	"bobby/backend/history"
	"bobby/backend/memory"
	"bobby/backend/profile"
	"bobby/backend/redact"
	"bobby/backend/routine"
	"bobby/backend/secret"
	"bobby/backend/submits"
)

// Options say which home a Runtime serves. The caller holds that home's lock.
type Options struct {
	Home    config.Home
	Config  *config.File
	Version string
	// NoVisionProxy keeps the runtime from starting a vision proxy of its own.
	NoVisionProxy bool
}

// Runtime owns a home's sessions, stores and browsers.
type Runtime struct {
	*manager
	close sync.Once
}

// services are what a home's sessions share: its settings, stores and browsers.
type services struct {
	options Options
	limits  limits
	port    atomic.Int64

	log       *slog.Logger
	logFile   *logFile
	submits   *submits.Ledger
	events    *eventLog
	history   *history.Store
	artifacts *artifactStore
	switches  *switchStore
	changes   *signal
	gate      *gate
	vault     *secret.Vault
	// secrets are the stored secrets typed so far, hidden from every session.
	secrets redact.Values

	pool     *profile.Pool
	memory   *memory.Memory
	vision   visionService
	routines *routine.Store

	// life ends once Close has let the calls in flight finish.
	life       context.Context
	end        context.CancelFunc
	background sync.WaitGroup
}

// Open opens a home's stores. It starts no browser.
func Open(options Options) (*Runtime, error) { return open(options, defaultLimits) }

func open(options Options, limits limits) (*Runtime, error) {
	shared, err := openServices(options, limits)
	if err != nil {
		return nil, err
	}
	rt := &Runtime{manager: newManager(shared)}
	rt.background.Go(rt.keepHouse)
	return rt, nil
}

// openServices opens a home's stores.
func openServices(options Options, limits limits) (*services, error) {
	home := options.Home
	if err := home.Ensure(); err != nil {
		return nil, err
	}
	rt := &services{options: options, limits: limits, changes: newSignal(), vault: secret.NewVault(home)}
	rt.life, rt.end = context.WithCancel(context.Background())
	rt.logFile = &logFile{dir: home.LogsDir(), maxBytes: limits.logBytes}
	rt.log = slog.New(slog.NewTextHandler(rt.logFile, nil))
	rt.events = newEventLog(limits)
	rt.gate = newGate(limits)
	rt.routines = routine.NewStore(home)

	var err error
	if rt.switches, err = loadSwitches(home); err != nil {
		return nil, err
	}
	ledger := submits.Options{Dir: home.JournalDir(), Replays: limits.replays, ReplayBytes: limits.replayBytes, Changed: rt.Touch, Log: rt.log}
	ledger.Settled = rt.settleInHistory
	if rt.submits, err = submits.Open(ledger); err != nil {
		return nil, err
	}
	if err = rt.openHistory(); err != nil {
		return nil, errors.Join(err, rt.submits.Close())
	}
	rt.artifacts = newArtifactStore(home, rt.submits.Digest, limits)
	rt.pool = profile.NewPool(home, func() config.Browser { return rt.Config().Browser })
	rt.openMemory()
	rt.openVision()
	return rt, nil
}

// Close refuses new calls and lets those in flight end, cancelling them when
// ctx does. Then it ends every session, and stops the browsers that bobby started.
func (rt *Runtime) Close(ctx context.Context) (err error) {
	rt.close.Do(func() {
		rt.drain(ctx)
		rt.endSessions("the runtime stopped", func(*session) bool { return true })
		err = rt.shutDown()
	})
	return err
}

// drain refuses new calls, and returns when those in flight have ended. They are cancelled when ctx is.
func (rt *services) drain(ctx context.Context) {
	drained := rt.gate.shut()
	ctx, cancel := context.WithTimeout(ctx, drainTime)
	defer cancel()
	select {
	case <-drained:
	case <-ctx.Done():
	}
	rt.end()
	<-drained
}

// shutDown stops the browsers that bobby started, and closes the stores. It comes after drain.
func (rt *services) shutDown() error {
	rt.visionSwitched()
	closing, cancel := context.WithTimeout(context.Background(), drainTime)
	defer cancel()
	err := rt.pool.Close(closing)
	rt.background.Wait()
	return errors.Join(err, rt.memory.Close(), rt.submits.Close())
}

// Home is the directory that the runtime serves.
func (rt *services) Home() config.Home { return rt.options.Home }

// Config is the configuration as it now stands.
func (rt *services) Config() config.Config { return rt.options.Config.Current() }

// Log is the home's log. Give it no value, purpose or URL.
func (rt *services) Log() *slog.Logger { return rt.log }

// SetPort tells the runtime which port it is served on, so that no page goes there.
func (rt *services) SetPort(port int) { rt.port.Store(int64(port)) }

// Warm gets a browser ready in the background, for an agent that has just connected.
func (rt *services) Warm() { rt.pool.Warm() }

// Busy reports whether stopping would cost someone something: a session, or a
// profile that the owner has open.
func (rt *manager) Busy() bool { return rt.SessionCount() > 0 || rt.pool.Busy() }

// Changed returns a channel that is closed at the next change of any kind.
func (rt *services) Changed() <-chan struct{} {
	_, changed := rt.changes.state()
	return changed
}

// Touch tells the window that something it shows has changed.
func (rt *services) Touch() { rt.changes.raise() }

// Submits is the home's ledger of submits.
func (rt *services) Submits() *submits.Ledger { return rt.submits }

// Profiles is the home's pairings and browsers.
func (rt *services) Profiles() *profile.Pool { return rt.pool }

// Memory is what the home's profiles remember.
func (rt *services) Memory() *memory.Memory { return rt.memory }

// Vault is the home's secrets.
func (rt *services) Vault() *secret.Vault { return rt.vault }

// ConfigFile is where the configuration is kept.
func (rt *services) ConfigFile() *config.File { return rt.options.Config }

// logError logs what went wrong where there is no caller to tell.
func (rt *services) logError(doing string, err error) {
	if err != nil {
		rt.log.Error("cannot "+doing, "error", err)
	}
}
