package chromium

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
)

func passPipes(cmd *exec.Cmd, in, out *os.File) error {
	handles := []syscall.Handle{syscall.Handle(in.Fd()), syscall.Handle(out.Fd())}
	for _, handle := range handles {
		if err := syscall.SetHandleInformation(handle, syscall.HANDLE_FLAG_INHERIT, syscall.HANDLE_FLAG_INHERIT); err != nil {
			return err
		}
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{AdditionalInheritedHandles: handles}
	cmd.Args = append(cmd.Args, fmt.Sprintf("--remote-debugging-io-pipes=%d,%d", handles[0], handles[1]))
	return nil
}

// InUse reports whether a browser has the profile open.
func InUse(dir string) bool {
	// Windows deletes this file when its owner exits, however that happens.
	_, err := os.Stat(filepath.Join(dir, "lockfile"))
	return dir != "" && err == nil
}
