package intent

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"bobby/backend/browser"
	"bobby/backend/likeness"
	"bobby/backend/resolve"
	"bobby/backend/wire"
)

// firstLook is how long a saved target is awaited before the page is searched for its control.
const firstLook = 150 * time.Millisecond

// Recall is a command's part in routines. Its controls go by their field's name, or "".
type Recall struct {
	// Saved are the controls that the command must act on, and on no others.
	Saved map[string]likeness.Control
	// Seen is given the controls that it acts on.
	Seen map[string]likeness.Seen
}

var errStranger = wire.Fail(wire.TargetNotFound, "another control stands where the saved one was")

// findDescribed is findOnPage for a command that a routine may save, or is running.
func (c *command) findDescribed(ctx context.Context, s seek, ready readiness) (control, error) {
	if c.Recall == nil || s.Want == resolve.WantValue || s.Want == resolve.WantDismiss {
		return c.findOnPage(ctx, s, ready)
	}
	if c.isSaved(s) {
		return (&search{command: c, seek: s, saved: c.Recall.Saved[s.Name], ready: ready}).run(ctx)
	}
	return c.findOnPage(ctx, s, func(k control) error {
		if _, err := c.describe(ctx, s.Name, k); err != nil {
			return err
		}
		return ready(k)
	})
}

// isSaved reports whether a routine says which control a seek means. Vision is then not asked, since it cannot know.
func (c *command) isSaved(s seek) bool { return c.Recall != nil && c.Recall.Saved[s.Name].Kind != "" }

func (c *command) describe(ctx context.Context, key string, k control) (likeness.Seen, error) {
	args := k.element.Args("mayHaveTwins", k.Target.Ordinal != nil || k.Target.CSS != "")
	seen, err := browser.Ask[likeness.Seen](ctx, k.element.Frame, "likenessOf", args)
	seen.Target = k.Target
	if err == nil {
		c.Recall.Seen[key] = seen
	}
	return seen, err
}

// search is the seek of a saved control.
type search struct {
	*command
	seek  seek
	saved likeness.Control
	ready readiness

	// elements are those of the latest comparison, whose result is recognition.
	elements    []browser.Element
	page        []likeness.Seen
	recognition likeness.Recognition
}

// run goes by the saved target, and else by likeness. A control that is only alike in
// meaning is taken once the saved one has had its whole time to appear.
func (s *search) run(ctx context.Context) (control, error) {
	// The first look is brief, and the page is owed its whole time to load and start.
	_, err := s.Page.AwaitLoaded(ctx, s.seek.timeout)
	if err == nil {
		err = s.awaitStartUp(ctx, s.seek.timeout)
	}
	if err != nil {
		return control{asked: s.seek.Query}, err
	}
	k, err := s.byTarget(ctx, min(firstLook, s.seek.timeout))
	// A target that leads behind a modal may lead to a new twin of a control that is in it.
	if isMissing(k, err) || k.ranking.Verdict == resolve.Blocked {
		if err := s.compare(ctx, nil); err != nil {
			return k, err
		}
		if s.recognition.Sure {
			return s.byRecognition(ctx)
		}
	} else if !isNotYet(err) && !errors.Is(err, browser.ErrStale) {
		return k, err
	}
	if k, err = s.byTarget(ctx, s.seek.timeout); !isMissing(k, err) {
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

func isMissing(k control, err error) bool {
	return errors.Is(err, errStranger) || !k.found() && wire.HasCode(err, wire.TargetNotFound, wire.TargetAmbiguous, wire.IntentActionMismatch)
}

func (s *search) byTarget(ctx context.Context, timeout time.Duration) (control, error) {
	return s.findAs(ctx, s.saved.Target, timeout, func(k control, seen likeness.Seen) error {
		if likeness.IsUnchanged(s.saved, seen) {
			return nil
		}
		if err := s.compare(ctx, &sighting{k.element, seen}); err != nil {
			return err
		}
		if at := s.recognition.Index; at < 0 || !isSame(s.elements[at], k.element) || !s.recognition.Sure && seen.Name != s.saved.Name {
			return notYet(errStranger)
		}
		return nil
	})
}

func (s *search) byRecognition(ctx context.Context) (control, error) {
	chosen := s.elements[s.recognition.Index]
	return s.findAs(ctx, wire.Target{Ref: cmp.Or(chosen.ShortRef(ctx), "gone")}, s.seek.timeout, func(control, likeness.Seen) error { return nil })
}

func (s *search) findAs(ctx context.Context, target wire.Target, timeout time.Duration, admit func(control, likeness.Seen) error) (control, error) {
	aimed := s.seek
	aimed.Hints, aimed.timeout = target, timeout
	return s.findOnPage(ctx, aimed, func(k control) error {
		seen, err := s.describe(ctx, s.seek.Name, k)
		if err == nil {
			err = admit(k, seen)
		}
		if err != nil {
			return err
		}
		return s.ready(k)
	})
}

func isSame(a, b browser.Element) bool { return a.Frame.ID == b.Frame.ID && a.Ref == b.Ref }

type sighting struct {
	element browser.Element
	seen    likeness.Seen
}

// compare looks for the saved control in every frame. What its target led to is compared even if it is no control.
func (s *search) compare(ctx context.Context, also *sighting) error {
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
	if also != nil && !slices.ContainsFunc(s.elements, func(e browser.Element) bool { return isSame(e, also.element) }) {
		s.elements, s.page = append(s.elements, also.element), append(s.page, also.seen)
	}
	var intended []browser.Element
	asked := false
	s.recognition = likeness.Recognize(s.saved, s.page, func(i int) likeness.Meaning {
		if !asked {
			asked, intended = true, s.intended(ctx)
		}
		if slices.ContainsFunc(intended, func(e browser.Element) bool { return isSame(e, s.elements[i]) }) {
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
		if k, err := s.resolve(ctx, query); err == nil && k.found() {
			found = append(found, k.element)
		}
	}
	return found
}

// stop gives the nearest controls.
func (s *search) stop(ctx context.Context) (control, error) {
	k := control{asked: s.seek.Query, path: wire.PathDeterministic, url: s.Page.URL()}
	for _, i := range s.recognition.Shortlist {
		near := resolve.Match{Candidate: resolve.Candidate{Target: s.page[i].Target}, Context: s.page[i].Section}
		if row := s.page[i].Row; len(row) > 0 {
			near.Context = row[0]
		}
		k.ranking.Matches, k.refs = append(k.ranking.Matches, near), append(k.refs, s.elements[i].ShortRef(ctx))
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
	placed, err := browser.Ask[wire.Target](ctx, element.Frame, "placeOf", element.Args())
	if err != nil {
		return target
	}
	placed.FramePath = target.FramePath
	return placed
}

// SignsIn reports whether a submit on the page would sign its visitor in.
func SignsIn(ctx context.Context, page *browser.Page) bool { return isSignInPage(ctx, page) }
