package intent

import (
	"context"
	"errors"
	"net/http"
	"time"

	"bobby/backend/browser"
	"bobby/backend/browser/driver"
	"bobby/backend/intent/steps"
	"bobby/backend/intent/steps/approval"
	"bobby/backend/intent/steps/challenge"
	"bobby/backend/intent/steps/click"
	"bobby/backend/intent/steps/control"
	"bobby/backend/intent/steps/escalate"
	"bobby/backend/intent/steps/field"
	"bobby/backend/vision"
	"bobby/backend/wire"
)

const (
	maxChallengeSteps = 12
	// A widget gets stepLimit to react to a step, and verdictLimit once the provider has no more.
	stepLimit    = time.Second
	verdictLimit = 3 * time.Second
	// goneFor is how long a widget must stay away, since a rejected one reloads.
	goneFor = 500 * time.Millisecond
)

var errNoChallenge = wire.Fail(wire.TargetNotFound, "neither the page nor the vision provider shows a challenge").
	WithRepair("carry on with the task")

// solver works on one challenge. The page decides when it is solved; the provider can only object.
type solver struct {
	*steps.Command
	purpose wire.Purpose
	prior   wire.ChallengeType
	// recognised means that the markup showed a widget, and so can show it gone.
	recognised bool
	pressed    []browser.Element
	steps      int
}

func solveChallenge(ctx context.Context, c *steps.Command, in *wire.SolveChallenge) error {
	s := &solver{Command: c, purpose: in.Purpose}
	err := challenge.WithinTime(ctx, c, in.Hints, s.solve)
	switch {
	case err == nil:
		c.Vision.NeedOwner(false)
		c.Add(wire.ChallengeSolved{Steps: s.steps})
	case wire.HasCode(err, wire.VisionAssistFailed, wire.VerificationFailed):
		c.Vision.NeedOwner(true)
		return wire.FailureOf(err).WithRepair("the owner was asked to finish it by hand: wait, then check with intent_detect_challenge")
	}
	return err
}

func (s *solver) solve(ctx context.Context) error {
	s.prior = s.Vision.PriorChallenge()
	if passed, err := s.survey(ctx); passed || err != nil {
		return err
	}
	for range maxChallengeSteps {
		declined := s.step(ctx)
		limit := stepLimit
		switch {
		case errors.Is(declined, vision.ErrBadAnswer):
			limit = verdictLimit
		case errors.Is(declined, escalate.ErrMovedOn), errors.Is(declined, browser.ErrStale):
			declined = nil // nothing was done; look again
		case declined != nil:
			return declined
		}
		if solved, err := s.solved(ctx, limit); solved || err != nil {
			return err
		}
		if declined != nil {
			return wire.Fail(wire.VisionAssistFailed, "the challenge is still there: %s", wire.FailureOf(declined).Message)
		}
	}
	return wire.Fail(wire.VisionAssistFailed, "the challenge is still there after %d steps", maxChallengeSteps)
}

// survey finds out what there is to solve, and reports a widget that was passed already.
func (s *solver) survey(ctx context.Context) (passed bool, err error) {
	if _, err := s.Page.RevealClosedRoots(ctx); err != nil {
		return false, err
	}
	if _, err := s.Page.LoadedFrames(ctx, control.DefaultSeekTimeout); err != nil {
		return false, err
	}
	found, err := challenge.ReadWidgets(ctx, s.Page)
	if err != nil {
		return false, err
	}
	if s.recognised = len(found.Waiting) > 0; s.recognised {
		s.Vision.NoteChallenge(found.Waiting[0].Type)
		return false, nil
	}
	_, verdict, err := challenge.Classify(ctx, s.Command, s.purpose, s.prior)
	switch {
	case err != nil && !errors.Is(err, vision.ErrBadAnswer):
		return false, err
	case verdict.Detection != nil:
		s.Vision.NoteChallenge(verdict.Detection.Type)
		return false, nil
	case found.Passed:
		return true, nil
	case verdict.Clean:
		return false, errNoChallenge
	default:
		return false, nil // a server that can't classify may still point
	}
}

