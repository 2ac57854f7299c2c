// Package site says what "the same site" and "the same page" mean, and which
// places an entry of the owner's site lists covers. It does no I/O.
package site

import (
	"net/netip"
	"net/url"
	"regexp"
	"strings"

	"golang.org/x/net/idna"
	"golang.org/x/net/publicsuffix"
)

var hostName = regexp.MustCompile(`^[a-z0-9_-]+(\.[a-z0-9_-]+)*$`)

// Key is "scheme://registrable-domain" for an http or https URL, and empty
// for anything else. An IP address or a bare host stands for itself.
func Key(link string) string {
	origin, _ := Split(link)
	address, err := url.Parse(origin)
	if err != nil || (address.Scheme != "http" && address.Scheme != "https") {
		return ""
	}
	host := strings.ToLower(strings.TrimSuffix(address.Hostname(), "."))
	if ip, err := netip.ParseAddr(host); err == nil {
		if host = ip.WithZone("").String(); ip.Is6() {
			host = "[" + host + "]"
		}
		return address.Scheme + "://" + host
	}
	host, err = idna.ToASCII(host)
	if err != nil || !hostName.MatchString(host) {
		return ""
	}
	if domain, err := publicsuffix.EffectiveTLDPlusOne(host); err == nil {
		host = domain
	}
	return address.Scheme + "://" + host
}

// Same reports whether two URLs belong to one site.
func Same(a, b string) bool { return Key(a) == Key(b) }

// Keys are the keys that a person may mean by a key, a pasted URL or a bare
// domain, which means both schemes, https first. Anything else has none.
func Keys(text string) []string {
	text = strings.TrimSpace(text)
	if ip, err := netip.ParseAddr(text); err == nil && ip.Is6() {
		text = "[" + text + "]"
	}
	keys := []string{Key(text)}
	if before, _, _ := strings.Cut(text, "/"); keys[0] == "" && !strings.HasSuffix(before, ":") {
		keys = []string{Key("https://" + text), Key("http://" + text)}
	}
	if keys[0] == "" {
		return nil
	}
	return keys
}

// Split parts a URL's origin from its path, which browsers allow to be
// malformed, and drops the rest.
func Split(link string) (origin, path string) {
	scheme, rest, _ := strings.Cut(WithoutQuery(link), "://")
	host, path, _ := strings.Cut(rest, "/")
	return scheme + "://" + host, path
}
