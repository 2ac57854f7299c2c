package widget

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
	"bobby/backend/site"
)

// textField is a field that has the focus and is ready for text.
type textField struct {
	browser.Reach
	Picker, Editor, Sensitive bool
	Type, Origin, Text        string
	// Boxes are the refs of a row of one-character boxes.
	Boxes []int
}

const (
	// maxKeyedChars bounds typing key by key, which is slow.
	maxKeyedChars = 256
	// maxTypedLines bounds inserting text as typed, whose cost grows with the square of its lines.
	maxTypedLines = 20
)

// prepareText is for a text box, a text area or a rich-text editor.
func (f *Field) prepareText(ctx context.Context) (operation, error) {
	if f.shape.Tags && f.mayPick() {
		return f.prepareList(ctx)
	}
	field, err := f.beginTyping(ctx)
	if obstacle, ok := errors.AsType[*browser.Obstacle](err); ok && obstacle.Kind == errReadOnly.Kind && f.shape.Suggests && f.mayPick() {
		return f.prepareList(ctx)
	}
	return func(ctx context.Context) (Reading, error) { return f.setText(ctx, field) }, err
}

func (f *Field) beginTyping(ctx context.Context) (textField, error) {
	field, err := ask[textField](ctx, f, "beginTyping", "selectAll", f.replaces(), "secret", f.Action.Secret != "")
	if err == nil {
		_, err = f.Element.Frame.Spot(ctx, field.Reach)
	}
	return field, err
}

// textFor is the text to enter, which is concealed if it or its field is secret.
func (f *Field) textFor(ctx context.Context, field textField) (text string, err error) {
	if text = f.text(); f.Action.Secret != "" {
		if text, err = f.Host.Secret(ctx, f.Action.Secret, field.Origin); err != nil {
			return "", err
		}
		// The keyring may have taken its time, and the frame may be another site's by now.
		if err := f.refocus(ctx, f.Element, f.replaces()); err != nil {
			return "", err
		}
	}
	if field.Sensitive || f.Action.Secret != "" {
		f.Sensitive = true
		f.Host.Conceal(text)
	}
	return text, nil
}

func (f *Field) setText(ctx context.Context, field textField) (Reading, error) {
	text, err := f.textFor(ctx, field)
	switch {
	case err != nil:
		return Reading{}, err
	case field.Picker:
		return f.setPicker(ctx, field, text)
	case field.Boxes != nil:
		return f.fillBoxes(ctx, field, text)
	}
	want := text
	if !f.replaces() {
		want = field.Text + text
	}
	f.verify = func(r Reading) error { return f.verifyText(field, want, r.Text) }
	if (f.shape.Suggests || f.shape.MaySuggest || f.shape.MayTag) && f.mayPick() && f.replaces() {
		return f.typeWithSuggestions(ctx, field, text)
	}
	requests := f.Page.RequestCount()
	var after Reading
	if err = f.insert(ctx, field, text); err == nil {
		after, err = f.settleText(ctx, field, want, requests)
	}
	if errors.Is(err, browser.ErrStale) && field.Sensitive && field.Type != "password" && len(want) <= maxCodeChars {
		return f.afterCodeLeft(ctx, Reading{Text: want})
	}
	return after, err
}

// settleText commits inserted text, and tries keys if the field did not take it.
func (f *Field) settleText(ctx context.Context, field textField, want string, requests uint64) (Reading, error) {
	after, err := f.commit(ctx)
	if err != nil || f.verify(after) == nil || after.Removed {
		return after, err
	}
	// An app may draw the value a frame later.
	if err := f.tell(ctx, "afterFrame"); err != nil {
		return after, err
	}
	if after, err = f.Read(ctx); err != nil || f.verify(after) == nil || !worthKeying(want, after.Text) {
		return after, err
	}
	if slices.ContainsFunc(f.Page.Requests(requests), isWrite) {
		return after, f.Unverified("does not hold the text, but the page sent something as it was typed", "look at the page before typing it again: the field may have submitted itself")
	}
	if tagged, became, err := f.becameTag(ctx, want); err != nil || became {
		return tagged, err
	}
	if after.Text == field.Text {
		// A title that is edited in place takes no text until it is clicked.
		if err := f.click(ctx, f.Element.Ref); err != nil {
			return after, err
		}
		if after, err = f.Read(ctx); err != nil {
			return after, err
		}
	}
	return f.retypeByKeys(ctx, want, after)
}

func isWrite(r browser.Request) bool {
	return r.Main || !site.OnlyReads(r.Method)
}