// step asks for one click or entry, and makes it.
func (s *solver) step(ctx context.Context) error {
	seen, proposal, err := challenge.Ask(ctx, s.Command, vision.IntentSolve, s.purpose, s.prior)
	if err != nil {
		return err
	}
	action, err := proposal.Actionable()
	if err != nil {
		return err
	}
	var part *escalate.Pick
	switch action.Kind {
	case vision.Click:
		part, err = seen.PointedAt(ctx, action, func(hit browser.Element, at driver.Point) (*escalate.Pick, error) {
			return escalate.AskPick(ctx, hit.Frame, "challengePart", hit.Args("point", at))
		})
	case vision.TypeText:
		part, err = challengeField(ctx, seen)
	default:
	}
	if err != nil {
		return err
	}
	if part == nil {
		return vision.BadAnswer("the vision provider's %s is for no part of the widget", action.Kind)
	}
	if err := seen.Confirm(ctx, part); err != nil {
		return err
	}
	s.steps++
	if action.Kind == vision.TypeText {
		return s.write(ctx, part, action.Text)
	}
	return s.press(ctx, part)
}

func challengeField(ctx context.Context, seen escalate.Screenshot) (*escalate.Pick, error) {
	field, err := escalate.PickInAnyFrame(ctx, seen.Page, "challengeField", nil)
	if field == nil {
		return nil, err
	}
	region, err := seen.RegionOf(ctx, field.Element)
	if region == nil {
		return nil, err
	}
	field.Region = *region
	return field, nil
}

func (s *solver) write(ctx context.Context, each *escalate.Pick, text string) error {
	f := field.NewFilling(wire.Fill{Aim: wire.Aim{Hints: each.Target}, Value: wire.ControlAction{Kind: wire.SetText, Value: &text}})
	field.Apply(ctx, s.Command, f)
	return f.Err
}

func (s *solver) press(ctx context.Context, part *escalate.Pick) error {
	// Each press is on a control of its own, which an unsettled submit may block.
	announce := func() error {
		return click.Announce(ctx, s.Command, false, click.Identity{Targets: []wire.Target{part.Target}}, approval.PressProposal(part.Element))
	}
	if err := approval.Supervise(ctx, s.Command, announce); err != nil {
		return err
	}
	s.pressed = append(s.pressed, part.Element)
	k := part.Control(control.Control{}, wire.PathVisionFallback)
	return click.WhenReady(ctx, s.Page, k, func() (browser.Element, error) { return part.Element, nil })
}

// solved waits for the page to show the challenge gone, then shows the provider a fresh picture.
func (s *solver) solved(ctx context.Context, limit time.Duration) (bool, error) {
	gone, err := s.Page.Until(ctx, limit, func() (bool, error) { return s.gone(ctx) })
	if !gone {
		return false, err
	}
	back, err := s.Page.Until(ctx, goneFor, func() (bool, error) {
		gone, err := s.gone(ctx)
		return !gone, err
	})
	if back || err != nil {
		return false, err
	}
	_, verdict, err := challenge.Classify(ctx, s.Command, s.purpose, s.prior)
	sure := verdict.Confidence >= vision.ConfidenceFloor
	switch {
	case err != nil && !wire.HasCode(err, wire.VisionAssistFailed):
		return false, err
	case verdict.Detection != nil && sure, !s.recognised && (!verdict.Clean || !sure):
		return false, nil
	default:
		// The provider took its time, in which the widget may have come back.
		return s.Page.Until(ctx, 0, func() (bool, error) { return s.gone(ctx) })
	}
}

// gone is the page's word. For a widget that its markup did not give away, all that was pressed must be gone.
func (s *solver) gone(ctx context.Context) (bool, error) {
	if state := s.Page.State(); !state.Loaded() || state.ErrorPage || state.HTTPStatus >= http.StatusBadRequest {
		return false, nil
	}
	if _, err := s.Page.LoadedFrames(ctx, stepLimit); err != nil {
		return false, err
	}
	found, err := challenge.ReadWidgets(ctx, s.Page)
	if err != nil || len(found.Waiting) > 0 {
		return false, err
	}
	if s.recognised || found.Passed {
		return true, nil
	}
	for _, part := range s.pressed {
		if box, err := part.Box(ctx); box.Width > 0 || err != nil && !errors.Is(err, browser.ErrStale) {
			return false, err
		}
	}
	return len(s.pressed) > 0, nil
}
