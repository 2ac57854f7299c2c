package tomledit

import (
	"bytes"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// item is a string in a list, and where it stands in the file.
type item struct {
	text  string
	place span
}

// itemsOf reads the list at a place, if it holds only strings.
func (d *document) itemsOf(list span) ([]item, bool) {
	const assignment = "v="
	var parser unstable.Parser
	parser.Reset(append([]byte(assignment), d.text[list.start:list.end]...))
	if !parser.NextExpression() || parser.Expression().Value().Kind != unstable.Array {
		return nil, false
	}
	var items []item
	for each := parser.Expression().Value().Children(); each.Next(); {
		node := each.Node()
		if node.Kind != unstable.String {
			return nil, false
		}
		start := list.start + int(node.Raw.Offset) - len(assignment)
		items = append(items, item{string(node.Data), span{start, start + int(node.Raw.Length)}})
	}
	return items, true
}

// editList rewrites a list that runs over several lines, one item to a line,
// with every comment. A comment beside an item stays beside it, and gets a line
// of its own if the item goes. It reports false for any other value.
func (d *document) editList(list span, wanted []string) (bool, error) {
	items, ok := d.itemsOf(list)
	if !ok || !bytes.Contains(d.text[list.start:list.end], []byte("\n")) {
		return false, nil
	}
	indent := "  "
	if len(items) > 0 {
		if lead := d.text[wholeLines(d.text, items[0].place).start:items[0].place.start]; len(bytes.TrimSpace(lead)) == 0 {
			indent = string(lead)
		}
	}
	// gaps[i] is what lies before items[i]; the last is what lies before the closing bracket.
	var gaps []string
	at := list.start + 1
	for _, each := range items {
		gaps, at = append(gaps, string(d.text[at:each.place.start])), each.place.end
	}
	gaps = append(gaps, string(d.text[at:list.end-1]))

	beside, below := commentsIn(gaps[0], indent)
	lines := append([]string{"[" + beside}, below...)
	add := func(texts []string) error {
		for _, text := range texts {
			encoded, err := encode(text)
			if err != nil {
				return err
			}
			lines = append(lines, indent+encoded+",")
		}
		return nil
	}
	for i, each := range items {
		beside, below = commentsIn(gaps[i+1], indent)
		if kept := slices.Index(wanted, each.text); kept >= 0 {
			if err := add(wanted[:kept]); err != nil {
				return false, err
			}
			wanted = wanted[kept+1:]
			lines = append(lines, indent+string(d.text[each.place.start:each.place.end])+","+beside)
		} else if beside != "" {
			lines = append(lines, indent+strings.TrimSpace(beside))
		}
		lines = append(lines, below...)
	}
	if err := add(wanted); err != nil {
		return false, err
	}
	d.splice(list, strings.Join(append(lines, "]"), d.newline))
	return true, nil
}

// commentsIn finds, between two items, the comment that ends the first one's line, and the comment lines after it.
func commentsIn(gap, indent string) (beside string, below []string) {
	for i, line := range strings.Split(gap, "\n") {
		_, comment, found := strings.Cut(strings.TrimSuffix(line, "\r"), "#")
		if found && i == 0 {
			beside = " #" + comment
		} else if found {
			below = append(below, indent+"#"+comment)
		}
	}
	return beside, below
}
