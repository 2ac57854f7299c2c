package assist

import (
	"net/url"
	"regexp"
	"strings"

	"bobby/backend/config"
	"bobby/backend/wire"
)

var (
	notInName = regexp.MustCompile(`[^A-Z0-9]+`)
	// Keys are long runs of letters and digits in mixed case or hex; names are short words.
	longRun = regexp.MustCompile(`[A-Za-z0-9]{20,}`)
)

func looksLikeKey(name string) bool {
	return strings.ContainsAny(longRun.FindString(name), "0123456789")
}

// keyNameFor is a name for one server's key, which no other server's key has.
func keyNameFor(address string) string {
	parsed, _ := url.Parse(address)
	if parsed == nil {
		return ""
	}
	return "BOBBY_KEY_" + notInName.ReplaceAllString(strings.ToUpper(parsed.Host), "_")
}

// keyNameOf completes a connection that names no variable for its key. A server
// keeps the name that it has, and a new one gets a name only if a key is given.
func keyNameOf(c wire.VisionConnection, address, kept string) string {
	if kept == "" && c.Key != "" {
		return keyNameFor(address)
	}
	return kept
}

// endpointChange connects a server that speaks bobby's own JSON.
func endpointChange(present config.Vision, c wire.VisionConnection) func(*config.Vision) {
	name := c.TokenEnv
	if name == "" && c.Key != "" && present.Provider == "" && present.EndpointURL == c.EndpointURL {
		name = present.TokenEnv
	}
	return func(v *config.Vision) {
		v.Backend, v.Provider, v.EndpointURL, v.TokenEnv = config.BackendDirect, "", c.EndpointURL, keyNameOf(c, c.EndpointURL, name)
	}
}
