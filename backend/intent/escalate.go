package intent

import (
	"context"
	"errors"

	"bobby/backend/browser"
	"bobby/backend/resolve"
	"bobby/backend/vision"
	"bobby/backend/wire"
)

// escalate gets a seek that is stuck. Vision only chooses: its control must be
// made ready, and is then acted on and read back, like any other.
func (c *command) escalate(ctx context.Context, s seek, stuck control, failure *wire.Failure, ready readiness) (control, error) {
	why := stuckReason(stuck.asked.Want, failure.Code)
	// A primitive has no purpose, and means exactly its target; so does a ref.
	if c.Vision == nil || why == "" || stuck.asked.Purpose == "" || stuck.asked.Hints.Ref != "" {
		return stuck, failure
	}
	if err := c.Vision.Admit(); err != nil {
		return stuck, whileStuck(err, failure)
	}
	if s.prefilled != nil {
		if k, cached := s.prefilled(ctx, stuck, why); cached && c.makeReady(ctx, k, ready) == nil {
			return k, nil
		}
	}
	picked, err := c.askVision(ctx, stuck, why)
	if err != nil {
		return stuck, whileStuck(err, failure)
	}
	k := picked.control(stuck, wire.PathVisionFallback)
	return k, c.makeReady(ctx, k, ready)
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
		err = errMovedOn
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

func (c *command) askVision(ctx context.Context, stuck control, why vision.Stuck) (*pick, error) {
	q, err := c.newQuestion(ctx, stuck, why)
	if err != nil {
		return nil, err
	}
	seen, err := c.sightFor(ctx, q)
	if err != nil {
		return nil, err
	}
	picked, err := c.put(ctx, q, seen)
	if err != nil {
		return nil, err
	}
	return picked, seen.confirm(ctx, picked)
}

func (p *pick) control(stuck control, path wire.ResolutionPath) control {
	stuck.Match, stuck.element, stuck.path = resolve.Match{Candidate: p.Candidate, Confidence: p.confidence}, p.element, path
	return stuck
}

// makeReady gives the chosen control the time that a widget gets, and never chooses again.
func (c *command) makeReady(ctx context.Context, k control, ready readiness) error {
	var last error
	_, err := c.Page.Until(ctx, reactionLimit, func() (bool, error) {
		last = k.prepare(ready)
		return !isNotYet(last), nil
	})
	if err != nil {
		return err
	}
	if errors.Is(last, browser.ErrStale) {
		return errMovedOn
	}
	return last
}
