package profile

import (
	"context"

	"bobby/backend/browser/chromium"
	"bobby/backend/browser/driver"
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
}

var engines = map[wire.Engine]engine{
	wire.Chromium: {
		title: "Chromium", executable: func(b config.Browser) string { return b.Executable },
		find: chromium.Find, start: chromium.Start,
	},
}

func (p *Pool) options(of profile) driver.Options {
	settings := p.settings()
	return driver.Options{
		Executable: engines[of.Engine].executable(settings),
		Headless:   settings.Headless,
		ProfileDir: p.dirOf(of),
		TempDir:    p.scratch,
		AttachURL:  of.URL,
		Script:     script.Source,
	}
}
