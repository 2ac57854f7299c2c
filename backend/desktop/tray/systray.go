//go:build (desktop || dev || bindings) && !darwin

package tray

import "github.com/getlantern/systray"

type menuItem = systray.MenuItem

var (
	addItem      = systray.AddMenuItem
	addCheckbox  = systray.AddMenuItemCheckbox
	addSeparator = systray.AddSeparator
	setIcon      = systray.SetIcon
	setTooltip   = systray.SetTooltip
	remove       = systray.Quit
)

// register joins the window's event loop; systray.Run would start a second one and crash.
func register(onReady func()) { systray.Register(onReady, nil) }
