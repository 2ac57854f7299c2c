// Package journal keeps what prevents a second submit.
//
// Once Commit returns nil, the entry survives a power cut; once Put or Update
// does, it survives the death of the process. An entry holds identifiers,
// keyed digests and a status, never a request or what a page answered. Damage
// is reported and never taken for an empty journal. The journal is bounded in
// size and age. A Journal is safe for concurrent use.
package journal

import (
	"errors"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"bobby/backend/disk"
)

// ErrFull means that every entry still guards a recent submit.
var ErrFull = errors.New("the journal is full")

// Journal is one home's journal.
type Journal struct {
	dir    string
	secret []byte
	bounds bounds

	mu      sync.Mutex
	file    *logFile
	entries map[string]*Entry
	byKey   map[string]*Entry
	doubts  map[string]*Entry
	damage  *Damage
	tidyAt  int // the number of lines at which the file is next rewritten
}

// Open reads the journal in dir, or starts one.
func Open(dir string) (*Journal, error) {
	if err := disk.MakeDir(dir); err != nil {
		return nil, err
	}
	j := &Journal{dir: dir, bounds: defaultBounds}
	if err := j.load(); err != nil {
		return nil, err
	}
	return j, nil
}

func (j *Journal) path(name string) string { return filepath.Join(j.dir, name) }

// Close syncs the journal.
func (j *Journal) Close() error {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.file.close()
}

// Commit writes an entry and waits for the disk. If it fails, the entry is as it was.
func (j *Journal) Commit(entry Entry) error {
	j.mu.Lock()
	defer j.mu.Unlock()
	if err := j.makeRoom(); err != nil {
		return err
	}
	if err := j.file.append(record{Entry: &entry}, true); err != nil {
		return err
	}
	j.index(&entry)
	return nil
}

// Put writes an entry without waiting for the disk. The entry holds for this
// process even if the write fails.
func (j *Journal) Put(entry Entry) error {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.put(entry)
}

// Update changes an entry, if it is still there, as Put would.
func (j *Journal) Update(id string, change func(*Entry)) error {
	j.mu.Lock()
	defer j.mu.Unlock()
	stored, found := j.entries[id]
	if !found {
		return nil
	}
	entry := *stored
	change(&entry)
	return j.put(entry)
}

func (j *Journal) put(entry Entry) error {
	if _, known := j.entries[entry.ID]; !known {
		if err := j.makeRoom(); err != nil {
			return err
		}
	}
	j.index(&entry)
	return j.file.append(record{Entry: &entry}, false)
}

func (j *Journal) index(entry *Entry) {
	if old := j.entries[entry.ID]; old != nil && old.Key != entry.Key && j.byKey[old.Key] == old {
		delete(j.byKey, old.Key)
	}
	j.entries[entry.ID] = entry
	if entry.Key != "" {
		j.byKey[entry.Key] = entry
	}
	if entry.blocks() || entry.Unanswered() {
		j.doubts[entry.ID] = entry
	} else {
		delete(j.doubts, entry.ID)
	}
}

func (j *Journal) reindex(entries []Entry) {
	j.entries, j.byKey, j.doubts = map[string]*Entry{}, map[string]*Entry{}, map[string]*Entry{}
	for _, entry := range entries {
		j.index(&entry)
	}
}

// ByKey returns the entry of an idempotency key's digest.
func (j *Journal) ByKey(key string) (Entry, bool) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if entry, found := j.byKey[key]; found && time.Since(entry.At) < Retention {
		return *entry, true
	}
	return Entry{}, false
}

// Unsettled returns the submits that may have taken effect, oldest first.
func (j *Journal) Unsettled() []Entry {
	j.mu.Lock()
	defer j.mu.Unlock()
	return oldestFirst(j.doubts, Entry.Unsettled)
}

// Blocking returns those, and the submits that took effect without their agent knowing.
func (j *Journal) Blocking() []Entry {
	j.mu.Lock()
	defer j.mu.Unlock()
	return oldestFirst(j.doubts, Entry.blocks)
}

// Unanswered returns the submits in doubt that have no verdict, however old, oldest first.
func (j *Journal) Unanswered() []Entry {
	j.mu.Lock()
	defer j.mu.Unlock()
	return oldestFirst(j.doubts, Entry.Unanswered)
}

// Select returns the entries that match, oldest first.
func (j *Journal) Select(match func(Entry) bool) []Entry {
	j.mu.Lock()
	defer j.mu.Unlock()
	return oldestFirst(j.entries, match)
}

func oldestFirst(entries map[string]*Entry, match func(Entry) bool) []Entry {
	var found []Entry
	for _, entry := range entries {
		if match(*entry) {
			found = append(found, *entry)
		}
	}
	slices.SortFunc(found, func(a, b Entry) int { return a.At.Compare(b.At) })
	return found
}
