package escalate

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"bobby/backend/browser"
	"bobby/backend/browser/driver"
	"bobby/backend/intent/steps"
	"bobby/backend/intent/steps/control"
	"bobby/backend/resolve"
	"bobby/backend/vision"
	"bobby/backend/wire"
)

// question is what vision is asked about one stuck seek.
type question struct {
	asked resolve.Query
	why   vision.Stuck
	// offered are the near misses that the provider hears of, in memory's order.
	offered []Pick
	// like is what the answer must not contradict.
	like   wire.Target
	frames []*browser.Frame // that the hints allow
	near   []resolve.Match
}

func newQuestion(ctx context.Context, c *steps.Command, stuck control.Control, why vision.Stuck) (question, error) {
	q := question{asked: stuck.Asked, why: why, like: stuck.Asked.Hints, near: stuck.Ranking.Matches}
	// For a covered control only its double will do, not whatever is on top.
	if why == vision.Obstructed && stuck.Asked.Want != resolve.WantDismiss && len(q.near) > 0 {
		q.like.Role, q.like.AccessibleName = q.near[0].Role, q.near[0].Name
	}
	var err error
	if q.frames, err = c.Page.Frames(ctx, stuck.Asked.Hints.FramePath); err != nil {
		return q, err
	}
	for _, match := range c.Vision.Order(slices.Clone(q.near)) {
		if frame := q.frame(match.Frame); frame != nil && len(q.offered) < vision.MaxCandidates {
			q.offered = append(q.offered, Pick{Candidate: match.Candidate, context: match.Context, Element: browser.Element{Frame: frame, Ref: match.Ref}})
		}
	}
	return q, nil
}

func (q question) frame(id string) *browser.Frame {
	if i := slices.IndexFunc(q.frames, func(f *browser.Frame) bool { return string(f.ID) == id }); i >= 0 {
		return q.frames[i]
	}
	return nil
}

// screenshotFor takes the picture, with one of the rivals in view if the choice is between them.
func screenshotFor(ctx context.Context, c *steps.Command, q question) (Screenshot, error) {
	seen, err := TakeScreenshot(ctx, c.Page)
	if err != nil || q.why != vision.Ambiguous || len(q.offered) == 0 {
		return seen, err
	}
	for _, rival := range q.offered {
		if region, err := seen.RegionOf(ctx, rival.Element); region != nil || err != nil {
			return seen, err
		}
	}
	first := q.offered[0].Element
	if err := browser.Tell(ctx, first.Frame, "scroll", first.Args()); err != nil {
		return seen, err
	}
	return TakeScreenshot(ctx, c.Page)
}

// put asks the provider, and returns the element that its answer means. The pick is not yet pinned.
func put(ctx context.Context, c *steps.Command, q question, seen Screenshot) (*Pick, error) {
	request := vision.Request{Purpose: q.asked.Purpose, IntentKind: wire.CallOf(c.Input).Tool.Kind, Stuck: q.why, ScreenshotPNG: seen.PNG}
	for _, offer := range q.offered {
		box, err := seen.RegionOf(ctx, offer.Element)
		if err != nil {
			return nil, err
		}
		request.Candidates = append(request.Candidates,
			vision.Candidate{Role: offer.Role, Name: offer.Name, Ordinal: offer.Target.Ordinal, Context: offer.context, Box: box})
	}
	proposal, err := c.Vision.Propose(ctx, request)
	if err != nil {
		return nil, err
	}
	action, err := proposal.Actionable()
	if err != nil {
		return nil, err
	}
	picked, err := q.meantBy(ctx, action, request, seen)
	switch {
	case err != nil:
		return nil, err
	case picked == nil:
		return nil, vision.BadAnswer("the vision provider's answer is nothing on the page that this intent can use")
	case !q.allows(picked):
		return nil, vision.BadAnswer("the vision provider chose %s, which is not the control that was named", picked.Target)
	}
	picked.confidence = proposal.Confidence
	return picked, nil
}

// meantBy never takes text from the provider: a value must be on the page, and nothing is typed.
func (q question) meantBy(ctx context.Context, action vision.Action, request vision.Request, seen Screenshot) (*Pick, error) {
	switch {
	case action.Kind == vision.Click && action.Mark > 0:
		picked := q.offered[action.Mark-1]
		picked.Region = *cmp.Or(request.Candidates[action.Mark-1].Box, &wire.Region{})
		return &picked, nil
	case action.Kind == vision.Click:
		return seen.PointedAt(ctx, action, func(hit browser.Element, at driver.Point) (*Pick, error) {
			return AskPick(ctx, hit.Frame, "meantAt", hit.Args("point", at, "want", q.asked.Want))
		})
	case action.Kind == vision.ExtractValue && q.asked.Want == resolve.WantValue:
		return PickInAnyFrame(ctx, seen.Page, "showing", browser.Args{"text": action.Value})
	default:
		return nil, vision.BadAnswer("the vision provider answered %s where it had to point", action.Kind)
	}
}

// allows keeps hints as constraints. What a control lacks, such as a name that
// is only drawn, contradicts nothing.
func (q question) allows(p *Pick) bool {
	like := q.like
	isNearMiss := slices.ContainsFunc(q.near, func(m resolve.Match) bool { return m.Frame == p.Frame && m.Ref == p.Ref })
	if q.frame(p.Frame) == nil || !isNearMiss && (like.CSS != "" || like.TestID != "" || like.Ordinal != nil || len(like.ShadowPath) > 0) {
		return false
	}
	// A dismissal's hints may name the obstruction, not its control.
	if q.asked.Want == resolve.WantDismiss {
		return true
	}
	name := cmp.Or(like.AccessibleName, like.Label, like.Text)
	if name == "" && like.Role != "" && like.NearText != nil && like.NearText.Kind == wire.MatchExact && !isNearMiss {
		name = like.NearText.Value
	}
	sameRole := like.Role == "" || p.Role == "" || strings.EqualFold(like.Role, p.Role)
	return sameRole && (p.Name == "" || strings.Contains(strings.ToLower(p.Name), strings.ToLower(name)))
}
