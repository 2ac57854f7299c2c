package widget

import (
	"context"
	"slices"
	"strings"

	"bobby/backend/wire"
)

// mayPick reports whether text may be turned into a choice. A secret is only ever typed.
func (f *Field) mayPick() bool {
	return f.Action.Kind == wire.SetText && !f.KeepFocus && !f.Sensitive && f.Action.Secret == "" && strings.TrimSpace(f.text()) != ""
}

// typeWithSuggestions types the text, and picks the suggestion that is the same, since
// the application may count nothing else. A search box's suggestions would run the search.
func (f *Field) typeWithSuggestions(ctx context.Context, field textField, text string) (Reading, error) {
	l, err := f.newPopupList(ctx)
	if err != nil {
		return Reading{}, err
	}
	requests := f.Page.RequestCount()
	if err := f.insert(ctx, field, text); err != nil {
		return Reading{}, err
	}
	same := func() []option {
		return slices.DeleteFunc(matching(l.now.Options, text), func(o option) bool { return o.Href != "" || !o.goesBy(strings.TrimSpace(text)) })
	}
	if !f.shape.Searches {
		if err := l.awaitSuggestions(ctx, requests, func() bool { return len(same()) > 0 }); ignoreStale(err) != nil {
			return Reading{}, err
		}
	}
	if len(same()) > 0 {
		o, err := f.theOneOf(same())
		if l.filtered, l.chosen = true, []option{o}; err == nil {
			if err = f.tell(ctx, "endTyping", "keepFocus", true); err == nil {
				err = l.clickOption(ctx, o, false)
			}
		}
		return l.finish(ctx, err)
	}
	if f.shape.MayTag && !f.shape.Searches && !l.now.EnterPicks {
		if err := f.pressEnter(ctx); err != nil {
			return Reading{}, err
		}
	}
	after, err := f.settleText(ctx, field, text, requests)
	if err != nil || after.Removed {
		return after, err
	}
	return l.judgeUnpicked(ctx, after)
}

func (l *list) awaitSuggestions(ctx context.Context, requests uint64, offers func() bool) error {
	// The browser may tell of a request late, so where only a suggestion would count, silence is not trusted.
	if len(l.before.Tokens) > 0 {
		if r, err := l.read(ctx); err != nil {
			return err
		} else if r.holdsNoToken() {
			return l.awaitOptions(ctx, debounceSpan, offers)
		}
	}
	if l.shape.Suggests {
		if err := l.tell(ctx, "afterFrame"); err != nil {
			return err
		}
	}
	over := func() bool {
		return offers() || !l.now.TimerPending && !l.now.Open && l.Page.RequestCount() == requests
	}
	if err := l.look(ctx); err != nil || over() {
		return err
	}
	if l.shape.Suggests {
		return l.awaitOptions(ctx, debounceSpan, offers)
	}
	if err := l.awaitOptions(ctx, fadeSpan+fadeSpan/4, over); err != nil || offers() {
		return err
	}
	// The last timer may have just asked for suggestions, or begun to draw them.
	if err := l.tell(ctx, "afterFrame"); err != nil {
		return err
	}
	return l.awaitOptions(ctx, fadeSpan, over)
}

// judgeUnpicked is for text that no suggestion matched. It stands, unless the widget
// dropped it, or keeps its real value in a hidden input that is still empty.
func (l *list) judgeUnpicked(ctx context.Context, after Reading) (Reading, error) {
	if dropped := wire.HasCode(l.verify(after), wire.VerificationFailed); dropped && l.shape.Suggests {
		return l.chooseInPopup(ctx)
	} else if dropped || len(l.others) == 0 {
		return after, nil
	}
	r, err := l.read(ctx)
	if err == nil && r.holdsNoToken() {
		return after, l.noSuchOption(l.others)
	}
	return after, ignoreStale(l.closePopup(ctx))
}

// holdsNoToken reports whether the widget has hidden inputs, all of them empty.
func (r Reading) holdsNoToken() bool {
	return len(r.Tokens) > 0 && !slices.ContainsFunc(r.Tokens, func(token string) bool { return token != "" })
}
