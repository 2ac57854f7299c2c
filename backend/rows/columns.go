package rows

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// The kinds of Cell.
const (
	kindHeading = "heading"
	kindAction  = "action"
	kindImage   = "image"
	kindCheck   = "check"
	kindTime    = "time"
)

// column is one cell for each row, empty where the row has none.
type column struct {
	name string
	// titled means that the page gave it its name.
	titled bool
	// marks are further words that it goes by.
	marks []string
	cells []Cell
	// onRequest keeps it out unless it is asked for.
	onRequest bool
}

// mostly reports whether the test holds for most of the cells that hold anything.
func (c *column) mostly(test func(Cell) bool) bool {
	filled, passed := 0, 0
	for _, cell := range c.cells {
		if cell.Text != "" || cell.Href != "" {
			if filled++; test(cell) {
				passed++
			}
		}
	}
	return passed*5 > filled*3
}

func (c *column) isKind(kinds ...string) bool {
	return c.mostly(func(cell Cell) bool { return slices.Contains(kinds, cell.Kind) })
}

func (c *column) isLinked() bool {
	return c.mostly(func(cell Cell) bool { return cell.Href != "" && cell.Kind != kindImage })
}

func (c *column) filled() (count int) {
	for _, cell := range c.cells {
		if cell.Text != "" {
			count++
		}
	}
	return count
}

// isConstant reports whether three rows or more all say the same.
func (c *column) isConstant() bool {
	return len(c.cells) >= 3 && !slices.ContainsFunc(c.cells, func(cell Cell) bool { return cell.Text != c.cells[0].Text })
}

var (
	tickIcon  = regexp.MustCompile(`(?i)check|tick|\b(ok|yes)\b`)
	crossIcon = regexp.MustCompile(`(?i)\b(x|xmark|times|cross|no)\b`)
)

// spelledOut gives a cell that holds only a tick or a cross that sign as its text.
func spelledOut(cell Cell) Cell {
	switch {
	case cell.Text != "" || cell.Icon == "" || cell.Href != "":
	case tickIcon.MatchString(cell.Icon):
		cell.Text = "✓"
	case crossIcon.MatchString(cell.Icon):
		cell.Text = "✗"
	}
	return cell
}

type valueShape struct {
	name  string
	shape *regexp.Regexp
}

var valueShapes = sync.OnceValue(func() []valueShape {
	return []valueShape{
		{"price", regexp.MustCompile(`^\D{0,6}(\p{Sc} ?\d[\d.,\s]*|\d[\d.,\s\x{a0}]*(\p{Sc}|USD|EUR|GBP|CHF|kr|zł))\D{0,10}$`)},
		{"email", regexp.MustCompile(`^\S+@\S+\.\S+$`)},
		{"date", regexp.MustCompile(`(?i)^(\d{4}-\d\d-\d\d.{0,16}|\d\d?[./]\d\d?[./]\d{2,4}.{0,10}|(\d\d? )?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\pL*\.? \d.{0,20}|.{1,16} ago)$`)},
		{"number", regexp.MustCompile(`^#\d+$`)},
	}
})

// holds names what the column's values look like, or is empty.
func (c *column) holds() string {
	if c.isKind(kindTime) {
		return "date"
	}
	if c.isKind(kindImage) {
		return kindImage
	}
	sample := column{cells: c.cells[:min(len(c.cells), 200)]}
	for _, v := range valueShapes() {
		if sample.mostly(func(cell Cell) bool { return v.shape.MatchString(cell.Text) }) {
			return v.name
		}
	}
	return ""
}

func tableColumns(headers map[string]string, rows []Row) []*column {
	byPath := map[string]*column{}
	at := func(path string) *column {
		if byPath[path] == nil {
			byPath[path] = &column{name: headers[path], titled: headers[path] != "", cells: make([]Cell, len(rows))}
		}
		return byPath[path]
	}
	for path := range headers {
		at(path)
	}
	for i, row := range rows {
		for _, cell := range row.Cells {
			at(cell.Path).cells[i] = spelledOut(cell)
		}
	}
	index := func(path string) int {
		number, _ := strconv.Atoi(path) // the page script counts them
		return number
	}
	var columns []*column
	for _, path := range slices.SortedFunc(maps.Keys(byPath), func(a, b string) int { return cmp.Compare(index(a), index(b)) }) {
		c := byPath[path]
		// A header may span more columns than there are.
		if last := len(columns) - 1; last >= 0 && c.titled && columns[last].name == c.name && c.filled() == 0 {
			continue
		}
		if !c.titled {
			// A column with no header is often the row's tick box or its buttons.
			c.onRequest = c.filled() == 0 || c.isKind(kindAction, kindCheck) || c.isConstant() && c.isLinked()
			c.name = fmt.Sprintf("column %d", index(path)+1)
		}
		columns = append(columns, c)
	}
	return columns
}

// mainColumn is the one that says which row it is: a heading, else the first with words in links, else the first with words.
func mainColumn(columns []*column) *column {
	wordy := slices.DeleteFunc(slices.Clone(columns), func(c *column) bool {
		hasWords := c.mostly(func(cell Cell) bool {
			return strings.ToLower(cell.Text) != strings.ToUpper(cell.Text) || len(cell.Text) > len([]rune(cell.Text))
		})
		return c.onRequest || c.filled()*2 <= len(c.cells) || !hasWords || c.holds() != "" || c.isKind(kindAction, kindCheck)
	})
	for _, test := range []func(*column) bool{
		func(c *column) bool { return c.isKind(kindHeading) },
		func(c *column) bool {
			return slices.Contains(wordsOf(c.name), "title") || slices.Contains(wordsOf(c.name), "name")
		},
		// A link such as "9 comments" is a count, and no name.
		func(c *column) bool {
			return c.isLinked() && !c.mostly(func(cell Cell) bool { return strings.IndexAny(cell.Text, "0123456789") == 0 })
		},
		func(*column) bool { return true },
	} {
		if i := slices.IndexFunc(wordy, test); i >= 0 {
			return wordy[i]
		}
	}
	return nil
}
