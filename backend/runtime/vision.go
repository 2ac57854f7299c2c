package runtime

import (
	"time"

	"bobby/backend/intent"
	"bobby/backend/wire"
)

type visionService struct{}

func (rt *Runtime) openVision() {}

func (rt *Runtime) closeVision() {}

// visionSwitched runs after the owner sets a switch.
func (rt *Runtime) visionSwitched() {}

// checkVisionPolicy may refuse a session before it opens.
func (rt *Runtime) checkVisionPolicy(wire.ExecutionPolicy) error { return nil }

// visionTime is added to the time that the command may take.
func (c *command) visionTime() time.Duration { return 0 }

// intentVision is nil in a session that did not opt in.
func (c *command) intentVision() intent.Vision { return nil }
