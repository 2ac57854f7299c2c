package vision

import "bobby/backend/wire"

// Closed is the denial that names a gate.
func Closed(gate wire.VisionGateName, why string) *wire.Failure {
	return wire.Fail(wire.VisionAssistDenied, "vision's %s gate is closed: %s", gate, why)
}

// The denials of the toggle, the capability gate and the session gate.
var (
	ErrSwitchedOff = Closed(wire.GateToggle, "the owner switched Vision off").
			WithRepair("ask the owner to switch Vision on in bobby's tray or window")
	ErrNotGranted = Closed(wire.GateCapability, "this agent does not hold vision:assist").
			WithRepair("ask the owner to grant vision:assist, or start mcp-stdio with --vision")
	ErrNotOptedIn = Closed(wire.GateSession, "this session has no executionPolicy.visionAssist").
			WithRepair("start a session with executionPolicy.visionAssist set to true")
)
