package memory

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"bobby/backend/disk"
	"bobby/backend/memory/sitedb"
	"bobby/backend/wire"
)

// markerFile holds an erasure from when it is accepted until it is verified.
// While it exists the store serves nothing.
const markerFile = "FORGET"

// erasure is what is to be forgotten.
type erasure struct {
	Sites      []string `json:"sites"`
	Pattern    string   `json:"pattern,omitempty"`
	Control    string   `json:"control,omitempty"`
	Everything bool     `json:"everything,omitempty"`
	// PurgeAll also takes the sites that were never remembered out of what lies outside the store.
	PurgeAll bool `json:"purgeAll,omitempty"`
}

func (e erasure) partial() bool { return e.Pattern != "" || e.Control != "" }

func (e erasure) covers(p *page, r *record, _ tally) bool {
	return (e.Pattern == "" || e.Pattern == p.Pattern) && (e.Control == "" || e.Control == p.id(r))
}

// Forget erases a site, a page, a control or everything, then searches every
// file of the store for it. If interrupted, it is finished at the next start.
// Damaged copies that were set aside are deleted, as they cannot be edited.
func (s *Store) Forget(request wire.ContextForget) (wire.Forgotten, error) {
	wanted := erasure{Pattern: request.Pattern, Control: request.Control, Everything: request.Everything, PurgeAll: request.Everything}
	if !request.Everything {
		var err error
		if wanted.Sites, err = siteKeys(request.Site); err != nil {
			return wire.Forgotten{}, err
		}
	}
	return s.forgetVerified(wanted)
}

func (s *Store) forgetVerified(wanted erasure) (wire.Forgotten, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	forgotten, err := s.forget(wanted)
	if err != nil {
		return wire.Forgotten{}, wire.Fail(wire.Internal, "the erasure in %s is not finished: %v", s.dir, err).
			WithRepair("mend that, then forget it again")
	}
	forgotten.Profile, forgotten.Verified = s.profile, true
	return forgotten, nil
}

func (s *Store) forget(wanted erasure) (wire.Forgotten, error) {
	s.memory.erasures.Add(1)
	if _, err := os.Stat(s.dir); errors.Is(err, fs.ErrNotExist) {
		return wire.Forgotten{Sites: []string{}}, s.purge(wanted)
	}
	if err := s.acquire(); err != nil {
		return wire.Forgotten{}, err
	}
	if wanted.Everything {
		return s.forgetEverything(wanted)
	}
	if _, err := s.finishErasure(); err != nil {
		return wire.Forgotten{}, err
	}
	if err := s.mark(wanted); err != nil {
		return wire.Forgotten{}, err
	}
	return s.finishErasure()
}

// forgetEverything works on a store that cannot be opened too, and so is the
// way out of any damage.
func (s *Store) forgetEverything(wanted erasure) (wire.Forgotten, error) {
	records := 0
	wanted.Sites = []string{}
	if s.open() == nil {
		summaries, _ := s.db.Summaries()
		for _, summary := range summaries {
			wanted.Sites, records = append(wanted.Sites, summary.Site), records+summary.Records
		}
	}
	// A full disk has no room for the marker, and deleting needs none.
	s.report(s.mark(wanted))
	forgotten, err := s.erase(wanted)
	forgotten.Records = records
	return forgotten, err
}

func (s *Store) marker() string { return filepath.Join(s.dir, markerFile) }

func (s *Store) mark(wanted erasure) error {
	data, err := json.Marshal(wanted)
	if err != nil {
		return err
	}
	return disk.WriteFile(s.marker(), data)
}

func (s *Store) finishInterruptedErasure() {
	if _, err := os.Stat(s.marker()); err == nil {
		s.report(s.reading(func() error { return nil }))
	}
}

