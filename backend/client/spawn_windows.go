package client

import (
	"syscall"

	"golang.org/x/sys/windows"
)

// detached keeps the first agent's console from ending the runtime that all agents share.
func detached() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP | windows.DETACHED_PROCESS}
}
