package memory

import (
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"bobby/backend/resolve"
	"bobby/backend/wire"
)

// elsewhere scales the confidence of an answer from another page of the site.
const elsewhere = 0.8

// Miss is the answer when memory does not know.
func Miss() wire.Answer { return wire.Answer{Hit: new(false), NextStep: "a11y_snapshot"} }

func hit(target wire.Target, confidence float64, at wire.ObservedAt) wire.Answer {
	return wire.Answer{Hit: new(true), Target: &target, Confidence: math.Round(confidence*100) / 100, ObservedAt: &at}
}

func question(description string) resolve.Query {
	return resolve.Query{Want: resolve.WantAny, Purpose: description}
}

// match is a record with its place in the graph.
type match struct {
	page       *page
	record     *record
	confidence float64
}

func (m match) answer() wire.Answer {
	target, _ := m.record.target()
	answer := hit(target, m.confidence, wire.ObservedAt{Persisted: true})
	answer.Source = m.record.source()
	return answer
}

// lazyIndex ranks the records of some pages that may be offered. It is built
// when first asked.
type lazyIndex struct {
	once    sync.Once
	offered map[identity]match
	ranker  *resolve.Prepared
	size    atomic.Int64 // how many it holds, once built
}

func (x *lazyIndex) rank(q resolve.Query, pages ...*page) (match, resolve.Verdict) {
	x.once.Do(func() { x.build(pages) })
	ranking := x.ranker.Rank(q)
	if ranking.Verdict != resolve.Chosen {
		return match{}, ranking.Verdict
	}
	found := x.offered[identityOf(ranking.Matches[0].Target)]
	found.confidence = ranking.Matches[0].Confidence
	return found, resolve.Chosen
}

// build offers each target once, so that a control which every page has does
// not tie with itself.
func (x *lazyIndex) build(pages []*page) {
	var candidates []resolve.Candidate
	x.offered = map[identity]match{}
	for _, p := range pages {
		for i := range p.Records {
			r := &p.Records[i]
			target, _ := r.target()
			if id := identityOf(target); r.canBeOffered() && r.trusted() && x.offered[id].record == nil {
				x.offered[id] = match{page: p, record: r}
				candidates = append(candidates, resolve.Candidate{Target: target, Role: r.Role, Name: r.Name, Form: r.Form, Kind: r.Kind})
			}
		}
	}
	x.ranker = resolve.Prepare(candidates)
	x.size.Store(int64(len(candidates)))
}

// search ranks the page's own records and, if none comes close, the whole site's.
func (s *site) search(pattern string, q resolve.Query) (match, bool) {
	here := s.page(pattern)
	if len(here.Records) > 0 {
		if found, verdict := here.index.rank(q, here); verdict != resolve.NotFound || len(s.Pages) == 1 {
			return found, verdict == resolve.Chosen
		}
	}
	found, verdict := s.index.rank(q, s.Pages...)
	if verdict != resolve.Chosen {
		return match{}, false
	}
	if pattern != "" {
		found.confidence *= elsewhere
	}
	// What works elsewhere is not offered where it has failed.
	i := here.find(found.record.identity())
	return found, i < 0 || here.Records[i].trusted()
}

func (s *Store) lookUp(at address, description string) (match, bool, error) {
	if at.site == "" {
		return match{}, false, nil
	}
	known, err := s.site(at.site)
	if err != nil || len(known.Pages) == 0 {
		return match{}, false, err
	}
	here := known.page(at.pattern)
	if verified := here.verifiedFor(s.digestOfWords(at.site, description)); len(verified) == 1 && verified[0].canBeOffered() {
		return match{page: here, record: verified[0], confidence: 1}, true, nil
	}
	found, ok := known.search(at.pattern, question(description))
	s.cache.reweigh(known, s.limits())
	return found, ok, nil
}

// Ask says where a described control was on the page at a URL. With an error,
// the answer is a miss.
func (s *Store) Ask(url, description string, typed *Typed) (wire.Answer, error) {
	found, ok, err := s.lookUp(addressOf(url, typed), description)
	if !ok {
		return Miss(), err
	}
	return found.answer(), nil
}

// Neighbors answers as Ask does, and adds the form around the control.
func (s *Store) Neighbors(url, description string, typed *Typed) (wire.Answer, *wire.Neighbors, error) {
	found, ok, err := s.lookUp(addressOf(url, typed), description)
	if !ok {
		return Miss(), nil, err
	}
	forms := found.page.view().Forms
	form := forms[slices.IndexFunc(forms, func(f wire.RememberedForm) bool { return f.Key == found.record.Form })]
	return found.answer(), &wire.Neighbors{Pattern: found.page.Pattern, Form: form.Key, Controls: form.Controls}, nil
}

// Query answers the owner's question about a site. Most sites have a "search box",
// so a question that leaves the site open gets only the sites that could be meant.
func (s *Store) Query(siteText, description string) (wire.QueryResult, error) {
	result := wire.QueryResult{Answer: Miss()}
	keys, err := s.keysMeant(siteText)
	for _, key := range keys {
		found, ok, _ := s.lookUp(address{site: key}, description)
		if ok && siteText == "" && len(keys) > 1 {
			result.Sites = append(result.Sites, key)
		} else if ok && found.answer().Confidence > result.Confidence {
			result = wire.QueryResult{
				Answer: found.answer(), Site: key, Pattern: found.page.Pattern, Form: found.record.Form, Control: found.page.id(found.record),
			}
		}
	}
	return result, err
}

// Order moves to the front the near miss with the best record for this kind of
// intent on the page at a URL. A tie, or no record, leaves the order unchanged.
func (s *Store) Order(url, intent string, matches []resolve.Match, typed *Typed) []resolve.Match {
	at := addressOf(url, typed)
	known, err := s.site(at.site)
	if err != nil {
		return matches
	}
	here := known.page(at.pattern)
	best, bestLead := -1, 0
	for i, m := range matches {
		switch lead := here.lead(m.Role, m.Name, intent); {
		case lead > bestLead:
			best, bestLead = i, lead
		case lead == bestLead:
			best = -1
		}
	}
	if best < 0 {
		return matches
	}
	return slices.Concat(matches[best:best+1], matches[:best], matches[best+1:])
}

// lead is by how many a named control's successes outnumber its failures. A
// positive lead implies a verification day.
func (p *page) lead(role, name, intent string) int {
	best := 0
	for _, r := range p.Records {
		for _, t := range r.Tallies {
			if name != "" && r.Role == role && r.Name == name && t.Intent == intent {
				best = max(best, t.Successes-t.Failures)
			}
		}
	}
	return best
}
