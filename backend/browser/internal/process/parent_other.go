//go:build unix && !linux

package process

import "syscall"

// endWithParent has no system support here. Chromium exits when its pipe
// closes, and the next start ends a Firefox that was left behind.
func endWithParent(*syscall.SysProcAttr) {}
