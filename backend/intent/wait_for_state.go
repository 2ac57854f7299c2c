package intent

import (
	"context"

	"bobby/backend/intent/steps"
	"bobby/backend/intent/steps/expect"
	"bobby/backend/wire"
)

func waitForState(ctx context.Context, c *steps.Command, in *wire.WaitForState) error {
	return expect.Wait(ctx, c, &in.Wait)
}
