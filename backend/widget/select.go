package widget

import (
	"context"
	"slices"

	"bobby/backend/wire"
)

// prepareSelect is for the browser's own select, and a text box with its own suggestions.
func (f *Field) prepareSelect(ctx context.Context) (operation, error) {
	if _, err := f.reach(ctx); err != nil {
		return nil, err
	}
	offered, chosen, err := f.matchStanding(ctx)
	switch {
	case err != nil:
		return nil, err
	case f.shape.Way == "datalist" && len(chosen) == 1:
		f.Action.Value = &chosen[0].Value
		return f.prepareText(ctx)
	case len(chosen) == 0 && !offered.Multiple:
		blank := slices.IndexFunc(offered.Options, func(o option) bool { return o.Value == "" })
		if blank < 0 {
			return nil, wire.Fail(wire.IntentActionMismatch, "%s has no empty option", f.Target).WithRepair("choose an option with selectOne")
		}
		chosen = offered.Options[blank : blank+1]
	}
	refs := make([]int, len(chosen))
	for i, o := range chosen {
		refs[i] = o.Ref
	}
	f.verify = func(r Reading) error { return f.verifySelected(chosen, r) }
	return func(ctx context.Context) (Reading, error) {
		f.Page.Touch()
		return ask[Reading](ctx, f, "selectNative", "options", refs)
	}, nil
}

// matchStanding finds the wanted among options that are always there.
func (f *Field) matchStanding(ctx context.Context) (offered choices, chosen []option, err error) {
	if offered, err = ask[choices](ctx, f, "choices"); err != nil {
		return offered, nil, err
	}
	if len(f.wanted()) > 1 && !offered.Multiple {
		return offered, nil, f.singleChoice()
	}
	if chosen, err = f.matchAll(offered.Options, f.wanted()); err != nil {
		// One select's options often arrive after a choice in another.
		err = NotYetError{err}
	}
	return offered, chosen, err
}

func (f *Field) verifySelected(chosen []option, r Reading) error {
	if slices.Equal(slices.Sorted(slices.Values(labelsOf(chosen))), slices.Sorted(slices.Values(r.Items))) {
		return nil
	}
	return f.choiceNotKept()
}
