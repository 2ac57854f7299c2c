package widget

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"bobby/backend/browser"
	"bobby/backend/wire"
)

// prepareCell is for a grid's cell, or other text that a click turns into a field.
func (f *Field) prepareCell(ctx context.Context) (operation, error) {
	if f.Action.Secret != "" {
		return nil, errWrongKind // it would draw the secret for a screenshot to see
	}
	_, err := f.reach(ctx)
	return f.editCell, err
}

func (f *Field) editCell(ctx context.Context) (Reading, error) {
	before, err := f.Read(ctx)
	if err != nil {
		return before, err
	}
	if err := f.tell(ctx, "watchForPopup"); err != nil {
		return before, err
	}
	editor, err := f.openCell(ctx)
	if err != nil {
		return before, err
	}
	inner := &Field{Page: f.Page, Host: cellHost{f.Host}, Action: f.Action, Target: f.Target, KeepFocus: true, watching: true}
	if err := inner.Prepare(ctx, editor); err != nil {
		return before, errors.Join(err, f.press(ctx, "Escape"))
	}
	typed := inner.shape.Way == "text"
	r, err := inner.Operate(ctx)
	if f.Sensitive = inner.Sensitive; err == nil && typed {
		if err = inner.Verify(r); err == nil && !r.Removed {
			err = f.pressEnter(ctx)
		}
	}
	// An editor that has taken its value goes away, which the cell then shows.
	if err = ignoreStale(err); err != nil && (typed || !wire.HasCode(err, wire.VerificationFailed)) {
		_ = f.press(ctx, "Escape") // the first failure is the one to tell
		return before, err
	}
	if err := ignoreStale(inner.tell(ctx, "leave")); err != nil {
		return before, err
	}
	want := strings.Join(f.wanted(), ", ")
	f.verify = func(r Reading) error { return f.verifyText(textField{Text: before.Text}, want, r.Text) }
	after, err := f.awaitReading(ctx, reactionLimit)
	if errors.Is(err, browser.ErrStale) {
		if shown, _ := ask[bool](ctx, f, "showsInPlace", "text", want); shown {
			return Reading{Text: want, Validity: valid}, nil
		}
	}
	return after, err
}

// openCell clicks the cell, then double-clicks it, until it shows a field.
func (f *Field) openCell(ctx context.Context) (browser.Element, error) {
	editor, err := ask[int](ctx, f, "cellEditor")
	if err == nil && editor == 0 && f.shape.Guessed {
		err = f.Host.Announce(ctx, f.Element)
	}
	// Text that sent something at the first click is a command.
	requests := f.Page.RequestCount()
	for count := 1; err == nil && editor == 0 && count <= 2 && !slices.ContainsFunc(f.Page.Requests(requests), isWrite); count++ {
		var click browser.Click
		if click, err = f.Element.PrepareClick(ctx); err != nil {
			break
		}
		if err = click.Send(ctx, "", count); err != nil {
			break
		}
		if obstacle := click.Swallowed(ctx); obstacle != nil {
			return browser.Element{}, obstacle
		}
		_, err = f.awaitReaction(ctx, fadeSpan*time.Duration(count*count)/2, func() (_ bool, err error) {
			editor, err = ask[int](ctx, f, "editorInPlace")
			return editor != 0, err
		})
	}
	if err == nil && editor == 0 {
		err = errReadOnly
	}
	return f.part(editor), err
}

// cellHost is the host of a cell's editor, which has no successor once it has closed.
type cellHost struct{ Host }

func (cellHost) Successor(context.Context) (browser.Element, error) {
	return browser.Element{}, browser.ErrStale
}
