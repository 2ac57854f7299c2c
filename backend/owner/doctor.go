package owner

import (
	"context"

	"bobby/backend/doctor"
	"bobby/backend/wire"
)

// Examine runs doctor's checks. The status is that of the doors around the runtime.
func (o *Owner) Examine(ctx context.Context, status wire.RuntimeStatus, request wire.Doctor) wire.Diagnosis {
	return doctor.Examine(ctx, doctor.Subject{
		Home: o.rt.Home(), ConfigFile: o.rt.ConfigFile().Path(), Status: status,
		Memory: o.rt.Memory(), Profiles: o.rt.Profiles(), JournalWarning: o.rt.Submits().Warning(),
	}, request)
}
