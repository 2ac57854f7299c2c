package primitive

import (
	"context"

	"bobby/backend/intent/steps"
	"bobby/backend/wire"
)

const maxResultBytes = 256 << 10

// EvaluateJavaScript runs an expression in the page's own world.
func EvaluateJavaScript(ctx context.Context, c *steps.Command, in *wire.EvaluateJavaScript) error {
	value, err := c.Page.Evaluate(ctx, in.Expression)
	if err != nil {
		return err
	}
	if len(value) > maxResultBytes {
		return wire.Fail(wire.ResourceExhausted, "the expression ran, but its value is over %d KiB", maxResultBytes>>10).WithRepair("return less")
	}
	c.Add(wire.ScriptResult{Value: value})
	return nil
}
