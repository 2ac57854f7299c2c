package tab

import (
	"regexp"

	"bobby/backend/wire"
)

// ErrAbandoned is a navigation that ended with no new document and no better reason.
var ErrAbandoned = LoadFailure("the navigation was cancelled, or the server sent no page")

// The names that Chromium and Firefox give to these failures.
var (
	badCertificate = regexp.MustCompile(`ERR_CERT_|MOZILLA_PKIX_ERROR|SEC_ERROR_|BAD_CERT|nssBadCert`)
	badProxy       = regexp.MustCompile(`ERR_PROXY_|ERR_TUNNEL_|ERR_SOCKS_|NS_ERROR_(UNKNOWN_)?PROXY_`)
)

// IsBadCertificate reports whether a navigation failed on the site's certificate.
func IsBadCertificate(err error) bool { return err != nil && badCertificate.MatchString(err.Error()) }

// LoadFailure is a navigation that failed for the browser's reason.
func LoadFailure(reason string) error {
	switch {
	case badCertificate.MatchString(reason):
		return CertificateFailure(reason)
	case badProxy.MatchString(reason):
		return wire.Fail(wire.NavigationFailed, "the proxy did not connect to the site: %s", reason).
			WithRepair("ask the owner to check [browser] proxy, and the basic secret stored for that address")
	default:
		return wire.Fail(wire.NavigationFailed, "the page did not load: %s", reason).
			WithRepair("check the address and that the site is up, then navigate again")
	}
}

// CertificateFailure is a navigation that a bad certificate stopped.
func CertificateFailure(reason string) error {
	failure := wire.Fail(wire.NavigationFailed, "the site's certificate is not trusted: %s", reason)
	failure.Retryable = false
	return failure.WithRepair("if the owner knows this site, they can add its host to [browser] trust_certificates; you cannot pass the warning")
}
