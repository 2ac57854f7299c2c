package daemon

import (
	"context"
	"slices"

	"bobby/backend/vision/assist"
	"bobby/backend/wire"
)

// VisionStatus serves wire.OpVisionStatus. It is here because only the daemon knows the agents.
func (o ops) VisionStatus(ctx context.Context, _ wire.None) (wire.VisionStatus, error) {
	users := assist.Users{OptedIn: o.runtime.VisionSessions()}
	for _, agent := range o.tokens.Agents() {
		if !agent.Expired && slices.Contains(agent.Capabilities, wire.CapVisionAssist) {
			users.Capable = append(users.Capable, string(agent.Name))
		}
	}
	return o.runtime.Vision().Status(ctx, users), nil
}

// VisionConnect serves wire.OpVisionConnect.
func (o ops) VisionConnect(ctx context.Context, connection wire.VisionConnection) (wire.VisionStatus, error) {
	return o.visionAfter(ctx, o.runtime.Vision().ConnectWithKey(connection, func(name, key string) error {
		_, err := o.runtime.Vault().Set(ctx, wire.Secret{Name: name}, key)
		return err
	}))
}

// VisionDisconnect serves wire.OpVisionDisconnect.
func (o ops) VisionDisconnect(ctx context.Context, _ wire.None) (wire.VisionStatus, error) {
	return o.visionAfter(ctx, o.runtime.Vision().Disconnect())
}

func (o ops) visionAfter(ctx context.Context, err error) (wire.VisionStatus, error) {
	if err != nil {
		return wire.VisionStatus{}, err
	}
	o.runtime.Touch()
	return o.VisionStatus(ctx, wire.None{})
}

// VisionTest serves wire.OpVisionTest.
func (o ops) VisionTest(ctx context.Context, request wire.VisionTestRequest) (wire.VisionTestResult, error) {
	return o.runtime.Vision().Test(ctx, request.Node), nil
}
