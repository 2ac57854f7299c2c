package session

import (
	"errors"

	"bobby/backend/browser/driver"
	"bobby/backend/secret"
	"bobby/backend/site"
	"bobby/backend/wire"
)

// access is a session's driver.Access: the owner's basic secrets and trusted hosts.
type access struct{ s *Session }

func (a access) TrustsCertificate(address string) bool {
	place, err := site.PlaceOf(address)
	return err == nil && site.Covers(a.s.rt.Config().Browser.TrustCertificates, place)
}

func (a access) Login(challenge driver.Challenge) (driver.Login, error) {
	rt := a.s.rt
	who, address := "the site", challenge.URL
	if challenge.Proxy {
		who, address = "the proxy in [browser] proxy", rt.Config().Browser.Proxy
	}
	origin, user, password, err := rt.Vault().Login(rt.Life, address)
	refuse := func(why string) (driver.Login, error) {
		failure := wire.Fail(wire.NavigationFailed, "%s asks for a user name and password (HTTP %s), and %s", who, statusOf(challenge), why)
		failure.Retryable = false
		return driver.Login{}, failure.WithRepair("ask the owner to run `bobby secret set NAME --kind basic --origin %s`, then navigate again", origin)
	}
	switch {
	case errors.Is(err, secret.ErrNotSet):
		return refuse("no basic secret is stored for it")
	case err != nil:
		return driver.Login{}, wire.FailureOf(err)
	case challenge.Again:
		return refuse("turned down the basic secret that is stored for it")
	}
	// Both, since an API key often stands as the user name, with no password.
	rt.Secrets.AddSecret(user + ":" + password)
	rt.Secrets.AddSecret(password)
	if !challenge.Proxy { // no page or script sees a proxy's login
		err = a.s.AdmitSecret(password)
	}
	return driver.Login{User: user, Password: password}, err
}

func statusOf(challenge driver.Challenge) string {
	if challenge.Proxy {
		return "407"
	}
	return "401"
}
