// Package resolve ranks a page's controls against a purpose in plain words.
//
// It does no I/O. Its words are data in vocabulary/, and its weights are fitted on
// recorded pages. It chooses only with enough confidence and a clear lead.
//
// A ranking goes: purpose.go parses the words, profile.go reads each candidate,
// mention.go finds where each word is said, features.go turns that into numbers,
// veto.go rules some candidates out, and rank.go decides.
package resolve

import "bobby/backend/wire"

// Want is the kind of element that a command can use.
type Want string

// The kinds of element wanted.
const (
	WantAny      Want = "any"      // any control; with hints, any element
	WantText     Want = "text"     // takes setText
	WantSelect   Want = "select"   // takes selectOne or selectMany; a radio group counts as one
	WantCheck    Want = "check"    // takes setChecked
	WantFile     Want = "file"     // takes setFiles
	WantClear    Want = "clear"    // can be emptied
	WantSubmit   Want = "submit"   // a button, or what stands in for one
	WantActivate Want = "activate" // a link, button, tab, menu item and the like
	WantDismiss  Want = "dismiss"  // a control of a banner, dialog or overlay
	WantValue    Want = "value"    // text to extract
)

func (w Want) takesValue() bool {
	return w == WantText || w == WantSelect || w == WantCheck || w == WantFile || w == WantClear
}

// Query is what a command is looking for.
type Query struct {
	Want    Want
	Purpose string
	// Name is a form field's name. With no hints it is
	// tried as the exact accessible name, then ranked together with Purpose.
	// For WantValue it is only the key of the answer.
	Name string
	// Hints are constraints. The page applies them, except a regex nearText.
	Hints wire.Target
	// Options are the values of a selectOne or selectMany.
	Options []string
	// HasEnds marks a value such as "20 - 80", for which two handles are one slider.
	HasEnds bool
	// Attribute is what WantValue reads, such as "href"; empty for text.
	Attribute string
}

func (q *Query) readsText() bool { return q.Want == WantValue && q.Attribute == "" }

// Verdict is what a ranking decided.
type Verdict int

// The verdicts. Under all but NotFound, the first match is the one meant.
const (
	NotFound  Verdict = iota
	Chosen            // the first match is confident and clearly ahead
	Ambiguous         // the first matches are too close
	WrongKind         // the control meant cannot take the action
	Blocked           // the control meant is behind a modal
)

// Match is a candidate with its score.
type Match struct {
	Candidate
	Confidence float64 // the fitted chance that it is the one meant
	// LabelledBy is the page's label for a value, if it was found by one.
	LabelledBy string
	Context    string // the section, group or row that tells it from its twins
	Reasons    []string
}

// Ranking is a verdict with up to ten matches, best first.
type Ranking struct {
	Verdict Verdict
	Matches []Match
}
