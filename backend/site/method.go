package site

import "net/http"

// OnlyReads reports whether an HTTP method is one that changes nothing on a site.
func OnlyReads(method string) bool {
	return method == http.MethodGet || method == http.MethodHead || method == http.MethodOptions
}
