package field

import (
	"context"
	"errors"
	"slices"
	"strconv"

	"bobby/backend/browser"
	"bobby/backend/browser/driver"
	"bobby/backend/intent/steps"
	"bobby/backend/intent/steps/loading"
	"bobby/backend/intent/steps/view"
	"bobby/backend/verify"
	"bobby/backend/widget"
	"bobby/backend/wire"
)

// judge holds a reading against what was asked and against the control's own constraints.
func (f *Filling) judge(r widget.Reading) error {
	if err := f.Field.Verify(r); err != nil {
		return err
	}
	if f.Validity = &r.Validity; !r.Validity.Valid {
		return f.Field.Unverified("holds the value, but the browser finds it invalid", "correct this field alone, by its formControlValidationMessage")
	}
	return nil
}

// Confirm reads filled controls again after the page's timers and its next frame, by
// when an app has undone an edit that it rejects, and a later field has reset an earlier.
// A request that the fill set going may do so later still.
func Confirm(ctx context.Context, c *steps.Command, fillings ...*Filling) {
	reread(ctx, c, fillings)
	standing := func() []*Filling {
		return slices.DeleteFunc(slices.Clone(fillings), func(f *Filling) bool { return f.Err != nil })
	}
	if waited, err := loading.AwaitReactions(ctx, c); !waited && err == nil {
		return
	}
	before := c.Page.State()
	reread(ctx, c, standing())
	// The server's answer may be what sends the page away.
	if now := c.Page.State(); now.Navigating || now.Documents != before.Documents {
		_, _ = c.Page.AwaitLoaded(ctx, steps.DefaultWaitTimeout) // the reading says what is wrong
		reread(ctx, c, standing())
	}
}

// reread judges the controls again.
func reread(ctx context.Context, c *steps.Command, fillings []*Filling) {
	var frames []*browser.Frame
	byFrame := map[driver.FrameID][]*Filling{}
	for _, f := range fillings {
		frame := f.Field.Element.Frame
		if byFrame[frame.ID] == nil {
			frames = append(frames, frame)
		}
		byFrame[frame.ID] = append(byFrame[frame.ID], f)
	}
	// The frames wait for their next frame together.
	replies := make([]func() ([]*widget.Reading, error), len(frames))
	for i, frame := range frames {
		var fields []widget.ReadArgs
		for _, f := range byFrame[frame.ID] {
			fields = append(fields, f.Field.ReadArgs())
		}
		replies[i] = browser.AskLater[[]*widget.Reading](ctx, frame, "reread", browser.Args{"fields": fields})
	}
	for i, frame := range frames {
		again, err := replies[i]()
		for j, f := range byFrame[frame.ID] {
			switch {
			case err == nil && again[j] != nil:
				f.Err = f.judge(*again[j])
			case err == nil || errors.Is(err, browser.ErrStale):
				f.Err = confirmSuccessor(ctx, c, f)
			default:
				f.Err = err
			}
		}
	}
}

// confirmSuccessor judges the control that took a filled one's place. With none,
// the page has taken the value and moved on, unless it did so to ask for a sign-in.
func confirmSuccessor(ctx context.Context, c *steps.Command, f *Filling) error {
	r, err := f.Field.Read(ctx)
	if errors.Is(err, browser.ErrStale) {
		return signedOut(ctx, c, f)
	} else if err != nil {
		return err
	}
	return f.judge(r)
}

// signedOut fails a fill after which the page left for a sign-in page. One step of a sign-in leads to the next.
func signedOut(ctx context.Context, c *steps.Command, f *Filling) error {
	if _, err := c.Page.AwaitLoaded(ctx, steps.DefaultWaitTimeout); err != nil {
		return err
	}
	if !f.Field.Sensitive && !verify.IsSignIn(f.URL, verify.Credentials{Password: true, OtherFields: 1}) && view.IsSignInPage(ctx, c.Page) {
		return view.ErrSignedOut
	}
	return nil
}

// ReadBackEvidence says what reading a filled control back showed.
func ReadBackEvidence(c *steps.Command, f *Filling) wire.EvidenceList {
	var evidence wire.EvidenceList
	if f.Err == nil {
		evidence = append(evidence, wire.Postcondition{Action: f.Field.Action.Kind, Reformatted: f.Field.Reformatted})
	}
	if f.Validity == nil || f.Validity.Valid && f.Err != nil {
		return evidence
	}
	evidence = append(evidence, wire.Configuration{Name: wire.FormControlValid, Value: strconv.FormatBool(f.Validity.Valid)})
	if !f.Validity.Valid {
		message, _ := c.Excerpt(f.Validity.Message, steps.MaxMessageChars)
		evidence = append(evidence, wire.Configuration{Name: wire.FormControlValidationMessage, Value: message})
	}
	return evidence
}
