package intent

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"bobby/backend/browser"
	"bobby/backend/browser/driver"
)

// textField is a field that has the focus and is ready for text.
type textField struct {
	browser.Reach
	Picker, Editor, Sensitive bool
	Type, Origin, Text        string
	// Boxes are the refs of a row of one-character boxes.
	Boxes []int
}

// maxKeyedChars bounds typing key by key, which is slow.
const maxKeyedChars = 256

var backspace = driver.Key{Value: "Backspace"}

func (c *command) setText(ctx context.Context, f *filling) (reading, error) {
	replace := valueOr(f.action.ClearFirst, true)
	var field textField
	err := c.locateField(ctx, f, func(k control) (err error) {
		field, err = beginTyping(ctx, k.element, replace, f.action.Secret != "")
		return err
	})
	if err != nil {
		return reading{}, err
	}
	text := valueOr(f.action.Value, "")
	if f.action.Secret != "" {
		if text, err = c.Host.Secret(ctx, f.action.Secret, field.Origin); err != nil {
			return reading{}, err
		}
		// The keyring may have taken its time, and the frame may be another site's by now.
		if err := f.refocus(ctx, f.element, replace); err != nil {
			return reading{}, err
		}
	}
	if field.Sensitive || f.action.Secret != "" {
		f.Sensitive = true
		c.Host.Conceal(text)
	}
	return c.enter(ctx, f, field, text, replace)
}

func beginTyping(ctx context.Context, element browser.Element, selectAll, secret bool) (textField, error) {
	field, err := browser.Ask[textField](ctx, element.Frame, "beginTyping", element.Args("selectAll", selectAll, "secret", secret))
	if err == nil {
		_, err = element.Frame.Spot(ctx, field.Reach)
	}
	return field, err
}

// enter puts text into the focused field in the way that its kind needs.
func (c *command) enter(ctx context.Context, f *filling, field textField, text string, replace bool) (reading, error) {
	if field.Picker {
		return c.setPicker(ctx, f, field, text)
	}
	if field.Boxes != nil {
		return c.fillBoxes(ctx, f, field, text)
	}
	want := text
	if !replace {
		want = field.Text + text
	}
	f.verify = func(r reading) error { return f.verifyText(field, want, r.Text) }

	requests := c.Page.RequestCount()
	if err := insert(ctx, f, field, text, replace); err != nil {
		return reading{}, err
	}
	after, err := c.commit(ctx, f)
	if err != nil || f.verify(after) == nil || after.Removed {
		return after, err
	}
	// An app may draw the value a frame later.
	if err := browser.Tell(ctx, f.element.Frame, "afterFrame", nil); err != nil {
		return after, err
	}
	if after, err = c.readBack(ctx, f); err != nil || f.verify(after) == nil || !worthKeying(want, after.Text) {
		return after, err
	}
	if slices.ContainsFunc(c.Page.Requests(requests), isWrite) {
		return after, f.unverified("does not hold the text, but the page sent something as it was typed", "look at the page before typing it again: the field may have submitted itself")
	}
	if moved, err := browser.Ask[bool](ctx, f.element.Frame, "showsBeside", f.element.Args("text", text)); err != nil {
		return after, err
	} else if moved {
		return after, f.unverified("does not hold the text, but the page shows it beside the field", "look at the page before typing it again: it may have become a tag")
	}
	return c.retypeByKeys(ctx, f, want, after)
}

// insert enters the text in one piece.
func insert(ctx context.Context, f *filling, field textField, text string, replace bool) error {
	frame := f.element.Frame
	if field.Editor {
		// An editor puts its own selection back when it gets the focus, and learns of ours a frame later.
		if err := errors.Join(browser.Tell(ctx, frame, "afterFrame", nil), f.refocus(ctx, f.element, replace), browser.Tell(ctx, frame, "afterFrame", nil)); err != nil {
			return err
		}
	} else if !replace && (field.Type == "email" || field.Type == "number") {
		// These have no caret that a script can place.
		if err := frame.Press(ctx, driver.Key{Value: "End"}); err != nil {
			return err
		}
	}
	if text == "" && !replace {
		return nil
	}
	return enterPiece(ctx, frame, text)
}

// enterPiece replaces the focused field's selection.
func enterPiece(ctx context.Context, frame *browser.Frame, text string) error {
	if text == "" {
		return frame.Press(ctx, driver.Key{Value: "Delete"})
	}
	// A page that reads its field at keyup needs a key, and this one types nothing.
	return frame.InsertText(ctx, text, driver.Key{Value: "Shift"})
}

func (f *filling) refocus(ctx context.Context, element browser.Element, selectAll bool) error {
	reach, err := browser.Ask[browser.Reach](ctx, element.Frame, "focusField", element.Args("selectAll", selectAll))
	if err == nil && reach.Obstacle != nil {
		return f.blockedBy(reach.Obstacle)
	}
	return err
}

