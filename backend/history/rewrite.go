package history

import (
	"bytes"
	"errors"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/net/idna"

	"bobby/backend/disk"
	"bobby/backend/redact"
	"bobby/backend/wire"
)

// Amend changes the rows that a session has added since a time.
func (s *Store) Amend(sessionID string, since time.Time, change func(*wire.HistoryRow)) (err error) {
	s.eachSegment(func(g *segment) bool {
		failed := s.rewrite(g, func(line []byte) []byte {
			if string(field(line, "sessionId")) != sessionID {
				return line
			}
			row, ok := decode(line)
			if !ok {
				return nil
			}
			change(&row)
			return encode(row)
		})
		if !errors.Is(failed, errOtherFormat) {
			err = errors.Join(err, failed)
		}
		return g.firstID > since.UnixMicro()
	})
	return err
}

// Tidy erases the rows that are past their time.
func (s *Store) Tidy() (err error) {
	if s.days() == 0 {
		return s.forgetAll()
	}
	cutoff := s.cutoff()
	s.eachSegment(func(g *segment) bool {
		if g.firstID > cutoff.UnixMicro() {
			return true
		}
		failed := s.rewrite(g, func(line []byte) []byte {
			if at, err := time.Parse(time.RFC3339, string(field(line, "time"))); err != nil || !at.After(cutoff) {
				return nil
			}
			return line
		})
		if errors.Is(failed, errOtherFormat) {
			failed = s.removeIfOlder(g, cutoff)
		}
		err = errors.Join(err, failed)
		return true
	})
	return err
}

func (s *Store) removeIfOlder(g *segment, cutoff time.Time) error {
	if info, err := os.Stat(g.path); err != nil || info.ModTime().After(cutoff) {
		return err
	}
	return s.remove(g)
}

func (s *Store) forgetAll() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.segments) == 0 {
		return nil
	}
	for len(s.segments) > 0 {
		if err := s.remove(s.segments[0]); err != nil {
			return err
		}
	}
	return disk.SyncDir(s.dir)
}

// Forget erases the rows of some sites, given by key, and their names from the
// rows of other sites. What cannot be read cannot be edited, so a line or a file
// like that is deleted if it names one of them. Nil means every site.
func (s *Store) Forget(sites []string) (err error) {
	if sites == nil {
		return s.forgetAll()
	}
	names := namesOf(sites)
	s.eachSegment(func(g *segment) bool {
		failed := s.rewrite(g, func(line []byte) []byte {
			if !names.mayBeIn(line) {
				return line
			}
			row, ok := decode(line)
			if !ok || slices.Contains(sites, row.Site) {
				return nil
			}
			for _, text := range Texts(&row) {
				*text = names.hide(*text)
			}
			return encode(row)
		})
		if errors.Is(failed, errOtherFormat) {
			var data []byte
			if data, failed = os.ReadFile(g.path); names.mayBeIn(data) {
				failed = s.remove(g)
			}
		}
		err = errors.Join(err, failed)
		return true
	})
	return err
}

// hostNames are the hosts of some sites, as addresses and as people write them.
type hostNames []string

func namesOf(sites []string) (names hostNames) {
	for _, key := range sites {
		_, host, _ := strings.Cut(key, "://")
		written, _ := idna.ToUnicode(host) // with an error, it is still the best spelling
		names = append(names, strings.Trim(host, "[]"), written)
	}
	return names
}

func (names hostNames) mayBeIn(data []byte) bool {
	lower := bytes.ToLower(data)
	return slices.ContainsFunc(names, func(name string) bool { return bytes.Contains(lower, []byte(name)) })
}

var hostLike = regexp.MustCompile(`[\pL\pN_.-]+|\[[0-9a-fA-F:.]+\]`)

// hide replaces the hosts and their subdomains, but not "myshop.example" for "shop.example".
func (names hostNames) hide(text string) string {
	return hostLike.ReplaceAllStringFunc(text, func(word string) string {
		labels := "." + strings.ToLower(strings.Trim(word, "[]")) + "."
		if slices.ContainsFunc(names, func(name string) bool { return strings.Contains(labels, "."+name+".") }) {
			return redact.Mark
		}
		return word
	})
}

// rewrite replaces a file, in one step, with what edit makes of its lines; nil drops one.
func (s *Store) rewrite(g *segment, edit func(line []byte) []byte) error {
	lines, err := g.lines()
	if err != nil {
		return err
	}
	data, changed := []byte(header), false
	for _, line := range lines {
		edited := edit(line)
		data, changed = append(data, edited...), changed || !bytes.Equal(edited, line)
	}
	switch {
	case len(data) == len(header):
		return errors.Join(s.remove(g), disk.SyncDir(s.dir))
	case !changed:
		return nil
	}
	g.summary, g.size = nil, int64(len(data))
	return disk.WriteFile(g.path, data)
}
