package memory

import (
	"slices"

	"bobby/backend/resolve"
)

const (
	// A record keeps only its latest purposes.
	mostPurposes = 8
	// digestChars leave a chance collision on one page out of reach.
	digestChars = 16
)

// A verifiedPurpose is two keyed digests: neither the words nor the page's text can be read from them.
type verifiedPurpose struct {
	Words string `json:"words"`
	// Control covers the query too, so it tells nothing without the purpose.
	Control string `json:"control"`
}

// digestOfWords is empty for a purpose that is not worth remembering.
func (s *Store) digestOfWords(site, purpose string) string {
	gist := resolve.Gist(purpose)
	if gist == "" || s.memory.options.Digest == nil {
		return ""
	}
	return s.memory.options.Digest("purpose", site, gist)[:digestChars]
}

// digestOfControl takes in a field's name, since a form may give all its fields one purpose.
func (s *Store) digestOfControl(words string, q resolve.Query, c *resolve.Candidate) string {
	reads := ""
	if q.Want == resolve.WantValue {
		reads = "value " + q.Attribute
	}
	return s.memory.options.Digest(slices.Concat([]string{"control", words, q.Name, reads}, c.Fingerprint())...)[:digestChars]
}

func (s *Store) purposeOf(site string, step Step) (verified verifiedPurpose) {
	if step.Control == nil || !step.Verified {
		return verified
	}
	if verified.Words = s.digestOfWords(site, step.Asked.Purpose); verified.Words != "" {
		verified.Control = s.digestOfControl(verified.Words, step.Asked, step.Control)
	}
	return verified
}

// withPurpose returns a copy of the list that ends with the purpose.
func withPurpose(known []verifiedPurpose, latest verifiedPurpose) []verifiedPurpose {
	known = append(slices.DeleteFunc(slices.Clone(known), func(each verifiedPurpose) bool { return each == latest }), latest)
	return known[max(len(known)-mostPurposes, 0):]
}

// verifiedFor lists the trusted records on which some words were verified.
func (p *page) verifiedFor(words string) []*record {
	var found []*record
	for i := range p.Records {
		r := &p.Records[i]
		if words != "" && slices.ContainsFunc(r.Purposes, func(each verifiedPurpose) bool { return each.Words == words }) && r.trusted() {
			found = append(found, r)
		}
	}
	return found
}

// Recall chooses, among the live candidates of the page at a URL, the one on which a query's purpose was verified before.
func (s *Store) Recall(url string, q resolve.Query, candidates []resolve.Candidate, typed *Typed) (resolve.Ranking, bool) {
	at := addressOf(url, typed)
	if at.site == "" {
		return resolve.Ranking{}, false
	}
	known, err := s.site(at.site)
	if err != nil {
		return resolve.Ranking{}, false
	}
	words := s.digestOfWords(at.site, q.Purpose)
	records := known.page(at.pattern).verifiedFor(words)
	if len(records) == 0 {
		return resolve.Ranking{}, false
	}
	return resolve.Recall(q, candidates, func(c *resolve.Candidate) bool {
		live := verifiedPurpose{words, s.digestOfControl(words, q, c)}
		return slices.ContainsFunc(records, func(r *record) bool { return slices.Contains(r.Purposes, live) })
	})
}
