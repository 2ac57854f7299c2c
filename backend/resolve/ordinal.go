package resolve

import (
	"slices"
	"strings"
)

// weighPositions notes who is the first, second or last one. What is counted is
// seldom said, so each way of counting is a feature.
func weighPositions(entries []*Entry) {
	if len(entries) == 0 || entries[0].search.position == 0 {
		return
	}
	equals := map[string][]*profile{}
	for _, e := range entries {
		equals[e.answer()] = append(equals[e.answer()], e.profile)
	}
	for _, e := range entries {
		at := slices.IndexFunc(e.search.demands, func(d demand) bool { return d.use == useOrdinal })
		// "Second guest" and "Last run" say the position themselves.
		if said := e.mentions[at]; said.isOwn() || said == inColumn || said == beside || said == inSection {
			e.isNth = true
			e.add("position "+string(said), 1)
		}
		// What is counted is its like in other rows or, with none, whatever answers as it does.
		same := equals[e.answer()]
		alike := onePerItem(keep(e.peers, func(c *profile) bool { return slices.Contains(same, c) }), e.profile)
		twins := keep(e.twins, func(c *profile) bool { return slices.Contains(same, c) })
		switch {
		case len(alike) > 1 || len(twins) > 1:
			byPeers, byTwins := e.countAmong("peers", alike), e.countAmong("twins", twins)
			e.isNth = e.isNth || byPeers && len(alike) > 1 || byTwins && len(twins) > 1
			e.countAmong("equals", same)
		case len(same) > 1 && (e.holdsData() || !e.search.namesSomething() || e.family() == "value") || e.item != nil && e.item.Role == "row":
			e.isNth = e.countAmong("equals", same) || e.isNth
		}
		if e.shape() == "header" && e.search.mentions(named("row")) {
			e.isNth = false
		} else if e.item != nil {
			rows := keep(e.item.parent.Parts, func(p *Part) bool { return p == e.item || p.isLike(e.item) && p.lead().Role != "columnheader" })
			e.isNth = e.count("rows", slices.Index(rows, e.item), len(rows)) && e.isTitle && len(rows) > 1 || e.isNth
		}
	}
}

// answer is the same for candidates of one shape that answer the purpose alike.
func (e *Entry) answer() string {
	var answer strings.Builder
	answer.WriteString(e.shape())
	for i, m := range e.mentions {
		if d := e.search.demands[i]; m.kind() == "itself" && d.use.isStrong() || m.kind() == "near" && d.use.isLiteral() {
			answer.WriteString(m.kind())
		}
		answer.WriteByte(' ')
	}
	return answer.String()
}

// onePerItem lets each row count once, through the given candidate or else its first.
func onePerItem(peers []*profile, own *profile) []*profile {
	return slices.CompactFunc(keep(peers, func(c *profile) bool { return c == own || c.item != own.item || own.item == nil }), func(a, b *profile) bool {
		return a.item == b.item && a.item != nil
	})
}

func (e *Entry) countAmong(way string, among []*profile) bool {
	return e.count(way, slices.Index(among, e.profile), len(among))
}

// count reports whether an index is the position asked for.
func (e *Entry) count(way string, index, of int) bool {
	position := e.search.position
	if position < 0 {
		position += of + 1
	}
	isThere := index+1 == position
	e.flag(of > 1 && !isThere, "at another position among "+way)
	e.flag(of > 1 && isThere, "at the position among "+way)
	e.flag(of > 2 && isThere, "at the position among many "+way)
	return isThere
}