// insert enters the text in one piece.
func (f *Field) insert(ctx context.Context, field textField, text string) error {
	var err error
	if field.Editor {
		// An editor puts its own selection back when it gets the focus, and learns of ours a frame later.
		err = errors.Join(f.tell(ctx, "afterFrame"), f.refocus(ctx, f.Element, f.replaces()), f.tell(ctx, "afterFrame"))
	} else if !f.replaces() && (field.Type == "email" || field.Type == "number") {
		err = f.press(ctx, "End") // these have no caret that a script can place
	}
	if err != nil || text == "" && !f.replaces() {
		return err
	}
	if text, err = f.insertLines(ctx, field, text); err != nil || text == "" && f.text() != "" {
		return err
	}
	return enterPiece(ctx, f.Element.Frame, text)
}

// insertLines enters text of several lines by a quicker way than typing, and returns what is left to type.
func (f *Field) insertLines(ctx context.Context, field textField, text string) (left string, err error) {
	breaks := strings.Count(text, "\n")
	if breaks == 0 || f.Sensitive {
		return text, nil
	}
	f.Page.Touch()
	var taken bool
	if field.Editor {
		if taken, err = ask[bool](ctx, f, "paste", "text", text); err == nil && !taken && breaks > maxTypedLines {
			taken, err = ask[bool](ctx, f, "insertLines", "text", text)
		}
	} else if breaks > maxTypedLines {
		var head string
		head, left = cutLast(lineBreaks.Replace(text))
		taken, err = ask[bool](ctx, f, "preloadText", "text", head)
	}
	if !taken {
		left = text
	}
	return left, err
}

var lineBreaks = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func cutLast(text string) (head, last string) {
	_, size := utf8.DecodeLastRuneInString(text)
	return text[:len(text)-size], text[len(text)-size:]
}

// enterPiece replaces the focused field's selection.
func enterPiece(ctx context.Context, frame *browser.Frame, text string) error {
	if text == "" {
		return frame.Press(ctx, driver.Key{Value: "Delete"})
	}
	// A page that reads its field at keyup needs a key, and this one types nothing.
	return frame.InsertText(ctx, text, driver.Key{Value: "Shift"})
}

// enterTyped is enterPiece with a real key for the last character, which a widget that searches or parses listens for.
func (f *Field) enterTyped(ctx context.Context, text string) error {
	head, last := cutLast(text)
	if r, _ := utf8.DecodeRuneInString(last); !unicode.IsLetter(r) && !unicode.IsDigit(r) {
		return enterPiece(ctx, f.Element.Frame, text)
	}
	if head == "" {
		return f.press(ctx, last)
	}
	return f.Element.Frame.InsertText(ctx, head, driver.Key{Value: last})
}

func (f *Field) refocus(ctx context.Context, element browser.Element, selectAll bool) error {
	return obstacleOf(browser.Ask[browser.Reach](ctx, element.Frame, "focusField", element.Args("selectAll", selectAll)))
}

// commit leaves the field, which fires its change event, and reads it.
func (f *Field) commit(ctx context.Context) (Reading, error) {
	after, err := browser.Ask[Reading](ctx, f.Element.Frame, "endTyping", f.Element.Args("keepFocus", f.KeepFocus))
	if err != nil || !after.Removed {
		return after, err
	}
	successor, err := f.Read(ctx)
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
func (f *Field) retypeByKeys(ctx context.Context, want string, now Reading) (Reading, error) {
	if err := f.refocus(ctx, f.Element, true); err != nil {
		return now, err
	}
	// Such a field may know nothing of selections, so each character is erased.
	keys := slices.Repeat([]string{"Backspace"}, min(utf8.RuneCountInString(now.Text), maxKeyedChars))
	if err := f.press(ctx, append(keys, strings.Split(want, "")...)...); err != nil {
		return now, err
	}
	return f.commit(ctx)
}

func (f *Field) verifyText(field textField, want, got string) error {
	landing := compareText(want, got, field.Text)
	f.Reformatted = landing == reformatted
	if landing == intact || landing == reformatted && field.Type != "password" {
		return nil
	}
	switch {
	case got == field.Text:
		return f.Unverified("did not keep the text: it is as it was", "look for the page's message, or for a picker that sets this field")
	case got != "" && strings.HasPrefix(want, got) && !f.Sensitive:
		return f.Unverified(fmt.Sprintf("kept only the first %d of %d characters", utf8.RuneCountInString(got), utf8.RuneCountInString(want)),
			"shorten the text, or write it in the form that the field expects")
	default:
		return f.Unverified("holds other text than was typed", "write the text in the form that the field expects")
	}
}
