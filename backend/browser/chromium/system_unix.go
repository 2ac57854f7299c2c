//go:build unix

package chromium

import (
	"net"
	"os"
	"os/exec"
	"path/filepath"
)

func passPipes(cmd *exec.Cmd, in, out *os.File) error {
	cmd.ExtraFiles = []*os.File{in, out}
	return nil
}

// InUse reports whether a browser has the profile open.
func InUse(dir string) bool {
	if dir == "" {
		return false
	}
	// The link stays behind after a crash, but nothing listens there any more.
	socket, err := os.Readlink(filepath.Join(dir, "SingletonSocket"))
	if err != nil {
		return false
	}
	conn, err := net.Dial("unix", socket)
	if err == nil {
		_ = conn.Close()
	}
	return err == nil
}
