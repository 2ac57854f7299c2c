// Package widget gives a control a value, however the control is built.
//
// It tells a widget by its behaviour and its looks, never by the kit that made
// it. Prepare changes nothing that counts. An operation presses only parts of its
// own widget, and sets the check by which the widget is read back.
package widget

import (
	"context"
	"errors"
	"time"

	"bobby/backend/browser"
	"bobby/backend/browser/driver"
	"bobby/backend/wire"
)

// reactionLimit is how long a widget may take to show what it was given.
const reactionLimit = 1500 * time.Millisecond

// Host is what a fill needs from the command around it.
type Host interface {
	// Secret returns a stored secret, if it was stored for exactly this origin.
	Secret(ctx context.Context, name, origin string) (string, error)
	// Conceal keeps a value out of every later reply.
	Conceal(value string)
	// Click presses once on a part, which it looks up again while something is in the way.
	Click(ctx context.Context, part func() (browser.Element, error)) error
	// Announce comes before a press on what may be a control in its own right.
	Announce(ctx context.Context, element browser.Element) error
	// Successor finds the control that the page drew in this one's place, or fails with browser.ErrStale.
	Successor(ctx context.Context) (browser.Element, error)
}

// Field is one fill of one control.
type Field struct {
	Page *browser.Page
	Host Host
	// Action's paths are real ones, inside the upload roots.
	Action wire.ControlAction
	// KeepFocus only types, and leaves the field uncommitted with its suggestions open.
	KeepFocus bool

	// Target names the control in messages.
	Target wire.Target
	// Element is the part of the widget that is operated and read.
	Element     browser.Element
	Sensitive   bool
	Reformatted bool

	// watching means that the page script already knows what was drawn before any popup.
	watching bool
	shape    shape
	operate  operation
	verify   func(Reading) error
}

// shape is what the page script makes of the widget around an element.
type shape struct {
	Way    string
	Ref    int
	Hidden bool
	// Guessed means that only its looks say that it is part of a field.
	Guessed bool
	// These describe its text box: it says that it offers suggestions, it may offer
	// them, it searches the site, it makes tags, it may make them, and it is drawn inside a frame.
	Suggests, MaySuggest, Searches, Tags, MayTag, Framed bool
	SingleLine                                           bool
}

// Reading is a control as the page script reads it back.
type Reading struct {
	Kind string
	Text string
	// Checked is a tick, or for files that the page lists them.
	Checked bool
	// Mixed means partly checked, which is neither state.
	Mixed bool
	// Items are selected options, what a combobox shows, file names, code boxes, or a slider's or date's numbers.
	Items []string
	// Chips, Tokens and Held are a list's choice as it draws it, as its hidden inputs have it, and as its hidden select has it.
	Chips, Tokens []string
	Held          []option
	// Stored is the text of the hidden text box behind a list, if it has one.
	Stored   *string
	Validity wire.Validity
	// Removed means that the page took the field away while it was typed into.
	Removed bool
}

// operation acts on a control that is ready, sets Field.verify, and reads the control straight back.
type operation func(context.Context) (Reading, error)

// NotYetError is a refusal that may pass if the page is given time.
type NotYetError struct{ error }

func (n NotYetError) Unwrap() error { return n.error }

var (
	errWrongKind = &browser.Obstacle{Kind: "wrongKind"}
	errReadOnly  = &browser.Obstacle{Kind: "readOnly"}

	// valid is the validity of a widget that has no constraints of the browser's.
	valid = wire.Validity{Valid: true}
)

// Prepare works out how to operate the widget around an element, and checks that it can
// be. A *browser.Obstacle, a NotYetError or browser.ErrStale is worth another try.
func (f *Field) Prepare(ctx context.Context, element browser.Element) (err error) {
	if f.shape, err = f.survey(ctx, element); err != nil {
		return err
	}
	if f.Element = (browser.Element{Frame: element.Frame, Ref: f.shape.Ref}); f.shape.Hidden {
		return &browser.Obstacle{Kind: "hidden"}
	}
	f.operate, err = f.way()(ctx)
	return err
}

func (f *Field) survey(ctx context.Context, element browser.Element) (shape, error) {
	return browser.Ask[shape](ctx, element.Frame, "survey", element.Args("action", f.Action.Kind))
}

func (f *Field) way() func(context.Context) (operation, error) {
	if f.wantsDates() {
		return f.prepareDates
	}
	prepare, known := map[string]func(context.Context) (operation, error){
		"text": f.prepareText, "picker": f.prepareText, "code": f.prepareCode, "frame": f.prepareFramedEditor,
		"slider": f.prepareSlider, "stepper": f.prepareStepper, "segments": f.prepareSegments, "cell": f.prepareCell,
		"toggle": f.prepareToggle, "files": f.prepareFiles,
		"select": f.prepareSelect, "datalist": f.prepareSelect, "group": f.prepareGroup, "list": f.prepareList,
	}[f.shape.Way]
	if !known {
		return func(context.Context) (operation, error) { return nil, errWrongKind }
	}
	return prepare
}

