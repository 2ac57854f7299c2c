package site

import "strings"

// Page is the same for two addresses of one page. A link to "#" does not make
// it another page; a route such as "#/pay" does.
func Page(link string) string {
	address, fragment, _ := strings.Cut(link, "#")
	if strings.HasPrefix(fragment, "/") || strings.HasPrefix(fragment, "!") {
		address = link
	}
	return strings.TrimSuffix(address, "?")
}

// WithoutQuery is a URL up to the end of its path.
func WithoutQuery(link string) string {
	if end := strings.IndexAny(link, "?#"); end >= 0 {
		return link[:end]
	}
	return link
}
