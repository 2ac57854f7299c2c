package resolve

import "slices"

// rootBytes is as much of a word as its other forms and abbreviations are sure to share.
const rootBytes = 4

// Prepared is candidates that were read once, to be asked many questions. It is
// safe for concurrent use.
type Prepared struct {
	candidates []Candidate
	page       *page
	// byKey lists the candidates that say a word's root, a concept or a sense.
	byKey map[any][]int32
}

// Prepare reads candidates, which come in page order.
func Prepare(candidates []Candidate) *Prepared {
	x := &Prepared{candidates: candidates, page: readPage(candidates, false), byKey: map[any][]int32{}}
	for i, c := range x.page.profiles {
		post := func(key any) {
			if list := x.byKey[key]; len(list) == 0 || list[len(list)-1] != int32(i) {
				x.byKey[key] = append(list, int32(i))
			}
		}
		for kind := range c.kinds {
			post(kind)
		}
		for _, said := range c.signals {
			for _, t := range said.terms {
				t.eachKey(post)
			}
		}
	}
	return x
}

func (t term) eachKey(visit func(any)) {
	for _, w := range t.words {
		visit(w.stem[:min(len(w.stem), rootBytes)])
	}
	for _, c := range t.concepts {
		visit(c)
	}
	for _, s := range t.senses {
		visit(s)
	}
}

// Rank decides as the function Rank does. Among remembered controls, which have
// no surroundings, it measures only those that share a word or a meaning with the purpose.
func (x *Prepared) Rank(q Query) Ranking {
	if q.Want != WantAny || q.Name != "" || !q.Hints.Empty() {
		return Rank(q, x.candidates)
	}
	p := understand(q, q.Purpose, nil)
	if len(x.page.roots) > 0 || p.position != 0 || !p.namesSomething() {
		return newContest(q, x.page).Decide(Fitted())
	}
	var related []int32
	seek := func(key any) { related = append(related, x.byKey[key]...) }
	for _, d := range p.demands {
		d.eachKey(seek)
		for _, c := range d.concepts {
			for _, id := range c.Accepts {
				seek(named(id))
			}
		}
		for _, s := range d.senses {
			for _, other := range s.related {
				seek(other)
			}
		}
	}
	slices.Sort(related)
	narrowed := &page{}
	for _, at := range slices.Compact(related) {
		narrowed.profiles = append(narrowed.profiles, x.page.profiles[at])
	}
	return newContest(q, narrowed).Decide(Fitted())
}
