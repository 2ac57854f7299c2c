//go:build unix

package process

import (
	"os/exec"
	"syscall"
)

// startTied starts cmd in a process group of its own, so that a terminal's
// Ctrl-C reaches only the runtime, which then closes the browser cleanly.
func startTied(cmd *exec.Cmd) (killHelpers func(), err error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	endWithParent(cmd.SysProcAttr)
	return func() { _ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }, cmd.Start()
}
