package resolve

import "slices"

// A mention is where a candidate, or the page around it, says a term of the purpose.
type mention string

// The mentions, from the surest to none.
const (
	inName      mention = "name"    // its own text has the word
	asStem      mention = "stem"    // or another form of it
	asSynonym   mention = "synonym" // or a word that means the same
	asKind      mention = "kind"    // the field takes that sort of data
	inTip       mention = "tooltip" //
	inIcon      mention = "icon"    //
	inColumn    mention = "column"  //
	asCaption   mention = "caption" // the text just before a value, which may be no label
	inText      mention = "text"    // a value's own text, rather than its label
	inOptions   mention = "options" // one of its few options
	asPart      mention = "part"    // its own text has part of the term
	asRelated   mention = "related" // its own text or icon has a word that may do
	inMarkup    mention = "markup"  // its id, address, classes or type
	byNature    mention = "nature"  // any control of its sort does that: a header sorts
	beside      mention = "beside"  // the few words next to it
	inItem      mention = "row"     // its row or card, and not its twin's
	inSection   mention = "section" // a heading or title over it
	inWrapper   mention = "wrapper" // the markup of what closely holds it
	inContainer mention = "region"  // the markup of anything that holds it, or its place on screen
	onPage      mention = "page"    // the page's title or address
	elsewhere   mention = "far"     // only text that has nothing to do with it
	nowhere     mention = "absent"  //
)

func (m mention) isOwn() bool {
	return slices.Contains([]mention{inName, asStem, asSynonym, asKind, inTip, inIcon, asCaption, asPart, asRelated}, m)
}

// kind groups the mentions that are worth much the same, so that rare ones learn from common ones.
func (m mention) kind() string {
	switch m {
	case inName, asStem, asSynonym, asKind, inTip, inIcon, inColumn, asCaption:
		return "itself"
	case asPart, asRelated, inMarkup, byNature, inText, inOptions:
		return "hinted"
	case beside, inItem:
		return "near"
	case inSection, inWrapper, inContainer, onPage:
		return "above"
	default:
		return "missing"
	}
}

func (m mention) isMissing() bool { return m == elsewhere || m == nowhere }

const (
	// mostBesideText is the size of a label, and mostOwnText that of a long card.
	mostBesideText, mostOwnText = 100, 2 * mostItemText
	closestWrappers             = 3
)

// A search finds a purpose's terms in one set of candidates.
type search struct {
	*purpose
	texts reader
	hits  map[*reading][]hit
	// saidAt lists, for each demand, the parts whose text says it, in page order.
	saidAt [][]*Part
	// anchors lists where each demand after "next to" is drawn.
	anchors [][]Box
	// These say whether the page's title, any candidate, and any column's header has each demand.
	onPage, anywhere, headsColumn []bool
	above                         map[*Part][]likenesses
	hasDialog                     bool
}

// likenesses are what the ancestors of a part say of one demand.
type likenesses struct{ title, markup likeness }

func newSearch(p *purpose, page *page) *search {
	n := len(p.demands)
	s := &search{
		purpose: p, texts: reader{}, hits: map[*reading][]hit{}, above: map[*Part][]likenesses{},
		saidAt: make([][]*Part, n), anchors: make([][]Box, n), onPage: make([]bool, n), anywhere: make([]bool, n), headsColumn: make([]bool, n),
	}
	for _, part := range page.texts {
		for i, h := range s.in(part.reading) {
			if says := s.counts(i, h.likeness); says && part.parent == nil {
				s.onPage[i] = true
			} else if says {
				s.saidAt[i], s.anywhere[i] = append(s.saidAt[i], part), true
				s.noteAnchor(i, part)
			}
		}
	}
	for _, c := range page.profiles {
		s.hasDialog = s.hasDialog || c.Landmark == "dialog"
		for i := range p.demands {
			if s.counts(i, s.best(c, i, ownText)) {
				s.anywhere[i] = true
				s.noteAnchor(i, c.Part)
			}
			s.headsColumn[i] = s.headsColumn[i] || s.best(c, i, columnText) >= sameStem
			s.onPage[i] = s.onPage[i] || c.Level == 1 && s.counts(i, s.best(c, i, valueText))
		}
	}
	return s
}

