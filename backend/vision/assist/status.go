package assist

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"bobby/backend/config"
	"bobby/backend/wire"
)

// Users is who could pass the capability and session gates.
type Users struct {
	// Capable names the agents that hold vision:assist.
	Capable []string
	// OptedIn counts the live sessions with visionAssist.
	OptedIn int
}

// Status describes the backend and the gates, and sends nothing.
func (s *Service) Status(ctx context.Context, users Users) wire.VisionStatus {
	settings := s.settings()
	status := wire.VisionStatus{
		Enabled:      s.toggle().Err() == nil,
		Connection:   connectionOf(settings.Vision),
		ProxyRunning: s.syncProxy() != "",
		Nodes:        append([]string{}, nodeNames(settings)...),
		Presets:      Presets(),
	}
	if name := status.Connection.KeyName(); name != "" {
		_, err := keyOf(ctx, name)
		status.KeyPresent = err == nil
	}
	status.Gates = []wire.VisionGate{
		gate(wire.GateToggle, status.Enabled, "Vision is on",
			"Vision is off", "switch Vision on in the tray or the window"),
		gate(wire.GateCapability, len(users.Capable) > 0, "vision:assist is held by "+strings.Join(users.Capable, ", "),
			"no agent is granted vision:assist", "grant it to one; mcp-stdio --vision opens this gate for its own connection"),
		gate(wire.GateSession, users.OptedIn > 0, fmt.Sprintf("live sessions that opted in: %d", users.OptedIn),
			"no live session has opted in", "have the agent start its session with executionPolicy.visionAssist"),
		backendGate(settings, status),
	}
	// A proxy that was started by hand has a token, and is no trouble.
	if _, err := keyOf(ctx, settings.Vision.TokenEnv); err != nil && status.Gates[len(status.Gates)-1].Open {
		if blamed := s.blamePort(err); !errors.Is(blamed, err) {
			failure := wire.FailureOf(blamed)
			detail, _, _ := strings.Cut(failure.Message, ";")
			status.Gates[len(status.Gates)-1] = wire.VisionGate{Name: wire.GateBackend, Detail: detail, Repair: failure.Repair}
		}
	}
	return status
}

func gate(name wire.VisionGateName, open bool, ifOpen, ifClosed, repair string) wire.VisionGate {
	if open {
		return wire.VisionGate{Name: name, Open: true, Detail: ifOpen}
	}
	return wire.VisionGate{Name: name, Detail: ifClosed, Repair: repair}
}

func backendGate(settings config.Config, status wire.VisionStatus) wire.VisionGate {
	_, err := routeOf(settings, "")
	switch key := status.Connection.KeyName(); {
	case status.Connection == nil && len(status.Nodes) > 0:
		return wire.VisionGate{Name: wire.GateBackend, Open: true, Detail: "nodes: " + strings.Join(status.Nodes, ", ")}
	case err != nil:
		return wire.VisionGate{Name: wire.GateBackend, Detail: "no backend is configured", Repair: "connect one with `bobby vision connect`"}
	case key != "" && !status.KeyPresent:
		return wire.VisionGate{Name: wire.GateBackend, Detail: key + " has no value", Repair: "export it, or store it with `bobby secret set " + key + "`"}
	default:
		return wire.VisionGate{Name: wire.GateBackend, Open: true, Detail: describe(status.Connection)}
	}
}

func describe(c *wire.VisionConnection) string {
	switch {
	case c.Backend == config.BackendACP:
		return "the ACP harness " + c.Provider
	case c.Model != "":
		return c.Model + " at " + c.BaseURL
	default:
		return cmp.Or(c.EndpointURL, c.Provider)
	}
}

// connectionOf is the inverse of Connect, and nil while no backend is chosen.
func connectionOf(settings config.Vision) *wire.VisionConnection {
	c := &wire.VisionConnection{Backend: settings.Backend, Prefill: &settings.Prefill}
	if settings.Backend == config.BackendACP {
		profile := settings.ACPProfiles[settings.Profile]
		c.Provider, c.Command, c.Args, c.Auth = settings.Profile, profile.Command, profile.Args, profile.Auth
		return c
	}
	if settings.EndpointURL == "" && settings.Provider == "" {
		return nil
	}
	provider := settings.Providers[settings.Provider]
	c.Provider, c.BaseURL, c.Model, c.APIKeyEnv = settings.Provider, provider.BaseURL, provider.Model, provider.APIKeyEnv
	c.EndpointURL, c.TokenEnv = settings.EndpointURL, settings.TokenEnv
	return c
}
