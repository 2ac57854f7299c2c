package profile

import (
	"context"

	"bobby/backend/browser/chromium"
	"bobby/backend/browser/driver"
	"bobby/backend/browser/firefox"
	"bobby/backend/browser/script"
	"bobby/backend/config"
	"bobby/backend/wire"
)

// engine is what the pool needs of a family of browsers.
type engine struct {
	title      string
	executable func(config.Browser) string
	find       func(configured string) (string, error)
	start      func(context.Context, driver.Options) (driver.Browser, error)
	show       func(context.Context, driver.Options) (closed <-chan struct{}, err error)
	inUse      func(dir string) bool
	// marker is a file that every used profile of this engine has.
	marker string
	// signs are files of which even a profile that has hardly been used has one.
	signs []string
}

var engines = map[wire.Engine]engine{
	wire.Chromium: {
		title: "Chromium", executable: func(b config.Browser) string { return b.Executable },
		find: chromium.Find, start: chromium.Start, show: chromium.Show, inUse: chromium.InUse,
		marker: "Local State", signs: []string{"Local State", "Default", "First Run", "DevToolsActivePort"},
	},
	wire.Firefox: {
		title: "Firefox", executable: func(b config.Browser) string { return b.FirefoxExecutable },
		find: firefox.Find, start: firefox.Start, show: firefox.Show, inUse: firefox.InUse,
		marker: "prefs.js", signs: []string{"prefs.js", "user.js", "times.json"},
	},
}

func (p *Pool) options(of profile) driver.Options {
	settings := p.settings()
	if of.Running {
		return driver.Options{Running: true, RunningDir: of.Dir, Script: script.Source()}
	}
	return driver.Options{
		Executable:  engines[of.Engine].executable(settings),
		Headless:    settings.Headless,
		ProfileDir:  p.dirOf(of),
		OwnProfile:  of.ownsDir(),
		KeepSignIns: of.ownsDir() || of.Shown,
		Proxy:       settings.Proxy,
		TempDir:     p.scratchFor(of.Engine),
		AttachURL:   of.URL,
		Script:      script.Source(),
	}
}
