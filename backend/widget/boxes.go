package widget

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"bobby/backend/browser"
	"bobby/backend/browser/driver"
)

// fillBoxes spreads a code over a row of one-character boxes. A lone character
// goes to the box that was named; anything else replaces the whole row.
func (f *Field) fillBoxes(ctx context.Context, field textField, text string) (Reading, error) {
	chars := strings.Split(strings.NewReplacer(" ", "", "-", "").Replace(text), "")
	if len(chars) > len(field.Boxes) {
		return Reading{}, f.Unverified(fmt.Sprintf("has only %d boxes, and was left as it was", len(field.Boxes)), "pass a code of that length")
	}
	first := 0
	if len(chars) == 1 {
		first = max(0, slices.Index(field.Boxes, f.Element.Ref))
	} else if field.Text != "" {
		chars = append(chars, make([]string, len(field.Boxes)-len(chars))...)
	}
	f.verify = func(r Reading) error {
		if len(r.Items) < first+len(chars) || !slices.EqualFunc(r.Items[first:first+len(chars)], chars, strings.EqualFold) {
			return f.Unverified("did not keep the code", "look for the page's message: the code may be wrong or too old")
		}
		return nil
	}
	for i, char := range chars {
		box := browser.Element{Frame: f.Element.Frame, Ref: field.Boxes[first+i]}
		if err := f.refocus(ctx, box, true); err != nil {
			return Reading{}, err
		}
		key := driver.Key{Value: char}
		if char == "" {
			key.Value = "Delete"
		}
		if err := box.Frame.Press(ctx, key); err != nil && (i < len(chars)-1 || !errors.Is(err, browser.ErrStale)) {
			return Reading{}, err
		}
	}
	after, err := f.commit(ctx)
	if errors.Is(err, browser.ErrStale) {
		return f.afterCodeLeft(ctx, Reading{Items: append(make([]string, first), chars...)})
	}
	return after, err
}

// maxCodeChars is the length of the longest code that a page may send as soon as it is typed.
const maxCodeChars = 12

// afterCodeLeft is for a code whose last character sent the page on before it could be
// read. A page that asks for the code again has not taken it.
func (f *Field) afterCodeLeft(ctx context.Context, typed Reading) (Reading, error) {
	if _, err := f.Page.AwaitLoaded(ctx, optionsLimit); err != nil {
		return Reading{}, err
	}
	again, err := f.Read(ctx)
	if errors.Is(err, browser.ErrStale) {
		typed.Validity, typed.Removed = valid, true
		return typed, nil
	}
	return again, err
}
