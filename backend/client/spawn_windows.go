package client

import (
	"syscall"

	"golang.org/x/sys/windows"
)

// detached lists the ways to keep the first agent's console, and its host's job,
// from ending the runtime that all agents share. A job may forbid the first.
func detached() []*syscall.SysProcAttr {
	const apart = windows.CREATE_NEW_PROCESS_GROUP | windows.DETACHED_PROCESS
	return []*syscall.SysProcAttr{{CreationFlags: apart | windows.CREATE_BREAKAWAY_FROM_JOB}, {CreationFlags: apart}}
}
