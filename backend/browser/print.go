package browser

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"bobby/backend/disk"
	"bobby/backend/wire"
)

// PDF prints the page, without its password, code and card fields.
func (p *Page) PDF(ctx context.Context) (file []byte, err error) {
	defer func() {
		restoring, cancel := context.WithTimeout(context.WithoutCancel(ctx), childLimit)
		defer cancel()
		_, _ = AskShown[any](restoring, p, "showSensitive", nil) // a page that does not answer has greater troubles
	}()
	if _, complete, err := AskWithin[any](ctx, p, nil, "hideSensitive", nil); err != nil {
		return nil, err
	} else if !complete {
		return nil, ErrStale // a frame that did not answer may be showing a card number
	}
	err = p.do(ctx, answerLimit, func(ctx context.Context) (err error) {
		file, err = p.driver.PDF(ctx)
		return err
	})
	return file, err
}

// SaveFile puts a file of bobby's making among the page's downloads, and never overwrites another.
func (p *Page) SaveFile(name, extension string, data []byte) (wire.Download, error) {
	if !strings.EqualFold(filepath.Ext(name), extension) {
		name += extension
	}
	path, err := reserve(p.options.DownloadDir, safeFileName(name))
	if err == nil {
		if err = os.WriteFile(path, data, disk.FileMode); err != nil {
			err = errors.Join(err, os.Remove(path))
		}
	}
	if err != nil {
		return wire.Download{}, wire.Fail(wire.ResourceExhausted, "cannot write the file: %v", err).WithRepair("ask the owner to free some disk space")
	}
	return wire.Download{Filename: filepath.Base(path), State: "completed", Path: path, Bytes: int64(len(data))}, nil
}
