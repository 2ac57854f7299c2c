package driver

import "errors"

// ErrNoLogin declines a Challenge where nobody gave an Access.
var ErrNoLogin = errors.New("the site asks for a user name and password")

// Access is how the owner lets a context's pages past a site's front door.
type Access interface {
	// Login answers HTTP authentication, and may wait for the keyring. Its error
	// declines, and for a document is reported in a Blocked event.
	Login(challenge Challenge) (Login, error)
	// TrustsCertificate reports whether an address may load despite its
	// certificate. It must be quick.
	TrustsCertificate(url string) bool
}

// Challenge is a 401 or a 407 that asks for a user name and password.
type Challenge struct {
	URL   string // of the request
	Proxy bool
	// Again means that the login given for this request was turned down.
	Again bool
}

// Login is a user name and password.
type Login struct{ User, Password string }