// Operate gives the prepared control its value, and reads it straight back.
func (f *Field) Operate(ctx context.Context) (Reading, error) { return f.operate(ctx) }

// Verify says why a reading is not what was asked for.
func (f *Field) Verify(r Reading) error { return f.verify(r) }

// Unverified is the failure of a control that does not hold its value.
func (f *Field) Unverified(what, repair string) *wire.Failure {
	return wire.Fail(wire.VerificationFailed, "%s %s", f.Target, what).WithRepair("%s", repair)
}

// ReadArgs tell the page script how to read a control.
type ReadArgs struct {
	Ref int    `json:"ref"`
	Way string `json:"way"`
}

// ReadArgs are those for this control.
func (f *Field) ReadArgs() ReadArgs { return ReadArgs{Ref: f.Element.Ref, Way: f.shape.Way} }

// Read reads the control, or the one that the page drew in its place.
func (f *Field) Read(ctx context.Context) (Reading, error) {
	r, err := browser.Ask[Reading](ctx, f.Element.Frame, "read", f.ReadArgs())
	if !errors.Is(err, browser.ErrStale) {
		return r, err
	}
	successor, err := f.Host.Successor(ctx)
	if err != nil {
		return r, err
	}
	drawn, err := f.survey(ctx, successor)
	if err != nil {
		return r, err
	}
	f.Element = browser.Element{Frame: successor.Frame, Ref: drawn.Ref}
	return browser.Ask[Reading](ctx, f.Element.Frame, "read", f.ReadArgs())
}

// awaitReading reads the control back until it is as asked, or the widget has had its time.
func (f *Field) awaitReading(ctx context.Context, limit time.Duration) (Reading, error) {
	var last Reading
	var failed error
	_, err := f.Page.Until(ctx, limit, func() (bool, error) {
		last, failed = f.Read(ctx)
		return failed == nil && f.verify(last) == nil, failed
	})
	if err == nil {
		err = failed
	}
	return last, err
}

// reach checks that a person could get to the control, and reads it before it is changed.
func (f *Field) reach(ctx context.Context) (Reading, error) {
	field, err := ask[struct {
		browser.Reach
		Reading Reading
	}](ctx, f, "prepareField")
	if err == nil {
		_, err = f.Element.Frame.Spot(ctx, field.Reach)
	}
	return field.Reading, err
}

// ask runs a method of the page script on the field's element, with further arguments as names and values in turn.
func ask[T any](ctx context.Context, f *Field, method browser.Method[T], pairs ...any) (T, error) {
	return browser.Ask[T](ctx, f.Element.Frame, method, f.Element.Args(pairs...))
}

func (f *Field) tell(ctx context.Context, method browser.Method[any], pairs ...any) error {
	return browser.Tell(ctx, f.Element.Frame, method, f.Element.Args(pairs...))
}

func (f *Field) part(ref int) browser.Element {
	return browser.Element{Frame: f.Element.Frame, Ref: ref}
}

// clickPart presses the part that a method of the page script names.
func (f *Field) clickPart(ctx context.Context, method browser.Method[int], pairs ...any) error {
	return f.Host.Click(ctx, func() (browser.Element, error) {
		ref, err := ask[int](ctx, f, method, pairs...)
		return f.part(ref), err
	})
}

func (f *Field) click(ctx context.Context, ref int) error {
	return f.Host.Click(ctx, func() (browser.Element, error) { return f.part(ref), nil })
}

func (f *Field) press(ctx context.Context, keys ...string) error {
	pressed := make([]driver.Key, len(keys))
	for i, key := range keys {
		pressed[i].Value = key
	}
	return f.Element.Frame.Press(ctx, pressed...)
}

// pressEnter ends an entry without sending the form around it.
func (f *Field) pressEnter(ctx context.Context) error {
	if err := f.tell(ctx, "holdSubmits"); err != nil {
		return err
	}
	return errors.Join(f.press(ctx, "Enter"), f.tell(ctx, "releaseSubmits"))
}

// focus gives a part the focus for keys.
func (f *Field) focus(ctx context.Context, part browser.Element) error {
	return obstacleOf(browser.Ask[browser.Reach](ctx, part.Frame, "focus", part.Args()))
}

func obstacleOf(reach browser.Reach, err error) error {
	if err == nil && reach.Obstacle != nil {
		return reach.Obstacle
	}
	return err
}

func (f *Field) text() string {
	if f.Action.Value == nil {
		return ""
	}
	return *f.Action.Value
}

func (f *Field) replaces() bool { return f.Action.ClearFirst == nil || *f.Action.ClearFirst }
