//go:build !windows

package autostart

import (
	"errors"
	"io/fs"
	"os"

	"bobby/backend/disk"
)

// Enabled reports whether the program starts at login.
func (e Entry) Enabled() bool {
	path, err := e.path()
	if err != nil {
		return false
	}
	content, err := os.ReadFile(path)
	return err == nil && !switchedOff(string(content))
}

// Set adds or removes the entry.
func (e Entry) Set(enabled bool) error {
	path, err := e.path()
	if err != nil {
		return err
	}
	if enabled {
		return disk.WriteFile(path, []byte(e.content()))
	}
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
