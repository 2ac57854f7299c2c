//go:build unix

package firefox

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"syscall"
	"time"
)

const orphanExitTime = 10 * time.Second

// lockHolder returns the process that has the profile open.
func lockHolder(dir string) (pid int, locked bool) {
	file, err := os.Open(filepath.Join(dir, ".parentlock"))
	if err != nil {
		return 0, false
	}
	defer file.Close()
	lock := syscall.Flock_t{Type: syscall.F_WRLCK}
	if syscall.FcntlFlock(file.Fd(), syscall.F_GETLK, &lock) != nil {
		return 0, false
	}
	return int(lock.Pid), lock.Type != syscall.F_UNLCK
}

// endOrphan ends bobby's Firefox if the runtime that started it is gone.
func endOrphan(ctx context.Context, dir string, browser, runtime int) {
	if browser <= 0 || !errors.Is(syscall.Kill(runtime, 0), syscall.ESRCH) || syscall.Kill(browser, syscall.SIGKILL) != nil {
		return
	}
	for start := time.Now(); InUse(dir) && ctx.Err() == nil && time.Since(start) < orphanExitTime; {
		time.Sleep(10 * time.Millisecond)
	}
}
