package intent

import (
	"context"
	"errors"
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
	// rest are the fields after the one being applied.
	rest  []wire.FormField
	tried bool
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

// applyField applies one field of a form, given the fields that follow it.
func (c *command) applyField(ctx context.Context, f *filling, rest []wire.FormField) {
	c.prefill.rest = rest
	c.apply(ctx, f)
	// The place is gone from the cache, so this time the field is escalated live.
	tookNothing := f.validity == nil && wire.HasCode(f.err, wire.VerificationFailed, wire.OptionNotFound, wire.IntentActionMismatch)
	if f.path == wire.PathVisionPrefill && tookNothing && valueOr(f.field.Action.ClearFirst, true) {
		f.seek.timeout = 0
		c.apply(ctx, f)
	}
}

// fromPrefill returns a stuck field's cached control, once. The first to ask fills the cache.
func (c *command) fromPrefill(ctx context.Context, stuck control, why vision.Stuck) (control, bool) {
	p := &c.prefill
	if _, isForm := c.input.(*wire.CompleteForm); !isForm || !c.Vision.Prefill() {
		return stuck, false
	}
	if !p.tried {
		p.tried, p.navigations = true, c.Page.State().Navigations
		// Whatever spoils the batch leaves nothing, and the live path says what is wrong.
		p.places, _ = c.proposeForForm(ctx, stuck, why)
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
func (c *command) proposeForForm(ctx context.Context, stuck control, why vision.Stuck) (map[string]place, error) {
	questions, err := c.formQuestions(ctx, stuck, why)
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

func (c *command) formQuestions(ctx context.Context, stuck control, why vision.Stuck) ([]question, error) {
	first, err := c.newQuestion(ctx, stuck, why)
	if err != nil {
		return nil, err
	}
	questions := []question{first}
	for _, field := range c.prefill.rest {
		query := newFilling(field.Fill).seek.Query
		query.Name = field.Name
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
