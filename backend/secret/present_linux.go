package secret

import (
	"context"
	"slices"

	"bobby/backend/desktopenv"
)

// keyringPresent looks for a Secret Service on the session bus. Without this
// check the keyring library would start a bus daemon and leave it running.
func keyringPresent(ctx context.Context) bool {
	return slices.Contains(desktopenv.Services(ctx), desktopenv.SecretService)
}
