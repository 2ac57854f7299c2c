package find

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"bobby/backend/browser"
	"bobby/backend/intent/steps"
	"bobby/backend/intent/steps/control"
	"bobby/backend/intent/steps/loading"
	"bobby/backend/likeness"
	"bobby/backend/resolve"
	"bobby/backend/wire"
)

// firstLook is how long a saved target is awaited before the page is searched for its control.
const firstLook = 150 * time.Millisecond

var errOtherControl = wire.Fail(wire.TargetNotFound, "another control stands where the saved one was")

// findDescribed is findOnPage for a command that a routine may save, or is running.
func findDescribed(ctx context.Context, c *steps.Command, s control.Seek, ready control.Readiness) (control.Control, error) {
	if c.Recall == nil || s.Want == resolve.WantValue || s.Want == resolve.WantDismiss {
		return findOnPage(ctx, c, s, ready)
	}
	if isSaved(c, s) {
		return (&search{Command: c, seek: s, saved: c.Recall.Saved[s.Name], ready: ready}).run(ctx)
	}
	return findOnPage(ctx, c, s, func(k control.Control) error {
		if _, err := describe(ctx, c, s.Name, k); err != nil {
			return err
		}
		return ready(k)
	})
}

// isSaved reports whether a routine says which control a seek means. Vision is then not asked, since it cannot know.
func isSaved(c *steps.Command, s control.Seek) bool {
	return c.Recall != nil && c.Recall.Saved[s.Name].Kind != ""
}

func describe(ctx context.Context, c *steps.Command, key string, k control.Control) (likeness.Seen, error) {
	args := k.Element.Args("mayHaveTwins", k.Target.Ordinal != nil || k.Target.CSS != "")
	seen, err := browser.Ask[likeness.Seen](ctx, k.Element.Frame, "likenessOf", args)
	seen.Target = k.Target
	if err == nil {
		c.Recall.Seen[key] = seen
	}
	return seen, err
}

// search is the seek of a saved control.
type search struct {
	*steps.Command
	seek  control.Seek
	saved likeness.Control
	ready control.Readiness

	// elements are those of the latest comparison, whose result is recognition.
	elements    []browser.Element
	page        []likeness.Seen
	recognition likeness.Recognition
}

// run goes by the saved target, and else by likeness. A control that is only alike in
// meaning is taken once the saved one has had its whole time to appear.
func (s *search) run(ctx context.Context) (control.Control, error) {
	// The first look is brief, and the page is owed its whole time to load and start.
	_, err := s.Page.AwaitLoaded(ctx, s.seek.Timeout)
	if err == nil {
		err = loading.AwaitStartUp(ctx, s.Command, s.seek.Timeout)
	}
	if err != nil {
		return control.Control{Asked: s.seek.Query}, err
	}
	k, err := s.byTarget(ctx, min(firstLook, s.seek.Timeout))
	// A target that leads behind a modal may lead to a new twin of a control that is in it.
	if isMissing(k, err) || k.Ranking.Verdict == resolve.Blocked {
		if err := s.compare(ctx, nil); err != nil {
			return k, err
		}
		if s.recognition.Sure {
			return s.byRecognition(ctx)
		}
	} else if !control.IsNotYet(err) && !errors.Is(err, browser.ErrStale) {
		return k, err
	}
	if k, err = s.byTarget(ctx, s.seek.Timeout); !isMissing(k, err) {
		return k, err
	}
	if err := s.compare(ctx, nil); err != nil {
		return k, err
	}
	if s.recognition.Index >= 0 {
		return s.byRecognition(ctx)
	}
	return s.stop(ctx)
}

func isMissing(k control.Control, err error) bool {
	return errors.Is(err, errOtherControl) || !k.Found() && wire.HasCode(err, wire.TargetNotFound, wire.TargetAmbiguous, wire.IntentActionMismatch)
}

func (s *search) byTarget(ctx context.Context, timeout time.Duration) (control.Control, error) {
	return s.findAs(ctx, s.saved.Target, timeout, func(k control.Control, seen likeness.Seen) error {
		if likeness.IsUnchanged(s.saved, seen) {
			return nil
		}
		if err := s.compare(ctx, &seenElement{k.Element, seen}); err != nil {
			return err
		}
		if at := s.recognition.Index; at < 0 || !control.IsSame(s.elements[at], k.Element) || !s.recognition.Sure && seen.Name != s.saved.Name {
			return control.NotYet(errOtherControl)
		}
		return nil
	})
}

func (s *search) byRecognition(ctx context.Context) (control.Control, error) {
	chosen := s.elements[s.recognition.Index]
	return s.findAs(ctx, wire.Target{Ref: cmp.Or(chosen.ShortRef(ctx), "gone")}, s.seek.Timeout, func(control.Control, likeness.Seen) error { return nil })
}

func (s *search) findAs(ctx context.Context, target wire.Target, timeout time.Duration, admit func(control.Control, likeness.Seen) error) (control.Control, error) {
	aimed := s.seek
	aimed.Hints, aimed.Timeout = target, timeout
	return findOnPage(ctx, s.Command, aimed, func(k control.Control) error {
		seen, err := describe(ctx, s.Command, s.seek.Name, k)
		if err == nil {
			err = admit(k, seen)
		}
		if err != nil {
			return err
		}
		return s.ready(k)
	})
}