func (s *search) noteAnchor(i int, part *Part) {
	const mostAnchors = 50
	if s.demands[i].beside && part != nil && len(s.anchors[i]) < mostAnchors {
		s.anchors[i] = append(s.anchors[i], part.drawnBox())
	}
}

func (s *search) in(text *reading) []hit {
	hits, known := s.hits[text]
	if !known {
		hits = s.hitsIn(text)
		s.hits[text] = hits
	}
	return hits
}

// counts reports whether text around a control says a demand. A name must be said as it is.
func (s *search) counts(i int, like likeness) bool {
	return like >= sameStem || like == synonym && !s.demands[i].use.isLiteral()
}

// best is the most that one channel of a candidate says of a demand.
func (s *search) best(c *profile, i int, from channel) likeness {
	best := unlike
	for j := range c.signals {
		if said := &c.signals[j]; said.channel == from {
			best = max(best, s.in(said.reading)[i].likeness)
		}
	}
	return best
}

// saidWithin reports whether a part in a span, other than the candidate, says a demand.
func (s *search) saidWithin(i int, within span, c *profile) bool {
	parts := s.saidAt[i]
	at, _ := slices.BinarySearchFunc(parts, within.from, func(p *Part, from int) int { return p.from - from })
	for _, part := range parts[at:] {
		if part.from >= within.to {
			break
		}
		if part != c.Part && !c.isEntryBeside(part) {
			return true
		}
	}
	return false
}

// isEntryBeside reports whether a part is in another entry of the menu or list that the candidate is an entry of.
func (c *profile) isEntryBeside(part *Part) bool {
	entry := c.Part.up(func(a *Part) bool {
		return a.size == c.Part.size && slices.Contains([]string{"listitem", "menuitem", "tab", "option", "treeitem", "row"}, a.Role)
	})
	return entry != nil && entry.parent.holds(part.span) && entry.parent.branchTo(part) != nil && entry.parent.branchTo(part).isLike(entry)
}

// mentionOf finds the surest place where a demand is said.
func (s *search) mentionOf(c *profile, i int) mention {
	d := s.demands[i]
	own, icon := s.best(c, i, ownText), max(s.best(c, i, iconText), s.best(c, i, tipText))
	// The words of a later clause are looked for around the control before its markup.
	around := nowhere
	if c.Part != nil {
		around = s.mentionAround(c, i)
	}
	picksRow := d.use == useOwner || d.use == useContext || d.use == useName
	switch {
	case d.use == useOrdinal && own < synonym:
		// A row may have any number, but "Guest 2" over a field counts it.
		if s.best(c, i, columnText) >= synonym || s.best(c, i, sectionText) >= synonym {
			return inSection
		}
		return nowhere
	case d.use == useRole && own < sameStem, d.use == useTask && max(own, icon, s.best(c, i, natureText)) < synonym:
		// That a word such as "open" or "button" is somewhere around says nothing.
		return nowhere
	case d.use == usePlace && own < synonym && c.Part != nil:
		return s.placeOf(c, i)
	case d.beside && (around == beside || own < sameStem && c.Part != nil && slices.ContainsFunc(s.anchors[i], c.Part.Box.isBeside)):
		return beside
	case own == same:
		return inName
	case own == sameStem:
		return asStem
	case own == synonym:
		return asSynonym
	case d.use == useKind && c.isAnyKind(d.concepts):
		return asKind
	case s.best(c, i, tipText) >= synonym:
		return inTip
	case icon >= synonym:
		return inIcon
	case s.best(c, i, columnText) >= synonym:
		return inColumn
	case s.counts(i, s.best(c, i, valueText)):
		return inText
	case picksRow && (around == beside || around == inItem):
		return around
	case s.best(c, i, looseText) >= synonym:
		return asCaption
	case s.counts(i, s.best(c, i, optionText)):
		return inOptions
	case own == partial, s.best(c, i, columnText) == partial:
		return asPart
	case own == related, icon == related, s.best(c, i, columnText) == related, d.use == useKind && c.isKindAcceptedBy(d.concepts):
		return asRelated
	case around == beside:
		return beside
	case s.best(c, i, markupText) >= synonym && !isNumber(d.spelling), s.counts(i, s.best(c, i, remarkText)):
		return inMarkup
	case s.best(c, i, natureText) >= synonym, c.isTitle && c.Role == "link" && d.hasSense("details"):
		return byNature
	case around == inItem:
		return inItem
	case d.use == useDeed && (d.at > 1 || c.holdsData() && !s.wantsField()):
		// The other buttons of a form say nothing of this control.
		return elsewhere
	case s.counts(i, s.best(c, i, sectionText)):
		return inSection
	case around != nowhere:
		return around
	case s.onPage[i]:
		return onPage
	case s.anywhere[i]:
		return elsewhere
	default:
		return nowhere
	}
}

