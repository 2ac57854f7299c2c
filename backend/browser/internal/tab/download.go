package tab

import (
	"crypto/rand"
	"errors"
	"io"
	"os"
	"path/filepath"

	"bobby/backend/browser/driver"
)

// Why a download left no file.
const (
	DownloadCut       = "the server refused it, or cut the connection before its end"
	DownloadElsewhere = "the browser saved it on its own machine"
)

// EndDownload moves the browser's finished file into dir, and emits
// DownloadEnded. With no file it failed for the cause given, and with no dir, or nobody left to tell, it is not kept.
func (t *Tab) EndDownload(id, file, cause, dir string) {
	ended := driver.DownloadEnded{ID: id, Cause: cause}
	if file != "" {
		ended.Cause = "its file could not be saved; the disk may be full"
		if path := filepath.Join(dir, rand.Text()); dir != "" && !t.IsClosed() && move(file, path) == nil {
			ended.Path, ended.Cause = path, ""
		}
		_ = os.Remove(file) // gone already if it was renamed
	}
	t.Emit(ended)
}

func move(from, to string) error {
	if err := os.MkdirAll(filepath.Dir(to), 0o700); err != nil {
		return err
	}
	if os.Rename(from, to) == nil {
		return os.Chmod(to, 0o600)
	}
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer func() { _ = source.Close() }()
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	if err = errors.Join(err, target.Close()); err != nil {
		_ = os.Remove(to)
	}
	return err
}