type seenElement struct {
	element browser.Element
	seen    likeness.Seen
}

// compare looks for the saved control in every frame. What its target led to is compared even if it is no control.
func (s *search) compare(ctx context.Context, also *seenElement) error {
	replies, err := browser.AskShown[[]likeness.Seen](ctx, s.Page, "lookalikes", browser.Args{"saved": s.saved})
	if err != nil && !errors.Is(err, browser.ErrStale) {
		return err
	}
	s.elements, s.page = nil, nil
	for _, reply := range replies {
		for _, seen := range reply.Value {
			seen.Target.FramePath = reply.Frame.Path
			s.elements, s.page = append(s.elements, browser.Element{Frame: reply.Frame, Ref: seen.Ref}), append(s.page, seen)
		}
	}
	if also != nil && !slices.ContainsFunc(s.elements, func(e browser.Element) bool { return control.IsSame(e, also.element) }) {
		s.elements, s.page = append(s.elements, also.element), append(s.page, also.seen)
	}
	var intended []browser.Element
	asked := false
	s.recognition = likeness.Recognize(s.saved, s.page, func(i int) likeness.Meaning {
		if now := s.page[i].Control; standsFor(s.saved, now) && standsFor(now, s.saved) {
			return likeness.Synonym
		}
		if !asked {
			asked, intended = true, s.intended(ctx)
		}
		if slices.ContainsFunc(intended, func(e browser.Element) bool { return control.IsSame(e, s.elements[i]) }) {
			return likeness.Intended
		}
		// A button with the same id may now do something else.
		if s.saved.Kind == "press" {
			return likeness.Contradicts
		}
		return likeness.Unrelated
	})
	return nil
}

// intended are what the step's purpose, and the control's old name, resolve to now.
func (s *search) intended(ctx context.Context) []browser.Element {
	var found []browser.Element
	for _, words := range slices.Compact([]string{s.seek.Purpose, s.saved.Name}) {
		query := s.seek.Query
		query.Purpose, query.Hints = words, wire.Target{}
		if query.Want == resolve.WantAny && s.saved.Kind == "press" {
			query.Want = resolve.WantActivate
		}
		if words == "" {
			continue
		}
		if k, err := control.Resolve(ctx, s.Command, query); err == nil && k.Found() && readsAs(query, k.Candidate) {
			found = append(found, k.Element)
		}
	}
	return found
}

// standsFor reports whether one control's name, as a purpose, fits the other's. Asked both ways, it needs less than a choice does.
func standsFor(a, b likeness.Control) bool {
	const enough = 0.65
	query, other := resolve.Query{Want: resolve.WantAny, Purpose: a.Name}, resolve.Candidate{Ref: 1, Role: b.Role, Name: b.Name}
	if a.Kind == "press" {
		query.Want = resolve.WantActivate
	}
	matches := resolve.Rank(query, []resolve.Candidate{other}).Matches
	return a.Name != "" && len(matches) > 0 && matches[0].Confidence >= enough
}

// readsAs reports whether the words that a control shows are enough for a query. Its classes and its place may be left from another.
func readsAs(query resolve.Query, c resolve.Candidate) bool {
	shown := resolve.Candidate{Ref: c.Ref, Role: c.Role, Name: c.Name}
	shown.Type, shown.Submits, shown.Label, shown.Caption = c.Type, c.Submits, c.Label, c.Caption
	return resolve.Rank(query, []resolve.Candidate{shown}).Verdict == resolve.Chosen
}

// stop gives the nearest controls.
func (s *search) stop(ctx context.Context) (control.Control, error) {
	k := control.Control{Asked: s.seek.Query, Path: wire.PathDeterministic, URL: s.Page.URL()}
	for _, i := range s.recognition.Shortlist {
		near := resolve.Match{Candidate: resolve.Candidate{Target: s.page[i].Target}, Context: s.page[i].Section}
		if row := s.page[i].Row; len(row) > 0 {
			near.Context = row[0]
		}
		k.Ranking.Matches, k.Refs = append(k.Ranking.Matches, near), append(k.Refs, s.elements[i].ShortRef(ctx))
	}
	failure := wire.Fail(wire.TargetNotFound, "%s is not on the page, and no other control is surely the same", s.saved)
	if s.recognition.Tied {
		failure = wire.Fail(wire.TargetAmbiguous, "several controls could be %s", s.saved)
	}
	return k, failure.WithRepair("do this step by hand, with a candidate's ref as hints")
}

// LastingTarget is a target that outlasts the page for the element that a ref names.
// With byPlace it holds none of the element's text. A ref that names nothing stays as it is.
func LastingTarget(ctx context.Context, page *browser.Page, ref wire.Target, byPlace bool) wire.Target {
	found, err := page.Collect(ctx, resolve.Query{Want: resolve.WantAny, Hints: wire.Target{Ref: ref.Ref}})
	if err != nil || len(found.Candidates) != 1 {
		return ref
	}
	target, element := found.Candidates[0].Target, found.Element(found.Candidates[0])
	if !byPlace {
		return target
	}
	placed, err := browser.Ask[wire.Target](ctx, element.Frame, "targetByPlace", element.Args())
	if err != nil {
		return target
	}
	placed.FramePath = target.FramePath
	return placed
}
