package listing

import (
	"context"
	"net/http"
	"slices"
	"time"

	"bobby/backend/browser"
	"bobby/backend/intent/steps/activate"
	"bobby/backend/intent/steps/control"
	"bobby/backend/intent/steps/loading"
	"bobby/backend/resolve"
	"bobby/backend/rows"
	"bobby/backend/wire"
)

// turn reads the next page, and reports whether there is one. With onlyTest it presses nothing.
func (r *Reader) turn(ctx context.Context, onlyTest bool) (more bool, err error) {
	controls, err := browser.Ask[[]rows.Control](ctx, r.List.frame, "controlsNearRows", browser.Args{"handle": r.List.Handle})
	if err != nil {
		return false, err
	}
	next, found := rows.NextControl(controls)
	asked := r.Page.RequestCount()
	switch {
	case found && (next.Disabled || onlyTest):
		return !next.Disabled, nil
	case found:
		more, err = r.press(ctx, next.Control)
	case onlyTest:
		return r.loadsMore(ctx)
	default:
		more, err = r.scroll(ctx, "end", endPatience)
	}
	if err != nil {
		return false, err
	}
	if !more {
		return false, r.refused(asked)
	}
	return true, r.readTurned(ctx, !found || next.Adds)
}

// loadsMore reports whether a scroll to the list's end brings rows that were not read.
func (r *Reader) loadsMore(ctx context.Context) (bool, error) {
	changed, err := r.scroll(ctx, "end", testPatience)
	if !changed || err != nil || !r.seen.Above {
		return changed, err
	}
	// A list that draws only the rows in view also changes by dropping some.
	reading, err := r.reading(ctx, 0)
	return r.Read.IsNew(reading), err
}

// refused is the failure, if there was one, of a request for the rows that never came.
func (r *Reader) refused(after uint64) error {
	if slices.ContainsFunc(r.Page.Requests(after), func(q browser.Request) bool {
		return (q.Main || loading.OwnWork(q, r.Page.URL())) && (q.Status >= http.StatusBadRequest || q.Abandoned() || q.Pending())
	}) {
		return wire.Fail(wire.NavigationFailed, "the server refused it, or did not answer")
	}
	return nil
}

// readTurned reads what a turn brought: rows under the old ones, or in their place.
func (r *Reader) readTurned(ctx context.Context, adds bool) error {
	old := r.seen
	now, err := r.peek(ctx)
	if err != nil {
		return err
	}
	if adds && (old.Above || now.Above || now.Below && now.Count <= old.Count) {
		reading, err := r.reading(ctx, 0)
		if r.Read.AddWindow(reading); err != nil {
			return err
		}
		return r.readWindows(ctx)
	}
	if old.Count > 0 && now.Count > old.Count && (adds || now.First == old.First) {
		rest, err := r.reading(ctx, old.Count-1)
		if err != nil {
			return err
		}
		if r.Read.Continues(rest, adds) {
			r.Read.AddRest(rest)
			return nil
		}
	}
	return r.readPage(ctx)
}

func (r *Reader) press(ctx context.Context, next rows.Control) (changed bool, err error) {
	ref := browser.Element{Frame: r.List.frame, Ref: next.Ref}.ShortRef(ctx)
	if ref == "" {
		return false, browser.ErrStale
	}
	if err := activate.Once(ctx, r.Command, control.PickOf(wire.Pick{Target: wire.Target{Ref: ref}}, resolve.WantAny), &activate.Activation{}); err != nil {
		return false, err
	}
	return r.awaitRows(ctx, pressPatience)
}

func (r *Reader) scroll(ctx context.Context, to string, patience time.Duration) (changed bool, err error) {
	r.Page.Touch()
	moved, err := browser.Ask[bool](ctx, r.List.frame, "scrollRows", browser.Args{"handle": r.List.Handle, "to": to})
	if err != nil {
		return false, err
	}
	if !moved {
		patience = 0
	}
	return r.awaitRows(ctx, patience)
}

// awaitRows waits until the list shows other rows than were last read, and has stopped changing.
func (r *Reader) awaitRows(ctx context.Context, patience time.Duration) (changed bool, err error) {
	var last peek
	lastActive := time.Now()
	done, err := r.Page.Until(ctx, turnLimit, func() (bool, error) {
		if blocked := r.Page.Effects().Blocked; blocked != nil {
			return false, blocked
		}
		// A list asks one address for page after page, so here no request is taken for a poll.
		fetching := !r.Page.State().Loaded() || slices.ContainsFunc(r.Page.DocumentRequests(), func(q browser.Request) bool {
			return q.Pending() && (q.Type == "fetch" || q.Type == "xhr") && time.Since(q.Started) < time.Since(lastActive)+loading.SlowAfter
		})
		now, err := r.peek(ctx)
		if err != nil {
			return false, err
		}
		still := now == last
		last, changed = now, now.Count > 0 && !now.sameRows(r.seen)
		if changed && still && !now.Busy && r.Page.State().Loaded() && (!fetching || time.Since(lastActive) > time.Second) {
			return true, nil
		}
		if !still || !changed && (fetching || now.Count == 0 && loading.ShowsBusy(ctx, r.Page)) {
			lastActive = time.Now()
			return false, nil
		}
		return time.Since(lastActive) >= patience, nil
	})
	switch {
	case err != nil:
		return false, err
	case last.Gone:
		return false, errListGone
	case !done && !changed && loading.InProgress(r.Page):
		return false, wire.Fail(wire.WaitConditionTimedOut, "it was still loading after %s", turnLimit)
	}
	return changed, nil
}
