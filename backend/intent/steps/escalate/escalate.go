// Package escalate asks vision for a control that words did not find.
package escalate

import (
	"context"
	"errors"

	"bobby/backend/browser"
	"bobby/backend/intent/steps"
	"bobby/backend/intent/steps/control"
	"bobby/backend/resolve"
	"bobby/backend/vision"
	"bobby/backend/wire"
)

// ToVision gets a seek that is stuck. Vision only chooses: its control must be
// made ready, and is then acted on and read back, like any other.
func ToVision(ctx context.Context, c *steps.Command, s control.Seek, stuck control.Control, failure *wire.Failure, ready control.Readiness) (control.Control, error) {
	why := stuckReason(stuck.Asked.Want, failure.Code)
	// A primitive has no purpose, and means exactly its target; so does a ref.
	if c.Vision == nil || why == "" || stuck.Asked.Purpose == "" || stuck.Asked.Hints.Ref != "" {
		return stuck, failure
	}
	if err := c.Vision.Admit(); err != nil {
		return stuck, whileStuck(err, failure)
	}
	if s.Prefilled != nil {
		if k, cached := s.Prefilled(ctx, stuck, why); cached && makeReady(ctx, c, k, ready) == nil {
			return k, nil
		}
	}
	picked, err := askVision(ctx, c, stuck, why)
	if err != nil {
		return stuck, whileStuck(err, failure)
	}
	k := picked.Control(stuck, wire.PathVisionFallback)
	return k, makeReady(ctx, c, k, ready)
}

// stuckReason is "" for a failure that no other choice of control would mend.
func stuckReason(want resolve.Want, code wire.Code) vision.Stuck {
	switch {
	case code == wire.TargetAmbiguous:
		return vision.Ambiguous
	case code == wire.ObstructionSuspected, code == wire.TargetNotFound && want == resolve.WantDismiss:
		return vision.Obstructed
	case code == wire.TargetNotFound:
		return vision.ZeroCandidates
	default:
		return ""
	}
}

// whileStuck adds why vision was wanted to why it did not help.
func whileStuck(err error, stuck *wire.Failure) error {
	if errors.Is(err, browser.ErrStale) {
		err = ErrMovedOn
	}
	if !wire.HasCode(err, wire.VisionAssistDenied, wire.VisionAssistFailed) {
		return err
	}
	failure := *wire.FailureOf(err)
	failure.Message += "; the intent was stuck on " + string(stuck.Code) + ": " + stuck.Message
	if errors.Is(err, vision.ErrBadAnswer) {
		failure.Repair = stuck.Repair
	}
	return &failure
}

func askVision(ctx context.Context, c *steps.Command, stuck control.Control, why vision.Stuck) (*Pick, error) {
	q, err := newQuestion(ctx, c, stuck, why)
	if err != nil {
		return nil, err
	}
	seen, err := screenshotFor(ctx, c, q)
	if err != nil {
		return nil, err
	}
	picked, err := put(ctx, c, q, seen)
	if err != nil {
		return nil, err
	}
	return picked, seen.Confirm(ctx, picked)
}

// Control is the stuck seek's result, with the pick as its choice.
func (p *Pick) Control(stuck control.Control, path wire.ResolutionPath) control.Control {
	stuck.Match, stuck.Element, stuck.Path = resolve.Match{Candidate: p.Candidate, Confidence: p.confidence}, p.Element, path
	return stuck
}

// makeReady gives the chosen control the time that a widget gets, and never chooses again.
func makeReady(ctx context.Context, c *steps.Command, k control.Control, ready control.Readiness) error {
	var last error
	_, err := c.Page.Until(ctx, steps.ReactionLimit, func() (bool, error) {
		last = k.Prepare(ready)
		return !control.IsNotYet(last), nil
	})
	if err != nil {
		return err
	}
	if errors.Is(last, browser.ErrStale) {
		return ErrMovedOn
	}
	return last
}
