package intent

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"time"

	"bobby/backend/browser"
	"bobby/backend/browser/driver"
	"bobby/backend/verify"
	"bobby/backend/widget"
	"bobby/backend/wire"
)

// judge holds a reading against what was asked and against the control's own constraints.
func (f *filling) judge(r widget.Reading) error {
	if err := f.field.Verify(r); err != nil {
		return err
	}
	if f.validity = &r.Validity; !r.Validity.Valid {
		return f.field.Unverified("holds the value, but the browser finds it invalid", "correct this field alone, by its formControlValidationMessage")
	}
	return nil
}

// timerGrace outlasts the usual debounce. A page's timers show that they were set, but not for when.
const timerGrace = 350 * time.Millisecond

// confirm reads filled controls again after the page's next frame, by when an
// app has undone an edit that it rejects, and a later field has reset an earlier.
// A timer or a request that the fill set going may do so later still.
func (c *command) confirm(ctx context.Context, fillings ...*filling) {
	grace := c.reread(ctx, fillings)
	timerSet := grace > 0
	if timerSet {
		select {
		case <-time.After(grace):
		case <-ctx.Done():
		}
	}
	standing := func() []*filling {
		return slices.DeleteFunc(slices.Clone(fillings), func(f *filling) bool { return f.err != nil })
	}
	if waited, err := c.awaitReactions(ctx); !timerSet && !waited && err == nil {
		return
	}
	before := c.Page.State()
	c.reread(ctx, standing())
	// The server's answer may be what sends the page away.
	if now := c.Page.State(); now.Navigating || now.Documents != before.Documents {
		_, _ = c.Page.AwaitLoaded(ctx, defaultWaitTimeout) // the reading says what is wrong
		c.reread(ctx, standing())
	}
}

// rereading is a frame's controls after its next frame, with nil for one that is gone.
type rereading struct {
	Readings []*widget.Reading
	// TimerAgeMs is how long ago an edit last made the page set a timer, if one did.
	TimerAgeMs *float64
}

// reread judges the controls again, and returns how long a timer that their edits set may still take.
func (c *command) reread(ctx context.Context, fillings []*filling) (grace time.Duration) {
	var frames []*browser.Frame
	byFrame := map[driver.FrameID][]*filling{}
	for _, f := range fillings {
		frame := f.field.Element.Frame
		if byFrame[frame.ID] == nil {
			frames = append(frames, frame)
		}
		byFrame[frame.ID] = append(byFrame[frame.ID], f)
	}
	// The frames wait for their next frame together.
	replies := make([]func() (rereading, error), len(frames))
	for i, frame := range frames {
		var fields []browser.Args
		for _, f := range byFrame[frame.ID] {
			fields = append(fields, f.field.ReadArgs())
		}
		replies[i] = browser.AskLater[rereading](ctx, frame, "reread", browser.Args{"fields": fields})
	}
	for i, frame := range frames {
		again, err := replies[i]()
		if again.TimerAgeMs != nil {
			grace = max(grace, timerGrace-time.Duration(*again.TimerAgeMs)*time.Millisecond)
		}
		for j, f := range byFrame[frame.ID] {
			switch {
			case err == nil && again.Readings[j] != nil:
				f.err = f.judge(*again.Readings[j])
			case err == nil || errors.Is(err, browser.ErrStale):
				f.err = c.confirmSuccessor(ctx, f)
			default:
				f.err = err
			}
		}
	}
	return grace
}

// confirmSuccessor judges the control that took a filled one's place. With none,
// the page has taken the value and moved on, unless it did so to ask for a sign-in.
func (c *command) confirmSuccessor(ctx context.Context, f *filling) error {
	r, err := f.field.Read(ctx)
	if errors.Is(err, browser.ErrStale) {
		return c.signedOut(ctx, f)
	} else if err != nil {
		return err
	}
	return f.judge(r)
}

// signedOut fails a fill after which the page left for a sign-in page. One step of a sign-in leads to the next.
func (c *command) signedOut(ctx context.Context, f *filling) error {
	if _, err := c.Page.AwaitLoaded(ctx, defaultWaitTimeout); err != nil {
		return err
	}
	if !f.field.Sensitive && !verify.IsSignIn(f.url, verify.Credentials{Password: true, OtherFields: 1}) && isSignInPage(ctx, c.Page) {
		return errSignedOut
	}
	return nil
}

// reactionLimit is how long a widget may take to show what it was given.
const reactionLimit = 1500 * time.Millisecond

func (c *command) readBackEvidence(f *filling) wire.EvidenceList {
	var evidence wire.EvidenceList
	if f.err == nil {
		evidence = append(evidence, wire.Postcondition{Action: f.field.Action.Kind, Reformatted: f.field.Reformatted})
	}
	if f.validity == nil || f.validity.Valid && f.err != nil {
		return evidence
	}
	evidence = append(evidence, wire.Configuration{Name: wire.FormControlValid, Value: strconv.FormatBool(f.validity.Valid)})
	if !f.validity.Valid {
		message, _ := c.excerpt(f.validity.Message, maxMessageChars)
		evidence = append(evidence, wire.Configuration{Name: wire.FormControlValidationMessage, Value: message})
	}
	return evidence
}
