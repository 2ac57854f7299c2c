package resolve

import (
	"slices"
	"strings"
)

// A Part is an element or a run of text in the tree that holds a frame's
// candidates. The root has the page's title and address for its text, and the
// window for its box.
type Part struct {
	Tag   string `json:"tag,omitempty"` // empty for a run of text
	Role  string `json:"role,omitempty"`
	Class string `json:"class,omitempty"`
	Marks string `json:"marks,omitempty"` // id, test id and aria-label
	// Text is all that it shows, unless it has Parts.
	Text  string  `json:"text,omitempty"`
	Ref   int     `json:"ref,omitempty"` // of the candidate that it is
	Box   Box     `json:"box,omitzero"`
	Parts []*Part `json:"parts,omitempty"`

	parent  *Part
	index   int // among its parent's parts
	span        // of itself and all in it
	size    int // of all the text in it
	reading *reading
}

// Box is left, top, width and height in CSS pixels, with the page scrolled to its top.
type Box [4]int

func (b Box) middle() (x, y int) { return b[0] + b[2]/2, b[1] + b[3]/2 }

// A span is a run of parts, numbered in page order.
type span struct{ from, to int }

func (s span) holds(other span) bool { return s.from <= other.from && other.to <= s.to }

// Link gives each candidate its part in one of the layouts.
func Link(candidates []Candidate, layouts ...*Part) {
	byRef, count := map[int]*Part{}, 0
	var number func(*Part)
	number = func(p *Part) {
		p.from, p.size = count, len(p.Text)
		count++
		byRef[p.Ref] = p
		for i, child := range p.Parts {
			child.parent, child.index = p, i
			number(child)
			p.size += child.size
		}
		p.to = count
	}
	for _, root := range layouts {
		if root != nil {
			number(root)
		}
	}
	delete(byRef, 0)
	for i := range candidates {
		candidates[i].Part = byRef[candidates[i].Ref]
	}
}

// Root is the layout that the part is in.
func (p *Part) Root() *Part {
	for p.parent != nil {
		p = p.parent
	}
	return p
}

// walk visits the part and all in it, in page order.
func (p *Part) walk(visit func(*Part)) {
	visit(p)
	for _, child := range p.Parts {
		child.walk(visit)
	}
}

// isLike reports whether two siblings were made from one template.
func (p *Part) isLike(other *Part) bool {
	if p == other || p.Tag == "" || p.Tag != other.Tag || p.Role != other.Role {
		return false
	}
	return p.Tag == "tr" || p.Tag == "li" || p.Role == "row" || shareMostClasses(p.Class, other.Class)
}

// shareMostClasses allows for a state such as "selected", but not for a first class that a framework gives everything.
func shareMostClasses(a, b string) bool {
	if a == b {
		return true
	}
	ours, theirs := strings.Fields(a), strings.Fields(b)
	shared := len(keep(ours, func(class string) bool { return slices.Contains(theirs, class) }))
	return shared > 0 && (shared == min(len(ours), len(theirs)) || 2*shared > max(len(ours), len(theirs)))
}

func firstWord(text string) string {
	first, _, _ := strings.Cut(strings.TrimSpace(text), " ")
	return first
}

func (p *Part) isCell() bool {
	return p.Tag == "td" || slices.Contains([]string{"cell", "gridcell", "columnheader", "rowheader"}, p.Role)
}

// isRepeated reports whether it is one of several rows, cards or entries.
func (p *Part) isRepeated() bool {
	if p.parent == nil || p.isCell() {
		return false
	}
	near := p.parent.Parts[max(p.index-2, 0):min(p.index+3, len(p.parent.Parts))]
	return slices.ContainsFunc(near, p.isLike)
}

// up is the nearest of the part and its ancestors that passes a test, or nil. The root never does.
func (p *Part) up(test func(*Part) bool) *Part {
	for ; p != nil && p.parent != nil; p = p.parent {
		if test(p) {
			return p
		}
	}
	return nil
}

// A row or card with more text than this is a section of the page.
const mostItemText = 1200

// item is the row, card or entry that the part belongs to, or nil.
func (p *Part) item() *Part {
	item := p.up(func(a *Part) bool { return a.Role == "row" })
	if item == nil || item.size > mostItemText {
		item = p.up(func(a *Part) bool { return a.size > p.size && (a.isRepeated() || a.Role == "listitem") })
		// In a table without roles, the cells are repeated too, and the row is what lies around them on one line.
		for a := item; a != nil && a.parent != nil && a.Box[3] > 0 && a.Box[3] <= tallestLine; a = a.parent {
			if a.isRepeated() && a.Box[2] > item.Box[2] && a.size <= mostItemText/2 {
				item = a
			}
		}
	}
	if item == nil || item.size > mostItemText || item.Role != "row" && item.size > mostItemText/2 {
		return nil
	}
	return item
}

// neighbourhood is the smallest part around it that has any other text, or nil.
func (p *Part) neighbourhood() *Part { return p.up(func(a *Part) bool { return a.size > p.size }) }

// lead is the first text in a part, which often is its title.
func (p *Part) lead() *Part {
	for len(p.Parts) > 0 {
		at := slices.IndexFunc(p.Parts, func(child *Part) bool { return child.size > 0 })
		if at < 0 {
			break
		}
		p = p.Parts[at]
	}
	return p
}

// branchTo is the child that holds a descendant.
func (p *Part) branchTo(inner *Part) *Part {
	return inner.up(func(a *Part) bool { return a.parent == p })
}

// apartFrom is what belongs to a part rather than to the twins before and after it, either of which may be nil.
func (p *Part) apartFrom(before, after *Part) span {
	holdsTwin := func(a *Part) bool {
		return before != nil && a.holds(before.span) || after != nil && a.holds(after.span)
	}
	own := p.up(func(a *Part) bool { return holdsTwin(a.parent) })
	if own == nil {
		return span{}
	}
	// In a flat list, what came since the last twin belongs to this one.
	from, list := own.from, own.parent
	for _, sibling := range slices.Backward(list.Parts[max(own.index-4, 0):own.index]) {
		if holdsTwin(sibling) || sibling.isLike(own) {
			break
		}
		from = sibling.from
	}
	return span{from, own.to}
}

// lines are the texts in a part, without those of one part inside it.
func (p *Part) lines(without *Part) []string {
	var lines []string
	p.walk(func(each *Part) {
		if each.Text != "" && !without.holds(each.span) {
			lines = append(lines, strings.FieldsFunc(each.Text, func(r rune) bool { return r == '\n' || r == '\t' })...)
		}
	})
	return lines
}

// Row is the text of the row, card or entry that a candidate belongs to, without its own.
func (c *Candidate) Row() []string {
	if c.Part == nil {
		return nil
	}
	if item := c.Part.item(); item != nil {
		return item.lines(c.Part)
	}
	if c.Target.Ordinal == nil {
		return nil
	}
	// Twins in a flat list follow what they belong to.
	labelled := c.Part.up(func(a *Part) bool { return a.index > 0 })
	if labelled == nil {
		return nil
	}
	return labelled.parent.Parts[labelled.index-1].lines(c.Part)
}
