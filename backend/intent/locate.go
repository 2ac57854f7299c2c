package intent

import (
	"context"

	"bobby/backend/resolve"
	"bobby/backend/wire"
)

func (c *command) locate(ctx context.Context, in *wire.Locate) error {
	k, err := c.find(ctx, aimAt(in.Aim, resolve.WantAny), alwaysReady)
	return c.conclude(k, err)
}
