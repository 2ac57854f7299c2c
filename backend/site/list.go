package site

import (
	"cmp"
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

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

// within reports whether an entry of a site list covers the place.
func (p Place) within(entry string) bool {
	listed, ok := parseEntry(entry)
	return ok && (listed.Scheme == "" || listed.Scheme == p.Scheme) && (listed.Port == "" || listed.Port == p.Port) &&
		(listed.Host == everySite || p.Host == listed.Host || strings.HasSuffix(p.Host, "."+listed.Host))
}

const everySite = "*"

var matchableHost = regexp.MustCompile(`^[a-z0-9_-]+(\.[a-z0-9_-]+)*$`)

// CheckEntry says why an entry of a site list can match nothing. Its error
// names the entry, and completes a sentence about the list.
func CheckEntry(entry string) error {
	if _, ok := parseEntry(entry); !ok {
		return fmt.Errorf("holds %q, which can match no site; give one site to an entry, such as example.com, which covers its subdomains, or localhost:8080", entry)
	}
	return nil
}

// parseEntry reads a host, which covers its subdomains, with a scheme or a port to narrow it.
func parseEntry(entry string) (listed Place, ok bool) {
	entry = strings.TrimSpace(entry)
	if entry == everySite {
		return Place{Host: everySite}, true
	}
	// Typographic quotes would be encoded into a host that nobody has.
	if strings.ContainsFunc(entry, func(r rune) bool { return unicode.Is(unicode.Quotation_Mark, r) }) {
		return listed, false
	}
	if scheme, rest, hasScheme := strings.Cut(entry, "://"); hasScheme {
		if listed.Scheme, entry = strings.ToLower(scheme), rest; defaultPorts[listed.Scheme] == "" {
			return listed, false
		}
	}
	if ip, err := netip.ParseAddr(entry); err == nil && ip.Is6() {
		entry = "[" + entry + "]"
	}
	parsed, err := url.Parse("//" + strings.TrimLeft(entry, "*."))
	if err != nil {
		return listed, false
	}
	listed.Host = canonicalHost(parsed.Hostname())
	if parsed.Port() != "" {
		port, err := strconv.ParseUint(parsed.Port(), 10, 16)
		if listed.Port = strconv.FormatUint(port, 10); err != nil || port == 0 {
			return listed, false
		}
	}
	if _, err := netip.ParseAddr(listed.Host); err == nil {
		// 10.0.0.0/8 would cover one address, where its writer meant a network.
		_, notNetwork := netip.ParsePrefix(entry)
		return listed, notNetwork != nil
	}
	// What follows a comma or a space in a pasted address was meant as another site.
	return listed, matchableHost.MatchString(listed.Host) && !endsInNumber.MatchString(listed.Host) && !strings.ContainsAny(entry, ", \t\n")
}
