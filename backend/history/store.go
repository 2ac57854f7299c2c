// Package history keeps what agents did, one row for each command.
//
// Rows are lines of JSON in small files, uncompressed, so that a byte search can
// audit them. A row that Add accepted survives the end of the process, though not
// always a power cut. Removing or changing a row replaces its file, and leaves no
// byte of the old row. A line or a file that cannot be read is reported, and costs
// no other row. The caller keeps typed values out. A Store is safe for concurrent use.
package history

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"sync"
	"time"

	"bobby/backend/wire"
)

// bounds are the size at which a new file is started, and that of all files together.
type bounds struct{ file, all int64 }

// Small files keep both a rewrite and a page of the newest rows cheap.
var defaultBounds = bounds{file: 512 << 10, all: 256 << 20}

// Store is the history of one home. The caller holds that home's lock.
type Store struct {
	dir    string
	days   func() int
	now    func() time.Time
	bounds bounds

	mu       sync.Mutex
	segments []*segment // oldest first
	// current takes new rows. Each run starts its own, so none follows a line that a crash cut short.
	current    *segment
	lastID     int64
	writeFault error
}

// Open finds the files in a directory, which need not exist. It calls days at
// each use, so that a change of the setting applies at once.
func Open(dir string, days func() int) (*Store, error) {
	s := &Store{dir: dir, days: days, now: time.Now, bounds: defaultBounds}
	var err error
	if s.segments, err = findSegments(dir); err != nil || len(s.segments) == 0 {
		return s, err
	}
	// Ids go on rising even if the clock was set back.
	newest := s.segments[len(s.segments)-1]
	s.lastID = newest.firstID + newest.size
	if lines, _ := newest.lines(); len(lines) > 0 {
		s.lastID = max(s.lastID, idOf(lines[len(lines)-1]))
	}
	return s, err
}

// Add gives a row its id, and its time if it has none, and stores it.
func (s *Store) Add(row wire.HistoryRow) error {
	if s.days() == 0 {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	now := s.now()
	s.lastID = max(s.lastID+1, now.UnixMicro())
	if row.ID = s.lastID; row.Time.IsZero() {
		row.Time = now
	}
	row.Time = row.Time.UTC().Truncate(time.Millisecond)
	var err error
	if s.current == nil || s.current.size >= s.bounds.file {
		s.current = newSegment(s.dir, row.ID)
		s.segments = append(s.segments, s.current)
		err = s.holdToSize()
	}
	if s.writeFault = s.current.append(row); s.writeFault != nil {
		if s.current.size == 0 {
			_ = os.Remove(s.current.path) // there may be no file; on a full disk, empty ones must not pile up
			s.segments = s.segments[:len(s.segments)-1]
		}
		s.current = nil
	}
	return errors.Join(err, s.writeFault)
}

// holdToSize drops the oldest files while there is too much.
func (s *Store) holdToSize() error {
	var total int64
	for _, g := range s.segments {
		total += g.size
	}
	for total > s.bounds.all {
		total -= s.segments[0].size
		if err := s.remove(s.segments[0]); err != nil {
			return err
		}
	}
	return nil
}

func (s *Store) remove(g *segment) error {
	if err := os.Remove(g.path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	s.segments = slices.DeleteFunc(s.segments, func(other *segment) bool { return other == g })
	if s.current == g {
		s.current = nil
	}
	return nil
}

// cutoff is the time before which rows are no longer kept.
func (s *Store) cutoff() time.Time {
	const foreverDays = 365_000
	return s.now().AddDate(0, 0, -min(s.days(), foreverDays))
}

// eachSegment visits the files, newest first, until visit returns false. It holds
// the lock for one file at a time, so that a long search keeps no agent waiting.
func (s *Store) eachSegment(visit func(*segment) bool) {
	s.mu.Lock()
	segments := slices.Clone(s.segments)
	s.mu.Unlock()
	for _, g := range slices.Backward(segments) {
		s.mu.Lock()
		more := !slices.Contains(s.segments, g) || visit(g)
		s.mu.Unlock()
		if !more {
			return
		}
	}
}
