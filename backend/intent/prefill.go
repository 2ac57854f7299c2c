package intent

import (
	"context"
	"errors"
	"slices"
	"time"

	"bobby/backend/browser"
	"bobby/backend/browser/driver"
	"bobby/backend/resolve"
	"bobby/backend/vision"
	"bobby/backend/wire"
)

// prefill holds the places that one picture gave for a form's fields. It holds
// no text, and lasts for one command at most.
type prefill struct {
	c      *command
	fields []resolve.Query
	tried  bool
	// places are by field name.
	places map[string]place
	// navigations is the page's count at the picture. The form's own input, the
	// only other thing that advances the generation, does not outdate a place.
	navigations uint64
}

type place struct {
	*pick
	laidOut driver.Point
}

// newPrefill serves the fields of one form, which are given by their queries.
func newPrefill(c *command, fields []resolve.Query) *prefill { return &prefill{c: c, fields: fields} }

// take returns a stuck field's cached control, once. The first to ask fills the cache.
func (p *prefill) take(ctx context.Context, stuck control, why vision.Stuck) (control, bool) {
	c := p.c
	if !c.Vision.Prefill() {
		return stuck, false
	}
	if !p.tried {
		p.tried, p.navigations = true, c.Page.State().Navigations
		// Whatever spoils the batch leaves nothing, and the live path says what is wrong.
		at := slices.IndexFunc(p.fields, func(field resolve.Query) bool { return field.Name == stuck.asked.Name })
		p.places, _ = c.proposeForForm(ctx, stuck, why, p.fields[at+1:])
	}
	cached, found := p.places[stuck.asked.Name]
	delete(p.places, stuck.asked.Name)
	if !found || c.Page.State().Navigations != p.navigations {
		return stuck, false
	}
	now, err := placeOf(ctx, cached.pick)
	return cached.control(stuck, wire.PathVisionPrefill), err == nil && now == cached
}

func placeOf(ctx context.Context, p *pick) (place, error) {
	laidOut, err := browser.Ask[driver.Point](ctx, p.element.Frame, "placeOf", p.element.Args())
	return place{p, laidOut}, err
}

// proposeForForm asks about the stuck field and each one after it, on one picture.
func (c *command) proposeForForm(ctx context.Context, stuck control, why vision.Stuck, rest []resolve.Query) (map[string]place, error) {
	questions, err := c.formQuestions(ctx, stuck, why, rest)
	if err != nil {
		return nil, err
	}
	seen, err := c.sightFor(ctx, questions[0])
	if err != nil {
		return nil, err
	}
	places := map[string]place{}
	hasTime := halfTimeLeft(ctx)
	for _, q := range questions {
		picked, err := c.put(ctx, q, seen)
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
		if err != nil || !stands(cached.pick) {
			delete(places, name)
		}
	}
	return places, err
}

func (c *command) formQuestions(ctx context.Context, stuck control, why vision.Stuck, rest []resolve.Query) ([]question, error) {
	first, err := c.newQuestion(ctx, stuck, why)
	if err != nil {
		return nil, err
	}
	questions := []question{first}
	for _, query := range rest {
		k, err := c.resolve(ctx, query)
		if err != nil {
			return nil, err
		}
		if why = vision.ZeroCandidates; k.ranking.Verdict == resolve.Ambiguous {
			why = vision.Ambiguous
		}
		q, err := c.newQuestion(ctx, k, why)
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
