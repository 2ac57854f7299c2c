package rows

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// piece is a Cell of a card on its way to a column.
type piece struct {
	Cell
	row   int
	steps []string
	// key is the same for the pieces that play the same part in every card.
	key string
	// mark is what the nearest class that tells anything calls it.
	mark string
}

// cardColumns lines up the pieces of cards, of which some may lack a piece or have several of a kind.
func cardColumns(rows []Row) []*column {
	var pieces []*piece
	for i, row := range rows {
		for _, cell := range row.Cells {
			pieces = append(pieces, &piece{Cell: cell, row: i, steps: strings.Split(cell.Path, ">")})
		}
	}
	splitLabels(pieces, len(rows))
	assignKeys(pieces, 0, len(rows))
	for _, p := range pieces {
		if p.Label != "" {
			p.key = "label " + p.Label
		}
	}
	var columns []*column
	for _, group := range groupBy(pieces, func(p *piece) string { return p.key }) {
		columns = append(columns, columnsOf(group, len(rows))...)
	}
	if main := mainColumn(columns); main != nil && !main.titled && likeness("name", wordsOf(main.name)) == 0 {
		main.marks, main.name = append(main.marks, wordsOf(main.name)...), "title"
	}
	taken := map[string]int{}
	for _, hidden := range []bool{false, true} {
		for _, c := range columns {
			if c.onRequest == hidden {
				if taken[c.name]++; taken[c.name] > 1 {
					c.name = fmt.Sprintf("%s %d", c.name, taken[c.name])
				}
			}
		}
	}
	return columns
}

// groupBy keeps the order in which the groups first appear.
func groupBy[K comparable](pieces []*piece, keyOf func(*piece) K) (groups [][]*piece) {
	places := map[K]int{}
	for _, p := range pieces {
		place, known := places[keyOf(p)]
		if !known {
			place, groups = len(groups), append(groups, nil)
			places[keyOf(p)] = place
		}
		groups[place] = append(groups[place], p)
	}
	return groups
}

