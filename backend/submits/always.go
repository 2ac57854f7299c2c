package submits

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"sync"
	"time"

	"bobby/backend/disk"
	"bobby/backend/wire"
)

const (
	alwaysVersion = 1
	alwaysName    = "always.json"
	// idLength is how much of a control's digest is its id.
	idLength = 20
)

type alwaysFile struct {
	Version  int                  `json:"version"`
	Controls []wire.AlwaysAllowed `json:"controls"`
}

// alwaysList is the controls that the owner allows without being asked.
type alwaysList struct {
	path string

	mu      sync.Mutex
	entries []wire.AlwaysAllowed
}

// load leaves the list empty if its file cannot be read, so that the owner is asked again.
func (a *alwaysList) load() error {
	data, err := os.ReadFile(a.path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	var file alwaysFile
	if err == nil {
		err = json.Unmarshal(data, &file)
	}
	if err == nil && file.Version != alwaysVersion {
		err = fmt.Errorf("it has format %d, and this bobby reads %d", file.Version, alwaysVersion)
	}
	if err == nil {
		a.entries = file.Controls
	}
	return err
}

func (a *alwaysList) list() []wire.AlwaysAllowed {
	a.mu.Lock()
	defer a.mu.Unlock()
	return append([]wire.AlwaysAllowed{}, a.entries...)
}

func (a *alwaysList) holds(id string) bool {
	return slices.ContainsFunc(a.list(), func(entry wire.AlwaysAllowed) bool { return entry.ID == id })
}

func (a *alwaysList) add(entry wire.AlwaysAllowed) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	entry.At = time.Now().UTC()
	next := append(slices.DeleteFunc(slices.Clone(a.entries), func(old wire.AlwaysAllowed) bool { return old.ID == entry.ID }), entry)
	if err := a.save(next); err != nil {
		return err
	}
	a.entries = next
	return nil
}

// remove takes effect in this process even on a full disk.
func (a *alwaysList) remove(match func(wire.AlwaysAllowed) bool) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	if !slices.ContainsFunc(a.entries, match) {
		return nil
	}
	a.entries = slices.DeleteFunc(a.entries, match)
	return a.save(a.entries)
}

func (a *alwaysList) save(entries []wire.AlwaysAllowed) error {
	data, err := json.MarshalIndent(alwaysFile{alwaysVersion, entries}, "", "  ")
	if err == nil {
		err = disk.WriteFile(a.path, data)
	}
	if err != nil {
		return fmt.Errorf("cannot save the controls that are always allowed: %w", err)
	}
	return nil
}
