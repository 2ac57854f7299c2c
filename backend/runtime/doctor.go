package runtime

import (
	"context"

	"bobby/backend/doctor"
	"bobby/backend/wire"
)

// Examine runs doctor's checks. The status is that of the doors around the runtime.
func (rt *Runtime) Examine(ctx context.Context, status wire.RuntimeStatus, request wire.Doctor) wire.Diagnosis {
	return doctor.Examine(ctx, doctor.Subject{
		Home: rt.Home(), ConfigFile: rt.options.Config.Path(), Status: status,
		Memory: rt.memory, Profiles: rt.pool, JournalWarning: rt.JournalWarning(),
	}, request)
}
