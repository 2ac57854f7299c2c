package firefox

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"bobby/backend/disk"
)

const (
	// undoFile is in a profile from before bobby changes it until after it is put back.
	undoFile    = "bobby-undo.json"
	undoVersion = 1

	// Firefox reads user.js at start, and copies its values into prefs.js.
	userFile  = "user.js"
	savedFile = "prefs.js"

	blockStart = "\n// bobby: start. These lines go when bobby closes this profile.\n"
	blockEnd   = "// bobby: end\n"
)

var (
	errInUse       = errors.New("the profile is open in Firefox")
	preferenceName = regexp.MustCompile(`^user_pref\("([^"]+)"`)
)

// undo is how to put a profile back, even after a crash.
type undo struct {
	Version int `json:"version"`
	// Saved has the line of prefs.js, if any, for each preference that bobby set.
	Saved       map[string]string `json:"saved"`
	HadUserFile bool              `json:"hadUserFile"`
	// Browser is the process that Runtime started on the profile.
	Browser int `json:"browser,omitempty"`
	Runtime int `json:"runtime"`
}

func applyPreferences(dir string, preferences map[string]any) error {
	saved, _, errSaved := readOptional(dir, savedFile)
	user, hadUserFile, errUser := readOptional(dir, userFile)
	if err := errors.Join(errSaved, errUser, removeOptional(dir, portFile)); err != nil {
		return err
	}
	record := undo{Version: undoVersion, Saved: map[string]string{}, HadUserFile: hadUserFile, Runtime: os.Getpid()}
	var block strings.Builder
	for _, name := range slices.Sorted(maps.Keys(preferences)) {
		record.Saved[name] = ""
		fmt.Fprintf(&block, "user_pref(%q, %#v);\n", name, preferences[name])
	}
	for line := range strings.Lines(saved) {
		if name, ours := record.covers(line); ours {
			record.Saved[name] = line
		}
	}
	if err := record.write(dir); err != nil {
		return err
	}
	return disk.WriteFile(filepath.Join(dir, userFile), []byte(user+blockStart+block.String()+blockEnd))
}

// recordRun notes which Firefox is bobby's, so that no other is ever taken for a leftover.
func recordRun(dir string) error {
	record, err := readUndo(dir)
	if err != nil || record == nil {
		return err
	}
	record.Browser, _ = lockHolder(dir)
	return record.write(dir)
}

// Restore puts back the preferences of a profile that bobby ran, after ending a
// Firefox that a killed runtime left on it. It fails while any other has it open.
func Restore(ctx context.Context, dir string) error {
	if dir == "" {
		return nil
	}
	record, err := readUndo(dir)
	if err != nil {
		return err
	}
	if holder, locked := lockHolder(dir); locked && record != nil && holder == record.Browser {
		endOrphan(ctx, dir, holder, record.Runtime)
	}
	if InUse(dir) {
		return errInUse
	}
	if record == nil {
		return nil
	}
	if err := errors.Join(record.restoreSaved(dir), record.restoreUser(dir), removeOptional(dir, portFile)); err != nil {
		return err
	}
	return removeOptional(dir, undoFile)
}

// Altered reports whether a profile holds preferences that Restore would take out.
func Altered(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, undoFile))
	return err == nil
}

// InUse reports whether a Firefox has the profile open.
func InUse(dir string) bool {
	_, locked := lockHolder(dir)
	return locked
}

func (u *undo) covers(line string) (name string, ok bool) {
	if match := preferenceName.FindStringSubmatch(line); match != nil {
		_, ok = u.Saved[match[1]]
		return match[1], ok
	}
	return "", false
}

func (u *undo) restoreSaved(dir string) error {
	saved, exists, err := readOptional(dir, savedFile)
	if err != nil || !exists {
		return err
	}
	var lines []string
	for line := range strings.Lines(saved) {
		if _, ours := u.covers(line); !ours {
			lines = append(lines, strings.TrimSuffix(line, "\n")+"\n")
		}
	}
	lines = append(lines, slices.Sorted(maps.Values(u.Saved))...)
	return disk.WriteFile(filepath.Join(dir, savedFile), []byte(strings.Join(lines, "")))
}

func (u *undo) restoreUser(dir string) error {
	user, _, err := readOptional(dir, userFile)
	before, block, found := strings.Cut(user, blockStart)
	if err != nil || !found {
		return err
	}
	_, after, _ := strings.Cut(block, blockEnd)
	if before+after == "" && !u.HadUserFile {
		return removeOptional(dir, userFile)
	}
	return disk.WriteFile(filepath.Join(dir, userFile), []byte(before+after))
}

func (u *undo) write(dir string) error {
	data, err := json.Marshal(u)
	if err != nil {
		return err
	}
	return disk.WriteFile(filepath.Join(dir, undoFile), data)
}

// readUndo returns nil for a profile that is as its owner left it.
func readUndo(dir string) (*undo, error) {
	data, exists, err := readOptional(dir, undoFile)
	if err != nil || !exists {
		return nil, err
	}
	var record undo
	if json.Unmarshal([]byte(data), &record) != nil || record.Version != undoVersion {
		return nil, fmt.Errorf("%s is damaged, or from a newer bobby", filepath.Join(dir, undoFile))
	}
	return &record, nil
}

func readOptional(dir, name string) (content string, exists bool, err error) {
	data, err := os.ReadFile(filepath.Join(dir, name))
	if errors.Is(err, fs.ErrNotExist) {
		return "", false, nil
	}
	return string(data), err == nil, err
}

func removeOptional(dir, name string) error {
	if err := os.Remove(filepath.Join(dir, name)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
