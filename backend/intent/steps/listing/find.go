// Package listing finds a table or list, and reads it through its pages.
package listing

import (
	"context"
	"fmt"
	"time"

	"bobby/backend/browser"
	"bobby/backend/intent/steps"
	"bobby/backend/intent/steps/control"
	"bobby/backend/intent/steps/loading"
	"bobby/backend/rows"
	"bobby/backend/wire"
)

// loadingLimit is how much longer a list is waited for while its page is loading.
const loadingLimit = 15 * time.Second

// Found is a list, and the frame that it is in.
type Found struct {
	rows.List
	frame *browser.Frame
}

// findList waits for the list that the purpose means. One with no rows may not have loaded yet.
func findList(ctx context.Context, c *steps.Command, in *wire.ExtractRows) (Found, error) {
	timeout := steps.Milliseconds(in.TimeoutMs, control.DefaultSeekTimeout)
	args := browser.Args{}
	if !in.Hints.Empty() {
		hints, err := c.Page.Pinned(in.Hints)
		if err != nil {
			return Found{}, err
		}
		args["hints"] = hints
	}
	var ranked []Found
	var sure, revealed, busy bool
	began := time.Now()
	lastBusy := began
	_, err := c.Page.Until(ctx, timeout+loadingLimit, func() (_ bool, err error) {
		busy = loading.InProgress(c.Page) || loading.ShowsBusy(ctx, c.Page)
		if ranked, sure, err = rankLists(ctx, c, in, args); err == nil && len(ranked) == 0 && !revealed {
			revealed = true
			_, err = c.Page.RevealClosedRoots(ctx)
		}
		if busy = busy || loading.InProgress(c.Page); busy {
			lastBusy = time.Now()
		}
		if sure && ranked[0].Rows > 0 {
			return !busy || time.Since(began) > max(timeout, loading.SlowAfter), err
		}
		return !busy && time.Since(lastBusy) >= timeout, err
	})
	switch {
	case err != nil:
		return Found{}, err
	case busy && (!sure || ranked[0].Rows == 0):
		return Found{}, wire.Fail(wire.WaitConditionTimedOut, "the page is still loading, and has not shown the list's rows").
			WithRepair("call again, with a larger timeoutMs")
	case sure:
		return ranked[0], nil
	case len(ranked) == 0:
		return Found{}, wire.Fail(wire.TargetNotFound, "the page shows no table, grid or list that matches the purpose").
			WithRepair("open the page or tab that has the list, or read the page with inspect")
	}
	c.Add(listCandidates(ranked))
	return Found{}, wire.Fail(wire.TargetAmbiguous, "several lists match the purpose").
		WithRepair("name the list's heading in the purpose, or pass one candidate's ref as hints")
}

func rankLists(ctx context.Context, c *steps.Command, in *wire.ExtractRows, args browser.Args) (ranked []Found, sure bool, err error) {
	replies, _, err := browser.AskWithin[[]rows.List](ctx, c.Page, in.Hints.FramePath, "findLists", args)
	var lists []rows.List
	var frames []*browser.Frame
	for _, reply := range replies {
		for _, list := range reply.Value {
			lists, frames = append(lists, list), append(frames, reply.Frame)
		}
	}
	order, sure := rows.Choose(string(in.Purpose), in.Columns, lists)
	if !in.Hints.Empty() && len(lists) == 1 {
		order, sure = []int{0}, true
	}
	for _, i := range order {
		ranked = append(ranked, Found{lists[i], frames[i]})
	}
	return ranked, sure, err
}

func listCandidates(ranked []Found) wire.Resolution {
	evidence := wire.Resolution{ResolutionPath: wire.PathDeterministic}
	for _, list := range ranked[:min(len(ranked), control.MaxNearMisses)] {
		list.Target.FramePath = list.frame.Path
		evidence.Candidates = append(evidence.Candidates, wire.NearMiss{
			Target: list.Target, Ref: list.frame.ShortRef(list.Pin), Context: list.Title,
			Reasons: []string{fmt.Sprintf("%d rows, from %.80q", list.Rows, list.Sample)},
		})
	}
	return evidence
}
