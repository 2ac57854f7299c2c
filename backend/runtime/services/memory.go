package services

import (
	"context"

	"bobby/backend/auth"
	"bobby/backend/config"
	"bobby/backend/memory"
	"bobby/backend/wire"
)

// ContextSite is all that is remembered of a site, for an agent that may use the profile.
func (rt *Services) ContextSite(_ context.Context, principal auth.Principal, request wire.ContextShow) (wire.RememberedSite, error) {
	if err := principal.Require(wire.CapContextRead); err != nil {
		return wire.RememberedSite{}, err
	}
	name, err := rt.pool.MemoryFor(request.Profile, principal.Name)
	if err != nil {
		return wire.RememberedSite{}, err
	}
	store, err := rt.memory.Store(name)
	if err != nil {
		return wire.RememberedSite{}, err
	}
	return store.Show(wire.ContextShow{Profile: name, Site: request.Site})
}

func (rt *Services) openMemory() {
	rt.memory = memory.New(memory.Options{
		Dir:      rt.Home().ContextDir(),
		Settings: func() config.Context { return rt.Config().Context },
		Purge:    rt.ForgetSites,
		Digest:   rt.submits.Digest,
		Log:      rt.log,
	})
}
