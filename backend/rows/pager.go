package rows

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Control is a link, a button or a page number near a list.
type Control struct {
	Ref int
	// Names are its text, its accessible name and its tooltip.
	Names []string
	// Marks are its own rel, id and classes, and Around those of what holds it.
	Marks, Around string
	Disabled      bool
	// Current marks the number of the page that is shown.
	Current bool
	// After means that it comes after the last row.
	After bool
	// Posts means that it sends a form by POST.
	Posts     bool
	OpensMenu bool
	// Distance counts the elements from the list up to the one that holds both.
	Distance int
}

var (
	saysNext = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)^\W*((go to |show )?(the )?next( \d+)?( (page|results?|rows|items|entries))?|older( \pL+)?|` +
			`weiter|nächste( seite)?|(page )?suivante?|(página )?siguiente|(pagina )?successiv[ao]|volgende( pagina)?|próxim[ao]( página)?|次へ|次のページ|下一页)[^\pL\pN]*$`)
	})
	saysMore = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)^\W*(((load|show|see|view|display|fetch) (\d+ )?(more|older)( \pL+)?)|more( (results|items|rows))?|` +
			`mehr (laden|anzeigen)|(charger|afficher|voir) plus|(cargar|mostrar|ver) más|(carica|mostra) altr[io]|meer (laden|tonen)|(carregar|mostrar|ver) mais|もっと見る|加载更多)(\s*\(.*\))?[^\pL\pN]*$`)
	})
	markedNext = regexp.MustCompile(`(?i)next|(chevron|angle|arrow|caret)-?_?right`)
	markedLast = regexp.MustCompile(`(?i)last|double|dblright|jump`)
	inPager    = regexp.MustCompile(`(?i)pagin|pager|paging|page-?(item|link|nav|number)`)
	// These have a "next" or a "more" of their own.
	elsewhere = regexp.MustCompile(`(?i)carousel|slider|swiper|slick|calendar|datepicker|wizard|stepper|tabs-nav`)
	notRows   = regexp.MustCompile(`(?i)more (action|option|filter|info|detail|column|setting)`)
)

// Turn is the control that brings more rows.
type Turn struct {
	Control
	// Adds means that it loads more, rather than another page.
	Adds bool
}

// NextControl returns the list's own "next" or "load more", which on the last page may be disabled.
// Controls come nearest first.
func NextControl(controls []Control) (turn Turn, found bool) {
	best := 0
	for _, c := range controls {
		// A nearer control is the list's own, unless it is only an arrow.
		if found && c.Distance > turn.Distance && best > byArrow {
			break
		}
		if sign := signOf(c, controls); sign > best {
			best, turn, found = sign, Turn{c, sign == byMore}, true
		}
	}
	return turn, found
}

// The signs that a control turns the page, the weakest first. A double arrow may lead to the last page.
const (
	byDoubleArrow = iota + 1
	byArrow
	byNumber
	byMore
	byWord
)

func signOf(c Control, all []Control) int {
	paging := inPager.MatchString(c.Marks + " " + c.Around)
	says := func(words *regexp.Regexp) bool { return slices.ContainsFunc(c.Names, words.MatchString) }
	text := strings.TrimSpace(c.Names[0])
	number, err := strconv.Atoi(text)
	isArrow := slices.Contains([]string{"›", ">", "→", "❯", "▶", "⟩"}, text) || text == "" && markedNext.MatchString(c.Marks) && !markedLast.MatchString(c.Marks)
	switch {
	case c.OpensMenu, c.Posts && !paging && !says(saysMore()), !paging && elsewhere.MatchString(c.Marks+" "+c.Around):
		return 0
	case says(saysNext()), paging && slices.Contains(strings.Fields(c.Marks), "next") && err != nil:
		return byWord
	case says(saysMore()) && !says(notRows) && c.After:
		return byMore
	case err == nil && !c.Disabled && !c.Current && (paging || c.After) && slices.ContainsFunc(all, func(other Control) bool {
		return other.Current && other.Distance == c.Distance && other.Names[0] == strconv.Itoa(number-1)
	}):
		return byNumber
	case isArrow && (paging || c.After && c.Distance <= 2):
		return byArrow
	case (text == "»" || text == ">>") && (paging || c.After) && !slices.ContainsFunc(c.Names, markedLast.MatchString):
		return byDoubleArrow
	default:
		return 0
	}
}
