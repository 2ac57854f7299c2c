package assist

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"bobby/backend/vision"
)

// Grant is what a caller brings to the gates.
type Grant struct {
	// Capable means that the bearer holds vision:assist.
	Capable bool
	// OptedIn means that the session's executionPolicy has visionAssist.
	OptedIn bool
	Node    string
}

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

// Timeout is how long one call may take, and 0 while a gate is closed.
func (g Gated) Timeout() time.Duration {
	route, _ := g.route()
	return route.timeout
}

func (g Gated) route() (route, error) {
	switch {
	case g.service.toggle().Err() != nil:
		return route{}, vision.ErrSwitchedOff
	case !g.grant.Capable:
		return route{}, vision.ErrNotGranted
	case !g.grant.OptedIn:
		return route{}, vision.ErrNotOptedIn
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
	explain := func(err error) error {
		if route.proxied && !errors.Is(err, vision.ErrBadAnswer) {
			return g.service.blamePort(err)
		}
		return err
	}
	if err != nil {
		return none, explain(err)
	}
	bounded, cancel := context.WithTimeout(ctx, route.timeout)
	defer cancel()
	defer context.AfterFunc(toggle, cancel)()
	// Waiting for the keyring takes long enough for the owner to change their mind.
	if toggle.Err() != nil {
		return none, vision.ErrSwitchedOff
	}
	out, err := call(backend, bounded, in)
	switch {
	case toggle.Err() != nil:
		return none, vision.ErrSwitchedOff
	case ctx.Err() != nil:
		return none, ctx.Err()
	default:
		return out, explain(err)
	}
}
