package intent

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"bobby/backend/browser"
	"bobby/backend/browser/driver"
	"bobby/backend/wire"
)

const (
	// optionsLimit is how long a widget has to open, or to answer a filter.
	optionsLimit = 3 * time.Second
	// maxListPages bounds the scrolling of a list that draws only the rows in view.
	maxListPages = 400
	maxChips     = 128
)

// widget is a radio group, listbox or combobox, which is operated by clicks.
type widget struct {
	*filling
	page *browser.Page
	now  choices
	// seen are all the options that it has offered so far.
	seen     []option
	filtered bool
}

func (c *command) chooseByClicks(ctx context.Context, f *filling, offered choices, before reading) (reading, error) {
	w := &widget{filling: f, page: c.Page, now: offered}
	popup := offered.Style == "popup"
	labels, changed, err := w.selectExactly(ctx, f.seek.Options)
	if popup {
		// A widget that was left open would cover the next field.
		if closing := w.close(ctx, err != nil); err == nil && !errors.Is(closing, browser.ErrStale) {
			err = closing
		}
	}
	if err != nil {
		return reading{}, err
	}
	f.verify = func(r reading) error {
		if !popup {
			return f.verifySelected(labels, r)
		}
		if showsExactly(r.Items, labels, labelsOf(w.seen), !changed || !slices.Equal(r.Items, before.Items)) {
			return nil
		}
		return f.choiceNotKept()
	}
	return c.awaitReading(ctx, f)
}

// selectExactly clicks what must change, and returns the labels that should then be selected.
func (w *widget) selectExactly(ctx context.Context, wanted []string) (labels []string, changed bool, err error) {
	several := w.action.Kind != wire.SelectOne
	if several && w.now.Filter == w.element.Ref {
		if err := w.removeChips(ctx); err != nil {
			return nil, true, err
		}
	}
	for _, value := range wanted {
		o, err := w.bringUp(ctx, value)
		if err != nil {
			return nil, changed, err
		}
		if len(wanted) > 1 && !w.now.Multiple && w.now.Style == "list" {
			return nil, changed, singleChoice(w.control)
		}
		labels = append(labels, o.Label)
		// A popup that takes one option may mark the highlighted one as selected, so it is always clicked.
		if o.Selected && (several || w.now.Multiple || w.now.Style == "list") {
			continue
		}
		if changed, err = true, w.clickOption(ctx, o); err != nil {
			return nil, changed, err
		}
	}
	if !several && !w.now.Multiple {
		return labels, changed, nil
	}
	for _, unwanted := range slices.Clone(w.seen) {
		if !unwanted.Selected || slices.Contains(labels, unwanted.Label) {
			continue
		}
		o, err := w.bringUp(ctx, unwanted.Label)
		if err == nil && o.Selected {
			changed, err = true, w.clickOption(ctx, o)
		}
		if err != nil {
			return nil, changed, err
		}
	}
	return labels, changed, nil
}

func (w *widget) look(ctx context.Context) (err error) {
	if w.now, err = choicesOf(ctx, w.element, false); err != nil {
		return err
	}
	for _, o := range w.now.Options {
		if !slices.ContainsFunc(w.seen, func(known option) bool { return known.Label == o.Label }) {
			w.seen = append(w.seen, o)
		}
	}
	return nil
}

func (w *widget) await(ctx context.Context, limit time.Duration, holds func() bool) (bool, error) {
	return w.page.Until(ctx, limit, func() (bool, error) {
		err := w.look(ctx)
		return holds(), err
	})
}

// bringUp opens, filters and scrolls the widget until it draws the wanted option.
func (w *widget) bringUp(ctx context.Context, wanted string) (option, error) {
	offers := func() bool { return len(matching(w.now.Options, wanted)) > 0 }
	err := w.open(ctx)
	if err == nil && !offers() && w.now.Filter != 0 {
		if err = w.filter(ctx, wanted); err == nil {
			_, err = w.await(ctx, optionsLimit, offers)
		}
	}
	for page := 0; err == nil && !offers() && page < maxListPages; page++ {
		var moved bool
		moved, err = browser.Ask[bool](ctx, w.element.Frame, "scrollChoices", w.element.Args("toTop", page == 0))
		if err == nil && !moved && page > 0 {
			// The list may still be loading, or loading more.
			count := len(w.seen)
			if moved, err = w.await(ctx, reactionLimit/3, func() bool { return len(w.seen) > count }); !moved {
				break
			}
		} else if err == nil {
			err = w.look(ctx)
		}
	}
	switch {
	case err != nil:
		return option{}, err
	case !offers():
		return option{}, noSuchOption(w.control, w.seen)
	default:
		return theOneOf(w.control, matching(w.now.Options, wanted))
	}
}

func (w *widget) open(ctx context.Context) error {
	if err := w.look(ctx); err != nil || w.now.Style != "popup" {
		return err
	}
	if !w.now.Open {
		if err := clickWhenReady(ctx, w.page, w.control, func() (browser.Element, error) { return w.element, nil }); err != nil {
			return err
		}
	}
	offering := func() bool { return len(w.now.Options) > 0 }
	if w.now.Filter != 0 {
		// It may offer nothing until something is typed.
		_, err := w.await(ctx, reactionLimit/5, offering)
		return err
	}
	opened, err := w.await(ctx, reactionLimit, func() bool { return w.now.Open })
	if err == nil && !opened {
		err = w.openByKey(ctx)
	}
	if err == nil {
		_, err = w.await(ctx, optionsLimit, offering)
	}
	return err
}

