package profile

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"bobby/backend/browser"
	"bobby/backend/wire"
)

// snapDir stands in for the pool's directory if an engine's browser is a Snap, and is else "".
func (p *Pool) snapDir(name wire.Engine) string {
	engine := engines[name]
	program, err := engine.find(engine.executable(p.settings()))
	if err != nil {
		return ""
	}
	dir := browser.SnapDir(program)
	if dir == "" {
		return ""
	}
	home := sha256.Sum256([]byte(p.dir)) // each of bobby's homes has its own
	return filepath.Join(dir, fmt.Sprintf("%x", home[:4]))
}

// scratchFor is where an engine's disposable files go.
func (p *Pool) scratchFor(name wire.Engine) string {
	if dir := p.snapDir(name); dir != "" {
		return filepath.Join(dir, ".scratch", filepath.Base(p.scratch))
	}
	return p.scratch
}

func (p *Pool) scratchDirs() []string {
	return []string{p.scratch, p.scratchFor(wire.Chromium), p.scratchFor(wire.Firefox)}
}

// checkSnap refuses a directory that a Snap cannot use: it gets only its own
// folder, removable drives, and the parts of the home that are not hidden.
func (p *Pool) checkSnap(of profile, dir string) error {
	if p.snapDir(of.Engine) == "" || strings.HasPrefix(dir, "/media/") || strings.HasPrefix(dir, "/mnt/") {
		return nil
	}
	home, _ := os.UserHomeDir()
	if inside, err := filepath.Rel(home, dir); err == nil && !strings.HasPrefix(inside, ".") {
		return nil
	}
	return wire.Fail(wire.BrowserLaunchFailed, "%s is a Snap, which cannot read the profile at %s", engines[of.Engine].title, dir).
		WithRepair("pair a new profile, which bobby puts where the Snap can read it, or install a browser that is not a Snap")
}
