package memory

import (
	"cmp"
	"errors"
	"strings"

	"bobby/backend/config"
	"bobby/backend/disk"
	"bobby/backend/memory/sitedb"
	"bobby/backend/wire"
)

func (p *page) view() wire.RememberedPage {
	view := wire.RememberedPage{Pattern: p.Pattern}
	places := map[string]int{}
	for i := range p.Records {
		r := &p.Records[i]
		if _, known := places[r.Form]; !known {
			places[r.Form], view.Forms = len(view.Forms), append(view.Forms, wire.RememberedForm{Key: r.Form})
		}
		form := &view.Forms[places[r.Form]]
		form.Controls = append(form.Controls, r.view(p.id(r)))
	}
	return view
}

func (r *record) view(id string) wire.RememberedControl {
	view := wire.RememberedControl{ID: id, Role: r.Role, Name: r.Name, Kind: r.Kind, Ordinal: r.Ordinal}
	if target, usable := r.target(); usable {
		view.Target = &target
	}
	for _, t := range r.Tallies {
		view.Intents = append(view.Intents, wire.IntentRecord{
			Intent: t.Intent, Successes: t.Successes, Failures: t.Failures, LastVerifiedDay: t.verified(), Source: t.source(),
		})
	}
	return view
}

// Show returns all that is known of a site, given as a key, domain or URL.
func (s *Store) Show(request wire.ContextShow) (wire.RememberedSite, error) {
	keys, err := siteKeys(request.Site)
	if err != nil {
		return wire.RememberedSite{}, err
	}
	for _, key := range keys {
		var known *site
		err := s.reading(func() (err error) {
			known, err = s.read(key, s.limitsOr(request.Limits))
			return err
		})
		if err != nil {
			return wire.RememberedSite{}, err
		}
		if known != nil && known.summary.Revision > 0 {
			return known.searched(strings.ToLower(request.Search)).view(), nil
		}
	}
	return wire.RememberedSite{}, wire.Fail(wire.NotFound, "profile %s remembers nothing of that site", s.profile).
		WithRepair("see `bobby context list --profile %s`", s.profile)
}

func (s *site) view() wire.RememberedSite {
	view := wire.RememberedSite{Site: s.summary.Site, Pages: []wire.RememberedPage{}}
	if s.Challenge != nil {
		view.Challenge = s.Challenge.Kind
	}
	for _, p := range s.Pages {
		view.Pages = append(view.Pages, p.view())
	}
	return view
}

func (s *Store) limitsOr(other *wire.SiteLimits) config.Limits {
	limits := s.limits()
	if other != nil {
		limits.MaxFileBytes, limits.MaxSiteRecords = other.MaxFileBytes, other.MaxSiteRecords
	}
	return limits
}

// List returns the sites, with the reason for each that is skipped. It leaves
// the cache as it is.
func (s *Store) List(request wire.ContextList) (wire.SiteList, error) {
	list := wire.SiteList{Profile: s.profile, Sites: []wire.SiteSummary{}}
	limits, search := s.limitsOr(request.Limits), strings.ToLower(request.Search)
	err := s.reading(func() error {
		summaries, err := s.db.Summaries()
		for _, summary := range summaries {
			line := s.summarize(summary, limits)
			if !keyMentions(summary.Site, search) {
				if line.Pages, line.Records = s.countMatches(summary.Site, search); line.Records == 0 {
					continue
				}
			}
			list.Sites = append(list.Sites, line)
		}
		list.Problems = s.problems()
		return err
	})
	return list, err
}

func (s *Store) summarize(summary sitedb.Summary, limits config.Limits) wire.SiteSummary {
	line := wire.SiteSummary{
		Site: summary.Site, Pages: summary.Pages, Records: summary.Records, Bytes: summary.Bytes, LastVerifiedDay: summary.LastVerified,
	}
	if s.unreadable[summary.Site] {
		line.Problem = sitedb.ErrUnreadable.Error()
	} else if err := oversized(summary, limits); err != nil {
		line.Problem = err.Error()
	}
	return line
}

// problems are what is wrong with an open store as a whole.
func (s *Store) problems() []string {
	var problems []string
	for _, path := range sitedb.SetAside(s.dir) {
		problems = append(problems, damageNotice(path))
	}
	if s.writeFault != nil {
		problems = append(problems, "the last write failed: "+s.writeFault.Error())
	}
	return problems
}

// keysMeant are the keys of one site as a person writes it, or of all for "".
func (s *Store) keysMeant(text string) ([]string, error) {
	if text != "" {
		return siteKeys(text)
	}
	list, err := s.List(wire.ContextList{})
	keys := make([]string, len(list.Sites))
	for i, line := range list.Sites {
		keys[i] = line.Site
	}
	return keys, err
}

// Health reads every site, and reports on the store. The error is why it
// cannot be used.
func (s *Store) Health() (wire.StoreHealth, error) {
	health := wire.StoreHealth{Profile: s.profile, Path: s.dir, Lock: wire.LockFree}
	keys, _ := s.keysMeant("")
	for _, key := range keys {
		// The lock is taken for each site, so that agents are not kept waiting.
		_ = s.reading(func() error {
			_, err := s.read(key, s.limits())
			return err
		})
	}
	list, err := s.List(wire.ContextList{})
	health.Sites, health.Problems = len(list.Sites), list.Problems
	for _, line := range list.Sites {
		if line.Problem != "" {
			health.Problems = append(health.Problems, line.Site+" is kept but skipped: "+line.Problem)
		}
	}
	s.mu.Lock()
	if s.lock != nil {
		health.Lock = wire.LockRuntime
	} else if errors.Is(err, errLocked) {
		health.Lock = wire.LockForeign
	}
	s.mu.Unlock()
	var sizeErr error
	health.Bytes, sizeErr = disk.Usage(s.dir)
	return health, cmp.Or(err, sizeErr)
}
