//go:build unix

package disk

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
)

// SyncDir makes the creations, renames and removals in a directory durable.
func SyncDir(path string) error {
	dir, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(dir.Sync(), dir.Close())
}

// Free is the number of bytes that can still be written beside path.
func Free(path string) (uint64, error) {
	var volume syscall.Statfs_t
	if err := syscall.Statfs(path, &volume); err != nil {
		return 0, err
	}
	return volume.Bavail * uint64(volume.Bsize), nil
}

func allocated(info fs.FileInfo) int64 {
	const blockSize = 512
	if stat, ok := info.Sys().(*syscall.Stat_t); ok {
		return min(info.Size(), stat.Blocks*blockSize)
	}
	return info.Size()
}

// KeepPrivate makes every file that this process, its libraries and its
// children create from now on owner-only.
func KeepPrivate() { syscall.Umask(0o077) }
