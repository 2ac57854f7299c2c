package daemon

import (
	"context"

	"bobby/backend/owner"
	"bobby/backend/wire"
)

// Doctor serves wire.OpDoctor. A home that is held only briefly has no port, and
// counts as not running.
func (o ops) Doctor(ctx context.Context, request wire.Doctor) (diagnosis wire.Diagnosis, err error) {
	var status wire.RuntimeStatus
	if o.port != nil {
		status, err = liveOps(o).Status(ctx, wire.None{})
	}
	return owner.New(o.runtime).Examine(ctx, status, request), err
}
