package profile

import (
	"context"

	"bobby/backend/browser/chromium"
	"bobby/backend/browser/driver"
	"bobby/backend/browser/firefox"
	"bobby/backend/browser/script"
	"bobby/backend/profile/grid"
	"bobby/backend/wire"
)

var gridEngines = map[wire.Engine]grid.Engine{
	wire.Chromium: {Capabilities: chromium.Capabilities, Socket: "cdp", Attach: chromium.Start},
	wire.Firefox:  {Capabilities: firefox.Capabilities, Socket: "bidi", Attach: firefox.Start},
}

func (p profile) onGrid() bool { return p.GridMark != "" }

func (p *Pool) gridOf(of profile) (*grid.Grid, error) {
	return grid.New(grid.Options{
		Profile: of.ID, Address: of.URL, Mark: of.GridMark, Engine: gridEngines[of.Engine],
		Browser: driver.Options{Headless: p.settings().Headless, TempDir: p.scratch, Script: script.Source()},
	})
}

// start gives a host its browser, or the Grid that stands for one.
func (h *host) start(ctx context.Context) (driver.Browser, error) {
	if !h.profile.onGrid() {
		return engines[h.profile.Engine].start(ctx, h.options)
	}
	return h.pool.gridOf(h.profile)
}

// withGrid asks something brief of a pairing's Grid.
func (p *Pool) withGrid(of profile, ask func(context.Context, *grid.Grid) error) error {
	g, err := p.gridOf(of)
	if err != nil {
		return err
	}
	defer func() { _ = g.Close(p.life) }() // it holds no browser
	return ask(p.life, g)
}

func (p *Pool) checkGrid(of profile) error {
	return p.withGrid(of, func(ctx context.Context, g *grid.Grid) error { return g.Check(ctx) })
}

// sweepGrid gives back the browsers that a killed runtime left on a Grid.
func (p *Pool) sweepGrid(of profile) {
	_ = p.withGrid(of, func(ctx context.Context, g *grid.Grid) error { g.Sweep(ctx); return nil }) // a bad address fails each session too
}

// endWithOwnBrowser ends a lease when a browser that is its alone is lost.
func (l *Lease) endWithOwnBrowser() {
	if own, ok := l.share.Context.(interface{ Done() <-chan struct{} }); ok {
		go func() {
			<-own.Done()
			l.end()
		}()
	}
}
