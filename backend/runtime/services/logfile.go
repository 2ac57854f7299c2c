package services

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"

	"bobby/backend/disk"
)

const (
	logName        = "bobby.log"
	earlierLogName = "bobby.1.log"
)

// logFile is the log and the one before it. Lines are few, so the file is open
// only for each write, and can be rewritten or deleted at any time.
type logFile struct {
	dir      string
	maxBytes int64
	mu       sync.Mutex
}

func (l *logFile) Write(line []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if err := disk.MakeDir(l.dir); err != nil {
		return 0, err
	}
	path := filepath.Join(l.dir, logName)
	if info, err := os.Stat(path); err == nil && info.Size()+int64(len(line)) > l.maxBytes {
		if err := os.Rename(path, filepath.Join(l.dir, earlierLogName)); err != nil {
			return 0, err
		}
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, disk.FileMode)
	if err != nil {
		return 0, err
	}
	written, err := file.Write(line)
	return written, errors.Join(err, file.Close())
}

// removeLines takes the lines that match out of every file among the logs.
func (l *logFile) removeLines(match func(line []byte) bool) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	return disk.WalkFiles(l.dir, func(path string, _ fs.FileInfo) error {
		data, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		var kept []byte
		for line := range bytes.Lines(data) {
			if !match(line) {
				kept = append(kept, line...)
			}
		}
		if len(kept) == len(data) {
			return nil
		}
		return disk.WriteFile(path, kept)
	})
}

// RemoveBefore takes out the lines that were logged before a time.
func (l *logFile) RemoveBefore(cutoff time.Time) error {
	return l.removeLines(func(line []byte) bool {
		stamp, _, _ := bytes.Cut(bytes.TrimPrefix(line, []byte("time=")), []byte(" "))
		at, err := time.Parse(time.RFC3339, string(stamp))
		return err == nil && at.Before(cutoff)
	})
}
