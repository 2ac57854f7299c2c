package desktop

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"sync"

	"bobby/backend/config"
	"bobby/backend/daemon"
	"bobby/backend/desktop/autostart"
	"bobby/backend/disk"
	"bobby/backend/wire"
)

const preferencesVersion = 1

// Theme is the window's colour scheme.
type Theme string

const systemTheme Theme = "system"

// Enum lists every theme.
func (Theme) Enum() []Theme { return []Theme{systemTheme, "light", "dark"} }

// Preferences are the settings of the app itself; the runtime's are in config.toml.
type Preferences struct {
	savedPreferences
	StartAtLogin bool `json:"startAtLogin"`
}

// savedPreferences leaves out start at login, which the system keeps.
type savedPreferences struct {
	Theme            Theme `json:"theme"`
	DemoSeen         bool  `json:"demoSeen"`
	FirstStepsHidden bool  `json:"firstStepsHidden"`
}

type preferencesFile struct {
	Version int `json:"version"`
	savedPreferences
}

// PreferencesChange changes only the preferences that it holds.
type PreferencesChange struct {
	Theme            *Theme `json:"theme,omitempty"`
	DemoSeen         *bool  `json:"demoSeen,omitempty"`
	FirstStepsHidden *bool  `json:"firstStepsHidden,omitempty"`
	StartAtLogin     *bool  `json:"startAtLogin,omitempty"`
}

// preferences serves OpPreferences and OpPreferencesSave.
type preferences struct {
	options daemon.Options
	saving  sync.Mutex
}

func (p *preferences) Preferences(context.Context, wire.None) (Preferences, error) {
	entry, err := p.loginEntry()
	return Preferences{savedPreferences: p.load(), StartAtLogin: err == nil && entry.Enabled()}, nil
}

func (p *preferences) PreferencesSave(ctx context.Context, change PreferencesChange) (Preferences, error) {
	p.saving.Lock()
	defer p.saving.Unlock()
	if change.StartAtLogin != nil {
		if err := p.setStartAtLogin(*change.StartAtLogin); err != nil {
			return Preferences{}, fmt.Errorf("cannot change what starts at login: %w", err)
		}
	}
	saved := p.load()
	assign(&saved.Theme, change.Theme)
	assign(&saved.DemoSeen, change.DemoSeen)
	assign(&saved.FirstStepsHidden, change.FirstStepsHidden)
	data, err := json.Marshal(preferencesFile{Version: preferencesVersion, savedPreferences: saved})
	if err == nil {
		err = disk.WriteFile(p.path(), data)
	}
	if err != nil {
		return Preferences{}, fmt.Errorf("cannot save the preferences: %w", err)
	}
	return p.Preferences(ctx, wire.None{})
}

func assign[T any](field, value *T) {
	if value != nil {
		*field = *value
	}
}

func (p *preferences) path() string { return appDir(p.options.Home).Path("preferences.json") }

// load falls back to the defaults: no preference is worth a window that will not open.
func (p *preferences) load() savedPreferences {
	var file preferencesFile
	data, err := os.ReadFile(p.path())
	if err != nil || json.Unmarshal(data, &file) != nil || !slices.Contains(file.Theme.Enum(), file.Theme) {
		return savedPreferences{Theme: systemTheme}
	}
	return file.savedPreferences
}

func (p *preferences) setStartAtLogin(enabled bool) error {
	entry, err := p.loginEntry()
	if err != nil {
		return err
	}
	return entry.Set(enabled)
}

// loginEntry starts this program again on the same home and config.
func (p *preferences) loginEntry() (autostart.Entry, error) {
	program, err := os.Executable()
	entry := autostart.Entry{Name: "bobby", Command: []string{program, "app", "--hidden"}}
	if file := p.options.ConfigFile; file != "" && file != p.options.Home.ConfigFile() {
		entry.Command = append(entry.Command, "--config", file)
	}
	if os.Getenv(config.HomeEnv) != "" {
		entry.Command = append(entry.Command, "--home", string(p.options.Home))
	}
	return entry, err
}
