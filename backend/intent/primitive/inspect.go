package primitive

import (
	"cmp"
	"context"

	"bobby/backend/intent/steps"
	"bobby/backend/intent/steps/loading"
	"bobby/backend/intent/steps/read"
	"bobby/backend/wire"
)

const defaultInspectChars = 8000

// Inspect returns the visible text of the page or of an element.
func Inspect(ctx context.Context, c *steps.Command, in *wire.Inspect) error {
	loading, err := loading.AwaitWhole(ctx, c.Page)
	if err != nil {
		return err
	}
	if _, err := c.Page.RevealClosedRoots(ctx); err != nil {
		return err
	}
	inspection, err := read.Text(ctx, c, in.Pick, false)
	if err != nil {
		return err
	}
	inspection.Loading = loading
	skipped, _ := c.Excerpt(inspection.Text, in.Offset)
	inspection.Text, inspection.Truncated = c.Excerpt(inspection.Text[min(len(skipped), len(inspection.Text)):], cmp.Or(in.MaxChars, defaultInspectChars))
	c.Add(inspection)
	return nil
}
