package site

import (
	"cmp"
	"errors"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/idna"
)

var (
	// Browsers accept paths that net/url does not, so only the start of a URL is parsed.
	urlStart = regexp.MustCompile(`^([a-zA-Z][a-zA-Z0-9+.-]*):(//[^/\\?#]*)?`)
	// A host that ends in a number is an IPv4 address to a browser, as in 0x7f.1.
	endsInNumber = regexp.MustCompile(`(^|\.)(\d+|0x[0-9a-f]*)$`)
	defaultPorts = map[string]string{"http": "80", "https": "443"}
)

// Why an address is no Place.
var (
	ErrRelative = errors.New("the URL is not absolute")
	ErrScheme   = errors.New("the URL is neither http nor https")
	ErrHost     = errors.New("the URL has no valid host")
)

// Place is the part of a URL that a site list is about.
type Place struct{ Scheme, Host, Port string }

// PlaceOf reads an http or https URL as a browser would.
func PlaceOf(address string) (Place, error) {
	start := urlStart.FindStringSubmatch(address)
	if start == nil {
		return Place{}, ErrRelative
	}
	scheme := strings.ToLower(start[1])
	if defaultPorts[scheme] == "" {
		return Place{}, ErrScheme
	}
	parsed, err := url.Parse(start[0])
	if err != nil || parsed.Hostname() == "" {
		return Place{}, ErrHost
	}
	port := cmp.Or(strings.TrimLeft(parsed.Port(), "0"), defaultPorts[scheme])
	return Place{scheme, canonicalHost(parsed.Hostname()), port}, nil
}

// Covers reports whether any entry of a site list covers the place.
func Covers(list []string, place Place) bool { return slices.ContainsFunc(list, place.within) }

func canonicalHost(host string) string {
	if ip, err := netip.ParseAddr(host); err == nil {
		return ip.Unmap().String()
	}
	if ascii, err := idna.Lookup.ToASCII(host); err == nil {
		host = ascii
	}
	return strings.TrimSuffix(strings.ToLower(host), ".")
}

// Local reports whether the host may be this machine.
func (p Place) Local() bool {
	if ip, err := netip.ParseAddr(p.Host); err == nil {
		return ip.IsLoopback() || ip.IsUnspecified()
	}
	return p.Host == "localhost" || strings.HasSuffix(p.Host, ".localhost") || endsInNumber.MatchString(p.Host)
}

// within reports whether an entry of a site list covers the place. An entry is
// a host, which covers its subdomains, with a scheme or a port to narrow it.
func (p Place) within(entry string) bool {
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
	listed, err := url.Parse("//" + strings.TrimLeft(rest, "*."))
	if err != nil || (hasScheme && !strings.EqualFold(scheme, p.Scheme)) || (listed.Port() != "" && listed.Port() != p.Port) {
		return false
	}
	host := canonicalHost(listed.Hostname())
	return p.Host == host || strings.HasSuffix(p.Host, "."+host)
}
