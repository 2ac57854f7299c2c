// Package rows turns what a page shows of a list into a table of text.
//
// It chooses the list that a purpose means, the control that turns its page and
// the columns that plain words name, and joins readings so that no row comes
// twice. It refuses where it cannot tell. It does no I/O.
package rows

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// Cell is a cell of a table, or a piece of a card.
type Cell struct {
	// Path is the column's index in a table. In a card it is the way down to the
	// piece, as in "div.body>p.price.large".
	Path string
	Text string
	// Href is the address of its link or, for a picture, of the picture.
	Href string
	// Label is what the card calls the piece, as a dt does.
	Label string
	// Lead is the word before it in its sentence, and Icon the classes of an icon in it.
	Lead, Icon string
	// Kind is heading, action, image, check, time or empty.
	Kind string
	// Inner marks a part of the piece before it, such as a link in a sentence.
	Inner bool
}

// Row is one row as the page drew it.
type Row struct {
	// Ref is its element, which a page may use again for another row.
	Ref int
	// ID is the page's own key for it, if it has one.
	ID string
	// Index is its place in the whole list, if the page says.
	Index *int
	// Top is its distance from the top of what scrolls.
	Top   int
	Cells []Cell
}

func (r Row) content() string {
	var content strings.Builder
	content.WriteString(r.ID)
	for _, cell := range r.Cells {
		content.WriteString("\x00" + cell.Text + "\x00" + cell.Href)
	}
	return content.String()
}

// Reading is the rows that a list showed at one time.
type Reading struct {
	// Headers are a table's, by Path.
	Headers map[string]string
	Rows    []Row
	// Swept means that a wide grid was scrolled sideways to read it.
	Swept bool
}

// whole joins the parts of a grid's rows, and puts rows that are drawn out of order in order.
func (r Reading) whole(byPosition bool) []Row {
	rows := slices.Clone(r.Rows)
	if slices.ContainsFunc(rows, func(row Row) bool { return row.Index == nil }) {
		if byPosition {
			slices.SortStableFunc(rows, func(a, b Row) int { return cmp.Compare(a.Top, b.Top) })
		}
		return rows
	}
	slices.SortStableFunc(rows, func(a, b Row) int { return cmp.Or(cmp.Compare(a.Top, b.Top), cmp.Compare(*a.Index, *b.Index)) })
	var joined []Row
	for _, row := range rows {
		last := len(joined) - 1
		if last < 0 || *joined[last].Index != *row.Index || joined[last].Top != row.Top {
			joined = append(joined, row)
			continue
		}
		for _, cell := range row.Cells {
			if !slices.ContainsFunc(joined[last].Cells, func(have Cell) bool { return have.Path == cell.Path }) {
				joined[last].Cells = append(slices.Clip(joined[last].Cells), cell)
			}
		}
	}
	return joined
}

// Collection is the rows read so far, in order. Its zero value is empty.
type Collection struct {
	Headers map[string]string
	Rows    []Row
	// Repeats counts the rows that a page showed again, and that were left out.
	Repeats int

	// latest is the last reading, and indexes are those seen on the current page.
	latest  []Row
	indexes map[int]bool
	// keyed holds the content of the rows that have an id or a link.
	keyed map[string]bool
	// hasTwins means that one reading showed two rows alike, so likeness proves nothing.
	hasTwins bool
}

// AddPage adds a reading that took the place of the last one. It leaves out the rows that
// the last page ended with, and those with an id or a link that came before, such as pinned ones.
func (c *Collection) AddPage(reading Reading) {
	rows := c.begin(reading, false)
	c.indexes = nil
	if c.hasTwins {
		c.add(rows)
		return
	}
	fresh := slices.DeleteFunc(slices.Clone(rows[overlap(c.Rows, rows):]), func(row Row) bool { return c.keyed[row.content()] })
	c.Repeats += len(rows) - len(fresh)
	c.add(fresh)
}

