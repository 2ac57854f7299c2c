package intent

import (
	"context"
	"errors"
	"strconv"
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
	// Items are selected options, what a combobox shows, file names, or code boxes.
	Items    []string
	Validity wire.Validity
	// Removed means that the page took the field away while it was typed into.
	Removed bool
}

// filling is one fill, from the seek to the last read-back.
type filling struct {
	control
	seek   seek
	action wire.ControlAction
	// admit may turn the resolved control down before anything is done to it.
	admit readiness
	// keepFocus leaves the field uncommitted, so that its suggestions stay open.
	keepFocus bool

	// verify says why a reading is not what was asked for; the action sets it.
	verify      func(reading) error
	reformatted bool
	validity    *wire.Validity
	err         error
}

var wantOf = map[wire.ActionKind]resolve.Want{
	wire.SetText: resolve.WantText, wire.SelectOne: resolve.WantSelect, wire.SelectMany: resolve.WantSelect,
	wire.SetChecked: resolve.WantCheck, wire.SetFiles: resolve.WantFile, wire.Clear: resolve.WantClear,
}

func newFilling(in wire.Fill) *filling {
	f := &filling{seek: aimAt(in.Aim, wantOf[in.Value.Kind]), action: in.Value, admit: alwaysReady}
	if in.Value.Kind == wire.SelectOne {
		f.seek.Options = []string{valueOr(in.Value.Value, "")}
	} else {
		f.seek.Options = in.Value.Values
	}
	return f
}

func (c *command) fill(ctx context.Context, in *wire.Fill) error {
	return c.fillAlone(ctx, newFilling(*in))
}

func (c *command) fillAlone(ctx context.Context, f *filling) error {
	if c.apply(ctx, f); f.err == nil {
		c.confirm(ctx, f)
	}
	c.add(c.readBackEvidence(f)...)
	return c.conclude(f.control, f.err)
}

// apply resolves the control, acts on it and reads it straight back.
func (c *command) apply(ctx context.Context, f *filling) {
	var after reading
	switch f.action.Kind {
	case wire.SetText:
		after, f.err = c.setText(ctx, f)
	case wire.SelectOne, wire.SelectMany:
		after, f.err = c.choose(ctx, f)
	case wire.SetChecked:
		after, f.err = c.setChecked(ctx, f)
	case wire.SetFiles:
		after, f.err = c.setFiles(ctx, f)
	case wire.Clear:
		after, f.err = c.clear(ctx, f)
	}
	if f.err == nil {
		f.err = f.judge(after)
	} else if errors.Is(f.err, browser.ErrStale) && f.found() {
		f.err = f.unverified("went away before it could be read back", "look at the page: the input may have moved it on")
	}
}

// locateField finds the filling's control and makes it ready.
func (c *command) locateField(ctx context.Context, f *filling, ready readiness) (err error) {
	f.control, err = c.find(ctx, f.seek, func(k control) error {
		if err := f.admit(k); err != nil {
			return err
		}
		return ready(k)
	})
	return err
}

// preparedField is a control that can be reached, before it is changed.
type preparedField struct {
	browser.Reach
	Reading  reading
	Multiple bool
}

// prepareField is the readiness of input that needs neither typing nor a press.
func prepareField(ctx context.Context, k control) (preparedField, error) {
	field, err := browser.Ask[preparedField](ctx, k.element.Frame, "prepareField", k.element.Args())
	if err == nil {
		_, err = k.element.Frame.Spot(ctx, field.Reach)
	}
	return field, err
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

// confirm reads filled controls again after the page's next frame, by when an
// app has undone an edit that it rejects, and a later field has reset an earlier.
func (c *command) confirm(ctx context.Context, fillings ...*filling) {
	var frames []*browser.Frame
	byFrame := map[string][]*filling{}
	for _, f := range fillings {
		if byFrame[f.Frame] == nil {
			frames = append(frames, f.element.Frame)
		}
		byFrame[f.Frame] = append(byFrame[f.Frame], f)
	}
	// The frames wait for their next frame together.
	replies := make([]func() ([]*reading, error), len(frames))
	for i, frame := range frames {
		var refs []int
		for _, f := range byFrame[string(frame.ID)] {
			refs = append(refs, f.element.Ref)
		}
		replies[i] = meanwhile(func() ([]*reading, error) {
			return browser.Ask[[]*reading](ctx, frame, "reread", browser.Args{"refs": refs})
		})
	}
	for i, frame := range frames {
		readings, err := replies[i]()
		for j, f := range byFrame[string(frame.ID)] {
			switch {
			case err == nil && readings[j] != nil:
				f.err = f.judge(*readings[j])
			case err == nil:
				f.err = c.confirmSuccessor(ctx, f)
			case !errors.Is(err, browser.ErrStale): // a page that took the value and moved on has confirmed it
				f.err = err
			}
		}
	}
}

// confirmSuccessor judges the control that took a filled one's place, if any did.
func (c *command) confirmSuccessor(ctx context.Context, f *filling) error {
	r, err := c.readBack(ctx, f)
	if errors.Is(err, browser.ErrStale) {
		return nil
	} else if err != nil {
		return err
	}
	return f.judge(r)
}

// meanwhile starts work and returns the wait for its result.
func meanwhile[T any](work func() (T, error)) func() (T, error) {
	var value T
	done := make(chan error, 1)
	go func() {
		var err error
		value, err = work()
		done <- err
	}()
	return func() (T, error) {
		err := <-done
		return value, err
	}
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
	if !successor.found() || successor.url != f.url {
		return r, browser.ErrStale
	}
	f.element = successor.element
	return browser.Ask[reading](ctx, f.element.Frame, "read", f.element.Args())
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
