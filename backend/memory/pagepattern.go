package memory

import (
	"net/url"
	"strings"

	sites "bobby/backend/site"
)

// PagePattern is an address as a kind of page: its host and path, and a route
// such as "#/pay", with {id} for each part that names a person or a thing.
func PagePattern(link string, typed *Typed) string {
	parsed, err := url.Parse(strings.TrimPrefix(sites.WithoutQuery(link), "blob:"))
	if err != nil || parsed.Host == "" {
		return ""
	}
	pattern := parsed.Host + addressOf(link, typed).pattern
	if _, route, routed := strings.Cut(sites.Page(link), "#"); routed {
		pattern += "#" + addressOf("https://"+parsed.Host+"/"+route, typed).pattern
	}
	return pattern
}
