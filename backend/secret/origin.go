package secret

import (
	"net"
	"net/netip"
	"net/url"
	"strings"

	"golang.org/x/net/idna"

	"bobby/backend/site"
)

var (
	defaultPorts = map[string]string{"http": "80", "https": "443"}
	// hostNames maps a host as browsers do, which allow underscores.
	hostNames = idna.New(idna.MapForLookup(), idna.StrictDomainName(false))
)

// standardOrigin is the origin of a URL as a browser writes it.
func standardOrigin(address string) (string, bool) {
	parsed, err := url.Parse(strings.TrimSpace(address))
	if err != nil || defaultPorts[parsed.Scheme] == "" || parsed.User != nil {
		return "", false
	}
	var host string
	if ip, notIP := netip.ParseAddr(parsed.Hostname()); notIP == nil && ip.Is6() {
		host = "[" + ip.String() + "]"
	} else if host, err = hostNames.ToASCII(parsed.Hostname()); err != nil || host == "" || strings.Contains(host, "*") {
		return "", false
	}
	if port := parsed.Port(); port != "" && port != defaultPorts[parsed.Scheme] {
		host += ":" + port
	}
	return parsed.Scheme + "://" + host, true
}

// withoutUser is the start of a URL, less any user name and password in it.
func withoutUser(address string) string {
	place, err := site.PlaceOf(address)
	if err != nil {
		return ""
	}
	return place.Scheme + "://" + net.JoinHostPort(place.Host, place.Port)
}
