package widget

import (
	"context"
	"slices"
)

// pathSeparator joins the steps of a path through lists that open one another.
const pathSeparator = " / "

// descend opens each step of a path but the last, and returns that.
func (l *list) descend(ctx context.Context, path []string) (option, error) {
	var passed []int
	var last option
	offered := 0
	for i, step := range path {
		// A town may bear the name of its county, in the list before.
		next := func() []option {
			return matching(slices.DeleteFunc(slices.Clone(l.now.Options), func(o option) bool { return slices.Contains(passed, o.Ref) }), step)
		}
		offers := func() bool { return len(next()) > 0 }
		err := l.awaitOptions(ctx, debounceSpan, offers)
		if err == nil && !offers() && i > 0 && len(l.now.Options) == offered {
			// The pointer's arrival opened the step before, and the press shut it again.
			if err = l.clickOption(ctx, last, true); err == nil {
				err = l.awaitOptions(ctx, debounceSpan, offers)
			}
		}
		if err != nil {
			return option{}, err
		}
		if err := l.scrollTo(ctx, offers); err != nil {
			return option{}, err
		}
		if !offers() {
			return option{}, l.noSuchOption(l.now.Options)
		}
		o, err := l.theOneOf(next())
		if err != nil || i == len(path)-1 {
			o.Selected = false
			return o, err
		}
		passed, last, offered = append(passed, o.Ref), o, len(l.now.Options)
		if err := l.clickOption(ctx, o, true); err != nil {
			return option{}, err
		}
		l.others = slices.DeleteFunc(l.others, func(other option) bool { return other.Label == o.Label })
	}
	return option{}, l.noSuchOption(l.now.Options)
}
