package resolve

import (
	"slices"
	"strings"
)

// A likeness is how well one term stands for another.
type likeness int

const (
	unlike   likeness = iota
	related           // it may do in its place: "History" for "changes"
	partial           // it holds the word, or abbreviates it
	synonym           // "Unwatch" for "stop following"
	sameStem          // "Closed" for "close"
	same
)

// A hit is the best that a text says of a demand, and which of its terms say it.
type hit struct {
	likeness
	terms uint64
}

// hitsIn compares every demand with a text, once for all that share the text.
func (p *purpose) hitsIn(text *reading) []hit {
	hits := make([]hit, len(p.demands))
	for at := range text.terms {
		// A word that one demand has as it is cannot stand for another as well.
		least := related
		for _, d := range p.demands {
			if d.spelling == text.terms[at].spelling {
				least = sameStem
			}
		}
		for i, d := range p.demands {
			if like, length := p.likenessAt(d, text.terms[at:]); like >= least || like == synonym && d.inPhrase {
				hits[i].likeness = max(hits[i].likeness, like)
				hits[i].terms |= (1<<length - 1) << min(at, 62)
			}
		}
	}
	return hits
}

// likenessAt compares a demand with the start of a text, and says how many terms that took.
func (p *purpose) likenessAt(d demand, terms []term) (likeness, int) {
	// "Car park" is "carpark", and a page may cut "SKU-1437" in two.
	spelled := 0
	for length, t := range terms {
		if !strings.HasPrefix(d.spelling[spelled:], t.spelling) {
			break
		}
		if spelled += len(t.spelling); spelled == len(d.spelling) {
			return same, length + 1
		}
	}
	t := terms[0]
	if d.at >= 0 && (d.at > 0 && isJoined(t.spelling, p.terms[d.at-1].spelling, d.spelling) || d.at+1 < len(p.terms) && isJoined(t.spelling, d.spelling, p.terms[d.at+1].spelling)) {
		return same, 1
	}
	like := d.likenessOf(t)
	// A list of "Runs" starts nothing.
	if like == synonym && d.use == useDeed && !t.inPhrase && t.spelling == t.stems+"s" {
		like = related
	}
	return like, 1
}

func isJoined(whole, first, second string) bool {
	return len(whole) == len(first)+len(second) && strings.HasPrefix(whole, first) && strings.HasSuffix(whole, second) && !isNumber(whole)
}

func (t term) likenessOf(said term) likeness {
	switch {
	case isJoined(t.spelling, said.spelling, "s") && len(said.spelling) > 2, isJoined(said.spelling, t.spelling, "s") && len(t.spelling) > 2:
		return sameStem
	case t.stems == said.stems && !t.differsInSense(said), len(t.concepts)*len(said.concepts) == 0 && akin(t.spelling, said.spelling):
		return sameStem
	case slices.ContainsFunc(t.concepts, func(c *concept) bool { return c.hasSynonyms() && said.means(c) }) && !t.inPhrase,
		slices.ContainsFunc(t.senses, func(s *sense) bool { return slices.Contains(said.senses, s) }), t.countsTo(said):
		return synonym
	case t.stems == said.stems, said.holdsWord(t), t.holdsWord(said), abbreviates(t.spelling, said.spelling), abbreviates(said.spelling, t.spelling):
		return partial
	case t.acceptsInstead(said):
		return related
	default:
		return unlike
	}
}

// differsInSense is true of "set" and "settings".
func (t term) differsInSense(other term) bool {
	return (t.is("settings") != other.is("settings")) || len(t.senses) > 0 && len(other.senses) > 0 && !t.inPhrase && !other.inPhrase &&
		!slices.ContainsFunc(t.senses, func(s *sense) bool { return slices.Contains(other.senses, s) })
}

// countsTo is true of "second" and "2".
func (t term) countsTo(said term) bool {
	ordinal := t.as(classOrdinal)
	return ordinal != nil && len(said.stems) == 1 && int(said.stems[0]-'0') == ordinal.Position
}

func (t term) holdsWord(inner term) bool {
	return len(t.words) > 1 && len(inner.words) == 1 && !inner.in(classStop, classRelation) && len(t.concepts) > 0 &&
		slices.ContainsFunc(t.words, func(w word) bool { return w.stem == inner.stems })
}

// abbreviates is true of "repo" and "repository".
func abbreviates(short, long string) bool {
	return len(short) >= 4 && len(long) >= len(short)+2 && strings.HasPrefix(long, short) && !isNumber(short)
}

func (t term) acceptsInstead(said term) bool {
	for _, s := range t.senses {
		if slices.ContainsFunc(s.related, func(other *sense) bool { return slices.Contains(said.senses, other) }) {
			return true
		}
	}
	return slices.ContainsFunc(t.concepts, func(c *concept) bool { return slices.ContainsFunc(c.Accepts, said.is) })
}