var labelled = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(\pL[\pL .]{0,29}):\s+(.+)$`) })

// splitLabels takes "Price: £3" apart, where most cards begin a piece with those words.
func splitLabels(pieces []*piece, rows int) {
	labelOf := func(p *piece) string {
		if parts := labelled().FindStringSubmatch(p.Text); parts != nil && p.Label == "" && p.Kind == "" && !p.Inner {
			return parts[1]
		}
		return ""
	}
	for _, group := range groupBy(pieces, labelOf) {
		if label := labelOf(group[0]); label != "" && len(group) > 1 && len(group)*2 >= rows {
			for _, p := range group {
				p.Label, p.Text = label, strings.TrimSpace(p.Text[len(label)+1:])
			}
		}
	}
}

// assignKeys adds one step of their paths to the keys of pieces that agree so far.
func assignKeys(pieces []*piece, depth, rows int) {
	deeper := slices.DeleteFunc(slices.Clone(pieces), func(p *piece) bool { return depth >= len(p.steps) })
	tagOf := func(p *piece) string { return strings.SplitN(p.steps[depth], ".", 2)[0] }
	for _, siblings := range groupBy(deeper, tagOf) {
		marks := marksFor(siblings, depth, rows)
		for _, alike := range groupBy(siblings, func(p *piece) string { return marks[p.steps[depth]] }) {
			mark := marks[alike[0].steps[depth]]
			name := nameIn(mark)
			for _, p := range alike {
				p.key, p.mark = p.key+">"+tagOf(p)+"."+mark, cmp.Or(name, p.mark)
			}
			assignKeys(alike, depth+1, rows)
		}
	}
}

// marksFor picks, for each step, the class that says what its element is: not one that says
// what state it is in, which few cards have, nor one that its siblings have too.
func marksFor(siblings []*piece, depth, rows int) map[string]string {
	cards, shared, steps := map[string]int{}, map[string]bool{}, map[string][]string{}
	for _, card := range groupBy(siblings, func(p *piece) int { return p.row }) {
		holders := map[string]string{}
		for _, p := range card {
			step := p.steps[depth]
			if steps[step] == nil {
				steps[step] = strings.Split(step, ".")
			}
			for _, class := range steps[step][1:] {
				if holder, seen := holders[class]; !seen {
					cards[class]++
				} else if holder != step {
					shared[class] = true
				}
				holders[class] = step
			}
		}
	}
	isRegular := func(class string) bool { return !shared[class] && cards[class]*10 >= rows*9 }
	spoken := map[string]bool{}
	for _, parts := range steps {
		if slices.ContainsFunc(parts[1:], isRegular) {
			for _, class := range parts[1:] {
				spoken[class] = !isRegular(class)
			}
		}
	}
	marks := map[string]string{}
	for step, parts := range steps {
		if free := slices.DeleteFunc(slices.Clone(parts[1:]), func(class string) bool { return spoken[class] }); len(free) > 0 {
			marks[step] = slices.MaxFunc(free, func(a, b string) int {
				return cmp.Or(cmp.Compare(cards[a], cards[b]), cmp.Compare(len(nameIn(a)), len(nameIn(b))))
			})
		}
	}
	return marks
}

// columnsOf makes one column of pieces with one key or, if cards have the same number of them, that many.
func columnsOf(group []*piece, rows int) []*column {
	cards := groupBy(group, func(p *piece) int { return p.row })
	width := len(cards[0])
	if len(cards)*10 < rows*9 || slices.ContainsFunc(cards, func(card []*piece) bool { return len(card) != width }) {
		width = 1
	}
	columns := make([]*column, width)
	for i := range columns {
		c := &column{cells: make([]Cell, rows)}
		for _, card := range cards {
			cell := card[i].Cell
			for _, extra := range card[width:] {
				cell.Text += ", " + extra.Text
			}
			c.cells[card[0].row] = cell
		}
		first := cards[0][i]
		c.titled = first.Label != ""
		lead := strings.ToLower(first.Lead)
		if lead == "by" {
			lead = "author"
		}
		c.marks = wordsOf(strings.Join(slices.Concat(first.steps[max(0, len(first.steps)-2):], []string{first.mark, first.Icon, lead}), " "))
		icon := aWord.FindAllString(first.Icon, -1)
		c.name = cmp.Or(first.Label, c.holds(), strings.Join(without([]string{lead}, filler), ""), first.mark, nameIn(strings.Join(icon[max(0, len(icon)-1):], "")), "text")
		if held := c.holds(); held != "" && !c.titled && strings.Contains(first.mark, held) {
			c.name = first.mark // such as "old price"
		}
		// What every card says in a link, or under no name, is an action or a caption.
		fixed := c.isConstant() && (c.name == "text" || slices.ContainsFunc(first.steps, func(step string) bool { return step == "a" || strings.HasPrefix(step, "a.") }))
		c.onRequest = first.Inner || !c.titled && (fixed || c.isKind(kindAction, kindImage, kindCheck) || !c.mostly(func(cell Cell) bool { return aWord.MatchString(cell.Text) }))
		columns[i] = c
	}
	return columns
}

// styleWords are the parts of class names that say how a thing looks and not what it is.
var styleWords = wordsOf("text flex item card col row ui css sc tw js mui ant el typography root body content container wrapper inner main block inline " +
	"font bold semibold medium muted small large primary secondary grey gray color left right center truncate ellipsis link list cell span div btn underline svg icon octicon header footer leading trailing")

// nameIn is what a class calls a piece, as "price" in "product-card__price".
func nameIn(class string) string {
	if at := strings.LastIndex(class, "__"); at >= 0 {
		class = class[at:]
	}
	words := aWord.FindAllString(strings.ToLower(camelHump.ReplaceAllString(class, "$1 $2")), -1)
	return strings.Join(slices.DeleteFunc(words, func(word string) bool {
		return len(word) < 3 || strings.ContainsAny(word, "0123456789") || slices.Contains(styleWords, wordsOf(word)[0])
	}), " ")
}
