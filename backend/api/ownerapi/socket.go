package ownerapi

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"bobby/backend/config"
	"bobby/backend/disk"
)

const (
	socketName = "runtime.sock"
	// pointerName is the file that says where the socket is, in a home too deep to hold it.
	pointerName   = "runtime.sock.path"
	outsidePrefix = "bobby-socket-"
	// maxSocketPath is under the limit of every system; macOS has the lowest, 104.
	maxSocketPath = 100
)

// Listen opens the home's socket, replacing a stale one. The caller holds the home's lock.
func Listen(home config.Home) (net.Listener, error) {
	removeSocket(home)
	path, err := chooseSocket(home)
	if err != nil {
		return nil, err
	}
	listener, err := net.Listen("unix", path)
	if err != nil {
		return nil, fmt.Errorf("cannot open the runtime's socket: %w", err)
	}
	if err := os.Chmod(path, disk.FileMode); err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	return homeListener{Listener: listener, home: home}, nil
}

type homeListener struct {
	net.Listener
	home config.Home
}

func (l homeListener) Close() error {
	defer removeSocket(l.home)
	return l.Listener.Close()
}

// Dial connects to the home's socket.
func Dial(ctx context.Context, home config.Home) (*Conn, error) {
	path := home.Path(socketName)
	if outside, ok := outsideSocket(home); ok {
		path = outside
	}
	socket, err := new(net.Dialer).DialContext(ctx, "unix", path)
	if err != nil {
		return nil, err
	}
	return NewConn(socket), nil
}

func chooseSocket(home config.Home) (string, error) {
	if path := home.Path(socketName); len(path) <= maxSocketPath {
		return path, nil
	}
	base := os.TempDir()
	if len(base) > maxSocketPath/2 && runtime.GOOS != "windows" {
		base = "/tmp"
	}
	dir, err := os.MkdirTemp(base, outsidePrefix)
	if err != nil {
		return "", fmt.Errorf("the home's path is too long for a socket, and there is no other place for one: %w", err)
	}
	path := filepath.Join(dir, socketName)
	return path, disk.WriteFile(home.Path(pointerName), []byte(path))
}

// outsideSocket follows the pointer, but only into a private directory: once a
// stale one has been swept away, another user could have taken its name.
func outsideSocket(home config.Home) (string, bool) {
	pointer, err := os.ReadFile(home.Path(pointerName))
	if err != nil {
		return "", false
	}
	dir := filepath.Dir(string(pointer))
	info, err := os.Lstat(dir)
	private := err == nil && info.IsDir() && (info.Mode().Perm() == disk.DirMode || runtime.GOOS == "windows")
	return filepath.Join(dir, socketName), private && strings.HasPrefix(filepath.Base(dir), outsidePrefix)
}

func removeSocket(home config.Home) {
	if outside, ok := outsideSocket(home); ok {
		os.Remove(outside)
		os.Remove(filepath.Dir(outside))
	}
	os.Remove(home.Path(pointerName))
	os.Remove(home.Path(socketName))
}
