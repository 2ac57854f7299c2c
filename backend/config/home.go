package config

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"bobby/backend/disk"
)

// HomeEnv is the variable that names the home.
const HomeEnv = "BOBBY_HOME"

// Home is the directory that holds all of bobby's state.
type Home string

// FindHome returns $BOBBY_HOME, or else "bobby" in the OS config directory.
func FindHome() (Home, error) {
	dir := os.Getenv(HomeEnv)
	if dir == "" {
		base, err := os.UserConfigDir()
		if err != nil {
			return "", fmt.Errorf("there is no directory for bobby's state (%w); set %s", err, HomeEnv)
		}
		dir = filepath.Join(base, "bobby")
	}
	dir, err := filepath.Abs(ExpandTilde(dir))
	return Home(dir), err
}

// Ensure creates the home and its uploads directory, and makes the home owner-only.
func (h Home) Ensure() error {
	err := disk.MakeDir(h.UploadsDir())
	if err == nil {
		err = os.Chmod(string(h), disk.DirMode)
	}
	if err != nil {
		return fmt.Errorf("cannot use %s as bobby's home (%w); set %s to a directory of your own", h, err, HomeEnv)
	}
	return nil
}

// Path joins elements onto the home.
func (h Home) Path(elements ...string) string {
	return filepath.Join(append([]string{string(h)}, elements...)...)
}

// ConfigFile is the config file used when --config names no other.
func (h Home) ConfigFile() string { return h.Path("config.toml") }

// ContextDir holds one memory store per profile, and nothing else.
func (h Home) ContextDir() string { return h.Path("context") }

// JournalDir holds what prevents a second submit.
func (h Home) JournalDir() string { return h.Path("journal") }

// HistoryDir holds what agents did.
func (h Home) HistoryDir() string { return h.Path("history") }

// ProfilesDir holds the browser profiles that bobby made.
func (h Home) ProfilesDir() string { return h.Path("profiles") }

// UploadsDir is the upload root that every home has.
func (h Home) UploadsDir() string { return h.Path("uploads") }

// DownloadsDir holds downloaded files.
func (h Home) DownloadsDir() string { return h.Path("downloads") }

// ArtifactsDir holds screenshots.
func (h Home) ArtifactsDir() string { return h.Path("artifacts") }

// LogsDir holds the runtime's logs.
func (h Home) LogsDir() string { return h.Path("logs") }

// ExpandTilde replaces a leading "~" with the user's home directory.
func ExpandTilde(path string) string {
	rest, found := strings.CutPrefix(path, "~")
	if !found || (rest != "" && !os.IsPathSeparator(rest[0])) {
		return path
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return path
	}
	return filepath.Join(home, rest)
}
