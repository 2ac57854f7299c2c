package autostart

import (
	"errors"

	"golang.org/x/sys/windows"
	"golang.org/x/sys/windows/registry"
)

const runKey = `Software\Microsoft\Windows\CurrentVersion\Run`

// Enabled reports whether the program starts at login.
func (e Entry) Enabled() bool {
	key, err := registry.OpenKey(registry.CURRENT_USER, runKey, registry.QUERY_VALUE)
	if err != nil {
		return false
	}
	defer key.Close()
	_, _, err = key.GetStringValue(e.Name)
	return err == nil
}

// Set adds or removes the entry.
func (e Entry) Set(enabled bool) error {
	key, _, err := registry.CreateKey(registry.CURRENT_USER, runKey, registry.SET_VALUE)
	if err != nil {
		return err
	}
	defer key.Close()
	if enabled {
		return key.SetStringValue(e.Name, windows.ComposeCommandLine(e.Command))
	}
	if err := key.DeleteValue(e.Name); !errors.Is(err, registry.ErrNotExist) {
		return err
	}
	return nil
}
