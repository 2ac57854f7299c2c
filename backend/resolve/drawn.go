package resolve

import (
	"slices"
	"strconv"
	"strings"
)

// What only the drawing of a page says: the columns of a table without roles, and what lies beside what.

const (
	tallestLine = 64 // CSS pixels
	// widestGap is the most space between two things that are next to each other.
	widestGap = 48
)

// isBeside reports whether two boxes are close together on one line.
func (b Box) isBeside(other Box) bool {
	_, y := b.middle()
	gap := max(other[0]-b[0]-b[2], b[0]-other[0]-other[2])
	return other[1] <= y && y <= other[1]+other[3] && other[3] <= tallestLine && gap >= -2 && gap <= widestGap
}

// drawnBox is the box of a part. A run of text has only its element's.
func (p *Part) drawnBox() Box {
	if p.Tag == "" && p.parent != nil {
		return p.parent.Box
	}
	return p.Box
}

// cells are the parts that make up one line, or nil.
func (p *Part) cells() []*Part {
	for len(p.Parts) == 1 {
		p = p.Parts[0]
	}
	if p.Box[3] == 0 || p.Box[3] > tallestLine || len(p.Parts) < 3 {
		return nil
	}
	return p.Parts
}

// headers finds the line of headers over each list of rows once.
type headers map[*Part][]*Part

// over is the text that heads a part's column in a table of plain elements.
func (known headers) over(p *Part) string {
	row := p.item()
	if row == nil || row.Role == "row" || row.cells() == nil {
		return ""
	}
	line, seen := known[row.parent]
	if !seen {
		line = headerLineOf(row)
		known[row.parent] = line
	}
	x, y := p.Box.middle()
	for _, cell := range line {
		if cell.Box[0] <= x && x < cell.Box[0]+cell.Box[2] && cell.Box[1]+cell.Box[3] <= y && p.Box[2] <= cell.Box[2]+widestGap {
			return cell.lead().Text
		}
	}
	return ""
}

// headerLineOf looks just above a list for words whose edges line up with the cells of a row.
func headerLineOf(row *Part) []*Part {
	const mostLevels, fewestAligned, slack = 8, 3, 6
	heads := func(line *Part) bool {
		aligned := keep(line.cells(), func(head *Part) bool {
			return head.size > 0 && slices.ContainsFunc(row.cells(), func(cell *Part) bool { return max(cell.Box[0]-head.Box[0], head.Box[0]-cell.Box[0]) <= slack })
		})
		return len(aligned) >= fewestAligned && !strings.ContainsAny(strings.Join(line.lines(&Part{}), ""), "0123456789")
	}
	if first := row.parent.Parts[0]; !first.isLike(row) && first != row && heads(first) {
		return first.cells()
	}
	for list, level := row.parent, 0; list.parent != nil && level < mostLevels; list, level = list.parent, level+1 {
		if list.index > 0 && heads(list.parent.Parts[list.index-1]) {
			return list.parent.Parts[list.index-1].cells()
		}
	}
	return nil
}

// labelBefore is the short text that a part shares its wrapper with, and nothing else.
func (p *Part) labelBefore() string {
	const longestLabel = 40
	near := p.neighbourhood()
	if near == nil {
		return ""
	}
	label := near.lead()
	if label.from > p.from || label.size > longestLabel || label.size+p.size != near.size {
		return ""
	}
	isAlone := true
	near.walk(func(each *Part) { isAlone = isAlone && (each.Ref == 0 || each.Role == "" || p.holds(each.span)) })
	if !isAlone {
		return ""
	}
	return label.Text
}

// stepInPager is what a page number does when it is a link beside the number on show, which is none.
func (c *Candidate) stepInPager() string {
	number, err := strconv.Atoi(c.Name)
	if err != nil || c.Part == nil || !c.leadsSomewhere() {
		return ""
	}
	entry := c.Part.up(func(a *Part) bool { return a.parent.size > c.Part.size })
	if entry == nil {
		return ""
	}
	for step, words := range map[int]string{-1: "next page", 1: "previous page"} {
		if at := entry.index + step; at >= 0 && at < len(entry.parent.Parts) {
			if shown := entry.parent.Parts[at].lead(); shown.Text == strconv.Itoa(number+step) && shown.up(func(a *Part) bool { return a.Role == "link" }) == nil {
				return words
			}
		}
	}
	return ""
}

// followsControl is true of an entry in a menu, which the entry before it does not label.
func (p *Part) followsControl() bool {
	entry := p.up(func(a *Part) bool { return a.parent.size > p.size })
	if entry == nil || entry.index == 0 || entry.isCell() {
		return false
	}
	before := entry.parent.Parts[entry.index-1]
	control := before.lead().up(func(a *Part) bool { return a.Role == "link" || a.Role == "button" || a.Role == "tab" })
	return before.isLike(entry) && control != nil && before.holds(control.span)
}
