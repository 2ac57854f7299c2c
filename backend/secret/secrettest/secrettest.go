// Package secrettest gives a test a real, empty GNOME Keyring on a session bus
// of its own. It never touches the keyring of whoever runs the tests.
package secrettest

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/godbus/dbus/v5"

	"bobby/backend/disk"
)

const (
	busVariable = "DBUS_SESSION_BUS_ADDRESS"
	service     = "org.freedesktop.secrets"
	login       = dbus.ObjectPath("/org/freedesktop/secrets/collection/login")

	// busConfig has no service directories, so the bus starts nothing by itself.
	busConfig = `<busconfig><type>session</type><listen>unix:dir=DIR</listen><policy context="default">
<allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>`
)

// Keyring is a running keyring, unlocked at first.
type Keyring struct {
	// Env is what a child process needs in order to use it.
	Env []string
	// Bus is a connection to its session bus.
	Bus *dbus.Conn
}

// Start runs a keyring until the test ends, and points this process at it.
func Start(t *testing.T) Keyring {
	t.Helper()
	dir, err := os.MkdirTemp("", "keyring") //nolint:usetesting // a test's own directory can be too long for a socket
	must(t, err)
	t.Cleanup(func() { must(t, os.RemoveAll(dir)) })

	address := startBus(t, dir)
	t.Setenv(busVariable, address)
	bus, err := dbus.Connect(address)
	must(t, err)
	t.Cleanup(func() {
		_ = bus.Close()
		// The keyring library shares one connection, which must not outlive its bus.
		if shared, err := dbus.SessionBus(); err == nil {
			_ = shared.Close()
		}
	})

	keyring := Keyring{Env: []string{busVariable + "=" + address}, Bus: bus}
	daemon := exec.CommandContext(t.Context(), "gnome-keyring-daemon", "--foreground", "--unlock", "--components=secrets")
	daemon.Env = append([]string{"HOME=" + dir, "XDG_RUNTIME_DIR=" + dir}, keyring.Env...)
	daemon.Stdin = strings.NewReader("test")
	start(t, daemon)
	for deadline := time.Now().Add(30 * time.Second); !keyring.unlocked(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gnome-keyring-daemon did not come up")
		}
	}
	return keyring
}

// None points this process at a session bus that does not exist.
func None(t *testing.T) {
	t.Helper()
	t.Setenv(busVariable, "unix:path="+filepath.Join(t.TempDir(), "none"))
}

// Lock locks the keyring.
func (k Keyring) Lock(t *testing.T) {
	t.Helper()
	must(t, k.Bus.Object(service, "/org/freedesktop/secrets").Call("org.freedesktop.Secret.Service.Lock", 0, []dbus.ObjectPath{login}).Err)
}

func (k Keyring) unlocked() bool {
	locked, err := k.Bus.Object(service, login).GetProperty("org.freedesktop.Secret.Collection.Locked")
	return err == nil && locked.Value() == false
}

func startBus(t *testing.T, dir string) string {
	t.Helper()
	settings := filepath.Join(dir, "bus.conf")
	must(t, disk.WriteFile(settings, []byte(strings.Replace(busConfig, "DIR", dir, 1))))
	daemon := exec.CommandContext(t.Context(), "dbus-daemon", "--nofork", "--print-address", "--config-file", settings)
	output, err := daemon.StdoutPipe()
	must(t, err)
	start(t, daemon)
	address, err := bufio.NewReader(output).ReadString('\n')
	must(t, err)
	return strings.TrimSpace(address)
}

// start runs a daemon that the test's context kills.
func start(t *testing.T, daemon *exec.Cmd) {
	t.Helper()
	if err := daemon.Start(); err != nil {
		t.Fatalf("%v; `make setup` installs it", err)
	}
	t.Cleanup(func() { _ = daemon.Wait() })
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
