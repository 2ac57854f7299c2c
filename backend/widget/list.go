package widget

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"bobby/backend/browser"
	"bobby/backend/site"
	"bobby/backend/wire"
)

const (
	// optionsLimit is how long a widget has to load its options, or to answer a filter.
	optionsLimit = 6 * time.Second
	// debounceSpan outlasts the usual pause between a key and the search that it starts.
	debounceSpan = 700 * time.Millisecond
	// maxListPages bounds the scrolling of a list that draws only the rows in view.
	maxListPages = 400
)

// list is a widget whose options are clicked, mostly in a popup.
type list struct {
	*Field
	choice
	hasPopup bool
	now      choices
	// seen are the labels of the options that it has offered so far, which others holds in order.
	seen map[string]bool
	// filtered means that its text box holds text of ours.
	filtered bool
}

func (f *Field) prepareList(ctx context.Context) (operation, error) {
	if f.Action.Secret != "" {
		return nil, errWrongKind
	}
	_, err := f.reach(ctx)
	return f.chooseInPopup, err
}

func (f *Field) newPopupList(ctx context.Context) (l *list, err error) {
	l = &list{Field: f, hasPopup: true}
	l.adds = f.Action.Kind == wire.SetText && f.shape.Tags
	if l.before, err = ask[Reading](ctx, f, "read", "way", "list"); err != nil {
		return nil, err
	}
	if f.watching {
		return l, nil
	}
	return l, f.tell(ctx, "watchForPopup")
}

func (f *Field) chooseInPopup(ctx context.Context) (Reading, error) {
	if f.shape.Guessed {
		if err := f.Host.Announce(ctx, f.Element); err != nil {
			return Reading{}, err
		}
	}
	l, err := f.newPopupList(ctx)
	if err != nil {
		return Reading{}, err
	}
	if len(f.wanted()) == 0 && len(l.before.Chips) == 0 {
		err = l.empty(ctx)
	} else if err = l.removeChips(ctx); err == nil {
		err = l.chooseAll(ctx)
	}
	return l.finish(ctx, err)
}

// finish closes the popup, which would cover the next field, and reads the widget back.
func (l *list) finish(ctx context.Context, failure error) (Reading, error) {
	if closing := l.close(ctx, failure != nil); failure != nil {
		return Reading{}, failure
	} else if closing != nil && !errors.Is(closing, browser.ErrStale) {
		return Reading{}, closing
	}
	l.shape.Way = "list"
	l.verify = func(r Reading) error {
		if l.arrived() || l.isTaken(r) {
			return nil
		}
		return l.choiceNotKept()
	}
	r, err := l.awaitReading(ctx, reactionLimit)
	if l.Page.State().Navigating {
		if _, err = l.Page.AwaitLoaded(ctx, optionsLimit); err == nil {
			r, err = l.awaitReading(ctx, reactionLimit)
		}
	}
	if errors.Is(err, browser.ErrStale) && l.arrived() {
		return Reading{Validity: valid}, nil
	}
	return r, err
}

// arrived reports whether the one option was a link, as in a filter's menu, and the page is where it leads.
func (l *list) arrived() bool {
	if len(l.chosen) != 1 || l.chosen[0].Href == "" || l.Page.State().ErrorPage {
		return false
	}
	return sameAddress(l.chosen[0].Href, l.Page.URL())
}

// chooseAll clicks what must change for exactly the wanted options to be selected.
func (l *list) chooseAll(ctx context.Context) error {
	several := l.Action.Kind != wire.SelectOne && (l.Action.Kind != wire.SetText || l.adds) || len(l.before.Chips) > 0
	for _, name := range l.wanted() {
		if i := slices.IndexFunc(l.before.Chips, func(chip string) bool { return strings.EqualFold(chip, name) }); i >= 0 && l.stillShows(ctx, l.before.Chips[i]) {
			l.chosen = append(l.chosen, option{Value: name, Label: l.before.Chips[i]})
			continue
		}
		if err := l.chooseOne(ctx, name, several); err != nil {
			return err
		}
	}
	if l.adds || !several && !l.now.Multiple {
		return nil
	}
	return l.unselectOthers(ctx)
}

