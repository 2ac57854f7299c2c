package intent

import (
	"context"

	"bobby/backend/wire"
)

// Vision is the last resort of a session that opted in.
type Vision any

// escalate gets a seek that is stuck. Without vision the failure stands.
func (c *command) escalate(_ context.Context, stuck control, failure *wire.Failure, _ readiness) (control, error) {
	return stuck, failure
}

// visionWork binds the commands that only vision can serve.
func (c *command) visionWork() []func(context.Context) error { return nil }

// applyField applies one field of a form, given the fields that follow it.
func (c *command) applyField(ctx context.Context, f *filling, _ []wire.FormField) { c.apply(ctx, f) }
