package intent

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"bobby/backend/browser"
	"bobby/backend/rows"
	"bobby/backend/sheet"
	"bobby/backend/wire"
)

// savedRowsShown is how many rows the evidence holds when a file holds them all.
const savedRowsShown = 5

func (c *command) extractRows(ctx context.Context, in *wire.ExtractRows) error {
	ctx, cancel := withTimeToSpare(ctx)
	defer cancel()
	r, cutShort := c.readFirstPage(ctx, in)
	if cutShort != nil && (r == nil || len(r.read.Rows) == 0) {
		return cutShort
	}
	list := r.list
	table := func() (rows.Table, error) { return r.read.Table(list.List, string(in.Purpose), in.Columns) }
	// A wrong column is refused before any page is turned.
	if _, err := table(); err != nil {
		return err
	}
	var left string
	if cutShort != nil {
		left = leftBy(cutShort)
	} else {
		left = r.readOn(ctx, cmp.Or(in.MaxPages, wire.DefaultMaxPages))
	}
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

// readFirstPage looks for the list again if the page drew it anew just as it was found.
func (c *command) readFirstPage(ctx context.Context, in *wire.ExtractRows) (*listReader, error) {
	const tries = 3
	for range tries {
		list, err := c.findList(ctx, in)
		if err != nil {
			return nil, err
		}
		r := &listReader{command: c, list: list, maxRows: cmp.Or(in.MaxRows, wire.DefaultMaxRows)}
		err = r.readPage(ctx)
		if redrawn := errors.Is(err, errListGone) || errors.Is(err, browser.ErrStale) || err == nil && r.seen.Count == 0 && list.Rows > 0; !redrawn {
			return r, err
		}
	}
	return nil, browser.ErrStale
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
