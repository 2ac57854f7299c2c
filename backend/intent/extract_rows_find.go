package intent

import (
	"context"
	"fmt"
	"time"

	"bobby/backend/browser"
	"bobby/backend/rows"
	"bobby/backend/wire"
)

// loadingLimit is how much longer a list is waited for while its page is loading.
const loadingLimit = 15 * time.Second

// foundList is a list, and the frame that it is in.
type foundList struct {
	rows.List
	frame *browser.Frame
}

// findList waits for the list that the purpose means. One with no rows may not have loaded yet.
func (c *command) findList(ctx context.Context, in *wire.ExtractRows) (foundList, error) {
	timeout := milliseconds(in.TimeoutMs, defaultSeekTimeout)
	args := browser.Args{}
	if !in.Hints.Empty() {
		hints, err := c.Page.Pinned(in.Hints)
		if err != nil {
			return foundList{}, err
		}
		args["hints"] = hints
	}
	var ranked []foundList
	var sure, revealed, busy bool
	began := time.Now()
	lastBusy := began
	_, err := c.Page.Until(ctx, timeout+loadingLimit, func() (_ bool, err error) {
		busy = isLoading(c.Page) || showsBusy(ctx, c.Page)
		if ranked, sure, err = c.rankLists(ctx, in, args); err == nil && len(ranked) == 0 && !revealed {
			revealed = true
			_, err = c.Page.RevealClosedRoots(ctx)
		}
		if busy = busy || isLoading(c.Page); busy {
			lastBusy = time.Now()
		}
		if sure && ranked[0].Rows > 0 {
			return !busy || time.Since(began) > max(timeout, slowAfter), err
		}
		return !busy && time.Since(lastBusy) >= timeout, err
	})
	switch {
	case err != nil:
		return foundList{}, err
	case busy && (!sure || ranked[0].Rows == 0):
		return foundList{}, wire.Fail(wire.WaitConditionTimedOut, "the page is still loading, and has not shown the list's rows").
			WithRepair("call again, with a larger timeoutMs")
	case sure:
		return ranked[0], nil
	case len(ranked) == 0:
		return foundList{}, wire.Fail(wire.TargetNotFound, "the page shows no table, grid or list that matches the purpose").
			WithRepair("open the page or tab that has the list, or read the page with inspect")
	}
	c.add(listCandidates(ranked))
	return foundList{}, wire.Fail(wire.TargetAmbiguous, "several lists match the purpose").
		WithRepair("name the list's heading in the purpose, or pass one candidate's ref as hints")
}

func (c *command) rankLists(ctx context.Context, in *wire.ExtractRows, args browser.Args) (ranked []foundList, sure bool, err error) {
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
		ranked = append(ranked, foundList{lists[i], frames[i]})
	}
	return ranked, sure, err
}

func listCandidates(ranked []foundList) wire.Resolution {
	evidence := wire.Resolution{ResolutionPath: wire.PathDeterministic}
	for _, list := range ranked[:min(len(ranked), maxNearMisses)] {
		list.Target.FramePath = list.frame.Path
		evidence.Candidates = append(evidence.Candidates, wire.NearMiss{
			Target: list.Target, Ref: list.frame.ShortRef(list.Pin), Context: list.Title,
			Reasons: []string{fmt.Sprintf("%d rows, from %.80q", list.Rows, list.Sample)},
		})
	}
	return evidence
}
