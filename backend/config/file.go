package config

import (
	"io/fs"
	"os"
	"sync"
)

// File is a config file that a running program follows. It is safe for
// concurrent use.
type File struct {
	path string

	mu      sync.Mutex
	current Config
	seen    fs.FileInfo // nil while the file is missing
	fault   error
}

// Open loads a config file, as Load does.
func Open(path string) (*File, error) {
	file := &File{path: path}
	file.seen, _ = os.Stat(path)
	var err error
	if file.current, err = Load(path); err != nil {
		return nil, err
	}
	return file, nil
}

// Path is where the file is, or would be.
func (f *File) Path() string { return f.path }

// Current is the configuration as the file now stands or, while the file is
// broken, as it last stood. Callers must not change its maps and lists.
func (f *File) Current() Config {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.refresh()
	return f.current
}

// Fault is what is now wrong with the file, if anything.
func (f *File) Fault() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.refresh()
	return f.fault
}

// Edit changes the file, as the function Edit does.
func (f *File) Edit(change func(*Config)) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	edited, err := Edit(f.path, change)
	if err == nil {
		f.current, f.fault = edited, nil
	}
	return err
}

func (f *File) refresh() {
	info, _ := os.Stat(f.path)
	if unchanged(f.seen, info) {
		return
	}
	f.seen = info
	var loaded Config
	if loaded, f.fault = Load(f.path); f.fault == nil {
		f.current = loaded
	}
}

func unchanged(a, b fs.FileInfo) bool {
	if a == nil || b == nil {
		return a == nil && b == nil
	}
	return os.SameFile(a, b) && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime())
}
