package runtime

import (
	"context"

	"bobby/backend/auth"
	"bobby/backend/wire"
)

// ContextSite is all that is remembered of a site, for an agent that may use the profile.
func (rt *services) ContextSite(_ context.Context, principal auth.Principal, request wire.ContextShow) (wire.RememberedSite, error) {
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
