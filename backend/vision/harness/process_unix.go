//go:build unix

package harness

import (
	"os/exec"
	"syscall"
)

// killTreeOnCancel reaches the children of a launcher such as npx too.
func killTreeOnCancel(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}
