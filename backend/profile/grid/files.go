package grid

import (
	"archive/zip"
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	"bobby/backend/disk"
	"bobby/backend/wire"
)

const (
	// maxFileBytes bounds a file, which the Grid's endpoints take only whole, zipped and in base64.
	maxFileBytes = 100 << 20
	downloadTime = 5 * time.Minute
)

var errTooLarge = fmt.Errorf("it is larger than the %d MiB that bobby moves through a Grid", maxFileBytes>>20)

// Upload implements driver.Remote.
func (s *session) Upload(ctx context.Context, paths []string) ([]string, error) {
	remote := make([]string, len(paths))
	for i, path := range paths {
		archive, err := zipped(path)
		if err == nil {
			err = s.grid.call(ctx, http.MethodPost, s.path("se/file"), map[string][]byte{"file": archive}, &remote[i])
		}
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if err != nil {
			return nil, wire.Fail(wire.BrowserCommandFailed, "file %d could not be sent to the Grid: %v", i+1, err).
				WithRepair("try again, or use a profile on this machine")
		}
	}
	return remote, nil
}

func zipped(path string) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && info.Size() > maxFileBytes {
		return nil, errTooLarge
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	entry, err := writer.Create(filepath.Base(path))
	if err != nil {
		return nil, err
	}
	_, err = entry.Write(data)
	err = errors.Join(err, writer.Close())
	return archive.Bytes(), err
}

// Download implements driver.Remote. The node's own name for the file names nothing here.
func (s *session) Download(path string) (string, error) {
	ctx, cancel := context.WithTimeout(s.life, downloadTime)
	defer cancel()
	name := path[strings.LastIndexAny(path, `/\`)+1:] // the node may run another system
	var file struct{ Contents []byte }
	if err := s.grid.call(ctx, http.MethodPost, s.path("se/files"), map[string]string{"name": name}, &file); err != nil {
		return "", fmt.Errorf("the Grid did not hand it over (its nodes need --enable-managed-downloads true): %w", err)
	}
	data, err := unzipped(file.Contents)
	if err != nil {
		return "", err
	}
	local := filepath.Join(s.grid.options.Browser.TempDir, rand.Text())
	return local, disk.WriteFile(local, data)
}

func unzipped(archive []byte) ([]byte, error) {
	reader, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	if err != nil || len(reader.File) != 1 {
		return nil, errors.New("the Grid's copy of it cannot be read")
	}
	if reader.File[0].UncompressedSize64 > maxFileBytes { // the reader holds an entry to its stated size
		return nil, errTooLarge
	}
	entry, err := reader.File[0].Open()
	if err != nil {
		return nil, err
	}
	defer func() { _ = entry.Close() }()
	return io.ReadAll(entry)
}
