package intent

import (
	"cmp"
	"context"
	"slices"

	"bobby/backend/intent/steps"
	"bobby/backend/intent/steps/listing"
	"bobby/backend/rows"
	"bobby/backend/sheet"
	"bobby/backend/wire"
)

// savedRowsShown is how many rows the evidence holds when a file holds them all.
const savedRowsShown = 5

func extractRows(ctx context.Context, c *steps.Command, in *wire.ExtractRows) error {
	ctx, cancel := listing.WithTimeToSpare(ctx)
	defer cancel()
	r, cutShort := listing.ReadFirstPage(ctx, c, in)
	if cutShort != nil && (r == nil || len(r.Read.Rows) == 0) {
		return cutShort
	}
	list := r.List
	table := func() (rows.Table, error) { return r.Read.Table(list.List, string(in.Purpose), in.Columns) }
	// A wrong column is refused before any page is turned.
	if _, err := table(); err != nil {
		return err
	}
	var left string
	if cutShort != nil {
		left = listing.LeftBy(cutShort)
	} else {
		left = r.ReadOn(ctx, cmp.Or(in.MaxPages, wire.DefaultMaxPages))
	}
	all, err := table()
	if err != nil {
		return err
	}
	all.Rows = all.Rows[:min(len(all.Rows), r.MaxRows)]
	evidence := wire.Rows{Title: list.Title, Columns: all.Columns, Rows: [][]*string{}, Count: len(all.Rows), More: left != "", Note: left}
	evidence.Repeats = r.Read.Repeats
	if in.SaveAs != "" {
		if evidence.Path, err = saveTable(c, in.SaveAs, all); err != nil {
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
	c.Add(evidence)
	return nil
}

// saveTable scrubs what it writes, since the runtime scrubs only what it returns.
func saveTable(c *steps.Command, name string, table rows.Table) (path string, err error) {
	lines := append([][]string{slices.Clone(table.Columns)}, table.Rows...)
	for _, line := range lines {
		for i, cell := range line {
			line[i] = c.Host.Scrub(cell)
		}
	}
	saved, err := c.Page.SaveFile(name, ".csv", sheet.CSV(lines))
	return saved.Path, err
}
