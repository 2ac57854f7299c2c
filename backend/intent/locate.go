package intent

import (
	"context"

	"bobby/backend/resolve"
	"bobby/backend/wire"
)

func (c *command) locate(ctx context.Context, in *wire.Locate) error {
	return c.conclude(c.find(ctx, aimAt(in.Aim, resolve.WantAny), alwaysReady))
}
