package owner

import (
	"slices"

	"bobby/backend/site"
	"bobby/backend/wire"
)

// forgetRoutines erases the routines that were on a site, in whichever profile, or with everything those saved in the profile.
func (o *Owner) forgetRoutines(request wire.ContextForget) (erased []string, err error) {
	if request.Pattern != "" || request.Control != "" {
		return nil, nil
	}
	store, sites := o.rt.Routines(), site.Keys(request.Site)
	memory, _ := o.rt.Profiles().MemoryOf(request.Profile) // a profile with none is matched by its id
	for _, key := range store.Keys("") {
		r, _ := store.Load(key) // a broken file still names its sites
		inProfile := r != nil && r.Profile != "" && (r.Profile == request.Profile || r.Profile == memory)
		if request.Everything && inProfile || slices.ContainsFunc(store.SitesOf(key), func(s string) bool { return slices.Contains(sites, s) }) {
			if err := store.Remove(key); err != nil {
				return nil, err
			}
			erased = append(erased, key.String())
		}
	}
	return erased, nil
}
