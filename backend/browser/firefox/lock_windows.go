package firefox

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"golang.org/x/sys/windows"
)

// lockHolder reports whether a process has the profile open; Windows does not say which.
func lockHolder(dir string) (pid int, locked bool) {
	file, err := os.Open(filepath.Join(dir, "parent.lock"))
	if err == nil {
		file.Close()
	}
	return 0, errors.Is(err, windows.ERROR_SHARING_VIOLATION)
}

// endOrphan has nothing to do: Firefox runs in a job that ends with the runtime.
func endOrphan(context.Context, string, int, int) {}
