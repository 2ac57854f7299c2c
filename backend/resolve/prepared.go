package resolve

import "slices"

// rootBytes is as much of a word as its other forms are sure to share.
const rootBytes = 6

// Prepared is candidates that were read once, to be asked many questions. It is
// safe for concurrent use.
type Prepared struct {
	candidates []Candidate
	profiles   []*profile
	// The candidates that say a word, by its roots, and those that mean a concept.
	byRoot    map[string][]int32
	byConcept map[*concept][]int32
}

// Prepare reads candidates, which come in page order.
func Prepare(candidates []Candidate) *Prepared {
	x := &Prepared{
		candidates: candidates, profiles: profilesOf(candidates, WantAny),
		byRoot: map[string][]int32{}, byConcept: map[*concept][]int32{},
	}
	for i, p := range x.profiles {
		x.index(int32(i), p)
	}
	return x
}

func (x *Prepared) index(at int32, p *profile) {
	for kind := range p.kinds {
		post(x.byConcept, kind, at)
	}
	if p.Submits {
		post(x.byConcept, named("submit"), at)
	}
	say := func(t term) {
		for _, root := range rootsOf(t) {
			post(x.byRoot, root, at)
		}
		for _, c := range t.concepts {
			post(x.byConcept, c, at)
		}
	}
	for _, s := range p.signals {
		say(term{words: s.words})
		for _, t := range s.terms {
			say(t)
		}
		for at := 1; at < len(s.words); at++ {
			say(term{words: s.words[at-1 : at+1]}) // "carpark" is "Car park"
		}
	}
	for _, option := range p.Options {
		say(term{words: split(option)})
	}
}

func post[K comparable](postings map[K][]int32, key K, at int32) {
	if list := postings[key]; len(list) == 0 || list[len(list)-1] != at {
		postings[key] = append(list, at)
	}
}

func rootsOf(t term) []string {
	root := func(text string) string { return text[:min(len(text), rootBytes)] }
	roots := []string{root(spell(t.words))}
	for _, w := range t.words {
		roots = append(roots, w.stem, root(w.text))
	}
	return roots
}

// Rank decides as the function Rank does. It scores only the candidates that
// share a word or a meaning with the purpose, and lists no near misses.
func (x *Prepared) Rank(q Query) Ranking {
	if q.Want != WantAny || q.Name != "" || !q.Hints.Empty() {
		return Rank(q, x.candidates)
	}
	p := understand(q)
	related := x.relatedTo(p)
	var all []*scored
	for i, c := range x.profiles {
		if related == nil || related[i] {
			all = append(all, scoreFit(p, c))
		}
	}
	for _, s := range all {
		if s.score >= confident*clearLead {
			s.weighVetoes(p)
		} else {
			s.score = 0
		}
	}
	return rankOpen(p, all)
}

// relatedTo marks the candidates that could answer a purpose. Nil means any of
// them, as for "the second checkbox", which names nothing.
func (x *Prepared) relatedTo(p *purpose) []bool {
	if !slices.ContainsFunc(p.demands, func(d demand) bool { return d.need > hint && !d.aside }) {
		return nil
	}
	related := make([]bool, len(x.profiles))
	mark := func(list []int32) {
		for _, at := range list {
			related[at] = true
		}
	}
	seek := func(t term, kinds []*concept) {
		for _, root := range rootsOf(t) {
			mark(x.byRoot[root])
		}
		for _, c := range slices.Concat(t.concepts, kinds) {
			mark(x.byConcept[c])
			for accepted := range c.Accepts {
				mark(x.byConcept[named(accepted)])
			}
		}
	}
	for _, t := range p.mentioned {
		seek(t, nil)
	}
	for _, d := range p.demands {
		seek(d.term, d.kind)
	}
	return related
}
