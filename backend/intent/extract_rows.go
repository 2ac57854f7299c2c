package intent

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"bobby/backend/browser"
	"bobby/backend/rows"
	"bobby/backend/sheet"
	"bobby/backend/wire"
)

// savedRowsShown is how many rows the evidence holds when a file holds them all.
const savedRowsShown = 5

func (c *command) extractRows(ctx context.Context, in *wire.ExtractRows) error {
	list, err := c.findList(ctx, in)
	if err != nil {
		return err
	}
	r := &listReader{command: c, list: list, maxRows: cmp.Or(in.MaxRows, wire.DefaultMaxRows)}
	if err := r.readPage(ctx); err != nil {
		return err
	}
	table := func() (rows.Table, error) { return r.read.Table(list.List, string(in.Purpose), in.Columns) }
	// A wrong column is refused before any page is turned.
	if _, err := table(); err != nil {
		return err
	}
	left := r.readOn(ctx, cmp.Or(in.MaxPages, wire.DefaultMaxPages))
	all, err := table()
	if err != nil {
		return err
	}
	all.Rows = all.Rows[:min(len(all.Rows), r.maxRows)]
	evidence := wire.Rows{Title: list.Title, Columns: all.Columns, Rows: [][]*string{}, Count: len(all.Rows), More: left != "", Note: left}
	evidence.Repeats = r.read.Repeats
	if in.SaveAs != "" {
		if evidence.Path, err = c.saveTable(in.SaveAs, all); err != nil {
			return err
		}
		all.Rows = all.Rows[:min(len(all.Rows), savedRowsShown)]
	}
	for _, row := range all.Rows {
		cells := make([]*string, len(row))
		for i := range row {
			if row[i] != "" {
				cells[i] = &row[i]
			}
		}
		evidence.Rows = append(evidence.Rows, cells)
	}
	c.add(evidence)
	return nil
}

// saveTable scrubs what it writes, since the runtime scrubs only what it returns.
func (c *command) saveTable(name string, table rows.Table) (path string, err error) {
	lines := append([][]string{slices.Clone(table.Columns)}, table.Rows...)
	for _, line := range lines {
		for i, cell := range line {
			line[i] = c.Host.Scrub(cell)
		}
	}
	saved, err := c.Page.SaveFile(name, ".csv", sheet.CSV(lines))
	return saved.Path, err
}

// foundList is a list, and the frame that it is in.
type foundList struct {
	rows.List
	frame *browser.Frame
}

// findList waits for the list that the purpose means. One with no rows may not have loaded yet.
func (c *command) findList(ctx context.Context, in *wire.ExtractRows) (foundList, error) {
	timeout := milliseconds(in.TimeoutMs, defaultSeekTimeout)
	if _, err := awaitContent(ctx, c.Page, max(timeout, contentWait)); err != nil {
		return foundList{}, err
	}
	args := browser.Args{}
	if !in.Hints.Empty() {
		hints, err := c.Page.Pinned(in.Hints)
		if err != nil {
			return foundList{}, err
		}
		args["hints"] = hints
	}
	var ranked []foundList
	var sure, revealed bool
	began := time.Now()
	_, err := c.Page.Until(ctx, max(timeout, min(5*timeout, defaultWaitTimeout)), func() (_ bool, err error) {
		if ranked, sure, err = c.rankLists(ctx, in, args); err == nil && len(ranked) == 0 && !revealed {
			revealed = true
			_, err = c.Page.RevealClosedRoots(ctx)
		}
		filled := sure && ranked[0].Rows > 0
		return (filled || time.Since(began) >= timeout) && !isLoading(c.Page) && !showsBusy(ctx, c.Page) || filled && time.Since(began) >= timeout, err
	})
	switch {
	case err != nil:
		return foundList{}, err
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
