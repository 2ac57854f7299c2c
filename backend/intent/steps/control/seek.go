package control

import (
	"context"
	"time"

	"bobby/backend/intent/steps"
	"bobby/backend/resolve"
	"bobby/backend/vision"
	"bobby/backend/wire"
)

// DefaultSeekTimeout is how long a control has to appear and become actionable.
const DefaultSeekTimeout = 2 * time.Second

// Seek is the search for one control.
type Seek struct {
	resolve.Query
	Timeout time.Duration
	// Prefilled is set for a field of a form. It gives the control that vision proposed for it earlier, if any.
	Prefilled func(ctx context.Context, stuck Control, why vision.Stuck) (Control, bool)
}

// AimAt is the seek of an intent, by its purpose and hints.
func AimAt(aim wire.Aim, want resolve.Want) Seek {
	query := resolve.Query{Want: want, Purpose: string(aim.Purpose), Hints: aim.Hints}
	return Seek{Query: query, Timeout: steps.Milliseconds(aim.TimeoutMs, DefaultSeekTimeout)}
}

// PickOf is the seek of a primitive, by its exact target.
func PickOf(pick wire.Pick, want resolve.Want) Seek {
	return AimAt(wire.Aim{Hints: pick.Element(), TimeoutMs: pick.TimeoutMs}, want)
}

// Acts reports whether the control is sought in order to be used, and not only looked at.
func (s Seek) Acts() bool {
	return s.Want != resolve.WantAny && s.Want != resolve.WantValue && s.Want != resolve.WantDismiss
}
