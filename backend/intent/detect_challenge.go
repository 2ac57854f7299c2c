package intent

import (
	"context"
	"errors"
	"time"

	"bobby/backend/browser"
	"bobby/backend/vision"
	"bobby/backend/wire"
)

const (
	defaultChallengeTimeout = 30 * time.Second
	// markupConfidence is that of a widget which only the page's markup shows.
	markupConfidence = 0.6
)

// detectChallenge never acts. The page is clean only if the provider and the markup agree.
func (c *command) detectChallenge(ctx context.Context, in *wire.DetectChallenge) error {
	return c.withinChallengeTime(ctx, in.Hints, func(ctx context.Context) error {
		evidence := wire.ChallengeDetection{PriorKind: c.Vision.PriorChallenge()}
		seen, verdict, err := c.classify(ctx, in.Purpose, evidence.PriorKind)
		if err != nil {
			return err
		}
		if evidence.Detection = verdict.Detection; verdict.Clean {
			if evidence.Detection, err = detectInMarkup(ctx, seen); err != nil {
				return err
			}
		}
		if evidence.Detection != nil {
			c.Vision.NoteChallenge(evidence.Detection.Type)
		} else {
			c.Vision.NeedOwner(false)
		}
		c.add(evidence)
		return nil
	})
}

// withinChallengeTime passes the gates, and bounds work by the hints' timeout.
func (c *command) withinChallengeTime(ctx context.Context, hints wire.ChallengeHints, work func(context.Context) error) error {
	if err := c.admitVision(); err != nil {
		return err
	}
	timeout := milliseconds(hints.TimeoutMs, 0)
	if timeout == 0 {
		timeout = defaultChallengeTimeout
	}
	bounded, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	_, err := c.Page.AwaitLoaded(bounded, defaultSeekTimeout)
	if err == nil {
		err = work(bounded)
	}
	if err != nil && bounded.Err() != nil && ctx.Err() == nil {
		return wire.Fail(wire.VisionAssistFailed, "the challenge took longer than %s", timeout).WithRepair("call again with a larger hints.timeoutMs")
	}
	return err
}

// classify shows the provider a fresh picture. Its verdict is a Detection, or Clean.
func (c *command) classify(ctx context.Context, purpose wire.Purpose, prior wire.ChallengeType) (sight, vision.Proposal, error) {
	seen, verdict, err := c.askAboutChallenge(ctx, vision.IntentDetect, purpose, prior)
	switch {
	case err != nil:
	case c.Page.Generation() != seen.generation:
		err = errMovedOn
	case verdict.Detection == nil && !verdict.Clean:
		err = vision.BadAnswer("the vision provider proposed an action where it had to classify")
	case verdict.Detection != nil && verdict.Detection.Region != nil:
		verdict.Detection.Region = seen.clip(*verdict.Detection.Region)
	}
	return seen, verdict, err
}

func (c *command) askAboutChallenge(ctx context.Context, kind string, purpose wire.Purpose, prior wire.ChallengeType) (sight, vision.Proposal, error) {
	seen, err := takeSight(ctx, c.Page)
	if err != nil {
		return seen, vision.Proposal{}, err
	}
	request := vision.Request{Purpose: string(purpose), IntentKind: kind, Stuck: vision.Challenge, ScreenshotPNG: seen.PNG, PriorKind: prior}
	proposal, err := c.Vision.Propose(ctx, request)
	return seen, proposal, err
}

// detectInMarkup returns the first widget that waits, or nil.
func detectInMarkup(ctx context.Context, seen sight) (*wire.Challenge, error) {
	found, err := readWidgets(ctx, seen.page)
	if errors.Is(err, browser.ErrStale) {
		return nil, errMovedOn
	}
	if err != nil || len(found.waiting) == 0 {
		return nil, err
	}
	region, err := seen.regionOf(ctx, found.waiting[0].element)
	return &wire.Challenge{Type: found.waiting[0].Type, Confidence: markupConfidence, Blocking: true, Region: region}, err
}

// challengeWidgets is the page's own word on its challenges.
type challengeWidgets struct {
	waiting []challengeWidget
	// passed means that one shows it was passed.
	passed bool
}

type challengeWidget struct {
	Ref     int
	Type    wire.ChallengeType
	element browser.Element
}

// readWidgets fails with ErrStale unless every frame answers, since the silent one may be the widget.
func readWidgets(ctx context.Context, page *browser.Page) (challengeWidgets, error) {
	var found challengeWidgets
	replies, complete, err := browser.AskWithin[struct {
		Waiting []challengeWidget
		Passed  bool
	}](ctx, page, nil, "challenges", nil)
	if err == nil && !complete {
		err = browser.ErrStale
	}
	for _, reply := range replies {
		found.passed = found.passed || reply.Value.Passed
		for _, w := range reply.Value.Waiting {
			w.element = browser.Element{Frame: reply.Frame, Ref: w.Ref}
			found.waiting = append(found.waiting, w)
		}
	}
	return found, err
}