// finishErasure carries out the marked erasure, if there is one.
func (s *Store) finishErasure() (wire.Forgotten, error) {
	data, err := os.ReadFile(s.marker())
	if errors.Is(err, fs.ErrNotExist) {
		return wire.Forgotten{}, nil
	}
	var wanted erasure
	if err != nil || json.Unmarshal(data, &wanted) != nil {
		return wire.Forgotten{}, fmt.Errorf("%s is unreadable; delete it, and repeat the last `bobby context forget`", s.marker())
	}
	forgotten, err := s.erase(wanted)
	if err != nil {
		// Closing makes the next use come here first.
		err = errors.Join(err, s.closeDB())
	}
	return forgotten, err
}

func (s *Store) erase(wanted erasure) (wire.Forgotten, error) {
	s.cache.clear()
	forgotten := wire.Forgotten{Sites: wanted.Sites}
	var err error
	if wanted.Everything {
		// Nothing is left that a failure to seal could harm.
		s.report(s.closeDB())
	} else if forgotten, err = s.rewriteWithout(wanted); err != nil {
		return forgotten, err
	}
	aside := sitedb.SetAside(s.dir)
	forgotten.SetAside = len(aside)
	err = s.removeEntries(func(name string) bool {
		draft := strings.HasPrefix(name, ".")
		return wanted.Everything || draft || slices.Contains(aside, filepath.Join(s.dir, name))
	})
	if err = errors.Join(err, s.audit(wanted), s.purge(wanted)); err != nil {
		return forgotten, err
	}
	return forgotten, errors.Join(os.RemoveAll(s.marker()), disk.SyncDir(s.dir))
}

func (s *Store) rewriteWithout(wanted erasure) (wire.Forgotten, error) {
	forgotten := wire.Forgotten{Sites: []string{}}
	if err := s.openDB(); err != nil {
		return forgotten, err
	}
	summaries, err := s.db.Summaries()
	if err != nil {
		return forgotten, err
	}
	changes := map[string]*sitedb.Document{}
	for _, summary := range summaries {
		if !slices.Contains(wanted.Sites, summary.Site) {
			continue
		}
		rest := s.remainder(summary.Site, wanted)
		if changes[summary.Site], err = rest.succeeding(summary); err != nil {
			return forgotten, err
		}
		if lost := summary.Records - rest.records(); lost > 0 || !wanted.partial() {
			forgotten.Sites, forgotten.Records = append(forgotten.Sites, summary.Site), forgotten.Records+lost
		}
	}
	if len(changes) == 0 {
		return forgotten, nil
	}
	return forgotten, s.db.Rewrite(changes)
}

// remainder is what an erasure leaves of a site, whatever its size. One that is
// unreadable cannot be edited, so none of it stays.
func (s *Store) remainder(key string, wanted erasure) *site {
	if document, _ := s.db.Get(key); document != nil && wanted.partial() {
		if whole, err := decodeSite(*document); err == nil {
			return whole.without(wanted.covers)
		}
	}
	return &site{}
}

// removeEntries deletes the chosen entries of the store's directory, but never
// its lock or marker.
func (s *Store) removeEntries(chosen func(name string) bool) error {
	entries, err := os.ReadDir(s.dir)
	for _, entry := range entries {
		if name := entry.Name(); name != lockFile && name != markerFile && chosen(name) {
			err = errors.Join(err, os.RemoveAll(filepath.Join(s.dir, name)))
		}
	}
	return errors.Join(err, disk.SyncDir(s.dir))
}

func (s *Store) audit(wanted erasure) error {
	var allowed func(sitedb.Document) bool
	if wanted.partial() {
		allowed = func(document sitedb.Document) bool {
			whole, err := decodeSite(document)
			return err == nil && whole.without(wanted.covers).records() == whole.records()
		}
	}
	return sitedb.Audit(s.dir, wanted.Sites, allowed)
}

func (s *Store) purge(wanted erasure) error {
	switch purge := s.memory.options.Purge; {
	case purge != nil && wanted.PurgeAll:
		return purge(nil)
	case purge == nil || wanted.partial() || len(wanted.Sites) == 0:
		return nil
	default:
		return purge(wanted.Sites)
	}
}

// Delete erases the sites that the store remembers, and removes its directory.
func (s *Store) Delete() error {
	if _, err := s.forgetVerified(erasure{Everything: true}); err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return errors.Join(s.release(), os.RemoveAll(s.dir))
}
