// Package challenge looks for verification challenges, in a picture and in the markup.
package challenge

import (
	"context"
	"errors"
	"time"

	"bobby/backend/browser"
	"bobby/backend/intent/steps"
	"bobby/backend/intent/steps/control"
	"bobby/backend/intent/steps/escalate"
	"bobby/backend/vision"
	"bobby/backend/wire"
)

const (
	defaultChallengeTimeout = 30 * time.Second
	// markupConfidence is that of a widget which only the page's markup shows.
	markupConfidence = 0.6
)

// WithinTime passes the gates, and bounds work by the hints' timeout.
func WithinTime(ctx context.Context, c *steps.Command, hints wire.ChallengeHints, work func(context.Context) error) error {
	if err := c.AdmitVision(); err != nil {
		return err
	}
	timeout := steps.Milliseconds(hints.TimeoutMs, 0)
	if timeout == 0 {
		timeout = defaultChallengeTimeout
	}
	bounded, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	_, err := c.Page.AwaitLoaded(bounded, control.DefaultSeekTimeout)
	if err == nil {
		err = work(bounded)
	}
	if err != nil && bounded.Err() != nil && ctx.Err() == nil {
		return wire.Fail(wire.VisionAssistFailed, "the challenge took longer than %s", timeout).WithRepair("call again with a larger hints.timeoutMs")
	}
	return err
}

// Classify shows the provider a fresh picture. Its verdict is a Detection, or Clean.
func Classify(ctx context.Context, c *steps.Command, purpose wire.Purpose, prior wire.ChallengeType) (escalate.Screenshot, vision.Proposal, error) {
	seen, verdict, err := Ask(ctx, c, vision.IntentDetect, purpose, prior)
	switch {
	case err != nil:
	case c.Page.Generation() != seen.Generation:
		err = escalate.ErrMovedOn
	case verdict.Detection == nil && !verdict.Clean:
		err = vision.BadAnswer("the vision provider proposed an action where it had to classify")
	case verdict.Detection != nil && verdict.Detection.Region != nil:
		verdict.Detection.Region = seen.Clip(*verdict.Detection.Region)
	}
	return seen, verdict, err
}

// Ask shows the provider a fresh picture, with a question of the given kind.
func Ask(ctx context.Context, c *steps.Command, kind string, purpose wire.Purpose, prior wire.ChallengeType) (escalate.Screenshot, vision.Proposal, error) {
	seen, err := escalate.TakeScreenshot(ctx, c.Page)
	if err != nil {
		return seen, vision.Proposal{}, err
	}
	request := vision.Request{Purpose: string(purpose), IntentKind: kind, Stuck: vision.Challenge, ScreenshotPNG: seen.PNG, PriorKind: prior}
	proposal, err := c.Vision.Propose(ctx, request)
	return seen, proposal, err
}

// DetectInMarkup returns the first widget that waits, or nil.
func DetectInMarkup(ctx context.Context, seen escalate.Screenshot) (*wire.Challenge, error) {
	found, err := ReadWidgets(ctx, seen.Page)
	if errors.Is(err, browser.ErrStale) {
		return nil, escalate.ErrMovedOn
	}
	if err != nil || len(found.Waiting) == 0 {
		return nil, err
	}
	region, err := seen.RegionOf(ctx, found.Waiting[0].element)
	return &wire.Challenge{Type: found.Waiting[0].Type, Confidence: markupConfidence, Blocking: true, Region: region}, err
}

// Widgets is the page's own word on its challenges.
type Widgets struct {
	Waiting []Widget
	// Passed means that one shows it was passed.
	Passed bool
}

// Widget is a challenge that the page's markup shows.
type Widget struct {
	Ref     int
	Type    wire.ChallengeType
	element browser.Element
}

// ReadWidgets fails with ErrStale unless every frame answers, since the silent one may be the widget.
func ReadWidgets(ctx context.Context, page *browser.Page) (Widgets, error) {
	var found Widgets
	replies, complete, err := browser.AskWithin[struct {
		Waiting []Widget
		Passed  bool
	}](ctx, page, nil, "challenges", nil)
	if err == nil && !complete {
		err = browser.ErrStale
	}
	for _, reply := range replies {
		found.Passed = found.Passed || reply.Value.Passed
		for _, w := range reply.Value.Waiting {
			w.element = browser.Element{Frame: reply.Frame, Ref: w.Ref}
			found.Waiting = append(found.Waiting, w)
		}
	}
	return found, err
}
