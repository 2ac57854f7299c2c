package memory

import (
	"net/netip"
	"net/url"
	"regexp"
	"strings"

	"golang.org/x/net/idna"
	"golang.org/x/net/publicsuffix"

	"bobby/backend/wire"
)

var hostName = regexp.MustCompile(`^[a-z0-9_-]+(\.[a-z0-9_-]+)*$`)

// SiteKey is "scheme://registrable-domain" for an http or https URL, and empty
// for anything else. An IP address or a bare host stands for itself.
func SiteKey(link string) string {
	origin, _ := splitURL(link)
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

// SiteKeys are the keys that a person may mean by a key, a pasted URL or a bare
// domain, which means both schemes, https first.
func SiteKeys(text string) ([]string, error) {
	text = strings.TrimSpace(text)
	if ip, err := netip.ParseAddr(text); err == nil && ip.Is6() {
		text = "[" + text + "]"
	}
	keys := []string{SiteKey(text)}
	if before, _, _ := strings.Cut(text, "/"); keys[0] == "" && !strings.HasSuffix(before, ":") {
		keys = []string{SiteKey("https://" + text), SiteKey("http://" + text)}
	}
	if keys[0] == "" {
		return nil, wire.Fail(wire.InvalidRequest, "site is not a domain, or an http or https URL").
			WithRepair("write it as example.com or https://example.com; `bobby context list` shows the sites")
	}
	return keys, nil
}

// splitURL parts a URL's origin from its path, which browsers allow to be
// malformed, and drops the rest.
func splitURL(link string) (origin, path string) {
	if end := strings.IndexAny(link, "?#"); end >= 0 {
		link = link[:end]
	}
	scheme, rest, _ := strings.Cut(link, "://")
	host, path, _ := strings.Cut(rest, "/")
	return scheme + "://" + host, path
}
