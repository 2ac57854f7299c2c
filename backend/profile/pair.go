package profile

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"bobby/backend/auth"
	"bobby/backend/browser/chromium"
	"bobby/backend/disk"
	"bobby/backend/wire"
)

// madeMark is in every profile directory that bobby made, and so may delete.
const madeMark = ".made-by-bobby"

// Pair adds a durable profile. Pairing an id again changes its agents, or its
// address if it has one.
func (p *Pool) Pair(request wire.Pairing) (wire.Profile, error) {
	p.editing.Lock()
	defer p.editing.Unlock()
	pairings, err := p.registry.load()
	if err != nil {
		return wire.Profile{}, err
	}
	pairing, err := p.pairingFor(request, pairings)
	if err == nil && pairing.ownsDir() {
		err = disk.WriteFile(filepath.Join(p.dirOf(pairing), madeMark), nil)
	}
	if err != nil {
		return wire.Profile{}, err
	}
	paired, err := p.store(pairing, pairings)
	if err == nil && pairing.onGrid() {
		if problem := p.checkGrid(pairing); problem != nil {
			paired.Problem = problem.Error()
		}
	}
	return paired, err
}

// Allow replaces a profile's agents, and ends the leases of any other.
func (p *Pool) Allow(id string, agents []wire.AgentName) (wire.Profile, error) {
	p.editing.Lock()
	defer p.editing.Unlock()
	pairing, err := p.paired(id)
	if err != nil {
		return wire.Profile{}, err
	}
	pairings, err := p.registry.load()
	if err != nil {
		return wire.Profile{}, err
	}
	pairing.Allow = agents
	return p.store(pairing, pairings)
}

// Disallow takes an agent off every profile, so that a later agent of that name inherits none.
func (p *Pool) Disallow(agent wire.AgentName) error {
	pairings, err := p.registry.load()
	for _, pairing := range pairings {
		if i := slices.Index(pairing.Allow, agent); i >= 0 && err == nil {
			_, err = p.Allow(pairing.ID, slices.Delete(pairing.Allow, i, i+1))
		}
	}
	return err
}

// store saves a new or changed pairing among the others.
func (p *Pool) store(pairing profile, pairings []profile) (wire.Profile, error) {
	pairing.Allow = append([]wire.AgentName{}, slices.Compact(slices.Sorted(slices.Values(pairing.Allow)))...)
	if i := indexOf(pairings, pairing.ID); i >= 0 {
		pairings[i] = pairing
	} else {
		pairings = append(pairings, pairing)
	}
	if err := p.registry.save(pairings); err != nil {
		return wire.Profile{}, err
	}
	p.mu.Lock()
	if h := p.hosts[pairing.ID]; h != nil {
		if h.options.AttachURL != pairing.URL {
			h.stop()
		}
		for lease := range h.leases {
			if !pairing.allows(lease.principal) {
				lease.end()
			}
		}
	}
	p.mu.Unlock()
	return p.describe(pairing), nil
}

