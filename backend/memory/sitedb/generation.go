package sitedb

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/dgraph-io/badger/v4"
	"github.com/dgraph-io/badger/v4/options"

	"bobby/backend/disk"
)

const (
	formatVersion    = 1
	currentFile      = "CURRENT"
	generationPrefix = "generation-"
	setAsidePrefix   = "damaged-"

	// A memtable stays in memory whole, and Badger keeps in it no value above 15% of its size.
	memTableSize      = 1 << 20
	valueLogThreshold = 128 << 10
)

// current is the file that names the generation in use.
type current struct {
	Version    int `json:"version"`
	Generation int `json:"generation"`
}

// badgerOptions keep the store small in memory, and open to a byte search.
func badgerOptions(path string) badger.Options {
	return badger.DefaultOptions(path).
		WithSyncWrites(true).
		WithCompression(options.None).
		WithBlockCacheSize(0).
		WithMemTableSize(memTableSize).
		WithNumMemtables(2).
		WithNumCompactors(2).
		WithValueThreshold(valueLogThreshold).
		WithValueLogFileSize(16 << 20).
		WithDetectConflicts(false).
		WithMetricsEnabled(false).
		WithBypassLockGuard(true).
		WithLogger(nil)
}

// Open opens the store in an existing directory, creating or recovering it as
// needed. A damaged generation is set aside, and what is intact in it is kept.
func Open(dir string, free FreeSpace) (*DB, error) {
	db := &DB{dir: dir, free: free}
	if err := db.needSpace(0); err != nil {
		return nil, err
	}
	var pointer current
	if data, err := os.ReadFile(filepath.Join(dir, currentFile)); err != nil || json.Unmarshal(data, &pointer) != nil {
		pointer = current{}
	}
	if pointer.Version > formatVersion {
		return nil, errors.New("a newer bobby wrote it")
	}
	state := db.resume(pointer.Generation)
	if state != sealed {
		if err := db.recover(pointer.Generation, state); err != nil {
			return nil, errors.Join(err, db.abandon())
		}
	}
	if err := db.removeOtherGenerations(); err != nil {
		return nil, errors.Join(err, db.abandon())
	}
	return db, nil
}

// resume lets Badger open a generation if it is as it was sealed.
func (db *DB) resume(generation int) condition {
	path := db.path(generation)
	state := checkSeal(path)
	if state != sealed {
		return state
	}
	if breakSeal(path) != nil {
		return damaged
	}
	opened, err := badger.Open(badgerOptions(path))
	if err != nil {
		return damaged
	}
	db.badger, db.generation = opened, generation
	return sealed
}

func (db *DB) abandon() error {
	if db.badger == nil {
		return nil
	}
	return db.badger.Close()
}

// Rewrite moves to a new generation in which the given sites have the given
// documents, or none for nil. No earlier revision of any site is left.
func (db *DB) Rewrite(changes map[string]*Document) error {
	live, err := db.liveBytes()
	if err != nil {
		return err
	}
	if err := db.advance(live, func(w writer) error { return db.copyTo(w, changes) }, nil); err != nil {
		return err
	}
	return db.removeOtherGenerations()
}

// copyTo copies bytes, not documents, so that an unreadable one is preserved.
func (db *DB) copyTo(w writer, changes map[string]*Document) error {
	for _, prefix := range []string{documentPrefix, summaryPrefix} {
		err := db.each(prefix, func(site string, value []byte) error {
			if _, changed := changes[site]; changed {
				return nil
			}
			return w.Set([]byte(prefix+site), value)
		})
		if err != nil {
			return err
		}
	}
	for _, document := range changes {
		if document == nil {
			continue
		}
		if err := set(w, *document); err != nil {
			return err
		}
	}
	return nil
}

// advance builds the next generation and, once that is on disk, sets the damaged
// ones aside and makes it current.
func (db *DB) advance(bytes int, fill func(writer) error, damaged []string) error {
	// Compaction can hold a second copy for a moment.
	if err := db.needSpace(2 * bytes); err != nil {
		return err
	}
	next := 1 + slices.Max(append(numbered(db.dir, generationPrefix), db.generation))
	built, err := badger.Open(badgerOptions(db.path(next)))
	if err != nil {
		return errors.Join(err, os.RemoveAll(db.path(next)))
	}
	batch := built.NewWriteBatch()
	if err := errors.Join(fill(batch), batch.Flush()); err != nil {
		return errors.Join(err, built.Close(), os.RemoveAll(db.path(next)))
	}
	pointer, err := json.Marshal(current{formatVersion, next})
	if err = errors.Join(err, db.setAside(damaged)); err == nil {
		err = disk.WriteFile(filepath.Join(db.dir, currentFile), pointer)
	}
	if err != nil {
		return errors.Join(err, built.Close())
	}
	err = db.abandon()
	db.badger, db.generation = built, next
	return err
}

func (db *DB) removeOtherGenerations() error {
	others := slices.DeleteFunc(numbered(db.dir, generationPrefix), func(n int) bool { return n == db.generation })
	if len(others) == 0 {
		return nil
	}
	for _, generation := range others {
		if err := os.RemoveAll(db.path(generation)); err != nil {
			return err
		}
	}
	return disk.SyncDir(db.dir)
}

// SetAside lists the damaged generations that are kept in a store's directory.
func SetAside(dir string) []string {
	var paths []string
	for _, n := range numbered(dir, setAsidePrefix) {
		paths = append(paths, setAsidePath(dir, n))
	}
	return paths
}

func setAsidePath(dir string, n int) string {
	return filepath.Join(dir, fmt.Sprintf("%s%d", setAsidePrefix, n))
}

// numbered lists the N of each entry that is named prefix + N.
func numbered(dir, prefix string) []int {
	entries, _ := os.ReadDir(dir)
	var numbers []int
	for _, entry := range entries {
		digits, ok := strings.CutPrefix(entry.Name(), prefix)
		if n, err := strconv.Atoi(digits); ok && err == nil {
			numbers = append(numbers, n)
		}
	}
	return numbers
}