func (s *search) mentionAround(c *profile, i int) mention {
	if near := c.neighbourhood; near != nil && near.size-c.Part.size <= mostBesideText && (c.apart == span{} || c.apart.holds(near.span)) && s.saidWithin(i, near.span, c) {
		return beside
	}
	if c.item != nil && s.saidWithin(i, c.item.span, c) && (c.apart == span{} || !c.item.holds(c.apart) || c.item.span == c.apart || c.item.Role == "row" || s.saidWithin(i, c.apart, c)) {
		return inItem
	}
	if s.saidWithin(i, c.apart, c) {
		return inItem
	}
	said := s.saidAbove(c.Part.parent)[i]
	switch d := s.demands[i]; {
	case s.counts(i, said.title):
		return inSection
	case d.use.isLiteral() && (said.markup < same || isNumber(d.spelling)):
		return nowhere
	case s.wrapperSays(c, i):
		return inWrapper
	case said.markup >= synonym:
		return inContainer
	default:
		return nowhere
	}
}

// placeOf says whether a candidate is in the place that a demand names.
func (s *search) placeOf(c *profile, i int) mention {
	switch place := s.demands[i].as(classPlace); {
	case c.isIn(place):
		return inSection
	// Classes say "left" and "right" of all sorts of things.
	case len(place.Landmarks) > 0 && s.saidAbove(c.Part.parent)[i].markup >= sameStem:
		return inContainer
	default:
		return elsewhere
	}
}

func (s *search) markupOf(part *Part) []hit {
	return s.in(s.texts.read(part.Role+" "+part.Marks+" "+part.Class, true))
}

func (s *search) wrapperSays(c *profile, i int) bool {
	for part, level := c.Part.parent, 0; part != nil && level < closestWrappers; part, level = part.parent, level+1 {
		if s.markupOf(part)[i].likeness >= synonym {
			return true
		}
	}
	return false
}

// saidAbove is what a part and its ancestors say in their titles and their markup.
func (s *search) saidAbove(part *Part) []likenesses {
	if part == nil || part.parent == nil {
		return make([]likenesses, len(s.demands))
	}
	if said, known := s.above[part]; known {
		return said
	}
	said := slices.Clone(s.saidAbove(part.parent))
	title, markup := blank, s.markupOf(part)
	// The first entry of a list is no title of the others.
	if lead := part.lead(); lead != part && lead.Text != "" && len(lead.Text) <= mostBesideText && lead.up(func(a *Part) bool { return a == part || a.isRepeated() || a.isCell() }) == part && part.Tag != "body" {
		title = lead.reading
	}
	for i, h := range s.in(title) {
		said[i] = likenesses{max(said[i].title, h.likeness), max(said[i].markup, markup[i].likeness)}
	}
	s.above[part] = said
	return said
}

// isIn reports whether a candidate is in a place such as the footer, by its landmark or by where it is drawn.
func (c *profile) isIn(place *concept) bool {
	window := c.Part.Root().Box
	x, y := c.Part.Box.middle()
	left, right := x < window[2]/3, x > window[2]*2/3
	sides := map[string]bool{"top": y < window[3]/5, "bottom": y > window[3]*2/3, "left": left, "right": right, "side": c.Part.up(isSidebar) != nil}
	return slices.Contains(place.Landmarks, c.Landmark) || sides[place.Side]
}

func isSidebar(p *Part) bool {
	window := p.Root().Box
	x, _ := p.Box.middle()
	return p.Box[2] < window[2]/3 && p.Box[3] > window[3]/4 && p.Box[3] > p.Box[2]/2 && (x < window[2]/4 || x > window[2]*3/4)
}
