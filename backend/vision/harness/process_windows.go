package harness

import (
	"os/exec"
	"syscall"

	"golang.org/x/sys/windows"
)

// killTreeOnCancel keeps the default, which ends the harness itself; its
// children end when their input closes. No console window opens for it.
func killTreeOnCancel(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW}
}
