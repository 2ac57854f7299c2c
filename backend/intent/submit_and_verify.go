package intent

import (
	"context"

	"bobby/backend/intent/steps"
	"bobby/backend/intent/steps/control"
	"bobby/backend/intent/steps/expect"
	"bobby/backend/resolve"
	"bobby/backend/wire"
)

func submitAndVerify(ctx context.Context, c *steps.Command, in *wire.SubmitAndVerify) error {
	return expect.Submit(ctx, c, control.AimAt(in.Aim, resolve.WantSubmit), in.ExpectedState)
}
