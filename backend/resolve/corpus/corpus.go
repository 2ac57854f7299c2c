// Package corpus holds labelled questions beside the candidates that a page gave
// for them, so that the resolver can be fitted and measured without a browser.
package corpus

import (
	"slices"

	"bobby/backend/resolve"
)

// A View is what a page offered one query.
type View struct {
	Candidates []resolve.Candidate
	Layouts    []*resolve.Part
}

// ViewOf keeps candidates with the layouts that they are in.
func ViewOf(candidates []resolve.Candidate) View {
	view := View{Candidates: candidates}
	for _, c := range candidates {
		if c.Part != nil && !slices.Contains(view.Layouts, c.Part.Root()) {
			view.Layouts = append(view.Layouts, c.Part.Root())
		}
	}
	return view
}

// A Question is a query with its right answers.
type Question struct {
	Query resolve.Query
	Page  string
	View  int // in its set
	// Right are the refs of the candidates that would be right. One that is there may still have none, if the page did not offer it.
	Right  []int
	Absent bool
	// IsStep marks a question that stands for an action, which the suites do not count among the questions.
	IsStep bool
}

// A Set is the questions on one application, or on one collection of pages.
type Set struct {
	Name string
	// IsApplication is false of forms and of the pages that the tests use.
	IsApplication bool
	// KeptAside sets are never fitted on.
	KeptAside bool
	Views     []View
	Questions []Question
}

// Outcome is how a ranking fared.
type Outcome string

// The outcomes.
const (
	Right    Outcome = "right"
	Wrong    Outcome = "WRONG"
	Listed   Outcome = "listed" // refused, with a right one in the shortlist
	Missed   Outcome = "missed"
	Declined Outcome = "declined" // refused, and there was nothing to find
)

const shortlist = 5

// Judge says how a ranking answers the question.
func (q *Question) Judge(r resolve.Ranking) Outcome {
	at := slices.IndexFunc(r.Matches, func(m resolve.Match) bool { return slices.Contains(q.Right, m.Ref) })
	switch {
	case r.Verdict == resolve.Chosen && at == 0:
		return Right
	case r.Verdict == resolve.Chosen:
		return Wrong
	case q.Absent:
		return Declined
	case at >= 0 && at < shortlist && q.Query.Want != resolve.WantValue:
		return Listed
	default:
		return Missed
	}
}
