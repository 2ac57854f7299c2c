package sitedb

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/dgraph-io/badger/v4"
	"github.com/dgraph-io/badger/v4/table"

	"bobby/backend/disk"
)

// salvage is where the newest intact revision of each site lies.
type salvage struct {
	newest map[string]location
	broken []string // the files that are unreadable or hold a broken frame
}

type location struct {
	file         string
	offset, size int
	revision     uint64
}

// recover builds a new generation from the documents in the current one or, if
// that cannot be told, in all of them. It trusts nothing but their checksums.
func (db *DB) recover(generation int, state condition) error {
	sources := []string{db.path(generation)}
	_, lost := os.Stat(sources[0])
	if lost != nil {
		sources = nil
		for _, n := range numbered(db.dir, generationPrefix) {
			sources = append(sources, db.path(n))
		}
	}
	s := salvage{newest: map[string]location{}}
	for _, source := range sources {
		if err := disk.WalkFiles(source, s.search); err != nil {
			return err
		}
	}
	isNew := lost != nil && len(s.newest)+len(s.broken) == 0
	if crashed := lost == nil && state == interrupted && s.onlyTornTables(sources[0]); isNew || crashed {
		return db.advance(s.bytes(), s.copyTo, nil)
	}
	return db.advance(s.bytes(), s.copyTo, sources)
}

func (s *salvage) search(file string, _ fs.FileInfo) error {
	data, err := os.ReadFile(file)
	intact := err == nil
	for f := range frames(data) {
		intact = intact && f.intact
		if f.intact && f.Revision > s.newest[f.Site].revision {
			s.newest[f.Site] = location{file, f.offset, f.size, f.Revision}
		}
	}
	if !intact {
		s.broken = append(s.broken, file)
	}
	return nil
}

// onlyTornTables reports whether all that is wrong with a generation is a table
// that was still being written, whose documents are in other files too.
func (s *salvage) onlyTornTables(path string) bool {
	file, err := os.Open(filepath.Join(path, badger.ManifestFilename))
	if err != nil {
		return false
	}
	defer file.Close()
	manifest, _, err := badger.ReplayManifestFile(file, 0, badgerOptions(path))
	if err != nil {
		return false
	}
	for id := range manifest.Tables {
		name := table.NewFilename(id, path)
		if info, err := os.Stat(name); err != nil || info.Size() == 0 || slices.Contains(s.broken, name) {
			return false
		}
	}
	return !slices.ContainsFunc(s.broken, func(name string) bool { return filepath.Ext(name) != ".sst" })
}

func (s *salvage) bytes() int {
	total := 0
	for _, at := range s.newest {
		total += at.size
	}
	return total
}

func (s *salvage) copyTo(w writer) error {
	for _, at := range s.newest {
		document, err := at.read()
		if err == nil {
			err = set(w, document)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (at location) read() (Document, error) {
	file, err := os.Open(at.file)
	if err != nil {
		return Document{}, err
	}
	defer file.Close()
	data := make([]byte, at.size)
	if _, err := file.ReadAt(data, int64(at.offset)); err != nil {
		return Document{}, err
	}
	document, _, intact := readFrame(data)
	if !intact {
		return Document{}, ErrUnreadable
	}
	return document, nil
}

func (db *DB) setAside(paths []string) error {
	for _, path := range paths {
		next := 1 + slices.Max(append(numbered(db.dir, setAsidePrefix), 0))
		if err := os.Rename(path, setAsidePath(db.dir, next)); err != nil {
			return err
		}
	}
	return nil
}
