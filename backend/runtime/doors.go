package runtime

import (
	"bobby/backend/runtime/command"
	"bobby/backend/runtime/services"
	"bobby/backend/runtime/session"
)

// These are what a door hands to a Runtime, so that it needs no other import.
type (
	// Options say which home a Runtime serves.
	Options = services.Options
	// Caller is who makes a call.
	Caller = command.Caller
	// Receipt is how a door says that its replies have left the process.
	Receipt = command.Receipt
	// Row makes a routine_run one row of a batch.
	Row = command.Row
	// Connection is a client whose sessions end when it does.
	Connection = session.Connection
)
