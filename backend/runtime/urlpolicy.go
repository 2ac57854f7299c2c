package runtime

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"bobby/backend/browser/driver"
	"bobby/backend/site"
	"bobby/backend/wire"
)

// urlPolicy is where the owner lets pages go.
type urlPolicy struct {
	allow, deny []string
	ownPorts    []int
}

func (rt *services) urlPolicy() urlPolicy {
	config := rt.Config()
	return urlPolicy{
		allow: config.Browser.AllowSites, deny: config.Browser.DenySites,
		ownPorts: []int{int(rt.port.Load()), config.Server.Port},
	}
}

// checkURL applies the policy to an address that an agent asks for.
func (rt *services) checkURL(address string) error { return rt.urlPolicy().check(address) }

// guardURL applies the policy to a frame, popup or redirect. A page may also
// show content of its own making, which reaches no site.
func (rt *services) guardURL(address string) error {
	if scheme, _, _ := strings.Cut(address, ":"); scheme == "blob" || scheme == "data" || address == "about:srcdoc" {
		return nil
	}
	return rt.checkURL(address)
}

// checkShown applies the policy to the site that a page is on. It may have got
// there before the owner denied it, or from a cache, with no request to stop.
func (rt *manager) checkShown(p *page) error {
	if address := p.URL(); strings.HasPrefix(address, "http") {
		return rt.checkURL(address)
	}
	return nil
}

func (p urlPolicy) check(address string) error {
	address = strings.TrimSpace(address)
	if strings.EqualFold(address, driver.BlankURL) {
		return nil
	}
	at, err := parsePlace(address)
	if err != nil {
		return err
	}
	port, _ := strconv.Atoi(at.Port)
	switch {
	case at.Local() && slices.Contains(p.ownPorts, port):
		return wire.Fail(wire.PolicyDenied, "a page may not open bobby's own port").WithRepair("call bobby through its tools")
	case site.Covers(p.deny, at):
		return wire.Fail(wire.PolicyDenied, "the owner's deny_sites forbids %s", at.Host).
			WithRepair("use another site, or ask the owner to allow this one")
	case len(p.allow) > 0 && !site.Covers(p.allow, at):
		return wire.Fail(wire.PolicyDenied, "%s is not among the owner's allow_sites", at.Host).
			WithRepair("use another site, or ask the owner to allow this one")
	default:
		return nil
	}
}

func parsePlace(address string) (site.Place, error) {
	at, err := site.PlaceOf(address)
	switch {
	case errors.Is(err, site.ErrRelative):
		err = wire.Invalid("url", "must be an absolute URL").WithRepair("start it with https://")
	case errors.Is(err, site.ErrScheme):
		err = wire.Fail(wire.PolicyDenied, "only http, https and about:blank may be opened").
			WithRepair("give a URL that starts with https:// or http://")
	case err != nil:
		err = wire.Invalid("url", "has no valid host").WithRepair("give a URL such as https://example.com/")
	}
	return at, err
}
