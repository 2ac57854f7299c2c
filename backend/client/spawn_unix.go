//go:build unix

package client

import "syscall"

// detached keeps a signal to the first agent's process group from reaching the runtime that all agents share.
func detached() []*syscall.SysProcAttr { return []*syscall.SysProcAttr{{Setsid: true}} }
