package disk

import (
	"io/fs"

	"golang.org/x/sys/windows"
)

// SyncDir does nothing: Windows cannot sync a directory, and NTFS journals renames.
func SyncDir(string) error { return nil }

// Free is the number of bytes that can still be written beside path.
func Free(path string) (uint64, error) {
	name, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return 0, err
	}
	var free uint64
	err = windows.GetDiskFreeSpaceEx(name, &free, nil, nil)
	return free, err
}

func allocated(info fs.FileInfo) int64 { return info.Size() }

// KeepPrivate does nothing: files inherit the access list of the user's directory.
func KeepPrivate() {}
