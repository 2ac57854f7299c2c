// Package policy decides which addresses a page may open and which files it may be given.
package policy

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"bobby/backend/browser/driver"
	"bobby/backend/site"
	"bobby/backend/wire"
)

// URLs is where the owner lets pages go.
type URLs struct {
	Allow, Deny []string
	OwnPorts    []int
}

// Check fails for an address that is malformed or forbidden.
func (p URLs) Check(address string) error {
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
	case at.Local() && slices.Contains(p.OwnPorts, port):
		return wire.Fail(wire.PolicyDenied, "a page may not open bobby's own port").WithRepair("call bobby through its tools")
	case site.Covers(p.Deny, at):
		return wire.Fail(wire.PolicyDenied, "the owner's deny_sites forbids %s", at.Host).
			WithRepair("use another site, or ask the owner to allow this one")
	case len(p.Allow) > 0 && !site.Covers(p.Allow, at):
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
