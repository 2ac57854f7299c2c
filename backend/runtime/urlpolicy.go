package runtime

import (
	"cmp"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/idna"

	"bobby/backend/browser/driver"
	"bobby/backend/wire"
)

var (
	// Browsers accept paths that net/url does not, so only the start of a URL is parsed.
	urlStart = regexp.MustCompile(`^([a-zA-Z][a-zA-Z0-9+.-]*):(//[^/\\?#]*)?`)
	// A host that ends in a number is an IPv4 address to a browser, as in 0x7f.1.
	endsInNumber = regexp.MustCompile(`(^|\.)(\d+|0x[0-9a-f]*)$`)
	defaultPorts = map[string]string{"http": "80", "https": "443"}
)

// urlPolicy is where the owner lets pages go.
type urlPolicy struct {
	allow, deny []string
	ownPorts    []int
}

func (rt *Runtime) urlPolicy() urlPolicy {
	config := rt.Config()
	return urlPolicy{
		allow: config.Browser.AllowSites, deny: config.Browser.DenySites,
		ownPorts: []int{int(rt.port.Load()), config.Server.Port},
	}
}

// checkURL applies the policy to an address that an agent asks for.
func (rt *Runtime) checkURL(address string) error { return rt.urlPolicy().check(address) }

// guardURL applies the policy to a frame, popup or redirect. A page may also
// show content of its own making, which reaches no site.
func (rt *Runtime) guardURL(address string) error {
	if scheme, _, _ := strings.Cut(address, ":"); scheme == "blob" || scheme == "data" || address == "about:srcdoc" {
		return nil
	}
	return rt.checkURL(address)
}

// checkShown applies the policy to the site that a page is on. It may have got
// there before the owner denied it, or from a cache, with no request to stop.
func (rt *Runtime) checkShown(p *page) error {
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
	port, _ := strconv.Atoi(at.port)
	switch {
	case at.local() && slices.Contains(p.ownPorts, port):
		return wire.Fail(wire.PolicyDenied, "a page may not open bobby's own port").WithRepair("call bobby through its tools")
	case slices.ContainsFunc(p.deny, at.within):
		return wire.Fail(wire.PolicyDenied, "the owner's deny_sites forbids %s", at.host).
			WithRepair("use another site, or ask the owner to allow this one")
	case len(p.allow) > 0 && !slices.ContainsFunc(p.allow, at.within):
		return wire.Fail(wire.PolicyDenied, "%s is not among the owner's allow_sites", at.host).
			WithRepair("use another site, or ask the owner to allow this one")
	default:
		return nil
	}
}

// place is the part of a URL that the policy is about.
type place struct{ scheme, host, port string }

func parsePlace(address string) (place, error) {
	start := urlStart.FindStringSubmatch(address)
	if start == nil {
		return place{}, wire.Invalid("url", "must be an absolute URL").WithRepair("start it with https://")
	}
	scheme := strings.ToLower(start[1])
	if defaultPorts[scheme] == "" {
		return place{}, wire.Fail(wire.PolicyDenied, "only http, https and about:blank may be opened").
			WithRepair("give a URL that starts with https:// or http://")
	}
	parsed, err := url.Parse(start[0])
	if err != nil || parsed.Hostname() == "" {
		return place{}, wire.Invalid("url", "has no valid host").WithRepair("give a URL such as https://example.com/")
	}
	port := cmp.Or(strings.TrimLeft(parsed.Port(), "0"), defaultPorts[scheme])
	return place{scheme, canonicalHost(parsed.Hostname()), port}, nil
}

func canonicalHost(host string) string {
	if ip, err := netip.ParseAddr(host); err == nil {
		return ip.Unmap().String()
	}
	if ascii, err := idna.Lookup.ToASCII(host); err == nil {
		host = ascii
	}
	return strings.TrimSuffix(strings.ToLower(host), ".")
}

// local reports whether the host may be this machine.
func (p place) local() bool {
	if ip, err := netip.ParseAddr(p.host); err == nil {
		return ip.IsLoopback() || ip.IsUnspecified()
	}
	return p.host == "localhost" || strings.HasSuffix(p.host, ".localhost") || endsInNumber.MatchString(p.host)
}

// within reports whether an entry of a site list covers the place. An entry is
// a host, which covers its subdomains, with a scheme or a port to narrow it.
func (p place) within(entry string) bool {
	entry = strings.TrimSpace(entry)
	if entry == "*" {
		return true
	}
	scheme, rest, hasScheme := strings.Cut(entry, "://")
	if !hasScheme {
		rest = entry
	}
	if ip, err := netip.ParseAddr(rest); err == nil && ip.Is6() {
		rest = "[" + rest + "]"
	}
	site, err := url.Parse("//" + strings.TrimLeft(rest, "*."))
	if err != nil || (hasScheme && !strings.EqualFold(scheme, p.scheme)) || (site.Port() != "" && site.Port() != p.port) {
		return false
	}
	host := canonicalHost(site.Hostname())
	return p.host == host || strings.HasSuffix(p.host, "."+host)
}
