package daemon

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/gofrs/flock"

	"bobby/backend/api/ownerapi"
	"bobby/backend/config"
	"bobby/backend/disk"
)

const (
	lockPoll = 5 * time.Millisecond
	// lockTimeout outlasts a holder that is draining.
	lockTimeout = time.Minute
)

// ErrRunning means that another process holds the home and answers on its socket.
var ErrRunning = errors.New("bobby is already running")

// acquire takes the home's lock. A holder that does not answer is starting,
// stopping or there only briefly, and is waited for.
func acquire(ctx context.Context, home config.Home) (*flock.Flock, error) {
	if err := home.Ensure(); err != nil {
		return nil, err
	}
	lock := flock.New(home.Path("runtime.lock"), flock.SetPermissions(disk.FileMode))
	stuck := fmt.Errorf("another bobby process holds %s and does not answer; end it and try again", lock.Path())
	ctx, cancel := context.WithTimeoutCause(ctx, lockTimeout, stuck)
	defer cancel()
	for {
		if locked, err := lock.TryLock(); err != nil {
			return nil, fmt.Errorf("cannot lock bobby's home: %w", err)
		} else if locked {
			return lock, nil
		}
		if conn, err := ownerapi.Dial(ctx, home); err == nil {
			conn.Close()
			return nil, ErrRunning
		}
		select {
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		case <-time.After(lockPoll):
		}
	}
}

// Running waits until the home is free or its holder answers, and says which.
func Running(ctx context.Context, home config.Home) (bool, error) {
	if _, err := os.Stat(string(home)); errors.Is(err, os.ErrNotExist) {
		return false, nil
	}
	lock, err := acquire(ctx, home)
	switch {
	case errors.Is(err, ErrRunning):
		return true, nil
	case err != nil:
		return false, err
	default:
		return false, lock.Close()
	}
}
