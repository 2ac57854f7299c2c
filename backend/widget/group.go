package widget

import (
	"context"
	"slices"

	"bobby/backend/wire"
)

// prepareGroup is for radios, checkboxes or a listbox, whose options are always in view.
func (f *Field) prepareGroup(ctx context.Context) (operation, error) {
	before, err := f.reach(ctx)
	switch {
	case err != nil:
		return nil, err
	case f.Action.Kind == wire.Clear && before.Kind == "radiogroup":
		return nil, f.cannotUncheck()
	case before.Kind != "listbox": // which may draw its options only on demand
		if _, _, err := f.matchStanding(ctx); err != nil {
			return nil, err
		}
	}
	return func(ctx context.Context) (Reading, error) {
		l := &list{Field: f}
		if err := l.look(ctx); err != nil {
			return Reading{}, err
		}
		if len(f.wanted()) > 1 && !l.now.Multiple {
			return Reading{}, f.singleChoice()
		}
		if err := l.chooseAll(ctx); err != nil {
			return Reading{}, err
		}
		f.verify = func(r Reading) error { return f.verifySelected(slices.Compact(l.chosen), r) }
		return f.awaitReading(ctx, reactionLimit)
	}, nil
}
