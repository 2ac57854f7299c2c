//go:build (desktop || dev || bindings) && !linux

package tray

// Hosted reports whether the desktop shows tray icons, as Windows and macOS always do.
func Hosted() bool { return true }

// CanNotify reports whether the system may have notifications.
func CanNotify() bool { return true }
