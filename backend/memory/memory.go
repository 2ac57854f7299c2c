package memory

import (
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"bobby/backend/config"
	"bobby/backend/disk"
	"bobby/backend/memory/sitedb"
	"bobby/backend/wire"
)

// upkeepInterval is how often idle stores are closed and expiry is looked into.
const upkeepInterval = 5 * time.Minute

// Options are what a Memory works with. Only Dir and Settings are required.
type Options struct {
	Dir string
	// Settings is called at each use, so that a change applies at once.
	Settings func() config.Context
	// Purge removes sites from everything outside the store; nil means all. It is part of
	// forgetting a whole site, and is repeated after a crash.
	Purge func(sites []string) error
	// Digest is a keyed hash, in hex. Without it no purpose is remembered.
	Digest func(parts ...string) string
	Log    *slog.Logger

	now  func() time.Time
	free sitedb.FreeSpace
}

// Memory is the stores of one home, one for each profile.
type Memory struct {
	options Options
	// erasures counts the forgets, each of which voids all session memory.
	erasures atomic.Uint64
	stop     chan struct{}
	work     sync.WaitGroup

	mu     sync.Mutex
	stores map[string]*Store
	closed atomic.Bool
}

// New returns a home's memory. It opens a store only when that is first used,
// or to finish an erasure that a crash interrupted.
func New(options Options) *Memory {
	if options.Log == nil {
		options.Log = slog.New(slog.DiscardHandler)
	}
	if options.now == nil {
		options.now = time.Now
	}
	if options.free == nil {
		options.free = disk.Free
	}
	m := &Memory{options: options, stop: make(chan struct{}), stores: map[string]*Store{}}
	for _, store := range m.existing() {
		store.finishInterruptedErasure()
	}
	m.work.Go(m.keepUp)
	return m
}

// Store returns a profile's store, which need not exist yet.
func (m *Memory) Store(profile string) (*Store, error) {
	if !filepath.IsLocal(profile) || filepath.Base(profile) != profile || profile[0] == '.' {
		return nil, wire.Fail(wire.InvalidRequest, "profile is not the id of a profile").WithRepair("see `bobby profile list`")
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.stores[profile] == nil {
		m.stores[profile] = &Store{memory: m, profile: profile, dir: filepath.Join(m.options.Dir, profile), unreadable: map[string]bool{}}
	}
	return m.stores[profile], nil
}

// Profiles lists the profiles that have a store on disk.
func (m *Memory) Profiles() []string {
	var profiles []string
	for _, store := range m.existing() {
		profiles = append(profiles, store.profile)
	}
	return profiles
}

func (m *Memory) existing() []*Store {
	entries, _ := os.ReadDir(m.options.Dir)
	var stores []*Store
	for _, entry := range entries {
		if !entry.IsDir() {
			continue
		}
		if store, err := m.Store(entry.Name()); err == nil {
			stores = append(stores, store)
		}
	}
	return stores
}

// inBackground runs a job that Close waits for.
func (m *Memory) inBackground(job func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if !m.closed.Load() {
		m.work.Go(job)
	}
}

func (m *Memory) keepUp() {
	ticker := time.NewTicker(upkeepInterval)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			m.upkeep()
		case <-m.stop:
			return
		}
	}
}

func (m *Memory) upkeep() {
	for _, store := range m.existing() {
		store.upkeep()
	}
}

// Close seals every store. Later calls on them fail.
func (m *Memory) Close() error {
	m.mu.Lock()
	already := m.closed.Swap(true)
	m.mu.Unlock()
	if already {
		return nil
	}
	close(m.stop)
	m.work.Wait()
	m.mu.Lock()
	defer m.mu.Unlock()
	var err error
	for _, store := range m.stores {
		err = errors.Join(err, store.close())
	}
	return err
}
