//go:build desktop || dev || bindings

package tray

import (
	"context"
	"time"

	"github.com/godbus/dbus/v5"
)

const busTimeout = 2 * time.Second

// Hosted reports whether the desktop shows tray icons. Where it does not, a
// hidden window could never be brought back.
func Hosted() bool { return onBus("org.kde.StatusNotifierWatcher") }

// CanNotify reports whether there is a bus for notifications. Sending one without would start a bus and leave it running.
func CanNotify() bool { return onBus("org.freedesktop.DBus") }

func onBus(name string) bool {
	ctx, cancel := context.WithTimeout(context.Background(), busTimeout)
	defer cancel()
	bus, err := dbus.SessionBusPrivateNoAutoStartup(dbus.WithContext(ctx))
	if err != nil {
		return false
	}
	defer bus.Close()
	if bus.Auth(nil) != nil || bus.Hello() != nil {
		return false
	}
	var owned bool
	err = bus.BusObject().CallWithContext(ctx, "org.freedesktop.DBus.NameHasOwner", 0, name).Store(&owned)
	return err == nil && owned
}
