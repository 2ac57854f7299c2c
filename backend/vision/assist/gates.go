package assist

import (
	"context"
	"encoding/json"

	"bobby/backend/vision"
	"bobby/backend/wire"
)

// Grant is what a caller brings to the gates.
type Grant struct {
	// Capable means that the bearer holds vision:assist.
	Capable bool
	// OptedIn means that the session's executionPolicy has visionAssist.
	OptedIn bool
	Node    string
}

func closed(gate wire.VisionGateName, why string) *wire.Failure {
	return wire.Fail(wire.VisionAssistDenied, "vision's %s gate is closed: %s", gate, why)
}

var (
	errToggle = closed(wire.GateToggle, "the owner switched Vision off").
			WithRepair("ask the owner to switch Vision on in bobby's tray or window")
	errCapability = closed(wire.GateCapability, "this agent does not hold vision:assist").
			WithRepair("ask the owner to grant vision:assist, or start mcp-stdio with --vision")
	// ErrNotOptedIn is the closed session gate.
	ErrNotOptedIn = closed(wire.GateSession, "this session has no executionPolicy.visionAssist").
			WithRepair("start a session with executionPolicy.visionAssist set to true")
)

// Gated is a vision.Backend that passes the gates anew before every call.
type Gated struct {
	service *Service
	grant   Grant
}

// For returns the backend as one caller may use it.
func (s *Service) For(grant Grant) Gated { return Gated{s, grant} }

// Admit returns the first closed gate, as visionAssistDenied.
func (g Gated) Admit() error {
	_, err := g.route()
	return err
}

// Prefill reports whether a stuck form asks for all of its fields at once.
func (g Gated) Prefill() bool { return g.service.settings().Vision.Prefill }

func (g Gated) route() (route, error) {
	switch {
	case g.service.toggle().Err() != nil:
		return route{}, errToggle
	case !g.grant.Capable:
		return route{}, errCapability
	case !g.grant.OptedIn:
		return route{}, ErrNotOptedIn
	default:
		return routeOf(g.service.settings(), g.grant.Node)
	}
}

// Propose implements vision.Backend.
func (g Gated) Propose(ctx context.Context, request vision.Request) (vision.Proposal, error) {
	return through(ctx, g, vision.Backend.Propose, request)
}

// Extract implements vision.Backend.
func (g Gated) Extract(ctx context.Context, extraction vision.Extraction) (json.RawMessage, error) {
	return through(ctx, g, vision.Backend.Extract, extraction)
}

// through makes one call past the gates, within the route's timeout. An answer
// that arrives after the toggle went off is dropped.
func through[In, Out any](ctx context.Context, g Gated, call func(vision.Backend, context.Context, In) (Out, error), in In) (Out, error) {
	var none Out
	toggle := g.service.toggle()
	route, err := g.route()
	if err != nil {
		return none, err
	}
	backend, err := g.service.backend(ctx, route)
	if err != nil {
		return none, err
	}
	bounded, cancel := context.WithTimeout(ctx, route.timeout)
	defer cancel()
	defer context.AfterFunc(toggle, cancel)()
	// Waiting for the keyring takes long enough for the owner to change their mind.
	if toggle.Err() != nil {
		return none, errToggle
	}
	out, err := call(backend, bounded, in)
	switch {
	case toggle.Err() != nil:
		return none, errToggle
	case ctx.Err() != nil:
		return none, ctx.Err()
	default:
		return out, err
	}
}
