package uitest

import (
	"image"
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"bobby/backend/wire"
)

func TestTheHistoryInTheRealWindow(t *testing.T) {
	o, screen, folder := newOwner(t), startDisplay(t), t.TempDir()
	app := launch(t, "serve")
	eventually(t, func() string { return unless(o.running(), "nothing runs") })
	o.fillIn("clerk", o.browse("clerk", startBank(t).url), "Recipient", "canary-payee")
	ask(o, wire.OpStop, wire.None{})
	app.seeCleanExit()

	app = launch(t)
	screen.seeWindow(true)
	press := func(colour color.RGBA, name string) {
		t.Helper()
		var at image.Point
		eventually(t, func() string {
			var found bool
			at, found = screen.look(colour, 24, name)
			return unless(found, "no button is drawn for %s", name)
		})
		screen.click(at)
	}
	// Export is the first control below the empty list of sessions. Forget and the search follow it.
	eventually(t, func() string {
		_, found := screen.look(primaryFill, 24, "history-export")
		if !found {
			screen.xdotool("key", "Escape", "ctrl+2", "sleep", "0.3")
			screen.click(image.Pt(700, 200))
			screen.xdotool("key", "Tab", "Return", "sleep", "0.5")
		}
		return unless(found, "the export was never offered")
	})
	screen.xdotool("key", "Escape", "Tab", "Tab")
	screen.xdotool("type", "recipient")
	// The search starts once the typing pauses.
	screen.xdotool("sleep", "1", "key", "shift+Tab", "shift+Tab")
	screen.look(primaryFill, 24, "history")
	screen.xdotool("key", "Return")
	press(primaryFill, "history-export")

	exported := filepath.Join(folder, "bobby-history-"+time.Now().Format(time.DateOnly)+".csv")
	screen.xdotool("search", "--sync", "--onlyvisible", "--name", "^Export the history to$", "windowfocus", "--sync")
	screen.xdotool("key", "ctrl+l")
	screen.xdotool("type", folder)
	eventually(t, func() string {
		_, err := os.Stat(exported)
		if err != nil {
			screen.xdotool("key", "Return", "sleep", "0.5")
		}
		return unless(err == nil, "nothing was exported")
	})
	if rows := o.read(exported); strings.Count(rows, "\n") != 2 || !strings.Contains(rows, ",clerk,intent_fill,http://bank.localhost,completed,") {
		t.Errorf("the export holds:\n%s", rows)
	}

	screen.seeWindow(true)
	eventually(t, func() string {
		_, found := screen.look(dangerFill, 24, "history-forget")
		if !found {
			screen.xdotool("key", "Escape", "sleep", "0.3")
			screen.click(image.Pt(700, 200))
			screen.xdotool("key", "Tab", "Tab", "Return", "sleep", "0.5")
		}
		return unless(found, "forgetting was never offered")
	})
	press(dangerFill, "history-forget")
	press(primaryFill, "history-forgotten")
	screen.closeWindow()
	app.seeCleanExit()
	o.checkNotOnDisk("bank.localhost")
	o.checkNotOnDisk("canary-payee")
}
