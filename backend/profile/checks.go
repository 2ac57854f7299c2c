package profile

import (
	"cmp"
	"context"
	"net"
	"net/url"
	"slices"
	"time"

	"bobby/backend/browser/driver"
	"bobby/backend/wire"
)

const reachTime = 2 * time.Second

// StartChecks starts each browser that the settings or a pairing need, opens a page
// in it and closes it again. It returns a finding for each that would not.
func (p *Pool) StartChecks(ctx context.Context) []wire.Check {
	pairings, _ := p.registry.load() // Checks reports a registry that cannot be read
	var checks []wire.Check
	for _, each := range builtIn {
		paired := slices.ContainsFunc(pairings, func(other profile) bool { return other.Engine == each.Engine && !other.attached() })
		if p.problem(each) != nil || each.Engine == wire.Firefox && !paired && !p.wantsFirefox() {
			continue
		}
		if err := p.tryStarting(ctx, each); err != nil {
			failure := wire.FailureOf(err).WithRepair("mend or reinstall that browser, or name another under [browser] in config.toml")
			checks = append(checks, finding(string(each.Engine), engines[each.Engine].title, "", failure, each.ID == p.defaultID()))
		}
	}
	return checks
}

func (p *Pool) tryStarting(ctx context.Context, of profile) error {
	ctx, cancel := context.WithTimeout(ctx, launchTime)
	defer cancel()
	started, err := engines[of.Engine].start(ctx, p.options(of))
	if err != nil {
		return err
	}
	defer func() { _ = started.Close(ctx) }() // it kills one that will not quit
	tabs, err := started.NewContext(ctx, driver.ContextOptions{Isolated: true})
	if err == nil {
		_, err = tabs.NewPage(ctx)
	}
	return err
}

// Checks examines the browsers and each pairing, for doctor. A problem is a
// failure only where it stops a session that names no profile.
func (p *Pool) Checks() []wire.Check {
	var checks []wire.Check
	fallback := p.defaultID()
	for _, each := range builtIn {
		engine := engines[each.Engine]
		path, err := engine.find(engine.executable(p.settings()))
		check := finding(string(each.Engine), engine.title, path, err, each.ID == fallback)
		if err != nil && each.Engine == wire.Firefox && !p.wantsFirefox() {
			check.Severity, check.Message, check.Repair = wire.SeverityOK, "not installed, and no profile needs it", ""
		}
		checks = append(checks, check)
	}
	pairings, err := p.registry.load()
	if err != nil {
		checks = append(checks, finding("profiles", "Profiles", "", err, true))
	} else if err := p.defaultProblem(); err != nil {
		checks = append(checks, finding("default-profile", "Default profile", "", err, true))
	}
	for _, each := range pairings {
		place := engines[each.Engine].title + " at " + cmp.Or(p.dirOf(each), each.Dir, withoutCredentials(each.URL), "its everyday profile")
		err := cmp.Or(p.problem(each), p.reach(each))
		checks = append(checks, finding("profile:"+each.ID, "Profile "+each.ID, place, err, each.ID == fallback))
	}
	return checks
}

func finding(id, title, fine string, err error, needed bool) wire.Check {
	check := wire.Check{ID: id, Title: title, Severity: wire.SeverityOK, Message: fine}
	if failure := wire.FailureOf(err); failure != nil {
		check.Severity, check.Message, check.Repair = wire.SeverityWarn, failure.Message, failure.Repair
		if needed {
			check.Severity = wire.SeverityFail
		}
	}
	return check
}

func (p *Pool) wantsFirefox() bool {
	settings := p.settings()
	return settings.FirefoxExecutable != "" || settings.Profile == UnpairedFirefox || slices.Contains(settings.Prefer, string(wire.Firefox))
}

// defaultProblem reports a default that names nothing, or prefers only missing browsers.
func (p *Pool) defaultProblem() error {
	id := p.defaultID()
	if id != Preferred {
		if _, err := p.named(id); err != nil {
			return wire.FailureOf(err).WithRepair("pair it with `bobby profile pair`, or change [browser] profile in config.toml")
		}
		return nil
	}
	var err error
	for _, name := range p.settings().Prefer {
		if err = p.problem(disposableOn(wire.Engine(name))); err == nil {
			break
		}
	}
	return err
}

// reach only connects: a Firefox has one session to give, and it is the runtime's.
func (p *Pool) reach(of profile) error {
	if of.onGrid() {
		return p.checkGrid(of)
	}
	address, err := url.Parse(of.URL)
	if of.URL == "" || err != nil {
		return err
	}
	port := cmp.Or(address.Port(), map[string]string{"wss": "443", "https": "443"}[address.Scheme], "80")
	ctx, cancel := context.WithTimeout(p.life, reachTime)
	defer cancel()
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", net.JoinHostPort(address.Hostname(), port))
	if err != nil {
		return wire.Fail(wire.BrowserLaunchFailed, "nothing answers at %s", address.Host).
			WithRepair("start that browser with --remote-debugging-port, or pair %q again with its current address", of.ID)
	}
	return conn.Close()
}
