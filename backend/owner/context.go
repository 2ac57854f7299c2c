package owner

import (
	"context"
	"slices"

	"bobby/backend/memory"
	"bobby/backend/profile"
	"bobby/backend/wire"
)

// storeOf finds a profile's store, even one whose pairing is gone. That of
// unpaired Firefox is always empty, but forgetting there still reaches the journal.
func (o *Owner) storeOf(id string) (*memory.Store, error) {
	name, err := o.rt.Profiles().MemoryOf(id)
	switch {
	case err == nil:
		return o.rt.Memory().Store(name)
	case id == profile.UnpairedFirefox, slices.Contains(o.rt.Memory().Profiles(), id):
		return o.rt.Memory().Store(id)
	default:
		return nil, err
	}
}

// ContextProfiles serves wire.OpContextProfiles.
func (o *Owner) ContextProfiles(context.Context, wire.None) (wire.ContextProfiles, error) {
	profiles := o.rt.Profiles().Memories()
	for _, stored := range o.rt.Memory().Profiles() {
		if !slices.Contains(profiles, stored) {
			profiles = append(profiles, stored)
		}
	}
	return wire.ContextProfiles{Profiles: profiles}, nil
}

// ContextList serves wire.OpContextList.
func (o *Owner) ContextList(_ context.Context, request wire.ContextList) (wire.SiteList, error) {
	store, err := o.storeOf(request.Profile)
	if err != nil {
		return wire.SiteList{}, err
	}
	return store.List(request)
}

// ContextShow serves wire.OpContextShow.
func (o *Owner) ContextShow(_ context.Context, request wire.ContextShow) (wire.RememberedSite, error) {
	store, err := o.storeOf(request.Profile)
	if err != nil {
		return wire.RememberedSite{}, err
	}
	return store.Show(request)
}

// ContextQuery serves wire.OpContextQuery.
func (o *Owner) ContextQuery(_ context.Context, request wire.ContextQuery) (wire.QueryResult, error) {
	store, err := o.storeOf(request.Profile)
	if err != nil {
		return wire.QueryResult{}, err
	}
	return store.Query(request.Site, request.Description)
}

// ContextForget serves wire.OpContextForget.
func (o *Owner) ContextForget(_ context.Context, request wire.ContextForget) (wire.Forgotten, error) {
	store, err := o.storeOf(request.Profile)
	if err != nil {
		return wire.Forgotten{}, err
	}
	defer o.rt.Touch()
	routines, err := o.forgetRoutines(request)
	if err != nil {
		return wire.Forgotten{}, err
	}
	forgotten, err := store.Forget(request)
	forgotten.Routines = routines
	return forgotten, err
}

// deleteMemory erases a profile's memory and its directory, as its pairing is removed.
func (o *Owner) deleteMemory(id string) error {
	store, err := o.rt.Memory().Store(id)
	if err != nil {
		return err
	}
	return store.Delete()
}
