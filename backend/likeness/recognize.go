package likeness

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"bobby/backend/wire"
)

// A property is one way in which two controls may agree. One that the saved control lacks never does.
type property struct {
	name   string
	weight float64
	agrees func(saved, now Control) bool
}

func sameText(of func(Control) string) func(saved, now Control) bool {
	return func(saved, now Control) bool { return of(saved) != "" && of(saved) == of(now) }
}

var (
	byName = property{"name", 4, sameText(func(c Control) string { return plain(c.Name) })}
	// A mark with a digit may be a position, which a new field or row hands on.
	byMarks = property{"marks", 4, func(saved, now Control) bool {
		return slices.ContainsFunc(saved.Marks, func(mark string) bool { return !hasDigit(mark) && slices.Contains(now.Marks, mark) })
	}}
	byHref    = property{"href", 3, sameText(func(c Control) string { return c.Href })}
	byIcon    = property{"icon", 2, sameText(func(c Control) string { return c.Icon })}
	bySection = property{"section", 2, sameText(func(c Control) string { return plain(c.Section) })}
	byForm    = property{"form", 1.5, func(saved, now Control) bool {
		return saved.Form != "form" && saved.Form != "" && saved.Form == now.Form
	}}
	byRow = property{"row", 4, func(saved, now Control) bool { return len(saved.Row) > 0 && slices.Contains(now.Row, saved.Row[0]) }}

	// identifying are the properties that can tell a control from its twins.
	identifying = []property{byMarks, byHref, byIcon, bySection, byForm, byRow}
)

const (
	// lead is how far the best must be ahead of any other that could be the control.
	lead = 1.5
	// farPixels is the distance at which two places have nothing in common.
	farPixels     = 400
	mostShortlist = 5
)

// Meaning is what the resolver makes of a control that has another name than the saved one.
type Meaning int

// The meanings.
const (
	Unrelated   Meaning = iota
	Intended            // the step's words resolve to it
	Synonym             // its name and the saved one each stand for the other
	Contradicts         // it does the opposite, or destroys something
)

// Recognition is the result of a search.
type Recognition struct {
	// Index is the control's among those that were compared, or -1.
	Index int
	// Sure means that its name or its marks identify it, so that no better one can still be on its way.
	Sure bool
	// Tied means that several could be it.
	Tied bool
	// Shortlist are the nearest, best first.
	Shortlist []int
}

// IsUnchanged reports whether a control is plainly the saved one, with no need to look at the rest of the page.
func IsUnchanged(saved Control, now Seen) bool {
	sameRow := len(saved.Row) == 0 || byRow.agrees(saved, now.Control)
	sameMarks := !slices.ContainsFunc(saved.Marks, func(mark string) bool { return !hasDigit(mark) && !slices.Contains(now.Marks, mark) })
	return plain(saved.Name) == plain(now.Name) && saved.Kind == now.Kind && saved.Twins+now.Twins == 0 && sameRow && sameMarks &&
		(saved.Name != "" || saved.Icon == now.Icon && saved.Classes == now.Classes && mateShare(saved, now) == 1) &&
		(saved.Form == now.Form && mateShare(saved, now) > 0 || byMarks.agrees(saved, now.Control) || byHref.agrees(saved, now.Control))
}

