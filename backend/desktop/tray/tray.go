//go:build desktop || dev || bindings

// Package tray is bobby's icon and menu in the system tray.
//
// It keeps no state of its own: it draws the app's pulse, and makes the calls
// that the window makes.
package tray

import (
	"context"
	"embed"
	"log/slog"
	"runtime"
	"sync"

	"bobby/backend/client"
	"bobby/backend/desktop"
	"bobby/backend/wire"
)

//go:embed icons/*.png icons/*.ico
var icons embed.FS

// Tray is the icon with its menu.
type Tray struct {
	app    *desktop.Backend
	ctx    context.Context
	cancel context.CancelFunc

	mu                              sync.Mutex
	shown                           desktop.Pulse
	summary, serve, vision, copyURL *menuItem
}

// Register adds the tray to the event loop that the window is about to run.
// It must be called on the main goroutine, before that loop starts.
func Register(app *desktop.Backend) *Tray {
	t := &Tray{app: app}
	t.ctx, t.cancel = context.WithCancel(context.Background())
	register(func() {
		t.build()
		go t.follow()
	})
	return t
}

// Remove takes the icon away; Windows would otherwise leave it behind.
func (t *Tray) Remove() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.cancel()
	remove()
}

func (t *Tray) build() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.shown = desktop.Pulse{State: wire.StatePaused, Summary: "Starting…"}
	drawIcon(t.shown.State)
	t.summary = addItem(t.shown.Summary, "")
	t.summary.Disable()
	addSeparator()
	t.onClick(addItem("Open bobby", ""), func(desktop.Pulse) { t.app.Raise() })
	addSeparator()
	t.serve = t.onClick(addCheckbox("Serve", "Let agents use the browser", false), func(shown desktop.Pulse) {
		ask(t, wire.OpSetSwitches, wire.SwitchChange{Serve: new(!shown.Switches.Serve)})
	})
	t.vision = t.onClick(addCheckbox("Vision", "Let stuck agents ask a vision model", false), func(shown desktop.Pulse) {
		ask(t, wire.OpSetSwitches, wire.SwitchChange{Vision: new(!shown.Switches.Vision)})
	})
	t.copyURL = t.onClick(addItem("Copy MCP URL", ""), func(shown desktop.Pulse) {
		ask(t, desktop.OpCopy, desktop.Clipping{Text: shown.MCPURL})
	})
	addSeparator()
	t.onClick(addItem("Quit", ""), func(desktop.Pulse) { t.app.Quit() })
}

func (t *Tray) onClick(item *menuItem, act func(shown desktop.Pulse)) *menuItem {
	go func() {
		for range item.ClickedCh {
			t.mu.Lock()
			shown := t.shown
			t.mu.Unlock()
			act(shown)
		}
	}()
	return item
}

// ask makes a call for a menu item. A menu has no place for an error, so a failure opens the window.
func ask[In, Out any](t *Tray, op wire.Op[In, Out], in In) {
	if _, err := client.Do(t.ctx, t.app, op, in); err != nil {
		slog.Error("the tray's call failed", "op", op.Name, "error", err)
		t.mu.Lock()
		t.drawMenu() // GTK flipped the check mark by itself
		t.mu.Unlock()
		t.app.Raise()
	}
}

func (t *Tray) follow() {
	for revision := uint64(0); ; {
		pulse, err := client.Do(t.ctx, t.app, desktop.OpPulse, desktop.PulseQuery{After: revision})
		if err != nil {
			return
		}
		revision = pulse.Revision
		t.show(pulse)
	}
}

// show redraws only what changed, since a redraw can close an open menu.
func (t *Tray) show(pulse desktop.Pulse) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.ctx.Err() != nil {
		return // an icon drawn after Remove would leave its temporary file behind
	}
	before := t.shown
	t.shown = pulse
	if pulse.State != before.State {
		drawIcon(pulse.State)
	}
	if pulse.Summary != before.Summary || pulse.Switches != before.Switches || pulse.MCPURL != before.MCPURL {
		t.drawMenu()
	}
}

func (t *Tray) drawMenu() {
	running := t.shown.Problem == nil && !t.shown.Quitting
	setTooltip("bobby: " + t.shown.Summary)
	t.summary.SetTitle(t.shown.Summary)
	drawItem(t.serve, running, t.shown.Switches.Serve)
	drawItem(t.vision, running, t.shown.Switches.Vision)
	drawItem(t.copyURL, t.shown.MCPURL != "", false)
}

func drawItem(item *menuItem, enabled, checked bool) {
	if checked {
		item.Check()
	} else {
		item.Uncheck()
	}
	if enabled {
		item.Enable()
	} else {
		item.Disable()
	}
}

func drawIcon(state wire.State) {
	extension := ".png"
	if runtime.GOOS == "windows" {
		extension = ".ico"
	}
	if icon, err := icons.ReadFile("icons/" + string(state) + extension); err == nil {
		setIcon(icon)
	}
}
