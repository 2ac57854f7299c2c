package widget

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"bobby/backend/browser"
	"bobby/backend/browser/driver"
	"bobby/backend/wire"
)

const (
	// fadeSpan is how long a popup may take to begin to show, or to go.
	fadeSpan = 350 * time.Millisecond
	// blurSpan is how long a widget has to say that it is no longer expanded.
	blurSpan = 30 * time.Millisecond
)

// open makes the list show its popup: by a press, else by a key, else by a second press, since the first may have shut it.
func (l *list) open(ctx context.Context) error {
	if err := l.look(ctx); err != nil || !l.hasPopup || len(l.now.Options) > 0 {
		return err
	}
	offering := func() bool { return len(l.now.Options) > 0 }
	press := func() error { return l.clickPart(ctx, "aimAtOpener") }
	tries := []func() error{press, func() error { return l.openByKey(ctx) }, press}
	if l.shape.Guessed {
		tries = tries[:1] // it may be a command after all
	}
	for _, try := range tries {
		if !l.now.Open {
			if err := try(); err != nil {
				return err
			}
		}
		// One with a text box may offer nothing until something is typed.
		if _, err := l.awaitReaction(ctx, fadeSpan, l.looking(ctx, offering)); err != nil || offering() || l.now.Filter != 0 {
			return err
		}
		if err := l.awaitOptions(ctx, debounceSpan, offering); err != nil || offering() || l.now.Filter != 0 {
			return err
		}
	}
	if l.now.Open {
		return nil
	}
	return errWrongKind
}

func (l *list) openByKey(ctx context.Context) error {
	err := l.focus(ctx, l.Element)
	if errors.As(err, new(*browser.Obstacle)) {
		return nil
	} else if err != nil {
		return err
	}
	return l.press(ctx, "ArrowDown")
}

// close leaves the widget. After a failure it takes its filter text back.
func (l *list) close(ctx context.Context, failed bool) error {
	if failed && l.filtered {
		if err := l.filter(ctx, ""); err != nil {
			return err
		}
	}
	// A list for several choices often ignores the blur, also when it was given only one.
	return l.closePopupSoon(ctx, func() bool {
		if l.Action.Kind == wire.SelectMany {
			return true
		}
		r, err := l.read(ctx)
		return err == nil && !failed && l.isTaken(r)
	})
}

type popupView struct{ Open, Expanded, InDialog bool }

// closePopup takes the focus from the widget, and shuts a popup that outstays that.
func (f *Field) closePopup(ctx context.Context) error {
	return f.closePopupSoon(ctx, func() bool { return false })
}

// closePopupSoon does not wait for a popup that stays expanded although its work is done.
func (f *Field) closePopupSoon(ctx context.Context, isDone func() bool) error {
	if f.Page.State().Navigating {
		return nil
	}
	var popup popupView
	shutsWithin := func(span time.Duration) (over bool, err error) {
		var failed error
		shut, err := f.awaitReaction(ctx, span, func() (bool, error) {
			popup, failed = ask[popupView](ctx, f, "viewPopup")
			return !popup.Open, ignoreStale(failed)
		})
		return shut || err != nil, cmp.Or(err, failed)
	}
	if err := f.tell(ctx, "leave"); err != nil {
		return err
	}
	if over, err := shutsWithin(blurSpan); over {
		return err
	}
	// One that is fading no longer says that it is expanded.
	if ignoresBlur := popup.Expanded && !popup.InDialog && isDone(); !ignoresBlur {
		if over, err := shutsWithin(fadeSpan - blurSpan); over {
			return err
		}
	}
	escape := func() error {
		if focused, err := f.Page.Focused(ctx); err != nil {
			return err
		} else if focused.Ref == 0 {
			_ = f.focus(ctx, f.Element) // one that can't have it listens on the document
		}
		return f.Element.Frame.Press(ctx, driver.Key{Value: "Escape"})
	}
	steps := []func() error{escape, func() error { return f.pressOutside(ctx) }}
	if popup.InDialog && popup.Expanded {
		slices.Reverse(steps)
	} else if popup.InDialog {
		steps = steps[1:] // what floats there may be only a hint
	}
	for _, step := range steps {
		if err := step(); err != nil {
			return err
		}
		if shut, err := shutsWithin(fadeSpan); err != nil {
			return err
		} else if shut {
			break
		}
	}
	return f.tell(ctx, "leave")
}

// pressOutside presses a blank spot near the widget, if there is one.
func (f *Field) pressOutside(ctx context.Context) error {
	ref, err := ask[int](ctx, f, "aimAtBlank")
	if err != nil || ref == 0 {
		return err
	}
	return f.click(ctx, ref)
}
