package memory

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/gofrs/flock"

	"bobby/backend/config"
	"bobby/backend/disk"
	"bobby/backend/memory/sitedb"
	"bobby/backend/wire"
)

const lockFile = "LOCK"

var (
	errClosed = errors.New("bobby is stopping")
	errLocked = errors.New("another program holds its lock")
)

// Store is one profile's persisted memory.
type Store struct {
	memory  *Memory
	profile string
	dir     string
	cache   cache

	mu   sync.Mutex
	lock *flock.Flock // held from first use until the Memory closes
	db   *sitedb.DB   // nil while idle
	used bool         // since the last upkeep
	// expired is the cutoff that was last applied.
	expired day
	// writeFault is why the latest write failed.
	writeFault error
	unreadable map[string]bool // by site
}

func (s *Store) limits() config.Limits { return s.memory.options.Settings().Limits }

func (s *Store) today() day { return dayOf(s.memory.options.now()) }

// Warm creates and opens the store in the background, so that no command waits for that.
func (s *Store) Warm() {
	s.memory.inBackground(func() { s.report(s.writing(func() error { return nil })) })
}

// reading runs a job with the store open, unless there is no store.
func (s *Store) reading(job func() error) error {
	if _, err := os.Stat(s.dir); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return s.writing(job)
}

// writing runs a job with the store open, creating it if need be.
func (s *Store) writing(job func() error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.used = true
	if err := s.open(); err != nil {
		return s.unavailable(err)
	}
	return job()
}

func (s *Store) unavailable(cause error) error {
	return unavailableError{cause: cause, failure: wire.Fail(wire.Internal, "the memory store in %s cannot be used: %v", s.dir, cause).
		WithRepair("agents carry on with live context; run `bobby doctor`")}
}

// unavailableError is a Failure that keeps its cause.
type unavailableError struct {
	failure *wire.Failure
	cause   error
}

func (e unavailableError) Error() string   { return e.failure.Error() }
func (e unavailableError) Unwrap() []error { return []error{e.failure, e.cause} }

func (s *Store) report(err error) {
	if err != nil {
		s.memory.options.Log.Warn("memory is impaired", "profile", s.profile, "error", err)
	}
}

// open leaves the store open with no erasure pending and nothing expired.
func (s *Store) open() error {
	if err := s.acquire(); err != nil {
		return err
	}
	if s.db == nil {
		if _, err := s.finishErasure(); err != nil {
			return err
		}
	}
	if err := s.openDB(); err != nil {
		return err
	}
	return s.expire()
}

func (s *Store) acquire() error {
	if s.memory.closed.Load() {
		return errClosed
	}
	if s.lock != nil {
		return nil
	}
	if err := disk.MakeDir(s.dir); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(s.dir, lockFile))
	held, err := lock.TryLock()
	if err != nil {
		return err
	}
	if !held {
		return errLocked
	}
	s.lock = lock
	return nil
}

func (s *Store) openDB() (err error) {
	if s.db != nil {
		return nil
	}
	before := len(sitedb.SetAside(s.dir))
	s.db, err = sitedb.Open(s.dir, s.memory.options.free)
	s.cache.clear() // recovery may have lost a revision
	if aside := sitedb.SetAside(s.dir); len(aside) > before {
		s.report(errors.New(damageNotice(aside[len(aside)-1])))
	}
	return err
}

func damageNotice(path string) string {
	return "the store was damaged: its intact sites were recovered, and the damaged copy is kept in " + path
}

func (s *Store) closeDB() error {
	db := s.db
	s.db = nil
	if db == nil {
		return nil
	}
	return db.Close()
}

func (s *Store) close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.release()
}

func (s *Store) release() error {
	s.cache.clear()
	err := s.closeDB()
	if s.lock != nil {
		err = errors.Join(err, s.lock.Close())
		s.lock = nil
	}
	return err
}

// site returns a site, which is empty if nothing is known of it. A resident one
// costs no lock on the store.
func (s *Store) site(key string) (*site, error) {
	if resident := s.cache.get(key); resident != nil && oversized(resident.summary, s.limits()) == nil {
		return resident, nil
	}
	loaded := &site{}
	err := s.reading(func() (err error) {
		loaded, err = s.load(key)
		return err
	})
	return loaded, err
}

// load reads a site, and makes it resident.
func (s *Store) load(key string) (*site, error) {
	limits := s.limits()
	loaded, err := s.read(key, limits)
	if err == nil && loaded.summary.Revision > 0 {
		s.cache.put(loaded, limits)
	}
	return loaded, err
}

func (s *Store) read(key string, limits config.Limits) (*site, error) {
	if resident := s.cache.get(key); resident != nil {
		return resident, skipped(oversized(resident.summary, limits))
	}
	loaded := &site{summary: sitedb.Summary{Site: key}}
	document, err := s.db.Get(key)
	if document != nil {
		if err = oversized(document.Summary, limits); err == nil {
			loaded, err = decodeSite(*document)
		}
	}
	if errors.Is(err, sitedb.ErrUnreadable) {
		s.unreadable[key] = true
	} else {
		delete(s.unreadable, key)
	}
	return loaded, skipped(err)
}

// update stores what change makes of a site, unless that is the site itself.
func (s *Store) update(key string, change func(*site) *site) error {
	return s.writing(func() error {
		old, err := s.load(key)
		if err != nil {
			return err
		}
		next := change(old)
		if next == old {
			return nil
		}
		document, err := next.succeeding(old.summary)
		if err != nil {
			return err
		}
		limits := s.limits()
		if oversized(document.Summary, limits) != nil {
			return errSiteFull
		}
		if s.writeFault = s.db.Put(*document); s.writeFault != nil {
			s.cache.clear()
			return s.unavailable(s.writeFault)
		}
		s.cache.put(next, limits)
		return nil
	})
}

// These errors reach the log, so they do not name the site.
const raiseLimit = "raise the limit under [context.limits], or erase the site with `bobby context forget`"

var errSiteFull = wire.Fail(wire.ResourceExhausted, "a site has reached its limit, so its new controls are not remembered").
	WithRepair(raiseLimit)

func skipped(cause error) error {
	switch {
	case cause == nil:
		return nil
	case errors.Is(cause, sitedb.ErrUnreadable):
		return wire.Fail(wire.Internal, "this site is kept but skipped: %v", cause).WithRepair("erase it with `bobby context forget`")
	default:
		return wire.Fail(wire.ResourceExhausted, "this site is kept but skipped: %v", cause).WithRepair(raiseLimit)
	}
}

func oversized(summary sitedb.Summary, limits config.Limits) error {
	switch {
	case summary.Bytes > limits.MaxFileBytes:
		return fmt.Errorf("it is oversized, at %d bytes where max_file_bytes is %d", summary.Bytes, limits.MaxFileBytes)
	case summary.Records > limits.MaxSiteRecords:
		return fmt.Errorf("it is oversized, at %d records where max_site_records is %d", summary.Records, limits.MaxSiteRecords)
	default:
		return nil
	}
}
