package resolve

import (
	"cmp"
	"slices"
	"strings"
)

// A page is candidates that were read and set in relation to each other.
type page struct {
	profiles []*profile
	roots    []*Part
	texts    []*Part // that have any, in page order
}

// A standing is where a candidate is among the others.
type standing struct {
	item, neighbourhood *Part
	// apart is what belongs to it rather than to a twin.
	apart span
	// twins look the same, and peers have its place in other rows. Both include it, in page order.
	twins, peers []*profile
	// isTitle marks the most prominent link of a row or card.
	isTitle bool
}

func readPage(candidates []Candidate, asValues bool) *page {
	texts := reader{}
	p := &page{profiles: profilesOf(texts, candidates, asValues)}
	for _, c := range p.profiles {
		if c.Part == nil {
			continue
		}
		c.item, c.neighbourhood = c.Part.item(), c.Part.neighbourhood()
		if root := c.Part.Root(); !slices.Contains(p.roots, root) {
			p.roots = append(p.roots, root)
			root.walk(func(part *Part) {
				if part.Text != "" {
					part.reading = texts.read(part.Text, false)
					p.texts = append(p.texts, part)
				}
			})
		}
	}
	for _, twins := range groupBy(p.profiles, (*profile).look) {
		for i, c := range twins {
			c.twins = twins
			c.setApart(twins[max(i-1, 0)], twins[min(i+1, len(twins)-1)])
		}
	}
	for _, peers := range groupBy(p.profiles, (*profile).path) {
		for _, c := range peers {
			c.peers = peers
		}
	}
	for item, inside := range groupBy(p.profiles, func(c *profile) *Part { return c.item }) {
		if titles := keep(inside, (*profile).mayBeTitle); item != nil && len(titles) > 0 {
			slices.MaxFunc(titles, byProminence).isTitle = true
		}
	}
	return p
}

func groupBy[Key comparable](profiles []*profile, keyOf func(*profile) Key) map[Key][]*profile {
	groups := map[Key][]*profile{}
	for _, c := range profiles {
		key := keyOf(c)
		groups[key] = append(groups[key], c)
	}
	return groups
}

type look struct {
	role, title, column string
	isAside             bool
}

func (c *profile) look() look {
	title := c.title().spelling
	if title == "" {
		title = cmp.Or(c.Description, c.Icon, c.Classes)
	}
	return look{c.Role, title, c.Column, c.BehindModal || c.Hidden == UntilOpened}
}

// path is the same for the controls that one template put in several rows.
func (c *profile) path() string {
	var path strings.Builder
	path.WriteString(c.Column + c.Role + string(c.Hidden))
	for part := c.Part; part != nil; part = part.parent {
		path.WriteString(" " + part.Tag)
		if c.item != nil && c.item.holds(part.span) && part != c.item {
			path.WriteString("." + firstWord(part.Class))
		}
	}
	return path.String()
}

func (c *profile) setApart(before, after *profile) {
	other := func(twin *profile) *Part {
		if twin == c {
			return nil
		}
		return twin.Part
	}
	if c.Part == nil || before == after {
		return
	}
	apart := c.Part.apartFrom(other(before), other(after))
	// Far-off twins leave each other half the page, which tells nothing.
	if own := c.Part.up(func(a *Part) bool { return a.to == apart.to && a.from <= c.Part.from && !apart.holds(a.parent.span) }); own != nil && own.size <= mostOwnText {
		c.apart = apart
	}
}

func (c *profile) mayBeTitle() bool {
	return c.Part != nil && c.Part.size > 1 && (len(c.twins) <= 2 || c.Text != "") && !c.isField() && c.Type != "plain" && c.Hidden == "" && c.Role != "button" && c.Role != "row"
}

// byProminence leaves the first of equals the greatest.
func byProminence(a, b *profile) int {
	weight := func(c *profile) int {
		if c.Bold {
			return c.FontSize + 1
		}
		return c.FontSize
	}
	return cmp.Compare(weight(a), weight(b))
}

// doesTheSameAs reports whether it makes no difference which of two candidates is chosen.
func (c *profile) doesTheSameAs(other *profile, q *Query) bool {
	switch {
	case c == other:
		return true
	case c.Frame != other.Frame:
		return false
	case q.readsText():
		return c.Text != "" && c.Value(c.Text) == other.Value(other.Text) || c.isWrittenAround(other) || other.isWrittenAround(c)
	case q.Want == WantValue && q.Attribute != "href":
		return false
	case q.HasEnds && c.Role == "slider" && other.Role == "slider":
		return c.neighbourhood != nil && c.neighbourhood == other.neighbourhood
	case c.leadsSomewhere() && other.leadsSomewhere():
		// Rows often link to one placeholder, and a script does the rest.
		inOtherRows := c.item != other.item && c.look() == other.look() && slices.Contains(c.peers, other)
		return c.Href == other.Href && !inOtherRows && (!strings.HasPrefix(c.Href, "#") || c.Hooks == other.Hooks || c.item == nil)
	case c.Submits && other.Submits:
		return c.Scope == other.Scope && c.Name == other.Name && c.IDs == other.IDs && c.Hooks == other.Hooks && c.item == other.item || c.repeatsInForm(other)
	default:
		return c.wraps(other) || other.wraps(c) || c.drawsTick(other) || other.drawsTick(c)
	}
}

// isWrittenAround is true of "Status: Open" and the "Open" in it.
func (c *profile) isWrittenAround(inner *profile) bool {
	return c.Part != nil && inner.Part != nil && c.Part.holds(inner.Part.span) && (c.Prefix != "" || len(c.Text) < 2*len(inner.Text)+len(inner.Caption))
}

// onlyFrames is true of "by Ada" and the "Ada" in it, and of "Status: Open Edit" and its "Open".
func (c *profile) onlyFrames(inner *profile) bool {
	all := func(text string, test func(term) bool) bool {
		return !slices.ContainsFunc(reader{}.read(text, false).terms, func(t term) bool { return !test(t) })
	}
	before, after, found := strings.Cut(c.Value(c.Text), inner.Text)
	return found && inner.Text != "" && before+after != "" && all(before, func(t term) bool { return t.in(classStop, classRelation) }) && all(after, term.isDeed)
}

// repeatsInForm is true of the Save buttons above and below one form.
func (c *profile) repeatsInForm(other *profile) bool {
	return c.Scope == other.Scope && c.Name == other.Name && c.Hooks == other.Hooks && c.Column == "" && len(c.twins) == 2 && c.item == nil && other.item == nil
}

// drawsTick is true of the knob beside a switch's hidden input.
func (c *profile) drawsTick(tick *profile) bool {
	return c.Role == "" && c.Part != nil && tick.Part != nil && tick.takesTick() && c.Part.size == 0 && tick.Part.parent.size == 0 && tick.Part.parent.holds(c.Part.span)
}

// wraps is true of a row and its title, and of a drop-down and the box inside it.
func (c *profile) wraps(inner *profile) bool {
	if c.Part == nil || inner.Part == nil || !c.Part.holds(inner.Part.span) {
		return false
	}
	return inner.isTitle && inner.item == c.Part || inner.isField() && (c.isField() && c.Role != "radiogroup" || c.Opens || c.Role == "") || c.Part.size > 0 && c.Part.size == inner.Part.size
}

// keep returns the elements that pass a test, and leaves the list as it is.
func keep[T any](list []T, test func(T) bool) []T {
	var kept []T
	for _, each := range list {
		if test(each) {
			kept = append(kept, each)
		}
	}
	return kept
}