func (p *Pool) pairingFor(request wire.Pairing, pairings []profile) (profile, error) {
	if err := request.Validate(); err != nil {
		return profile{}, err
	}
	if reserved(request.ID) {
		return profile{}, refuse("the id %q is reserved", request.ID).WithRepair("choose another, such as work or personal")
	}
	pairing := profile{ID: request.ID, Engine: request.Engine, URL: request.URL, Allow: request.Allow, Running: request.Running}
	if request.Grid != "" {
		pairing.URL, pairing.GridMark = request.Grid, rand.Text()[:12]
	}
	var err error
	if request.Dir != "" {
		if pairing.Dir, err = p.usableDir(request.Dir, pairing); err != nil {
			return profile{}, err
		}
	} else if request.Running {
		// Kept, so that agents never get another browser's sign-ins. With none running yet, any will do.
		pairing.Dir, _, _ = chromium.FindRunning(p.life, "")
	}
	if snap := p.snapDir(pairing.Engine); snap != "" && pairing.ownsDir() {
		pairing.MadeAt = filepath.Join(snap, pairing.ID)
	}
	allow := []wire.AgentName{auth.Local}
	for _, other := range pairings {
		switch {
		case request.OnlyNew && strings.EqualFold(other.ID, pairing.ID):
			return profile{}, refuse("there is a profile %q already", other.ID).WithRepair("choose another id, or change that profile's agents in its row")
		case other.ID == pairing.ID && other.Running && pairing.Running:
			allow, pairing.Dir = other.Allow, cmp.Or(pairing.Dir, other.Dir)
		case other.ID == pairing.ID && other.Engine == pairing.Engine && other.Dir == pairing.Dir && (other.URL == "") == (pairing.URL == "") && other.Running == pairing.Running && other.onGrid() == pairing.onGrid():
			pairing.GridMark = other.GridMark
			allow, pairing.MadeAt, pairing.Shown = other.Allow, other.MadeAt, other.Shown
		case strings.EqualFold(other.ID, pairing.ID): // some file systems ignore case
			return profile{}, refuse("%q is already paired with another browser or directory", other.ID).
				WithRepair("choose another id, or run `bobby profile remove %s` first", other.ID)
		case pairing.Dir != "" && other.Dir == pairing.Dir:
			return profile{}, refuse("that directory is already paired, as %q", other.ID).WithRepair("use that profile")
		}
	}
	if pairing.Allow == nil {
		pairing.Allow = allow
	}
	if dir := p.dirOf(pairing); pairing.ownsDir() && !isEmpty(dir) && !exists(dir, madeMark) {
		return profile{}, refuse("%s exists, and bobby did not make it", dir).WithRepair("move it elsewhere and pair it with --dir, or choose another id")
	}
	return pairing, nil
}

// usableDir returns the real path of a person's profile, if a browser may run on it.
func (p *Pool) usableDir(given string, pairing profile) (string, error) {
	name := pairing.Engine
	if !filepath.IsAbs(given) {
		return "", wire.Invalid("dir", "must be an absolute path")
	}
	dir, err := filepath.EvalSymlinks(given)
	if err == nil {
		_, err = os.ReadDir(dir)
	}
	if err != nil {
		return "", refuse("%s is not a directory that can be read: %v", given, errors.Unwrap(err)).
			WithRepair("give an existing profile's directory, or leave it out to have bobby make one")
	}
	own, _ := filepath.EvalSymlinks(p.dir) // empty until bobby has a profile
	if own != "" && strings.HasPrefix(dir+string(filepath.Separator), own+string(filepath.Separator)) {
		return "", refuse("%s is inside bobby's own profiles directory", given).WithRepair("leave out the directory, or move it elsewhere first")
	}
	if why := unfit(dir, name, pairing.Running); why != "" {
		return "", refuse("%s %s", given, why).WithRepair("give a %s profile's directory, or leave it out to have bobby make one", engines[name].title)
	}
	return dir, nil
}

// unfit says why a directory is not a profile of this engine.
func unfit(dir string, name wire.Engine, running bool) string {
	for other, engine := range engines {
		if other != name && exists(dir, engine.marker) {
			return fmt.Sprintf("is a %s profile", engine.title)
		}
	}
	home, _ := os.UserHomeDir()
	switch {
	case dir == home:
		return "is your home directory"
	case exists(dir, "profiles.ini"):
		return "holds Firefox's profiles, and is not one itself"
	case exists(dir, "Preferences") && exists(filepath.Dir(dir), engines[wire.Chromium].marker):
		return "is only a part of the Chromium profile at " + filepath.Dir(dir)
	case isChromesOwn(dir) && !running:
		return "is Chrome's everyday profile, which can be paired only as the running Chrome (--running)"
	case !isEmpty(dir) && !slices.ContainsFunc(engines[name].signs, func(file string) bool { return exists(dir, file) }):
		return fmt.Sprintf("holds other files, and is not a %s profile", engines[name].title)
	default:
		return ""
	}
}

func isChromesOwn(dir string) bool {
	return slices.ContainsFunc([]string{"/.config/google-chrome", "/Application Support/Google/Chrome", "/Google/Chrome/User Data"},
		func(suffix string) bool { return strings.HasSuffix(filepath.ToSlash(dir), suffix) })
}

func refuse(format string, args ...any) *wire.Failure {
	return wire.Fail(wire.InvalidRequest, format, args...)
}

func exists(path ...string) bool {
	_, err := os.Stat(filepath.Join(path...))
	return !errors.Is(err, fs.ErrNotExist)
}

func isEmpty(dir string) bool {
	entries, _ := os.ReadDir(dir) // a missing one is empty
	return len(entries) == 0
}
