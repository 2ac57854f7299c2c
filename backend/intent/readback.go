package intent

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"bobby/backend/browser"
	"bobby/backend/resolve"
	"bobby/backend/wire"
)

// reading is a control as the page script reads it back.
type reading struct {
	Kind    string
	Text    string
	Checked bool
	// Mixed means partly checked, which is neither state.
	Mixed bool
	// Items are selected options, what a combobox shows, file names, or code boxes.
	Items    []string
	Validity wire.Validity
	// Removed means that the page took the field away while it was typed into.
	Removed bool
}

// judge holds a reading against what was asked and against the control's own constraints.
func (f *filling) judge(r reading) error {
	if err := f.verify(r); err != nil {
		return err
	}
	if f.validity = &r.Validity; !r.Validity.Valid {
		return f.unverified("holds the value, but the browser finds it invalid", "correct this field alone, by its formControlValidationMessage")
	}
	return nil
}

func (f *filling) unverified(what, repair string) *wire.Failure {
	return wire.Fail(wire.VerificationFailed, "%s %s", f.Target, what).WithRepair("%s", repair)
}

// timerGrace outlasts the usual debounce. A page's timers show that they were set, but not for when.
const timerGrace = 350 * time.Millisecond

// confirm reads filled controls again after the page's next frame, by when an
// app has undone an edit that it rejects, and a later field has reset an earlier.
// A timer or a request that the fill set going may do so later still.
func (c *command) confirm(ctx context.Context, fillings ...*filling) {
	timerSet := c.reread(ctx, fillings)
	if timerSet {
		select {
		case <-time.After(timerGrace):
		case <-ctx.Done():
		}
	}
	if waited, err := c.awaitReactions(ctx); timerSet || waited || err != nil {
		c.reread(ctx, slices.DeleteFunc(slices.Clone(fillings), func(f *filling) bool { return f.err != nil }))
	}
}

// rereading is a frame's controls after its next frame, with nil for one that is gone.
type rereading struct {
	Readings []*reading
	TimerSet bool
}

// reread judges the controls again, and reports whether the page has set a timer since they were touched.
func (c *command) reread(ctx context.Context, fillings []*filling) (timerSet bool) {
	var frames []*browser.Frame
	byFrame := map[string][]*filling{}
	for _, f := range fillings {
		if byFrame[f.Frame] == nil {
			frames = append(frames, f.element.Frame)
		}
		byFrame[f.Frame] = append(byFrame[f.Frame], f)
	}
	// The frames wait for their next frame together.
	replies := make([]func() (rereading, error), len(frames))
	for i, frame := range frames {
		var refs []int
		for _, f := range byFrame[string(frame.ID)] {
			refs = append(refs, f.element.Ref)
		}
		replies[i] = browser.AskLater[rereading](ctx, frame, "reread", browser.Args{"refs": refs})
	}
	for i, frame := range frames {
		again, err := replies[i]()
		timerSet = timerSet || again.TimerSet
		for j, f := range byFrame[string(frame.ID)] {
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
	return timerSet
}

// confirmSuccessor judges the control that took a filled one's place. With none,
// the page has taken the value and moved on.
func (c *command) confirmSuccessor(ctx context.Context, f *filling) error {
	r, err := c.readBack(ctx, f)
	if errors.Is(err, browser.ErrStale) {
		return nil
	} else if err != nil {
		return err
	}
	return f.judge(r)
}

// readBack reads the control, or the one that the page drew in its place.
func (c *command) readBack(ctx context.Context, f *filling) (reading, error) {
	r, err := browser.Ask[reading](ctx, f.element.Frame, "read", f.element.Args())
	if !errors.Is(err, browser.ErrStale) {
		return r, err
	}
	successor, err := c.resolve(ctx, resolve.Query{Want: f.asked.Want, Hints: f.Target})
	if err != nil {
		return r, err
	}
	// A twin from the next row moves up when a row is removed.
	sameRow := f.Target.Ordinal == nil || slices.Equal(successor.Item, f.Item)
	if !successor.found() || !sameRow || withoutQuery(successor.url) != withoutQuery(f.url) {
		return r, browser.ErrStale
	}
	f.element = successor.element
	return browser.Ask[reading](ctx, f.element.Frame, "read", f.element.Args())
}

func withoutQuery(url string) string {
	if end := strings.IndexAny(url, "?#"); end >= 0 {
		return url[:end]
	}
	return url
}

// reactionLimit is how long a widget may take to show what it was given.
const reactionLimit = 1500 * time.Millisecond

// awaitReading reads the control back until it is as asked, or the widget has had its time.
func (c *command) awaitReading(ctx context.Context, f *filling) (reading, error) {
	var last reading
	var failed error
	_, err := c.Page.Until(ctx, reactionLimit, func() (bool, error) {
		last, failed = c.readBack(ctx, f)
		return failed == nil && f.verify(last) == nil, failed
	})
	if err == nil {
		err = failed
	}
	return last, err
}

func (c *command) readBackEvidence(f *filling) wire.EvidenceList {
	var evidence wire.EvidenceList
	if f.err == nil {
		evidence = append(evidence, wire.Postcondition{Action: f.action.Kind, Reformatted: f.reformatted})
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
