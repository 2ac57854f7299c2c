package runtime

import (
	"context"
	"slices"

	"bobby/backend/auth"
	"bobby/backend/memory"
	"bobby/backend/profile"
	"bobby/backend/wire"
)

// storeOf finds a profile's store, even one whose pairing is gone. That of
// unpaired Firefox is always empty, but forgetting there still reaches the journal.
func (rt *Runtime) storeOf(id string) (*memory.Store, error) {
	name, err := rt.pool.MemoryOf(id)
	switch {
	case err == nil:
		return rt.memory.Store(name)
	case id == profile.UnpairedFirefox, slices.Contains(rt.memory.Profiles(), id):
		return rt.memory.Store(id)
	default:
		return nil, err
	}
}

// ContextSite is all that is remembered of a site, for an agent that may use the profile.
func (rt *Runtime) ContextSite(ctx context.Context, principal auth.Principal, request wire.ContextShow) (wire.RememberedSite, error) {
	if err := principal.Require(wire.CapContextRead); err != nil {
		return wire.RememberedSite{}, err
	}
	name, err := rt.pool.MemoryFor(request.Profile, principal.Name)
	if err != nil {
		return wire.RememberedSite{}, err
	}
	return rt.Owner().ContextShow(ctx, wire.ContextShow{Profile: name, Site: request.Site})
}

// ContextProfiles serves wire.OpContextProfiles.
func (o *Owner) ContextProfiles(context.Context, wire.None) (wire.ContextProfiles, error) {
	profiles := o.rt.pool.Memories()
	for _, stored := range o.rt.memory.Profiles() {
		if !slices.Contains(profiles, stored) {
			profiles = append(profiles, stored)
		}
	}
	return wire.ContextProfiles{Profiles: profiles}, nil
}

// ContextList serves wire.OpContextList.
func (o *Owner) ContextList(_ context.Context, request wire.ContextList) (wire.SiteList, error) {
	store, err := o.rt.storeOf(request.Profile)
	if err != nil {
		return wire.SiteList{}, err
	}
	return store.List(request)
}

// ContextShow serves wire.OpContextShow.
func (o *Owner) ContextShow(_ context.Context, request wire.ContextShow) (wire.RememberedSite, error) {
	store, err := o.rt.storeOf(request.Profile)
	if err != nil {
		return wire.RememberedSite{}, err
	}
	return store.Show(request)
}

// ContextQuery serves wire.OpContextQuery.
func (o *Owner) ContextQuery(_ context.Context, request wire.ContextQuery) (wire.QueryResult, error) {
	store, err := o.rt.storeOf(request.Profile)
	if err != nil {
		return wire.QueryResult{}, err
	}
	return store.Query(request.Site, request.Description)
}

// ContextForget serves wire.OpContextForget.
func (o *Owner) ContextForget(_ context.Context, request wire.ContextForget) (wire.Forgotten, error) {
	store, err := o.rt.storeOf(request.Profile)
	if err != nil {
		return wire.Forgotten{}, err
	}
	defer o.rt.Touch()
	return store.Forget(request)
}

// deleteMemory erases a profile's memory and its directory, as its pairing is removed.
func (rt *Runtime) deleteMemory(id string) error {
	store, err := rt.memory.Store(id)
	if err != nil {
		return err
	}
	return store.Delete()
}
