package rows

import (
	"cmp"
	"encoding/json"
	"math"
	"slices"
	"strings"

	"bobby/backend/wire"
)

// List is a table, a grid or a run of like elements.
type List struct {
	// Handle lets the page script find it again.
	Handle json.RawMessage
	Target wire.Target
	Pin    string
	// Title is its caption or heading, and Marks the ids and classes in and around it.
	Title, PageTitle, Marks string
	Headers                 []string
	// Sample is the text of its first rows.
	Sample  string
	IsTable bool
	Rows    int
	// Pieces is how many texts a row has, and Screens how much room the list takes.
	Pieces, Screens float64
	// Aside means that it is in a menu, a side bar or a footer, or behind a dialog.
	Aside bool
}

// prominence is how much a list looks like what its page is for.
func (l List) prominence() float64 {
	weight := math.Sqrt(min(max(float64(l.Rows), 2), 30)*min(max(l.Screens, 0.02), 1)) * min(l.Pieces, 6)
	if l.IsTable {
		weight *= 2
	}
	if l.isSlight() {
		weight /= 8
	}
	return weight
}

// isSlight is true of a menu, of a lone card, and of two or three bare lines, which are as likely a pair of paragraphs.
func (l List) isSlight() bool {
	return l.Aside || !l.IsTable && (l.Rows < 2 || l.Pieces < 2 && l.Rows < 4)
}

// relevance is the share of the words that the list answers to, from 0 to 1.
func (l List) relevance(words []string) float64 {
	signs := map[float64]string{1: l.Title, 0.6: strings.Join(l.Headers, " ") + " " + l.Marks, 0.3: l.Sample}
	if !l.Aside && l.Pieces >= 2 {
		signs[0.5] = l.PageTitle
	}
	best := make([]float64, len(words))
	for worth, text := range signs {
		own := wordsOf(text)
		for i, word := range words {
			best[i] = max(best[i], worth*likeness(word, own))
		}
	}
	sum := 0.0
	for _, worth := range best {
		sum += worth
	}
	return sum / float64(max(len(words), 1))
}

// leastUnnamed is the prominence that cards need when nothing ties them to the purpose: three of two lines, on a fifth of a screen.
const leastUnnamed = 1.5

// Choose ranks the lists that a purpose and its columns may mean, by their indexes. The
// choice is sure when the first stands clear of the second. A menu counts only if the purpose names it.
func Choose(purpose string, columns []string, lists []List) (ranked []int, sure bool) {
	words, columnWords := without(wordsOf(purpose), filler), without(wordsOf(strings.Join(columns, " ")), filler)
	scores := make([]float64, len(lists))
	for i, l := range lists {
		relevance := l.relevance(words)
		if l.isSlight() && relevance <= 0.5 || relevance == 0 && len(words) > 0 && !l.IsTable && l.prominence() < leastUnnamed {
			continue
		}
		headed := List{Title: strings.Join(l.Headers, " ")}.relevance(columnWords)
		scores[i] = math.Sqrt(l.prominence()) * math.Pow(25, relevance) * math.Pow(3, headed)
		ranked = append(ranked, i)
	}
	slices.SortStableFunc(ranked, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
	if len(ranked) < 2 {
		return ranked, len(ranked) == 1
	}
	lead := 1.3
	if first, second := lists[ranked[0]], lists[ranked[1]]; first.IsTable == second.IsTable && second.Pieces >= 2 && first.relevance(words) <= second.relevance(words) {
		lead = 1.9 // of two lists of one kind, the longer is not for that the one meant
	}
	return ranked, scores[ranked[0]] >= lead*scores[ranked[1]]
}