// Recognize finds the saved control among a page's, which come in page order. meaningOf is asked only about renamed ones.
func Recognize(saved Control, page []Seen, meaningOf func(index int) Meaning) Recognition {
	scores, order := make([]float64, len(page)), make([]int, len(page))
	for i, now := range page {
		scores[i], order[i] = score(saved, now), i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
	result := Recognition{Index: -1, Shortlist: order[:min(len(order), mostShortlist)]}
	twins := len(namesakes(saved, page)) - 1
	twinsKept := saved.Twins > 0 && twins == saved.Twins
	possible := slices.DeleteFunc(slices.Clone(order), func(i int) bool {
		now := page[i]
		switch {
		case !fitsKind(saved.Kind, now.Kind), len(saved.Row) > 0 && !byRow.agrees(saved, now.Control):
			return true
		case isInTwinsRow(saved, now), twins < saved.Twins && saved.RowlessTwin && slices.Equal(saved.Apart, []string{byRow.name}):
			return true // a twin's row grows over that of a control that has left it
		case plain(saved.Name) != plain(now.Name):
			return twinsKept || !isApart(saved, now) || !mayBeRenamed(saved, now, func() Meaning { return meaningOf(i) })
		case saved.Twins > 0 && len(saved.Apart) == 0:
			return !isSameTwin(saved, page, i)
		default:
			return !isApart(saved, now) || isStranger(saved, now)
		}
	})
	if len(possible) == 0 {
		return result
	}
	best := possible[0]
	result.Tied = slices.ContainsFunc(possible[1:], func(i int) bool {
		return scores[best]-scores[i] < lead && (!byHref.agrees(page[best].Control, page[i].Control) || !byName.agrees(page[best].Control, page[i].Control))
	})
	if !result.Tied {
		now := page[best].Control
		result.Index, result.Sure = best, byName.agrees(saved, now) || byMarks.agrees(saved, now) || byHref.agrees(saved, now)
	}
	return result
}

func score(saved Control, now Seen) float64 {
	total := 0.0
	for _, p := range append([]property{byName}, identifying...) {
		if p.agrees(saved, now.Control) {
			total += p.weight
		}
	}
	distance := math.Hypot(float64(saved.At[0]-now.At[0]), float64(saved.At[1]-now.At[1]))
	total += overlap(wordsOf(saved.Name), wordsOf(now.Name)) + 2*mateShare(saved, now) + 0.5*overlap(saved.Marks, now.Marks) +
		0.5*overlap(strings.Fields(saved.Classes), strings.Fields(now.Classes)) + 0.5*max(0, 1-distance/farPixels)
	if saved.Type == now.Type && saved.Submits == now.Submits {
		total += 0.5
	}
	return total
}

// mateShare is how many of the saved control's neighbours are this one's. With none before or now, it is all.
func mateShare(saved Control, now Seen) float64 {
	before, after := strings.Fields(saved.Mates), digests(now.MateNames)
	if len(before) == 0 && after == "" {
		return 1
	}
	kept := slices.DeleteFunc(slices.Clone(before), func(mate string) bool { return !strings.Contains(after, mate) })
	return float64(len(kept)) / float64(max(len(before), 1))
}

func fitsKind(saved, now string) bool {
	return saved == now || saved == "text" && now == "choice" || saved == "choice" && now == "text"
}

func namesakes(saved Control, page []Seen) []int {
	var found []int
	for i, now := range page {
		if plain(now.Name) == plain(saved.Name) && now.Role == saved.Role {
			found = append(found, i)
		}
	}
	return found
}

// isApart reports whether a control has something that told the saved one from its twins.
func isApart(saved Control, now Seen) bool {
	return saved.Twins == 0 || slices.ContainsFunc(identifying, func(p property) bool {
		return slices.Contains(saved.Apart, p.name) && p.agrees(saved, now.Control)
	})
}

func isInTwinsRow(saved Control, now Seen) bool {
	return slices.ContainsFunc(now.Row, func(line string) bool { return slices.Contains(strings.Fields(saved.TwinRows), digest(line)) })
}

// isSameTwin goes by order, for twins that nothing told apart, and only while none has come or gone.
func isSameTwin(saved Control, page []Seen, index int) bool {
	if byHref.agrees(saved, page[index].Control) {
		return true
	}
	twins := namesakes(saved, page)
	return len(twins) == saved.Twins+1 && saved.Target.Ordinal != nil && slices.Index(twins, index) == *saved.Target.Ordinal && !isStranger(saved, page[index])
}

func isInSameForm(saved Control, now Seen) bool {
	enough := 0.4
	if saved.Form != now.Form {
		enough = 0.6 // any two forms may have an "Email" and a "Submit"
	}
	return byForm.agrees(saved, now.Control) || (saved.Form == "") == (now.Form == "") && saved.Mates != "" && mateShare(saved, now) >= enough
}

// isStranger reports whether a control has only its name in common with the saved one, as a newsletter's "Email" has with an order's.
func isStranger(saved Control, now Seen) bool {
	if byMarks.agrees(saved, now.Control) && (saved.Name != "" || saved.Icon == now.Icon) || byHref.agrees(saved, now.Control) || byRow.agrees(saved, now.Control) && saved.Icon == now.Icon {
		return false
	}
	if saved.Name == "" {
		looksSame := byIcon.agrees(saved, now.Control) || saved.Icon == now.Icon && saved.Classes == now.Classes && saved.Type == now.Type && saved.At == now.At
		return !looksSame || mateShare(saved, now) < 0.4
	}
	// A link that opens a sign-in form is often called what the form's button is.
	if saved.Role != now.Role && saved.Kind == kindPress {
		return wasBeside(saved, now) || saved.Form != now.Form || mateShare(saved, now) < 0.4
	}
	return !isInSameForm(saved, now) && (saved.Form != now.Form || plain(saved.Section) != plain(now.Section))
}

// wasBeside reports whether a control of this name stood near the saved one, and so is another.
func wasBeside(saved Control, now Seen) bool {
	return now.Name != "" && slices.Contains(strings.Fields(saved.Others), digest(now.Name))
}

// mayBeRenamed reports whether a control of another name can be the saved one.
func mayBeRenamed(saved Control, now Seen, meaning func() Meaning) bool {
	sameNumbers := slices.Equal(numbersIn(saved.Name), numbersIn(now.Name))
	isMarked := byMarks.agrees(saved, now.Control) || sameNumbers && hasTellingMark(saved, now)
	switch {
	case wasBeside(saved, now):
		return false
	case byHref.agrees(saved, now.Control), isMarked && saved.Kind != kindPress:
		return meaning() != Contradicts
	case isMarked:
		return asksTheSame(saved.Name, now.Name, meaning)
	case serverName(saved) != "" && serverName(saved) != serverName(now.Control):
		return false // with another name for the server too, it is another control, however close the words
	}
	sameSort := saved.Submits == now.Submits && (saved.Kind == kindPress || saved.Type == now.Type)
	isNear := isInSameForm(saved, now) || saved.Form == now.Form && bySection.agrees(saved, now.Control)
	return sameSort && isNear && sameNumbers && asksTheSame(saved.Name, now.Name, meaning)
}

// hasTellingMark reports whether both have a mark that spells a word of the saved name. Its digits are then no mere position.
func hasTellingMark(saved Control, now Seen) bool {
	return slices.ContainsFunc(saved.Marks, func(mark string) bool {
		_, value, _ := strings.Cut(strings.ToLower(mark), "=")
		spells := func(word string) bool { return len(word) > 3 && strings.Contains(value, word) }
		return slices.Contains(now.Marks, mark) && slices.ContainsFunc(wordsOf(saved.Name), spells)
	})
}

// serverName is what a form sends for a control, without a value that is only the button's label.
func serverName(c Control) string {
	at := slices.IndexFunc(c.Marks, func(mark string) bool { return strings.HasPrefix(mark, "name=") })
	if at < 0 {
		return ""
	}
	return strings.TrimSuffix(c.Marks[at], ":"+c.Name)
}

// fillers are the words that a name may gain and still ask for the same thing.
var fillers = []string{"a", "the", "my", "your", "now", "here", "please", "changes"}

// asksTheSame reports whether a new name means what the old one did. One that adds to it, as "Save as draft" does to "Save", may not.
func asksTheSame(before, after string, meaning func() Meaning) bool {
	telling := func(name string) []string {
		return slices.DeleteFunc(wordsOf(name), func(word string) bool { return hasDigit(word) || slices.Contains(fillers, word) })
	}
	old, words := strings.Join(telling(before), ""), strings.Join(telling(after), "")
	switch gained := len(telling(after)) - len(telling(before)); {
	case words == old && old != "" && slices.Equal(numbersIn(before), numbersIn(after)):
		return true
	case words != old && strings.Contains(words, old), gained > 1:
		return false
	case gained == 1:
		return meaning() == Synonym
	default:
		return slices.Contains([]Meaning{Synonym, Intended}, meaning())
	}
}

func numbersIn(name string) []string {
	return slices.DeleteFunc(wordsOf(name), func(word string) bool { return !hasDigit(word) })
}

// Change says how a control differs from the saved one, or is "" if that is not worth recording.
func Change(saved, now Control) string {
	withoutCounts := func(name string) []string { return slices.DeleteFunc(wordsOf(name), hasDigit) }
	var changes []string
	if !slices.Equal(withoutCounts(saved.Name), withoutCounts(now.Name)) {
		changes = append(changes, "is now "+now.String())
	}
	isFar := math.Hypot(float64(saved.At[0]-now.At[0]), float64(saved.At[1]-now.At[1])) > farPixels/10
	if len(saved.Row) == 0 && saved.Mates != now.Mates && isFar {
		changes = append(changes, "has moved")
	}
	restyled := saved.Classes+now.Classes != "" && overlap(strings.Fields(saved.Classes), strings.Fields(now.Classes)) < 0.3
	remarked := byMarks.agrees(saved, saved) && !byMarks.agrees(saved, now)
	if restyled || remarked || saved.Role != now.Role || len(changes) == 0 && isElsewhere(saved.Target, now.Target) {
		changes = append(changes, "has other markup")
	}
	if len(changes) == 0 {
		return ""
	}
	return saved.String() + " " + strings.Join(changes, ", and ")
}

// isElsewhere reports whether the saved target no longer leads to the control.
func isElsewhere(saved, now wire.Target) bool {
	return saved.CSS != now.CSS || !slices.Equal(saved.FramePath, now.FramePath)
}
