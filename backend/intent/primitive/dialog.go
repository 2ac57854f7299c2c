package primitive

import (
	"context"

	"bobby/backend/intent/steps"
	"bobby/backend/wire"
)

// AnswerDialog answers the open dialog, or else the next one.
func AnswerDialog(ctx context.Context, c *steps.Command, in *wire.AnswerDialog) error {
	before := c.Page.State()
	armed, err := c.Page.AnswerDialog(ctx, *in)
	if armed {
		c.Add(wire.Dialog{State: "armed"})
		return nil
	}
	return afterInput(ctx, c, before, false, err)
}