func (l *list) chooseOne(ctx context.Context, name string, several bool) error {
	o, err := l.bringUp(ctx, name)
	if wire.HasCode(err, wire.OptionNotFound) && l.mayMakeTag() {
		return l.makeTag(ctx, name, err)
	} else if err != nil {
		return err
	}
	l.chosen = append(l.chosen, o)
	// A popup that takes one option may mark the highlighted one as selected, so it is always clicked.
	if o.Selected && (several || l.now.Multiple || !l.hasPopup || slices.Contains(l.before.Tokens, o.Value)) {
		return nil
	}
	return l.clickOption(ctx, o, false)
}

func (l *list) unselectOthers(ctx context.Context) error {
	if len(l.seen) == 0 && len(l.before.Chips) == 0 {
		if err := l.open(ctx); err != nil {
			return err
		}
	}
	for _, other := range slices.Clone(l.others) {
		if !other.Selected || l.isChosen(other) {
			continue
		}
		o, err := l.bringUp(ctx, other.Label)
		if err == nil && o.Selected {
			err = l.clickOption(ctx, o, false)
		}
		if err != nil {
			return err
		}
	}
	err := l.look(ctx)
	l.marked = len(l.now.Options) > 0 && !slices.ContainsFunc(l.now.Options, func(o option) bool { return o.Selected != l.isChosen(o) })
	if errors.Is(err, browser.ErrStale) {
		return nil // the choice moved the page on
	}
	return err
}

// isChosen allows for a chip that shows only the title of its option.
func (l *list) isChosen(o option) bool {
	return slices.ContainsFunc(l.chosen, func(chosen option) bool { return o.Label == chosen.Label || chosen.Ref == 0 && o.goesBy(chosen.Label) })
}

func (l *list) look(ctx context.Context) error {
	now, err := ask[choices](ctx, l.Field, "choices")
	if err != nil {
		return err
	}
	if l.now = now; l.seen == nil {
		l.seen = map[string]bool{}
	}
	for _, o := range now.Options {
		if !l.seen[o.Label] {
			l.seen[o.Label], l.others = true, append(l.others, o)
		}
	}
	return nil
}

// looking is a look at the options that is done once holds is true.
func (l *list) looking(ctx context.Context, holds func() bool) func() (bool, error) {
	return func() (bool, error) {
		err := l.look(ctx)
		return err == nil && holds(), err
	}
}

// awaitOptions waits until holds, or until the list has stood for the span with no request under way.
func (l *list) awaitOptions(ctx context.Context, span time.Duration, holds func() bool) error {
	began := time.Now()
	stirred, labels := began, labelsOf(l.now.Options)
	_, err := l.Page.Until(ctx, optionsLimit, l.looking(ctx, func() bool {
		loading := slices.ContainsFunc(l.Page.DocumentRequests(), func(r browser.Request) bool {
			return r.Pending() && r.Started.After(began.Add(-debounceSpan)) && (r.Type == "xhr" || r.Type == "fetch" || r.Type == "script")
		})
		if now := labelsOf(l.now.Options); loading || !slices.Equal(now, labels) {
			stirred, labels = time.Now(), now
		}
		return holds() || time.Since(stirred) > span
	}))
	return err
}

// bringUp opens, filters, scrolls and unfolds the widget until it draws the wanted option.
func (l *list) bringUp(ctx context.Context, name string) (option, error) {
	if err := l.open(ctx); err != nil {
		return option{}, err
	}
	if native := matching(l.now.Native, name); len(native) > 0 {
		name = native[0].Label
	}
	offers := func() bool { return len(matching(l.now.Options, name)) > 0 }
	path := strings.Split(name, pathSeparator)
	offersOrLeads := func() bool { return offers() || len(path) > 1 && len(matching(l.now.Options, path[0])) > 0 }
	err := l.search(ctx, name, offersOrLeads)
	switch {
	case err != nil:
		return option{}, err
	case offers():
		return l.theOneOf(matching(l.now.Options, name))
	case offersOrLeads():
		return l.descend(ctx, path)
	default:
		return option{}, l.noSuchOption(slices.DeleteFunc(slices.Clone(l.others), func(o option) bool { return !l.seen[o.Label] }))
	}
}

