package journal

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"time"

	"bobby/backend/disk"
)

// MaxEntries is the most entries that a journal holds.
const MaxEntries = 50_000

// bounds limit the number of entries: all of them, and those that guard nothing.
type bounds struct{ all, spare int }

var defaultBounds = bounds{all: MaxEntries, spare: 2_000}

// Tidy drops the entries that are past their time, and a damaged copy as old.
func (j *Journal) Tidy() error {
	j.mu.Lock()
	defer j.mu.Unlock()
	var err error
	if info, missing := os.Stat(j.path(damagedName)); missing == nil && time.Since(info.ModTime()) > Retention {
		err = j.removeDamagedCopy()
	}
	if kept := j.kept(); len(kept) < len(j.entries) {
		err = errors.Join(err, j.rewrite(kept))
	}
	return err
}

// Forget leaves no byte of the sites that match. What prevents a second submit
// stays: digests, identifiers and a status.
func (j *Journal) Forget(match func(site string) bool) error {
	j.mu.Lock()
	defer j.mu.Unlock()
	var left []Entry
	for _, entry := range j.kept() {
		if entry.Site != "" && match(entry.Site) {
			if entry.Key == "" && !entry.guards() {
				continue
			}
			entry.Site, entry.Page, entry.Label, entry.Cause = "", "", "", ""
		}
		left = append(left, entry)
	}
	return errors.Join(j.rewrite(left), j.removeDamagedCopy())
}

func (j *Journal) removeDamagedCopy() error {
	if err := os.Remove(j.path(damagedName)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// makeRoom rewrites the file once it has grown enough to pay for that.
func (j *Journal) makeRoom() error {
	if j.file.lines < j.tidyAt && len(j.entries) < j.bounds.all {
		return nil
	}
	kept := j.kept()
	if len(kept) >= j.bounds.all {
		return ErrFull
	}
	return j.rewrite(kept)
}

func (j *Journal) scheduleTidy() { j.tidyAt = 2*len(j.entries) + j.bounds.spare }

// kept returns the entries worth keeping, oldest first. When there are too
// many, the newest win, and a recent submit always does.
func (j *Journal) kept() []Entry {
	entries := oldestFirst(j.entries, func(e Entry) bool { return time.Since(e.At) < Retention || e.Unanswered() })
	room, spare := j.bounds.all-j.bounds.spare, j.bounds.spare
	for _, entry := range entries {
		if entry.guardsSubmit() {
			room--
		}
	}
	var kept []Entry
	for _, entry := range slices.Backward(entries) {
		switch {
		case entry.guardsSubmit():
		case room <= 0:
			continue
		case entry.guards():
			room--
		case spare > 0:
			room, spare = room-1, spare-1
		default:
			continue
		}
		kept = append(kept, entry)
	}
	slices.Reverse(kept)
	return kept
}

// rewrite replaces the file, in one step, with one that holds only the entries given.
func (j *Journal) rewrite(entries []Entry) error {
	var records []record
	if j.damage != nil {
		records = append(records, record{Damage: j.damage})
	}
	for i := range entries {
		records = append(records, record{Entry: &entries[i]})
	}
	data, err := encode(records)
	if err != nil {
		return err
	}
	// Windows replaces no file that is open.
	if j.file != nil {
		err = j.file.close()
	}
	if failed := disk.WriteFile(j.path(logName), data); failed != nil {
		return errors.Join(failed, err, j.reopen())
	}
	j.reindex(entries)
	j.scheduleTidy()
	j.file, err = openLog(j.path(logName), len(data), len(records))
	return err
}

// reopen goes back to whichever file a failed rewrite left.
func (j *Journal) reopen() error {
	info, err := os.Stat(j.path(logName))
	if err != nil || j.file == nil {
		return err
	}
	j.file, err = openLog(j.path(logName), int(info.Size()), j.file.lines)
	return err
}
