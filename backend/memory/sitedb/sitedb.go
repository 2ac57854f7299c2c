// Package sitedb keeps one document per site in Badger.
//
// Badger's own deletes leave every byte on disk, and it can crash on damaged
// files. So nothing is ever deleted in place: a removal copies what stays into
// a new generation directory. And Badger opens only files that match the seal
// of their last clean close; any others are searched for intact documents.
// After a crash a document is wholly old or wholly new.
//
// A DB is not safe for concurrent use, and its caller locks the directory.
package sitedb

import (
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/dgraph-io/badger/v4"

	"bobby/backend/disk"
)

// Summaries have keys of their own, so that listing reads no document.
const (
	documentPrefix = "document/"
	summaryPrefix  = "summary/"
)

// ErrUnreadable means that a stored document fails its checksum.
var ErrUnreadable = errors.New("its stored document is unreadable")

// Summary describes a document.
type Summary struct {
	Site     string `json:"site"`
	Revision uint64 `json:"revision"` // grows with each write
	Bytes    int    `json:"bytes"`
	Pages    int    `json:"pages"`
	Records  int    `json:"records"`
	// Oldest is the day from which the first record to expire is aged.
	Oldest       string `json:"oldest,omitempty"`
	LastVerified string `json:"lastVerified,omitempty"`
}

// Document is what is stored for a site. Its body holds no NUL byte.
type Document struct {
	Summary
	Body []byte
}

// FreeSpace reports the bytes that can still be written beside a path.
type FreeSpace func(path string) (uint64, error)

// DB is an open store.
type DB struct {
	dir        string
	free       FreeSpace
	generation int
	badger     *badger.DB
}

// Get returns a site's document, or nil if there is none.
func (db *DB) Get(site string) (*Document, error) {
	var value []byte
	err := db.badger.View(func(txn *badger.Txn) error {
		item, err := txn.Get([]byte(documentPrefix + site))
		if err == nil {
			value, err = item.ValueCopy(nil)
		}
		return err
	})
	if errors.Is(err, badger.ErrKeyNotFound) {
		return nil, nil
	}
	document, _, intact := readFrame(value)
	if err != nil || !intact {
		return nil, ErrUnreadable
	}
	return &document, nil
}

// Put stores a document, and returns once it is on disk.
func (db *DB) Put(document Document) error {
	if err := db.needSpace(len(document.Body)); err != nil {
		return err
	}
	if err := db.badger.Update(func(txn *badger.Txn) error { return set(txn, document) }); err != nil {
		return err
	}
	if len(document.Body) < valueLogThreshold {
		return nil
	}
	return db.reclaim()
}

// writer is a transaction or a batch.
type writer interface{ Set(key, value []byte) error }

func set(w writer, document Document) error {
	summary, err := json.Marshal(document.Summary)
	if err != nil {
		return err
	}
	if err := w.Set([]byte(documentPrefix+document.Site), frame(summary, document.Body)); err != nil {
		return err
	}
	return w.Set([]byte(summaryPrefix+document.Site), summary)
}

// Summaries lists the documents in order of site.
func (db *DB) Summaries() ([]Summary, error) {
	var all []Summary
	err := db.each(summaryPrefix, func(_ string, value []byte) error {
		all = append(all, Summary{})
		return json.Unmarshal(value, &all[len(all)-1])
	})
	return all, err
}

// each visits the values under a prefix; visit may keep them.
func (db *DB) each(prefix string, visit func(site string, value []byte) error) error {
	return db.badger.View(func(txn *badger.Txn) error {
		items := txn.NewIterator(badger.IteratorOptions{Prefix: []byte(prefix)})
		defer items.Close()
		for items.Rewind(); items.Valid(); items.Next() {
			value, err := items.Item().ValueCopy(nil)
			if err == nil {
				err = visit(string(items.Item().Key()[len(prefix):]), value)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// Close seals the store.
func (db *DB) Close() error {
	if err := db.badger.Close(); err != nil {
		return err
	}
	return writeSeal(db.path(db.generation))
}

func (db *DB) path(generation int) string {
	return filepath.Join(db.dir, fmt.Sprintf("%s%d", generationPrefix, generation))
}

// headroom covers what Badger may write unasked. It writes through mapped
// sparse files, so running out of space would kill the process.
const headroom = 48 << 20

func (db *DB) needSpace(bytes int) error {
	free, err := db.free(db.dir)
	if need := uint64(headroom + bytes); err == nil && free < need {
		return fmt.Errorf("the disk is full: %d MiB must be free", need>>20)
	}
	return err
}

func (db *DB) liveBytes() (int, error) {
	summaries, err := db.Summaries()
	total := 0
	for _, summary := range summaries {
		total += summary.Bytes
	}
	return total, err
}

// reclaim drops old revisions of large documents once they outweigh the rest.
// They pile up in the value log, which compaction does not reach.
func (db *DB) reclaim() error {
	const slack, ratio = 64 << 20, 4
	used, err := disk.Usage(db.path(db.generation))
	if err != nil || used < slack {
		return err
	}
	if live, err := db.liveBytes(); err != nil || used < slack+ratio*int64(live) {
		return err
	}
	return db.Rewrite(nil)
}
