package process

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"

	"bobby/backend/wire"
)

// Program says where a family of browsers gets installed.
type Program struct {
	Name      string // for messages
	Install   string // what to install when none is found
	ConfigKey string // the [browser] key that names one
	Commands  []string
	// Linux holds absolute paths. MacOS is relative to an Applications
	// folder, and Windows to a program folder.
	Linux, MacOS, Windows []string
}

// Find returns the configured program, or else the first one installed.
func (p Program) Find(configured string) (string, error) {
	if configured != "" {
		path, err := exec.LookPath(configured)
		if err != nil {
			return "", wire.Fail(wire.BrowserLaunchFailed, "[browser] %s names %s, which cannot be run: %v",
				p.ConfigKey, configured, errors.Unwrap(err)).
				WithRepair("correct it in config.toml, or remove it and install %s", p.Install)
		}
		return path, nil
	}
	for _, candidate := range append(p.Commands, p.places()...) {
		if path, err := exec.LookPath(candidate); err == nil {
			return path, nil
		}
	}
	return "", wire.Fail(wire.BrowserLaunchFailed, "%s was not found", p.Name).
		WithRepair("install %s, or set [browser] %s in config.toml", p.Install, p.ConfigKey)
}

// LaunchFailure says why the program did not start.
func (p Program) LaunchFailure(reason any) error {
	return wire.Fail(wire.BrowserLaunchFailed, "%s did not start: %v", p.Name, reason).
		WithRepair("run `bobby doctor`, and check [browser] %s and headless in config.toml", p.ConfigKey)
}

// InUseFailure says that another browser process holds the profile.
func (p Program) InUseFailure(dir string) error {
	return wire.Fail(wire.BrowserLaunchFailed, "the profile at %s is already open in another %s", dir, p.Name).
		WithRepair("quit that %s and try again, or pair the running browser with `bobby profile pair --url`", p.Name)
}

// AttachFailure says why a running browser could not be reached. It leaves out
// the address, which for a grid holds a credential.
func (p Program) AttachFailure(err error) error {
	for inner := err; inner != nil && wire.FailureOf(err).Code == wire.Internal; inner = errors.Unwrap(inner) {
		err = inner
	}
	return wire.Fail(wire.BrowserLaunchFailed, "could not attach to %s: %s", p.Name, wire.FailureOf(err).Message).
		WithRepair("start it with --remote-debugging-port, or pair the profile again with its current address")
}

func (p Program) places() []string {
	switch runtime.GOOS {
	case "darwin":
		return under(p.MacOS, "/Applications", os.ExpandEnv("$HOME/Applications"))
	case "windows":
		return under(p.Windows, os.Getenv("ProgramFiles"), os.Getenv("ProgramFiles(x86)"), os.Getenv("LocalAppData"))
	default:
		return p.Linux
	}
}

func under(paths []string, roots ...string) []string {
	var joined []string
	for _, path := range paths {
		for _, root := range roots {
			if root != "" {
				joined = append(joined, filepath.Join(root, path))
			}
		}
	}
	return joined
}