func (l *list) search(ctx context.Context, name string, offers func() bool) error {
	if offers() {
		return nil
	}
	if l.now.Filter == 0 {
		return l.scrollTo(ctx, offers)
	}
	// The options may be on their way, and a filter would only start another request.
	if err := l.awaitOptions(ctx, 0, offers); err != nil || offers() {
		return err
	}
	for _, text := range l.filtersFor(name) {
		if err := l.filter(ctx, text); err != nil {
			return err
		}
		if err := l.awaitOptions(ctx, debounceSpan, offers); err != nil || offers() {
			return err
		}
		if err := l.scrollTo(ctx, offers); err != nil || offers() {
			return err
		}
	}
	return nil
}

// filtersFor are the texts to search by. A server may search only part of what it shows as a label.
func (l *list) filtersFor(name string) []string {
	words := strings.FieldsFunc(name, func(r rune) bool { return essence(string(r)) == "" })
	if len(words) <= 1 || l.mayMakeTag() {
		return []string{name}
	}
	return slices.Compact([]string{name, words[0], words[len(words)-1]})
}

func (l *list) scrollTo(ctx context.Context, offers func() bool) error {
	for page := 0; !offers() && page < maxListPages; page++ {
		moved, err := ask[bool](ctx, l.Field, "scrollChoices", "toTop", page == 0)
		count := len(l.others)
		if err == nil && !moved && page > 0 {
			// The list may still be loading, or loading more.
			if err = l.awaitOptions(ctx, debounceSpan/2, func() bool { return len(l.others) > count }); len(l.others) == count {
				return err
			}
		} else if err == nil {
			err = l.look(ctx)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// filter types into the widget's text box, as a person would to find an option.
func (l *list) filter(ctx context.Context, text string) error {
	if l.now.Filter == 0 {
		return nil
	}
	box := l.part(l.now.Filter)
	if err := l.refocus(ctx, box, true); err != nil {
		return err
	}
	l.filtered = true
	if err := l.enterTyped(ctx, text); err != nil {
		return err
	}
	return browser.Tell(ctx, box.Frame, "endTyping", box.Args("keepFocus", true))
}

func (l *list) clickOption(ctx context.Context, o option, unfold bool) error {
	l.changed = true
	// A list redraws its rows as it scrolls, so the option is looked up afresh at each try.
	err := l.Host.Click(ctx, func() (browser.Element, error) {
		if err := l.look(ctx); err != nil {
			return browser.Element{}, err
		}
		i := slices.IndexFunc(l.now.Options, func(now option) bool { return now.Ref == o.Ref && now.Label == o.Label })
		if i < 0 {
			i = slices.IndexFunc(l.now.Options, func(now option) bool { return now.Label == o.Label && now.Value == o.Value })
		}
		if i < 0 {
			return browser.Element{}, browser.ErrStale
		}
		row := l.part(l.now.Options[i].Ref)
		ref, err := browser.Ask[int](ctx, row.Frame, "showOption", row.Args("unfold", unfold))
		return l.part(ref), err
	})
	if err != nil || !l.hasPopup || l.Page.State().Navigating {
		return err
	}
	if err := l.tell(ctx, "afterFrame"); err != nil || !l.filtered || unfold {
		return ignoreStale(err)
	}
	// The box now shows the label because it was typed there, so the list has to show that it took the click.
	taken, err := l.Page.Until(ctx, reactionLimit, func() (bool, error) {
		if err := l.look(ctx); err != nil {
			return true, ignoreStale(err)
		}
		now := matching(l.now.Options, o.Label)
		return !l.now.Open || len(now) == 0 || now[0].Selected, nil
	})
	if err == nil && !taken {
		return l.choiceNotKept()
	}
	l.filtered = false
	return err
}

func ignoreStale(err error) error {
	if errors.Is(err, browser.ErrStale) {
		return nil
	}
	return err
}

// sameAddress allows for a server that adds to a link's query, or puts it in another order.
func sameAddress(link, at string) bool {
	if site.WithoutQuery(link) != site.WithoutQuery(at) {
		return false
	}
	_, asked, _ := strings.Cut(link, "?")
	_, got, _ := strings.Cut(at, "?")
	has := strings.Split(got, "&")
	return !slices.ContainsFunc(strings.Split(asked, "&"), func(pair string) bool { return !slices.Contains(has, pair) && !strings.HasSuffix(pair, "=") })
}
