package owner

import (
	"context"

	"bobby/backend/config"
	"bobby/backend/wire"
)

// ProfileList serves wire.OpProfileList.
func (o *Owner) ProfileList(context.Context, wire.None) ([]wire.Profile, error) {
	return o.rt.Profiles().List()
}

// ProfileDiscover serves wire.OpProfileDiscover.
func (o *Owner) ProfileDiscover(context.Context, wire.None) ([]wire.FoundProfile, error) {
	return o.rt.Profiles().Discover()
}

// ProfilePair serves wire.OpProfilePair.
func (o *Owner) ProfilePair(_ context.Context, pairing wire.Pairing) (wire.Profile, error) {
	defer o.rt.Touch()
	return o.rt.Profiles().Pair(pairing)
}

// ProfileOpen serves wire.OpProfileOpen.
func (o *Owner) ProfileOpen(ctx context.Context, which wire.ProfileRef) (wire.None, error) {
	defer o.rt.Touch()
	return wire.None{}, o.rt.Profiles().Show(ctx, which.ID, o.rt.Touch)
}

// ProfileAllow serves wire.OpProfileAllow.
func (o *Owner) ProfileAllow(_ context.Context, access wire.ProfileAccess) (wire.Profile, error) {
	defer o.rt.Touch()
	return o.rt.Profiles().Allow(access.ID, access.Allow)
}

// ProfileRemove serves wire.OpProfileRemove.
func (o *Owner) ProfileRemove(ctx context.Context, which wire.ProfileRef) (wire.Profile, error) {
	defer o.rt.Touch()
	return o.rt.Profiles().Remove(ctx, which.ID, func() error {
		// A default that names nothing would fail every agent's next start.
		if o.rt.Config().Browser.Profile == which.ID {
			if err := o.rt.ConfigFile().Edit(func(c *config.Config) { c.Browser.Profile = "" }); err != nil {
				return err
			}
		}
		return o.deleteMemory(which.ID)
	})
}
