// Package desktopenv gives a runtime the environment of its owner's desktop.
//
// Agent hosts start their servers with nearly none. Without the session bus a
// browser cannot reach the keyring, and without a display it cannot be shown.
// A variable that is set, even to nothing, is never changed. Only Linux needs this.
package desktopenv

import (
	"context"
	"encoding/json"
	"os"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/godbus/dbus/v5"

	"bobby/backend/disk"
)

const (
	busVariable   = "DBUS_SESSION_BUS_ADDRESS"
	recordVersion = 1
	patience      = 2 * time.Second
)

var variables = []string{
	busVariable, "XDG_RUNTIME_DIR", "DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY",
	// Chromium chooses its keyring by these.
	"XDG_CURRENT_DESKTOP", "DESKTOP_SESSION", "KDE_SESSION_VERSION",
}

// record is the desktop in which a runtime last ran.
type record struct {
	Version   int               `json:"version"`
	Variables map[string]string `json:"variables"`
}

// Adopt notes the desktop in the file at path if this process has one. If not, it
// takes the one noted there while its bus still answers, or else systemd's.
// What fails leaves the environment as it was.
func Adopt(ctx context.Context, path string) {
	if runtime.GOOS != "linux" {
		return
	}
	if _, set := os.LookupEnv(busVariable); set {
		note(path)
		return
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	found := noted(ctx, path)
	if found == nil {
		found = fromSystemd(ctx)
	}
	for _, name := range variables {
		if _, set := os.LookupEnv(name); !set && found[name] != "" {
			_ = os.Setenv(name, found[name]) // the name is valid
		}
	}
}

func note(path string) {
	now := record{recordVersion, map[string]string{}}
	for _, name := range variables {
		now.Variables[name] = os.Getenv(name)
	}
	data, _ := json.Marshal(now) // strings always encode
	if before, _ := os.ReadFile(path); !slices.Equal(before, data) {
		_ = disk.WriteFile(path, data)
	}
}

func noted(ctx context.Context, path string) map[string]string {
	var last record
	data, err := os.ReadFile(path)
	if err != nil || json.Unmarshal(data, &last) != nil || last.Version != recordVersion {
		return nil
	}
	bus, err := dbus.Connect(last.Variables[busVariable], dbus.WithContext(ctx))
	if err != nil {
		return nil
	}
	_ = bus.Close()
	return last.Variables
}

// fromSystemd asks the user's service manager, which desktops tell their environment.
func fromSystemd(ctx context.Context) map[string]string {
	bus, err := sessionBus(ctx)
	if err != nil {
		return nil
	}
	defer func() { _ = bus.Close() }()
	var assignments []string
	_ = bus.Object("org.freedesktop.systemd1", "/org/freedesktop/systemd1").CallWithContext(ctx,
		"org.freedesktop.DBus.Properties.Get", dbus.FlagNoAutoStart, "org.freedesktop.systemd1.Manager", "Environment").Store(&assignments)
	found := map[string]string{}
	for _, assignment := range assignments {
		name, value, _ := strings.Cut(assignment, "=")
		found[name] = value
	}
	return found
}

// sessionBus starts no bus. Finding the user's standard one, the library also puts it in the environment.
func sessionBus(ctx context.Context) (*dbus.Conn, error) {
	bus, err := dbus.SessionBusPrivateNoAutoStartup(dbus.WithContext(ctx))
	if err != nil {
		return nil, err
	}
	if err = bus.Auth(nil); err == nil {
		err = bus.Hello()
	}
	if err != nil {
		_ = bus.Close()
		return nil, err
	}
	return bus, nil
}

// SecretService is the name under which a keyring serves on the session bus.
const SecretService = "org.freedesktop.secrets"

// Services lists what runs on the session bus or would start on demand, and nothing if there is no bus.
func Services(ctx context.Context) []string {
	bus, err := sessionBus(ctx)
	if err != nil {
		return nil
	}
	defer func() { _ = bus.Close() }()
	var all []string
	for _, method := range []string{"ListNames", "ListActivatableNames"} {
		var names []string
		if bus.BusObject().CallWithContext(ctx, "org.freedesktop.DBus."+method, 0).Store(&names) == nil {
			all = append(all, names...)
		}
	}
	return all
}
