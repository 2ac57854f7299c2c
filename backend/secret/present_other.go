//go:build !linux

package secret

import "context"

// keyringPresent is true because macOS and Windows always have a keyring.
func keyringPresent(context.Context) bool { return true }
