// Package services opens what a home's sessions share: its settings, stores,
// log, events and browsers.
package services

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
	"bobby/backend/runtime/limit"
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

// Services are what a home's sessions share: its settings, stores and browsers.
type Services struct {
	Options Options
	Limits  limit.Limits
	port    atomic.Int64

	log       *slog.Logger
	LogFile   *logFile
	submits   *submits.Ledger
	Events    *EventLog
	history   *history.Store
	Artifacts *ArtifactStore
	switches  *switchStore
	changes   *signal
	Gate      *limit.Gate
	vault     *secret.Vault
	// Secrets are the stored secrets typed so far, hidden from every session.
	Secrets redact.Values

	pool     *profile.Pool
	memory   *memory.Memory
	vision   visionService
	routines *routine.Store

	// Life ends once Close has let the calls in flight finish.
	Life       context.Context
	end        context.CancelFunc
	Background sync.WaitGroup
}

// Open opens a home's stores.
func Open(options Options, limits limit.Limits) (*Services, error) {
	home := options.Home
	if err := home.Ensure(); err != nil {
		return nil, err
	}
	rt := &Services{Options: options, Limits: limits, changes: newSignal(), vault: secret.NewVault(home)}
	rt.Life, rt.end = context.WithCancel(context.Background())
	rt.LogFile = &logFile{dir: home.LogsDir(), maxBytes: limits.LogBytes}
	rt.log = slog.New(slog.NewTextHandler(rt.LogFile, nil))
	rt.Events = NewEventLog(limits)
	rt.Gate = limit.NewGate(limits)
	rt.routines = routine.NewStore(home)

	var err error
	if rt.switches, err = loadSwitches(home); err != nil {
		return nil, err
	}
	ledger := submits.Options{Dir: home.JournalDir(), Replays: limits.Replays, ReplayBytes: limits.ReplayBytes, Changed: rt.Touch, Log: rt.log}
	ledger.Settled = rt.settleInHistory
	if rt.submits, err = submits.Open(ledger); err != nil {
		return nil, err
	}
	if err = rt.openHistory(); err != nil {
		return nil, errors.Join(err, rt.submits.Close())
	}
	rt.Artifacts = NewArtifactStore(home, rt.submits.Digest, limits)
	rt.pool = profile.NewPool(home, func() config.Browser { return rt.Config().Browser })
	rt.openMemory()
	rt.openVision()
	return rt, nil
}

// Drain refuses new calls, and returns when those in flight have ended. They are cancelled when ctx is.
func (rt *Services) Drain(ctx context.Context) {
	drained := rt.Gate.Shut()
	ctx, cancel := context.WithTimeout(ctx, limit.DrainTime)
	defer cancel()
	select {
	case <-drained:
	case <-ctx.Done():
	}
	rt.end()
	<-drained
}

// ShutDown stops the browsers that bobby started, and closes the stores. It comes after drain.
func (rt *Services) ShutDown() error {
	rt.visionSwitched()
	closing, cancel := context.WithTimeout(context.Background(), limit.DrainTime)
	defer cancel()
	err := rt.pool.Close(closing)
	rt.Background.Wait()
	return errors.Join(err, rt.memory.Close(), rt.submits.Close())
}

// Home is the directory that the runtime serves.
func (rt *Services) Home() config.Home { return rt.Options.Home }

// Config is the configuration as it now stands.
func (rt *Services) Config() config.Config { return rt.Options.Config.Current() }

// Log is the home's log. Give it no value, purpose or URL.
func (rt *Services) Log() *slog.Logger { return rt.log }

// SetPort tells the runtime which port it is served on, so that no page goes there.
func (rt *Services) SetPort(port int) { rt.port.Store(int64(port)) }

// Warm gets a browser ready in the background, for an agent that has just connected.
func (rt *Services) Warm() { rt.pool.Warm() }

// Changed returns a channel that is closed at the next change of any kind.
func (rt *Services) Changed() <-chan struct{} {
	_, changed := rt.changes.state()
	return changed
}

// Touch tells the window that something it shows has changed.
func (rt *Services) Touch() { rt.changes.raise() }

// Submits is the home's ledger of submits.
func (rt *Services) Submits() *submits.Ledger { return rt.submits }

// Profiles is the home's pairings and browsers.
func (rt *Services) Profiles() *profile.Pool { return rt.pool }

// Memory is what the home's profiles remember.
func (rt *Services) Memory() *memory.Memory { return rt.memory }

// Vault is the home's secrets.
func (rt *Services) Vault() *secret.Vault { return rt.vault }

// ConfigFile is where the configuration is kept.
func (rt *Services) ConfigFile() *config.File { return rt.Options.Config }

// LogError logs what went wrong where there is no caller to tell.
func (rt *Services) LogError(doing string, err error) {
	if err != nil {
		rt.log.Error("cannot "+doing, "error", err)
	}
}

// Routines is the home's routines.
func (rt *Services) Routines() *routine.Store { return rt.routines }