// Continues reports whether a reading starts with the row that the last one ended with.
// With sameElement, a row whose text has changed meanwhile still counts.
func (c *Collection) Continues(reading Reading, sameElement bool) bool {
	if len(c.latest) == 0 || len(reading.Rows) == 0 {
		return false
	}
	last, first := c.latest[len(c.latest)-1], reading.Rows[0]
	return last.content() == first.content() || sameElement && last.Ref == first.Ref
}

// AddRest adds a reading that Continues the last one.
func (c *Collection) AddRest(reading Reading) {
	rows := slices.Clone(c.begin(reading, false)[1:])
	c.add(slices.DeleteFunc(rows, func(row Row) bool { return !c.hasTwins && c.keyed[row.content()] }))
}

// AddWindow adds a reading of a list that draws only the rows in view, after a scroll.
func (c *Collection) AddWindow(reading Reading) {
	tops := map[string][]int{}
	for _, row := range c.latest {
		tops[row.content()] = append(tops[row.content()], row.Top)
	}
	rows := slices.Clone(c.begin(reading, true))
	c.add(slices.DeleteFunc(rows, func(row Row) bool {
		if row.Index != nil {
			return c.indexes[*row.Index]
		}
		// Rows of unequal height move a little as the list measures them.
		const slack = 4
		seenAt := tops[row.content()]
		return len(seenAt) > 0 && !c.hasTwins || slices.ContainsFunc(seenAt, func(top int) bool { return max(top-row.Top, row.Top-top) <= slack })
	}))
}

// IsNew reports whether a reading of a list that draws only the rows in view has a row that the last one lacked.
func (c *Collection) IsNew(reading Reading) bool {
	return slices.ContainsFunc(reading.whole(true), func(row Row) bool {
		if row.Index != nil {
			return !c.indexes[*row.Index]
		}
		return !slices.ContainsFunc(c.latest, func(had Row) bool { return had.content() == row.content() && (!c.hasTwins || had.Top == row.Top) })
	})
}

// StartWindows begins a page of a list that draws only the rows in view.
func (c *Collection) StartWindows(reading Reading) {
	reading.Rows = reading.whole(true)
	c.AddPage(reading)
}

func (c *Collection) begin(reading Reading, byPosition bool) []Row {
	if c.Headers == nil {
		c.Headers, c.keyed = map[string]string{}, map[string]bool{}
	}
	maps.Copy(c.Headers, reading.Headers)
	c.latest = reading.whole(byPosition)
	seen := map[string]bool{}
	for _, row := range c.latest {
		content := row.content()
		c.hasTwins, seen[content] = c.hasTwins || seen[content], true
	}
	return c.latest
}

func (c *Collection) add(rows []Row) {
	if c.indexes == nil {
		c.indexes = map[int]bool{}
	}
	for _, row := range c.latest {
		if row.Index != nil {
			c.indexes[*row.Index] = true
		}
	}
	for _, row := range rows {
		if row.ID != "" || slices.ContainsFunc(row.Cells, func(cell Cell) bool { return cell.Href != "" && cell.Kind != kindImage }) {
			c.keyed[row.content()] = true
		}
		// A grid's row of filters is a row of empty fields.
		if slices.ContainsFunc(row.Cells, func(cell Cell) bool { return cell.Text != "" || cell.Href != "" }) {
			c.Rows = append(c.Rows, row)
		}
	}
}

// overlap is how many of the rows that next starts with are those that before ends with.
func overlap(before, next []Row) int {
	if len(before) == 0 {
		return 0
	}
	last := before[len(before)-1].content()
	count := slices.IndexFunc(next, func(row Row) bool { return row.content() == last }) + 1
	if count > len(before) || !slices.EqualFunc(before[len(before)-count:], next[:count], func(a, b Row) bool { return a.content() == b.content() }) {
		return 0
	}
	return count
}
