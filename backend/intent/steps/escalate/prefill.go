package escalate

import (
	"context"
	"errors"
	"slices"
	"time"

	"bobby/backend/browser"
	"bobby/backend/browser/driver"
	"bobby/backend/intent/steps"
	"bobby/backend/intent/steps/control"
	"bobby/backend/resolve"
	"bobby/backend/vision"
	"bobby/backend/wire"
)

// Prefill holds the places that one picture gave for a form's fields. It holds
// no text, and lasts for one command at most.
type Prefill struct {
	c      *steps.Command
	fields []resolve.Query
	tried  bool
	// places are by field name.
	places map[string]place
	// navigations is the page's count at the picture. The form's own input, the
	// only other thing that advances the generation, does not outdate a place.
	navigations uint64
}

type place struct {
	*Pick
	laidOut driver.Point
}

// NewPrefill serves the fields of one form, which are given by their queries.
func NewPrefill(c *steps.Command, fields []resolve.Query) *Prefill {
	return &Prefill{c: c, fields: fields}
}

// Take returns a stuck field's cached control, once. The first to ask fills the cache.
func (p *Prefill) Take(ctx context.Context, stuck control.Control, why vision.Stuck) (control.Control, bool) {
	c := p.c
	if !c.Vision.Prefill() {
		return stuck, false
	}
	if !p.tried {
		p.tried, p.navigations = true, c.Page.State().Navigations
		// Whatever spoils the batch leaves nothing, and the live path says what is wrong.
		at := slices.IndexFunc(p.fields, func(field resolve.Query) bool { return field.Name == stuck.Asked.Name })
		p.places, _ = proposeForForm(ctx, c, stuck, why, p.fields[at+1:])
	}
	cached, found := p.places[stuck.Asked.Name]
	delete(p.places, stuck.Asked.Name)
	if !found || c.Page.State().Navigations != p.navigations {
		return stuck, false
	}
	now, err := placeOf(ctx, cached.Pick)
	return cached.Control(stuck, wire.PathVisionPrefill), err == nil && now == cached
}

func placeOf(ctx context.Context, p *Pick) (place, error) {
	laidOut, err := browser.Ask[driver.Point](ctx, p.Element.Frame, "placeOf", p.Element.Args())
	return place{p, laidOut}, err
}

// proposeForForm asks about the stuck field and each one after it, on one picture.
func proposeForForm(ctx context.Context, c *steps.Command, stuck control.Control, why vision.Stuck, rest []resolve.Query) (map[string]place, error) {
	questions, err := formQuestions(ctx, c, stuck, why, rest)
	if err != nil {
		return nil, err
	}
	seen, err := screenshotFor(ctx, c, questions[0])
	if err != nil {
		return nil, err
	}
	places := map[string]place{}
	hasTime := halfTimeLeft(ctx)
	for _, q := range questions {
		picked, err := put(ctx, c, q, seen)
		if err == nil {
			places[q.asked.Name], err = placeOf(ctx, picked)
		}
		if err != nil && !errors.Is(err, vision.ErrBadAnswer) {
			return nil, err
		}
		if !hasTime() {
			break
		}
	}
	stands, err := seen.pinned(ctx)
	for name, cached := range places {
		if err != nil || !stands(cached.Pick) {
			delete(places, name)
		}
	}
	return places, err
}

func formQuestions(ctx context.Context, c *steps.Command, stuck control.Control, why vision.Stuck, rest []resolve.Query) ([]question, error) {
	first, err := newQuestion(ctx, c, stuck, why)
	if err != nil {
		return nil, err
	}
	questions := []question{first}
	for _, query := range rest {
		k, err := control.Resolve(ctx, c, query)
		if err != nil {
			return nil, err
		}
		if why = vision.ZeroCandidates; k.Ranking.Verdict == resolve.Ambiguous {
			why = vision.Ambiguous
		}
		q, err := newQuestion(ctx, c, k, why)
		if err != nil {
			return nil, err
		}
		questions = append(questions, q)
	}
	return questions, nil
}

// halfTimeLeft reports, when asked, whether half of the time that is left now still is.
func halfTimeLeft(ctx context.Context) func() bool {
	deadline, bounded := ctx.Deadline()
	half := time.Until(deadline) / 2
	return func() bool { return !bounded || time.Until(deadline) > half }
}
