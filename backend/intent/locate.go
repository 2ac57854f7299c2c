package intent

import (
	"context"

	"bobby/backend/intent/steps"
	"bobby/backend/intent/steps/control"
	"bobby/backend/intent/steps/find"
	"bobby/backend/resolve"
	"bobby/backend/wire"
)

func locate(ctx context.Context, c *steps.Command, in *wire.Locate) error {
	k, err := find.Ready(ctx, c, control.AimAt(in.Aim, resolve.WantAny), control.AlwaysReady)
	return control.Conclude(c, k, err)
}
