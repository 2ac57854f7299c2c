//go:build desktop || dev || bindings

package tray

// getlantern/systray and Wails define the same Objective-C class, so macOS uses this fork of it.
import "fyne.io/systray"

type menuItem = systray.MenuItem

var (
	addItem      = systray.AddMenuItem
	addCheckbox  = systray.AddMenuItemCheckbox
	addSeparator = systray.AddSeparator
	setIcon      = systray.SetIcon
	setTooltip   = systray.SetTooltip
	remove       func()
)

// register leaves the application's delegate to Wails.
func register(onReady func()) {
	var start func()
	start, remove = systray.RunWithExternalLoop(onReady, nil)
	start()
}
