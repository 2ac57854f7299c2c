// Package profile keeps the owner's browser profiles, and lends browsers to sessions.
//
// A browser starts when first needed, serves every session of its profile,
// starts again after it dies, and closes when idle. Only the agents that a
// pairing lists may use it. bobby deletes no directory that it did not make.
// A Pool is safe for concurrent use, and a home has only one at a time.
package profile

import (
	"cmp"
	"slices"
	"strings"

	"bobby/backend/wire"
)

// The profiles that need no pairing.
const (
	// Managed is disposable Chromium, with memory.
	Managed = "managed-chromium"
	// UnpairedFirefox is disposable Firefox, without memory.
	UnpairedFirefox = "firefox"
	// Preferred is what a session reports when [browser] prefer chose its engine.
	Preferred = "prefer"

	managedAlias = "default"
)

// profile is a pairing, or one of the built-in profiles.
type profile struct {
	ID     string      `json:"id"`
	Engine wire.Engine `json:"engine"`
	// Dir is the person's own directory. With neither it nor URL, bobby made one.
	Dir   string           `json:"dir,omitempty"`
	URL   string           `json:"url,omitempty"`
	Allow []wire.AgentName `json:"allow"`
	// Running is the owner's everyday Chrome. Dir, once known, says which.
	Running bool `json:"running,omitempty"`
	// GridMark is set when URL is a Selenium Grid, where it labels the sessions of this pairing.
	GridMark string `json:"gridMark,omitempty"`
	// MadeAt is where bobby made the directory, if a Snap could not have read the usual place.
	MadeAt string `json:"madeAt,omitempty"`
	// Shown means that the owner has opened it to sign in.
	Shown bool `json:"shown,omitempty"`
}

var builtIn = []profile{{ID: Managed, Engine: wire.Chromium}, {ID: UnpairedFirefox, Engine: wire.Firefox}}

func (p profile) disposable() bool { return p.ID == Managed || p.ID == UnpairedFirefox }
func (p profile) ownsDir() bool    { return !p.disposable() && p.Dir == "" && !p.attached() }
func (p profile) attached() bool   { return p.URL != "" || p.Running }
func (p profile) remembers() bool  { return p.ID != UnpairedFirefox }

func (p profile) allows(principal string) bool {
	return p.disposable() || slices.Contains(p.Allow, wire.AgentName(principal))
}

func reserved(id string) bool {
	return slices.Contains([]string{Managed, UnpairedFirefox, Preferred, managedAlias, string(wire.Chromium)}, strings.ToLower(id))
}

// defaultID is the profile of a session that names none.
func (p *Pool) defaultID() string {
	settings := p.settings()
	switch {
	case settings.Profile == "" && len(settings.Prefer) > 0:
		return Preferred
	case settings.Profile == managedAlias:
		return Managed
	default:
		return cmp.Or(settings.Profile, Managed)
	}
}

// named finds a profile. The built-in ones work even when the pairings cannot be read.
func (p *Pool) named(id string) (profile, error) {
	if id == managedAlias {
		id = Managed
	}
	if i := indexOf(builtIn, id); i >= 0 {
		return builtIn[i], nil
	}
	pairings, err := p.registry.load()
	if err != nil {
		return profile{}, err
	}
	if i := indexOf(pairings, id); i >= 0 {
		return pairings[i], nil
	}
	return profile{}, wire.Fail(wire.NotFound, "there is no profile %q", id).
		WithRepair("use %s or %s, or a profile that `bobby profile list` shows", Managed, UnpairedFirefox)
}

// paired finds a profile that is not built in.
func (p *Pool) paired(id string) (profile, error) {
	found, err := p.named(id)
	if err == nil && found.disposable() {
		err = wire.Fail(wire.InvalidRequest, "%s is built in, and keeps no sign-ins", found.ID).
			WithRepair("make a durable profile with `bobby profile pair ID --engine %s`", found.Engine)
	}
	return found, err
}

func indexOf(profiles []profile, id string) int {
	return slices.IndexFunc(profiles, func(p profile) bool { return p.ID == id })
}

// MemoryOf returns the name under which a profile remembers; "" is the default
// profile, or managed Chromium where the default remembers nothing.
func (p *Pool) MemoryOf(id string) (string, error) {
	if id == "" {
		if id = p.defaultID(); id == Preferred || id == UnpairedFirefox {
			return Managed, nil
		}
	}
	found, err := p.named(id)
	if err != nil {
		return "", err
	}
	if !found.remembers() {
		return "", wire.Fail(wire.InvalidRequest, "unpaired Firefox has no memory").
			WithRepair("use %s, or pair a profile with `bobby profile pair ID --engine firefox`", Managed)
	}
	return found.ID, nil
}

// Memories names the profiles that remember, the default one first.
func (p *Pool) Memories() []string {
	names := []string{Managed}
	pairings, _ := p.registry.load() // Checks reports a registry that cannot be read
	for _, pairing := range pairings {
		names = append(names, pairing.ID)
	}
	if i := slices.Index(names, p.defaultID()); i > 0 {
		names = append([]string{names[i]}, slices.Delete(names, i, i+1)...)
	}
	return names
}

// MemoryFor is MemoryOf for an agent, who may read only the memory of a profile that it may use.
func (p *Pool) MemoryFor(id, principal string) (string, error) {
	name, err := p.MemoryOf(id)
	if err != nil {
		return "", err
	}
	if found, err := p.named(name); err != nil || !found.allows(principal) {
		return "", wire.Fail(wire.NotFound, "there is no profile %q that this agent may use", name).
			WithRepair("ask the owner to allow this agent on it, or use %s", Managed)
	}
	return name, nil
}
