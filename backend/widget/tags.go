package widget

import (
	"context"
	"slices"
	"strings"

	"bobby/backend/wire"
)

// maxChips bounds the chips that are taken away by Backspace.
const maxChips = 128

func (l *list) read(ctx context.Context) (Reading, error) {
	return ask[Reading](ctx, l.Field, "read", "way", "list")
}

func (l *list) stillShows(ctx context.Context, chip string) bool {
	r, err := l.read(ctx)
	return err == nil && slices.Contains(r.Chips, chip)
}

// removeChips takes away what is chosen and not wanted. A list may hide those options, so the chips come first.
func (l *list) removeChips(ctx context.Context) error {
	if l.adds {
		return nil
	}
	for _, chip := range l.before.Chips {
		wanted := slices.ContainsFunc(l.wanted(), func(name string) bool { return strings.EqualFold(name, chip) })
		if wanted || countOfChips.MatchString(chip) {
			continue
		}
		l.others = append(l.others, option{Value: chip, Label: chip})
		if err := l.removeChip(ctx, chip); err != nil {
			return err
		}
	}
	return nil
}

func (l *list) removeChip(ctx context.Context, chip string) error {
	remover, err := ask[int](ctx, l.Field, "chipRemover", "label", chip)
	if err != nil {
		return err
	}
	l.changed = true
	if remover != 0 {
		if err := l.clickPart(ctx, "chipRemover", "label", chip); err != nil {
			return err
		}
		_, err = l.Page.Until(ctx, reactionLimit, func() (bool, error) { return !l.stillShows(ctx, chip), nil })
		return err
	}
	if err := l.open(ctx); err != nil || l.now.Filter == 0 || len(matching(l.now.Options, chip)) > 0 {
		return err // it is unselected in the list
	}
	// Backspace takes the last chip, and may first only mark it. Wanted ones are chosen again.
	for presses := 0; presses < min(2*len(l.before.Chips), maxChips) && l.stillShows(ctx, chip); presses++ {
		if err := l.focus(ctx, l.part(l.now.Filter)); err != nil {
			return err
		}
		if err := l.press(ctx, "Backspace"); err != nil {
			return err
		}
		if err := l.tell(ctx, "afterFrame"); err != nil {
			return err
		}
	}
	return nil
}

// empty takes the choice from a list that shows no chips: by its clear button, else row by row, else by Delete.
func (l *list) empty(ctx context.Context) error {
	// The open list tells a choice from a prompt, and the pointer brings a clear button out.
	if err := l.open(ctx); err != nil {
		return err
	}
	button, err := ask[int](ctx, l.Field, "clearButton")
	switch {
	case err != nil:
		return err
	case button != 0:
		l.changed = true
		return l.click(ctx, button)
	case l.now.Multiple:
		return l.unselectOthers(ctx)
	case l.now.Filter != 0:
		return l.filter(ctx, "")
	default:
		return nil
	}
}

// mayMakeTag reports whether the widget may take text that it does not offer.
func (l *list) mayMakeTag() bool {
	return l.hasPopup && l.now.Filter != 0 && (l.shape.Tags || l.shape.MayTag || l.shape.Framed && l.Action.Kind == wire.SelectMany)
}

// makeTag turns the text in the box into a tag: by the row that offers to, by Enter or by a comma.
func (l *list) makeTag(ctx context.Context, text string, refusal error) error {
	offer := slices.IndexFunc(l.now.Options, func(o option) bool { return offersToAdd(o.Label, text) })
	var err error
	switch {
	case offer >= 0:
		err = l.clickOption(ctx, l.now.Options[offer], false)
	case l.now.EnterPicks:
		err = l.press(ctx, ",")
	default:
		err = l.pressEnter(ctx)
	}
	if err != nil {
		return err
	}
	made, err := l.Page.Until(ctx, debounceSpan, func() (bool, error) {
		r, err := l.read(ctx)
		return showsTag(r, text), err
	})
	if err == nil && !made {
		return refusal
	}
	l.chosen, l.changed, l.filtered = append(l.chosen, option{Value: text, Label: text}), true, false
	return err
}

// offersToAdd is true of a row such as `Create "red"` or "Add red…".
func offersToAdd(label, text string) bool {
	lead, rest, found := strings.Cut(folded(label), folded(text))
	return found && essence(rest) == "" && slices.Contains([]string{"add", "create", "new", "addnew", "createnew", "addtag", "createtag", "use"}, essence(lead))
}

// showsTag reports whether the text has left the box and is drawn beside it.
func showsTag(r Reading, text string) bool {
	shows := func(tag string) bool {
		isTag := func(piece string) bool { return folded(piece) == folded(tag) }
		return slices.ContainsFunc(r.Chips, isTag) || r.Text == "" && slices.ContainsFunc(r.Items, isTag)
	}
	return shows(text) || !slices.ContainsFunc(strings.Split(text, ","), func(tag string) bool { return !shows(tag) })
}

// becameTag is for text that a field let go of when it was committed.
func (f *Field) becameTag(ctx context.Context, text string) (Reading, bool, error) {
	r, err := ask[Reading](ctx, f, "read", "way", "list")
	if err != nil || f.Sensitive || r.Text != "" || !showsTag(r, text) {
		return r, false, err
	}
	f.shape.Way = "list"
	f.verify = func(r Reading) error {
		if !showsTag(r, text) {
			return f.choiceNotKept()
		}
		return nil
	}
	return r, true, nil
}
