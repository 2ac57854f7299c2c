package tab

import (
	"sync"

	"bobby/backend/browser/driver"
)

// maxAnswered bounds the requests that Logins remembers.
const maxAnswered = 256

// Logins answers a tab's HTTP authentication. The zero value is ready.
type Logins struct {
	mu       sync.Mutex
	answered map[attempt]bool
}

type attempt struct {
	request string
	proxy   bool
}

// Answer returns the login for a challenge, or why it must be
// declined. It may wait for the keyring, so no event handler calls it directly.
func (l *Logins) Answer(access driver.Access, request string, challenge driver.Challenge) (driver.Login, error) {
	if access == nil {
		return driver.Login{}, driver.ErrNoLogin
	}
	l.mu.Lock()
	if l.answered == nil || len(l.answered) >= maxAnswered {
		l.answered = map[attempt]bool{}
	}
	key := attempt{request, challenge.Proxy}
	challenge.Again, l.answered[key] = l.answered[key], true
	l.mu.Unlock()
	return access.Login(challenge)
}
