package process

import (
	"os"
	"path/filepath"
	"strings"
	"time"
)

// Scratch is a directory that lasts as long as one browser.
type Scratch string

// NewScratch makes one under parent, or under the system's temporary directory.
func NewScratch(parent string) (Scratch, error) {
	if parent != "" {
		if err := os.MkdirAll(parent, 0o700); err != nil {
			return "", err
		}
	}
	dir, err := os.MkdirTemp(parent, "bobby-browser-")
	if err != nil {
		return "", err
	}
	scratch := Scratch(dir)
	for _, sub := range []string{scratch.Profile(), scratch.Downloads()} {
		if err := os.Mkdir(sub, 0o700); err != nil {
			scratch.Remove()
			return "", err
		}
	}
	return scratch, nil
}

// Profile is where a disposable profile goes.
func (s Scratch) Profile() string { return filepath.Join(string(s), "profile") }

// Downloads holds files until they are whole.
func (s Scratch) Downloads() string { return filepath.Join(string(s), "downloads") }

// Remove retries, since a dying helper may still be writing there.
func (s Scratch) Remove() {
	if s != "" {
		RemoveSocketDir(s.Profile())
	}
	for attempt := 0; os.RemoveAll(string(s)) != nil && attempt < 20; attempt++ {
		time.Sleep(50 * time.Millisecond)
	}
}

// RemoveSocketDir deletes the folder that a killed Chromium leaves in the system's
// temporary directory, to which its profile still links. No browser may be running on the profile.
func RemoveSocketDir(profile string) {
	socket, err := os.Readlink(filepath.Join(profile, "SingletonSocket"))
	if profile == "" || err != nil || !filepath.IsAbs(socket) || !strings.HasSuffix(socket, "/SingletonSocket") {
		return
	}
	// By name, so that a folder which holds anything else stays.
	dir := filepath.Dir(socket)
	for _, path := range []string{socket, filepath.Join(dir, "SingletonCookie"), dir} {
		_ = os.Remove(path)
	}
}
