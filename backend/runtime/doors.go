package runtime

import (
	"bobby/backend/runtime/command"
	"bobby/backend/runtime/services"
	"bobby/backend/runtime/session"
)

// What a door hands to a Runtime.
type (
	Options    = services.Options
	Caller     = command.Caller
	Receipt    = command.Receipt
	Row        = command.Row
	Connection = session.Connection
)
