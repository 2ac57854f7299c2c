package profile

import (
	"cmp"
	"net/url"
	"slices"

	"bobby/backend/browser/chromium"
	"bobby/backend/browser/firefox"
	"bobby/backend/wire"
)

// List returns the built-in profiles, then the paired ones.
func (p *Pool) List() ([]wire.Profile, error) {
	pairings, err := p.registry.load()
	if err != nil {
		return nil, err
	}
	var profiles []wire.Profile
	for _, each := range slices.Concat(builtIn, pairings) {
		profiles = append(profiles, p.describe(each))
	}
	return profiles, nil
}

// Discover returns the person's Firefox profiles that are not paired yet.
func (p *Pool) Discover() ([]wire.FoundProfile, error) {
	pairings, err := p.registry.load()
	if err != nil {
		return nil, err
	}
	found := []wire.FoundProfile{}
	for _, each := range firefox.Profiles() {
		if !slices.ContainsFunc(pairings, func(pairing profile) bool { return pairing.Dir == each.Dir }) {
			found = append(found, wire.FoundProfile{Name: each.Name, Engine: wire.Firefox, Dir: each.Dir})
		}
	}
	return found, nil
}

func (p *Pool) describe(of profile) wire.Profile {
	described := wire.Profile{
		ID: of.ID, Engine: of.Engine, BuiltIn: of.disposable(),
		Dir: cmp.Or(p.dirOf(of), of.Dir), Running: of.Running, Grid: of.onGrid(), OwnsDir: of.ownsDir(), URL: withoutCredentials(of.URL),
		Allow:     append([]wire.AgentName{}, of.Allow...),
		IsDefault: of.ID == p.defaultID(), Remembers: of.remembers(),
	}
	if err := p.problem(of); err != nil {
		described.Problem = err.Error()
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	described.Open = p.taken[of.ID]
	if h := p.hosts[of.ID]; h != nil && h.life.Err() == nil {
		described.Sessions = len(h.leases)
	}
	return described
}

// withoutCredentials drops the parts in which a grid's address carries its key.
func withoutCredentials(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	parsed.User, parsed.RawQuery, parsed.Fragment = nil, "", ""
	return parsed.String()
}

// problem says why a session would not start, without trying one.
func (p *Pool) problem(of profile) error {
	if of.Running && !p.holds(of.ID) {
		_, _, err := chromium.FindRunning(p.life, of.Dir)
		return err
	}
	if of.attached() {
		return nil
	}
	engine := engines[of.Engine]
	if _, err := engine.find(engine.executable(p.settings())); err != nil || of.disposable() {
		return err
	}
	if err := p.checkDir(of); err != nil {
		return err
	}
	if !p.holds(of.ID) && engine.inUse(p.dirOf(of)) {
		return wire.Fail(wire.BrowserLaunchFailed, "the profile is already open in %s", engine.title).
			WithRepair("quit that browser before an agent uses it")
	}
	return nil
}

// checkDir keeps a browser from making an empty profile where a person's has gone.
func (p *Pool) checkDir(of profile) error {
	dir := p.dirOf(of)
	if dir == "" {
		return nil
	}
	if !exists(dir) {
		return wire.Fail(wire.BrowserLaunchFailed, "the directory of the profile %q is missing: %s", of.ID, dir).
			WithRepair("put it back, or remove the profile and pair it again")
	}
	return p.checkSnap(of, dir)
}

// holds reports whether the browser on a profile, if there is one, is bobby's.
func (p *Pool) holds(id string) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	h := p.hosts[id]
	if h == nil || p.taken[id] {
		return p.taken[id]
	}
	select {
	case <-h.gone:
		return false
	default:
		return true
	}
}
