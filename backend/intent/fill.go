package intent

import (
	"context"

	"bobby/backend/intent/steps"
	"bobby/backend/intent/steps/field"
	"bobby/backend/wire"
)

func fill(ctx context.Context, c *steps.Command, in *wire.Fill) error {
	return field.Fill(ctx, c, field.NewFilling(*in))
}
