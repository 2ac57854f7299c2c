package widget

import (
	"context"
	"errors"
	"strings"

	"bobby/backend/browser"
	"bobby/backend/browser/driver"
)

// prepareFramedEditor is for an editor that is a frame's whole document.
func (f *Field) prepareFramedEditor(ctx context.Context) (operation, error) {
	frame, err := f.Element.Content(ctx)
	if err != nil {
		return nil, err
	}
	ref, err := browser.Ask[int](ctx, frame, "framedEditor", nil)
	if err != nil {
		return nil, err
	} else if ref == 0 {
		return nil, errWrongKind
	}
	err = f.Prepare(ctx, browser.Element{Frame: frame, Ref: ref})
	return f.operate, err
}

// prepareCode is for a code editor. It would indent and complete what is typed,
// and draws only some of its lines, so text is pasted in and copied back out.
func (f *Field) prepareCode(ctx context.Context) (operation, error) {
	if f.Action.Secret != "" {
		return nil, errWrongKind // it would draw the secret for a screenshot to see
	}
	field, err := ask[textField](ctx, f, "viewCodeField")
	if err == nil {
		_, err = f.Element.Frame.Spot(ctx, field.Reach)
	}
	return func(ctx context.Context) (Reading, error) { return f.setCode(ctx, field) }, err
}

func (f *Field) setCode(ctx context.Context, field textField) (Reading, error) {
	text, err := f.textFor(ctx, field)
	if err != nil {
		return Reading{}, err
	}
	before, err := f.copyAll(ctx)
	if err != nil {
		return Reading{}, err
	}
	want := lineBreaks.Replace(text)
	if !f.replaces() {
		want = before + want
	}
	if err := f.replaceSelection(ctx, want); err != nil {
		return Reading{}, err
	}
	var got string
	taken, err := f.Page.Until(ctx, reactionLimit, func() (_ bool, err error) {
		got, err = f.copyAll(ctx)
		// With nothing selected, an editor copies the line that the caret is on.
		return got == want || want == "" && strings.TrimSpace(got) == "", err
	})
	if err != nil {
		return Reading{}, err
	}
	f.verify = func(Reading) error {
		switch {
		case taken:
			return nil
		case got == before:
			return f.Unverified("did not keep the text: it is as it was", "look for the page's message; the editor may be read-only")
		default:
			return f.Unverified("holds other text than was entered", "read what it holds with inspect")
		}
	}
	if err := f.press(ctx, "ArrowRight"); err != nil || f.KeepFocus {
		return Reading{Validity: valid}, err
	}
	return Reading{Validity: valid}, f.tell(ctx, "leave")
}

// copyAll selects the editor's whole text, and returns it.
func (f *Field) copyAll(ctx context.Context) (string, error) {
	if err := f.tell(ctx, "afterFrame"); err != nil {
		return "", err
	}
	modifier, err := ask[string](ctx, f, "focusEditor")
	if err != nil {
		return "", err
	} else if modifier == "" {
		return "", &browser.Obstacle{Kind: "unfocusable"}
	}
	if err := errors.Join(f.Element.Frame.Press(ctx, driver.Key{Value: "a", Modifiers: []string{modifier}}), f.tell(ctx, "afterFrame")); err != nil {
		return "", err
	}
	text, err := ask[string](ctx, f, "copy")
	return lineBreaks.Replace(text), err
}

func (f *Field) replaceSelection(ctx context.Context, text string) error {
	if text != "" {
		if taken, err := ask[bool](ctx, f, "paste", "text", text); err != nil || taken {
			return err
		}
	}
	return enterPiece(ctx, f.Element.Frame, text)
}
