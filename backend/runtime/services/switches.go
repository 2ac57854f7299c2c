package services

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"sync"

	"bobby/backend/config"
	"bobby/backend/disk"
	"bobby/backend/wire"
)

const switchesVersion = 1

type switchesFile struct {
	Version int `json:"version"`
	wire.Switches
}

// switchStore keeps the owner's toggles across restarts.
type switchStore struct {
	path string

	mu      sync.Mutex
	current wire.Switches
}

// ReadSwitches returns a home's toggles, whether or not its runtime is up. A
// file that cannot be read is an error, for it may have said "off".
func ReadSwitches(home config.Home) (wire.Switches, error) {
	file := switchesFile{Switches: wire.Switches{Serve: true, Vision: true}}
	data, err := os.ReadFile(switchesPath(home))
	if errors.Is(err, fs.ErrNotExist) {
		return file.Switches, nil
	}
	if err == nil {
		err = json.Unmarshal(data, &file)
	}
	if err == nil && file.Version != switchesVersion {
		err = fmt.Errorf("it has format %d, and this bobby reads %d", file.Version, switchesVersion)
	}
	if err != nil {
		return wire.Switches{}, fmt.Errorf("cannot read %s (%w); delete it to switch Serve and Vision on again", switchesPath(home), err)
	}
	return file.Switches, nil
}

func switchesPath(home config.Home) string { return home.Path("switches.json") }

func loadSwitches(home config.Home) (*switchStore, error) {
	current, err := ReadSwitches(home)
	return &switchStore{path: switchesPath(home), current: current}, err
}

func (s *switchStore) set(change wire.SwitchChange) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	next := s.current
	if change.Serve != nil {
		next.Serve = *change.Serve
	}
	if change.Vision != nil {
		next.Vision = *change.Vision
	}
	data, err := json.Marshal(switchesFile{Version: switchesVersion, Switches: next})
	if err != nil {
		return err
	}
	// A switch that goes off does so even on a full disk.
	s.current = wire.Switches{Serve: s.current.Serve && next.Serve, Vision: s.current.Vision && next.Vision}
	if err := disk.WriteFile(s.path, data); err != nil {
		return fmt.Errorf("cannot save the switches: %w", err)
	}
	s.current = next
	return nil
}

// Switches are the owner's toggles as they now stand.
func (rt *Services) Switches() wire.Switches {
	rt.switches.mu.Lock()
	defer rt.switches.mu.Unlock()
	return rt.switches.current
}

// Paused is what an agent is told while Serve is off, and otherwise nil.
func (rt *Services) Paused() error {
	if rt.Switches().Serve {
		return nil
	}
	return wire.Fail(wire.PolicyDenied, "the owner has paused bobby").
		WithRepair("ask the owner to switch Serve on in bobby's tray menu or window")
}

// SetSwitches changes the toggles that are named.
func (rt *Services) SetSwitches(change wire.SwitchChange) error {
	err := rt.switches.set(change)
	rt.visionSwitched()
	rt.Touch()
	return err
}