// commit leaves the field, which fires its change event, and reads it.
func (c *command) commit(ctx context.Context, f *filling) (reading, error) {
	after, err := browser.Ask[reading](ctx, f.element.Frame, "endTyping", f.element.Args("keepFocus", f.keepFocus))
	if err != nil || !after.Removed {
		return after, err
	}
	successor, err := c.readBack(ctx, f)
	if errors.Is(err, browser.ErrStale) {
		return after, nil // the page took the value and moved on, as after the last digit of a code
	}
	return successor, err
}

// worthKeying reports whether key presses could do better than inserting did.
func worthKeying(want, got string) bool {
	// A mask that takes one character from each input keeps just the first.
	truncated := utf8.RuneCountInString(got) > 1 && strings.HasPrefix(want, got)
	// Enter and Tab would submit the form or leave the field.
	return !truncated && utf8.RuneCountInString(want) <= maxKeyedChars && !strings.ContainsFunc(want, unicode.IsControl)
}

// retypeByKeys is for a field that hears only key presses.
func (c *command) retypeByKeys(ctx context.Context, f *filling, want string, now reading) (reading, error) {
	if err := f.refocus(ctx, f.element, true); err != nil {
		return now, err
	}
	// Such a field may know nothing of selections, so each character is erased.
	keys := slices.Repeat([]driver.Key{backspace}, min(utf8.RuneCountInString(now.Text), maxKeyedChars))
	if err := f.element.Frame.Press(ctx, append(keys, keysFor(want)...)...); err != nil {
		return now, err
	}
	return c.commit(ctx, f)
}

func keysFor(text string) []driver.Key {
	var keys []driver.Key
	for _, char := range text {
		keys = append(keys, driver.Key{Value: string(char)})
	}
	return keys
}

func (f *filling) verifyText(field textField, want, got string) error {
	landing := compareText(want, got, field.Text)
	f.reformatted = landing == reformatted
	if landing == intact || landing == reformatted && field.Type != "password" {
		return nil
	}
	switch {
	case got == field.Text:
		return f.unverified("did not keep the text: it is as it was", "look for the page's message, or for a picker that sets this field")
	case got != "" && strings.HasPrefix(want, got) && !f.Sensitive:
		return f.unverified(fmt.Sprintf("kept only the first %d of %d characters", utf8.RuneCountInString(got), utf8.RuneCountInString(want)),
			"shorten the text, or write it in the form that the field expects")
	default:
		return f.unverified("holds other text than was typed", "write the text in the form that the field expects")
	}
}

var pickerFormats = map[string]string{
	"date": "YYYY-MM-DD", "time": "HH:MM", "datetime-local": "YYYY-MM-DDTHH:MM", "month": "YYYY-MM", "week": "YYYY-Www",
	"color": "#rrggbb", "range": "a number within its range and on one of its steps",
}

func (c *command) setPicker(ctx context.Context, f *filling, field textField, text string) (reading, error) {
	c.Page.Touch()
	set, err := browser.Ask[*struct {
		Value   string
		Reading reading
	}](ctx, f.element.Frame, "setPicker", f.element.Args("value", strings.TrimSpace(text)))
	if err != nil {
		return reading{}, err
	}
	if set == nil {
		return reading{}, f.unverified("does not take the value in that form, and was left as it was", "write it as "+pickerFormats[field.Type])
	}
	f.verify = func(r reading) error {
		if r.Text != set.Value {
			return f.unverified("did not keep the value", "look for the page's message, then try another value")
		}
		return nil
	}
	return set.Reading, nil
}

// fillBoxes spreads a code over a row of one-character boxes. A lone character
// goes to the box that was named; anything else replaces the whole row.
func (c *command) fillBoxes(ctx context.Context, f *filling, field textField, text string) (reading, error) {
	chars := strings.Split(strings.NewReplacer(" ", "", "-", "").Replace(text), "")
	if len(chars) > len(field.Boxes) {
		return reading{}, f.unverified(fmt.Sprintf("has only %d boxes, and was left as it was", len(field.Boxes)), "pass a code of that length")
	}
	first := 0
	if len(chars) == 1 {
		first = max(0, slices.Index(field.Boxes, f.element.Ref))
	} else if field.Text != "" {
		chars = append(chars, make([]string, len(field.Boxes)-len(chars))...)
	}
	f.verify = func(r reading) error {
		if len(r.Items) < first+len(chars) || !slices.EqualFunc(r.Items[first:first+len(chars)], chars, strings.EqualFold) {
			return f.unverified("did not keep the code", "look for the page's message: the code may be wrong or too old")
		}
		return nil
	}
	for i, char := range chars {
		box := browser.Element{Frame: f.element.Frame, Ref: field.Boxes[first+i]}
		if err := f.refocus(ctx, box, true); err != nil {
			return reading{}, err
		}
		key := driver.Key{Value: char}
		if char == "" {
			key.Value = "Delete"
		}
		if err := box.Frame.Press(ctx, key); err != nil {
			return reading{}, err
		}
	}
	return c.commit(ctx, f)
}
