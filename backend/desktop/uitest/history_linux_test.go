package uitest

import (
	"fmt"
	"image"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"bobby/backend/wire"
)

// Where the window draws the history's controls and its column of outcomes, at its opening size.
var (
	searchAt, exportAt, forgetAt = image.Pt(480, 400), image.Pt(955, 358), image.Pt(1090, 358)

	outcomesX     = 1053
	completedFill = color.RGBA{R: 0xe2, G: 0xf5, B: 0xe9, A: 0xff}
)

// completedRows counts the green badges.
func (d *display) completedRows() (count int) {
	picture := d.picture()
	for y := 1; y < picture.Rect.Dy(); y++ {
		if picture.RGBAAt(outcomesX, y) == completedFill && picture.RGBAAt(outcomesX, y-1) != completedFill {
			count++
		}
	}
	return count
}

func TestTheHistoryInTheRealWindow(t *testing.T) {
	o, screen := newOwner(t), startDisplay(t)
	app := launch(t, "serve")
	eventually(t, func() string { return unless(o.running(), "nothing runs") })
	o.fillIn("clerk", o.browse("clerk", startBank(t).url), "Recipient", "canary-payee")
	ask(o, wire.OpStop, wire.None{})
	app.seeCleanExit()

	app = launch(t)
	screen.seeWindow(true)
	eventually(t, func() string {
		screen.xdotool("key", "ctrl+2")
		return unless(screen.completedRows() == 2, "the last run's two commands are not shown")
	})
	screen.click(searchAt)
	screen.xdotool("type", "recipient")
	eventually(t, func() string { return unless(screen.completedRows() == 1, "the search did not narrow the rows") })

	screen.click(exportAt)
	screen.click(screen.findButton(primaryFill, "history-export"))
	exported := filepath.Join(o.account, "bobby-history-"+time.Now().Format(time.DateOnly)+".csv")
	eventually(t, func() string {
		// In GTK's chooser these keys go to the home folder and choose it. It fails while there is no chooser.
		_ = exec.Command("xdotool", "search", "--onlyvisible", "--name", "^Export the history to$", "windowfocus", "key", "alt+Home", "sleep", "0.5", "key", "alt+o").Run()
		_, err := os.Stat(exported)
		return unless(err == nil, "nothing was exported")
	})
	if rows := o.read(exported); strings.Count(rows, "\n") != 2 || !strings.Contains(rows, ",clerk,intent_fill,http://bank.localhost,completed,") {
		t.Errorf("the export holds:\n%s", rows)
	}
	must(t, os.Remove(exported))
	screen.xdotool("windowfocus", fmt.Sprint(screen.window))
	eventually(t, func() string {
		screen.xdotool("key", "Escape")
		return unless(screen.completedRows() == 1, "the dialog stays")
	})

	screen.click(forgetAt)
	screen.click(screen.findButton(dangerFill, "history-forget"))
	eventually(t, func() string {
		_, found := screen.look(completedFill, 300, "history-forgotten")
		return unless(found, "no green notice says that it is erased")
	})
	screen.closeWindow()
	app.seeCleanExit()
	o.checkNotOnDisk("bank.localhost")
	o.checkNotOnDisk("canary-payee")
}
