// Package disk writes files that only their owner can read and that survive a crash.
//
// Once a function returns nil its change is on disk. After a crash, a file is
// wholly old or wholly new.
package disk

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// The modes of everything that bobby creates.
const (
	FileMode fs.FileMode = 0o600
	DirMode  fs.FileMode = 0o700
)

// MakeDir creates a directory and its missing parents.
func MakeDir(path string) error { return os.MkdirAll(path, DirMode) }

// WriteFile replaces a file in one step, creating its directory if need be.
// It writes through a symbolic link, so that a linked dotfile stays linked.
func WriteFile(path string, data []byte) error {
	if linked, err := filepath.EvalSymlinks(path); err == nil {
		path = linked
	}
	dir := filepath.Dir(path)
	if err := MakeDir(dir); err != nil {
		return err
	}
	draft, err := os.CreateTemp(dir, "."+filepath.Base(path)+".*")
	if err != nil {
		return err
	}
	_, err = draft.Write(data)
	if err = errors.Join(err, draft.Sync(), draft.Close()); err == nil {
		err = os.Rename(draft.Name(), path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(draft.Name()))
	}
	return SyncDir(dir)
}

// WalkFiles calls visit for each regular file under root. A missing root, or a
// file that vanishes during the walk, is not an error.
func WalkFiles(root string, visit func(path string, info fs.FileInfo) error) error {
	return filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			var info fs.FileInfo
			if info, err = entry.Info(); err == nil {
				err = visit(path, info)
			}
		}
		if errors.Is(err, fs.ErrNotExist) {
			return nil
		}
		return err
	})
}

// Usage is the space that the files under root take up, leaving out the holes
// of sparse files.
func Usage(root string) (int64, error) {
	var total int64
	err := WalkFiles(root, func(_ string, info fs.FileInfo) error {
		total += allocated(info)
		return nil
	})
	return total, err
}
