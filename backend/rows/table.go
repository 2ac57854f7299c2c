package rows

import (
	"fmt"
	"slices"
	"strings"

	"bobby/backend/wire"
)

// Table is rows of text under their column names. An empty cell is "".
type Table struct {
	Columns []string
	Rows    [][]string
}

// pick is the text of a column or, with address, where its links lead.
type pick struct {
	name    string
	from    *column
	address bool
}

// Table lays out the rows under the columns that were asked for, or with none under the list's own.
func (c *Collection) Table(list List, purpose string, asked []string) (Table, error) {
	columns := cardColumns
	if list.IsTable {
		columns = func(rows []Row) []*column { return tableColumns(c.Headers, rows) }
	}
	all := columns(c.Rows)
	picks := ownPicks(all, !list.IsTable)
	if len(asked) > 0 {
		own := picks
		picks = nil
		for i, words := range asked {
			found := match(words, wordsOf(purpose+" "+list.Title), all)
			if len(found) != 1 {
				return Table{}, refuseColumn(i, found, own)
			}
			picks = append(picks, pick{words, found[0].from, found[0].address})
		}
	}
	table := Table{Columns: namesOf(picks), Rows: make([][]string, len(c.Rows))}
	for i := range table.Rows {
		for _, p := range picks {
			cell := p.from.cells[i]
			if p.address {
				cell.Text = cell.Href
			}
			table.Rows[i] = append(table.Rows[i], cell.Text)
		}
	}
	return table, nil
}

func ownPicks(columns []*column, withLink bool) (picks []pick) {
	for _, c := range columns {
		if !c.onRequest {
			picks = append(picks, pick{name: c.name, from: c})
		}
	}
	if linked := mainLink(columns); withLink && linked != nil {
		picks = append(picks, pick{"link", linked, true})
	}
	return picks
}

// mainLink is the column whose links lead to each row's own page.
func mainLink(columns []*column) *column {
	if main := mainColumn(columns); main != nil && main.isLinked() {
		return main
	}
	if i := slices.IndexFunc(columns, (*column).isLinked); i >= 0 {
		return columns[i]
	}
	return nil
}

func namesOf(picks []pick) []string {
	names := []string{}
	for _, p := range picks {
		names = append(names, p.name)
	}
	return names
}

func refuseColumn(index int, found, own []pick) error {
	field := fmt.Sprintf("columns[%d]", index)
	if len(found) > 1 {
		return wire.Fail(wire.TargetAmbiguous, "%s fits several columns: %s", field, wire.Quote(namesOf(found)...)).WithRepair("use one of those names")
	}
	return wire.Fail(wire.TargetNotFound, "%s fits no column; the list has %s", field, wire.Quote(namesOf(own)...)).
		WithRepair("use those names, with link after one for its address, or leave columns out")
}

var addressWords = wordsOf("link url href hyperlink permalink")

// match returns the columns that fit some words best. The subject is what the list is of, as "product" in "product name".
func match(asked string, subject []string, columns []*column) []pick {
	words := wordsOf(asked)
	wantsAddress := slices.ContainsFunc(words, func(word string) bool { return slices.Contains(addressWords, word) })
	named := slices.DeleteFunc(slices.Clone(columns), func(c *column) bool { return !slices.Equal(wordsOf(c.name), words) })
	if len(named) == 0 && wantsAddress {
		named = bestFits(without(words, filler), subject, slices.DeleteFunc(slices.Clone(columns), func(c *column) bool { return !c.titled }))
	}
	if words = without(words, filler); len(named) == 0 && wantsAddress {
		words = without(words, slices.Concat(addressWords, []string{"address"}))
		named = bestFits(words, subject, slices.DeleteFunc(slices.Clone(columns), func(c *column) bool { return !c.isLinked() && c.holds() != kindImage }))
		if linked := mainLink(columns); len(named) == 0 && linked != nil && len(without(words, slices.Concat(subject, wordsOf("item detail")))) == 0 {
			named = []*column{linked}
		}
	} else if len(named) == 0 {
		named = bestFits(words, subject, columns)
	}
	// "Product" or "product name" is the column that says which row it is, whatever its header.
	if main := mainColumn(columns); len(named) == 0 && !wantsAddress && main != nil && len(words) > 0 && (!main.titled || len(without(wordsOf(main.name), subject)) == 0) &&
		len(without(words, slices.Concat(subject, wordsOf("name title item")))) == 0 && (len(words) == 1 || likeness("name", words) > 0) && !namesAValue(words) {
		named = []*column{main}
	}
	picks := make([]pick, len(named))
	for i, c := range named {
		picks[i] = pick{c.name, c, wantsAddress && c.isLinked() || c.holds() == kindImage && (wantsAddress || !c.titled)}
	}
	return picks
}

// namesAValue reports whether a lone word names a kind of value, such as a price, which a purpose may list too.
func namesAValue(words []string) bool {
	return len(words) == 1 && likeness("name", words) == 0 && slices.ContainsFunc(synonyms, func(group []string) bool { return slices.Contains(group, words[0]) })
}

// bestFits returns the columns that account for every word, but for those of the subject, and do so best.
func bestFits(words, subject []string, columns []*column) (best []*column) {
	const margin = 0.05
	top := margin
	for _, c := range columns {
		switch score := c.fit(words, subject); {
		case score > top+margin:
			best, top = []*column{c}, score
		case score > margin && score >= top-margin:
			best = append(best, c)
		}
	}
	return best
}

func (c *column) fit(words, subject []string) float64 {
	own, held := without(wordsOf(c.name), filler), []string{c.holds()}
	score := 0.0
	for i, word := range words {
		worth := max(likeness(word, own), 0.6*likeness(word, c.marks), 0.5*likeness(word, held))
		// The last word says what kind of value is wanted, and the others whose.
		isSubject := i < len(words)-1 && slices.Contains(subject, word)
		implied := worth == 0 && len(words) > 1 && (word == "name" || word == "number" || word == "current" || word == "level") && i == len(words)-1 && score >= 1
		switch {
		case worth == 0 && !isSubject && !implied:
			return 0
		case isSubject:
			score += worth
		default:
			score += 2 * worth
		}
	}
	// A column that says more than was asked, such as "old price", fits less well.
	for _, word := range own {
		if likeness(word, words) == 0 && strings.Trim(word, "0123456789") != "" {
			score *= 0.85
		}
	}
	if c.onRequest {
		score *= 0.9
	}
	return score
}