func (w *widget) openByKey(ctx context.Context) error {
	reach, err := browser.Ask[browser.Reach](ctx, w.element.Frame, "focus", w.element.Args())
	if err != nil || reach.Obstacle != nil {
		return err
	}
	return w.element.Frame.Press(ctx, driver.Key{Value: "ArrowDown"})
}

// filter types into the widget's text box, as a person would to find an option.
func (w *widget) filter(ctx context.Context, text string) error {
	box := browser.Element{Frame: w.element.Frame, Ref: w.now.Filter}
	if err := w.refocus(ctx, box, true); err != nil {
		return err
	}
	w.filtered = true
	if err := enterPiece(ctx, box.Frame, text); err != nil {
		return err
	}
	return browser.Tell(ctx, box.Frame, "endTyping", box.Args("keepFocus", true))
}

func (w *widget) clickOption(ctx context.Context, o option) error {
	// A list redraws its rows as it scrolls, so the option is looked up afresh at each try.
	err := clickWhenReady(ctx, w.page, w.control, func() (browser.Element, error) {
		if err := w.look(ctx); err != nil {
			return browser.Element{}, err
		}
		i := slices.IndexFunc(w.now.Options, func(now option) bool { return now.Label == o.Label && now.Value == o.Value })
		if i < 0 {
			return browser.Element{}, browser.ErrStale
		}
		return browser.Element{Frame: w.element.Frame, Ref: w.now.Options[i].Ref}, nil
	})
	if err != nil || w.now.Style != "popup" {
		return err
	}
	if err := browser.Tell(ctx, w.element.Frame, "afterFrame", nil); err != nil || !w.filtered {
		return err
	}
	// The box now shows the label because it was typed there, so the list has to show that it took the click.
	taken, err := w.await(ctx, reactionLimit, func() bool {
		now := matching(w.now.Options, o.Label)
		return !w.now.Open || len(now) == 0 || now[0].Selected
	})
	if err == nil && !taken {
		return w.choiceNotKept()
	}
	w.filtered = false
	return err
}

// removeChips empties a multiple choice that hides what is chosen from its list.
func (w *widget) removeChips(ctx context.Context) error {
	var shown []string
	for range maxChips {
		again, err := browser.Ask[rereading](ctx, w.element.Frame, "reread", browser.Args{"refs": []int{w.element.Ref}})
		if err != nil || again.Readings[0] == nil || slices.Equal(again.Readings[0].Items, shown) {
			return err
		}
		shown = again.Readings[0].Items
		if err := w.refocus(ctx, w.element, true); err != nil {
			return err
		}
		if err := w.element.Frame.Press(ctx, backspace); err != nil {
			return err
		}
	}
	return nil
}

// close shuts the popup and leaves the widget. After a failure it takes its filter text back.
func (w *widget) close(ctx context.Context, failed bool) error {
	frame := w.element.Frame
	if failed && w.filtered {
		if err := w.filter(ctx, ""); err != nil {
			return err
		}
	}
	limit := reactionLimit / 5
	if failed || w.now.Multiple {
		limit = 0
	}
	if closed, err := w.await(ctx, limit, func() bool { return !w.now.Open }); err != nil {
		return err
	} else if !closed && w.now.Open {
		if err := frame.Press(ctx, driver.Key{Value: "Escape"}); err != nil {
			return err
		}
	}
	return browser.Tell(ctx, frame, "leave", w.element.Args())
}

// showsExactly reports whether a closed combobox shows the chosen labels and no
// other option's. One that dresses a label up, as in "Size: Large", or shortens
// it, counts only if what it shows is known to be current.
func showsExactly(pieces, chosen, offered []string, current bool) bool {
	var shown []string
	for _, piece := range pieces {
		shown = append(shown, folded(piece))
		if !slices.ContainsFunc(offered, func(label string) bool { return folded(label) == folded(piece) }) {
			shown = append(shown, strings.Split(folded(piece), ", ")...)
		}
	}
	for _, label := range offered {
		if label != "" && !slices.Contains(chosen, label) && slices.Contains(shown, folded(label)) &&
			!slices.ContainsFunc(chosen, func(own string) bool {
				return holdsWords(folded(own), folded(label)) && slices.Contains(shown, folded(own))
			}) {
			return false
		}
	}
	return !slices.ContainsFunc(chosen, func(label string) bool {
		label = folded(label)
		resembles := func(piece string) bool { return holdsWords(piece, label) || holdsWords(label, piece) }
		return !slices.Contains(shown, label) && (!current || !slices.ContainsFunc(shown, resembles))
	})
}

// holdsWords reports whether part's words stand together in text.
func holdsWords(text, part string) bool {
	spaced := func(s string) string {
		return " " + strings.Join(strings.FieldsFunc(s, func(r rune) bool { return essence(string(r)) == "" }), " ") + " "
	}
	return essence(part) != "" && strings.Contains(spaced(text), spaced(part))
}
