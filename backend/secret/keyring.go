// Package secret keeps provider keys and site secrets in the OS keyring.
//
// A value is never written to a file, logged or put in an error, and there is
// no plaintext fallback. A missing or locked keyring fails within seconds. The
// two kinds live under different keyring services, so a provider key cannot be
// typed into a page, nor a site secret sent to a provider.
package secret

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/zalando/go-keyring"

	"bobby/backend/wire"
)

const (
	providerService = "bobby"
	siteService     = "bobby-site"

	// patience bounds a call: a locked keyring blocks until someone answers its prompt.
	patience = 5 * time.Second
)

// ErrNotSet means that no value is stored under a name.
var ErrNotSet = errors.New("not set")

// waiting bounds the calls that a locked keyring can leave blocked.
var waiting = make(chan struct{}, 16)

// Key returns a provider key or token: the environment variable of that name,
// or else the keyring's entry. It fails with ErrNotSet when neither has one,
// also where there is no keyring to ask.
func Key(ctx context.Context, name string) (string, error) {
	if value := os.Getenv(name); value != "" {
		return value, nil
	}
	value, err := read(ctx, wire.Secret{Name: name})
	switch {
	case errors.Is(err, ErrNotSet):
		return "", fmt.Errorf("%s is %w in the environment or the OS keyring", name, ErrNotSet)
	case errors.Is(err, errNoKeyring):
		return "", fmt.Errorf("%s is %w in the environment, and there is no OS keyring", name, ErrNotSet)
	default:
		return value, err
	}
}

// Available returns nil if there is a keyring, without unlocking it.
func Available(ctx context.Context) error {
	_, err := call(ctx, func() (string, error) { return "", nil })
	return err
}

func entryOf(s wire.Secret) (service, account string) {
	if s.Origin == "" {
		return providerService, s.Name
	}
	return siteService, s.Origin + " " + s.Name
}

func read(ctx context.Context, s wire.Secret) (string, error) {
	return call(ctx, func() (string, error) { return keyring.Get(entryOf(s)) })
}

func write(ctx context.Context, s wire.Secret, value string) error {
	service, account := entryOf(s)
	_, err := call(ctx, func() (string, error) { return "", keyring.Set(service, account, value) })
	return err
}

func erase(ctx context.Context, s wire.Secret) error {
	_, err := call(ctx, func() (string, error) { return "", keyring.Delete(entryOf(s)) })
	return err
}

var (
	errNoKeyring = wire.Fail(wire.Internal, "there is no OS keyring in this session").
			WithRepair("sign in to a desktop that runs one, such as GNOME Keyring or KWallet; a provider key can be exported as an environment variable instead")
	errLocked = wire.Fail(wire.Internal, "the OS keyring is locked or did not answer").
			WithRepair("unlock it, then try again")
)

// call runs one keyring operation, which cannot itself be cancelled.
func call(ctx context.Context, operation func() (string, error)) (string, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, patience, errLocked)
	defer cancel()
	select {
	case waiting <- struct{}{}:
	default:
		return "", errLocked
	}
	type result struct {
		value string
		err   error
	}
	done := make(chan result, 1)
	go func() {
		defer func() { <-waiting }()
		if !keyringPresent(ctx) {
			done <- result{err: errNoKeyring}
			return
		}
		value, err := operation()
		done <- result{value, explain(err)}
	}()
	select {
	case r := <-done:
		return r.value, r.err
	case <-ctx.Done():
		return "", context.Cause(ctx)
	}
}

func explain(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, keyring.ErrNotFound):
		return ErrNotSet
	case errors.Is(err, keyring.ErrSetDataTooBig):
		return wire.Fail(wire.InvalidRequest, "the value is too long for the OS keyring").WithRepair("use a shorter one")
	default:
		return wire.Fail(wire.Internal, "the OS keyring is locked or refused (%v)", err).WithRepair("unlock it, then try again")
	}
}
