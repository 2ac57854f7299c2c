// Package assist turns the owner's settings into a gated vision backend.
//
// With the toggle or any gate closed, nothing is sent, and switching the toggle
// off ends the calls in flight. It runs the loopback proxy for as long as the
// toggle is on and a provider is set. A Service is safe for concurrent use.
package assist

import (
	"context"
	"crypto/rand"
	"log/slog"
	"sync"

	"bobby/backend/config"
	"bobby/backend/vision/proxy"
	"bobby/backend/wire"
)

// Options configure a Service.
type Options struct {
	Config *config.File
	// NoProxy leaves running the proxy to the owner.
	NoProxy bool
	Log     *slog.Logger
}

// Service is a runtime's vision assist. It starts with the toggle off.
type Service struct {
	options Options
	// token admits this runtime to its own proxy, so that none need be exported.
	token string

	mu sync.Mutex
	// on ends when the toggle is switched off.
	on        context.Context
	switchOff context.CancelFunc
	proxy     *proxy.Proxy
	plan      proxyPlan // of proxy
	// taken is the address on which the proxy could not listen, if any.
	taken string
}

// New returns a Service that has started nothing yet.
func New(options Options) *Service {
	s := &Service{options: options, token: rand.Text()}
	s.on, s.switchOff = context.WithCancel(context.Background())
	s.switchOff()
	return s
}

// Switch applies the owner's toggle and the present settings. Switching it off
// also releases everything that the Service holds.
func (s *Service) Switch(on bool) {
	s.mu.Lock()
	switch {
	case !on:
		s.switchOff()
	case s.on.Err() != nil:
		s.on, s.switchOff = context.WithCancel(context.Background())
	}
	s.mu.Unlock()
	s.syncProxy()
}

// AllowProxy lifts Options.NoProxy, for a client that asked for --vision.
func (s *Service) AllowProxy() {
	s.mu.Lock()
	wasBarred := s.options.NoProxy
	s.options.NoProxy = false
	s.mu.Unlock()
	if wasBarred {
		s.syncProxy()
	}
}

func (s *Service) toggle() context.Context {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.on
}

func (s *Service) settings() config.Config { return s.options.Config.Current() }

// syncProxy starts, restarts or stops the proxy to suit the toggle and the
// settings. It returns the proxy's URL, or "" if this runtime runs none.
func (s *Service) syncProxy() string {
	plan, wanted := planProxy(s.settings().Vision)
	s.mu.Lock()
	defer s.mu.Unlock()
	wanted = wanted && s.on.Err() == nil && !s.options.NoProxy
	if s.proxy != nil && (!wanted || plan != s.plan) {
		_ = s.proxy.Close() // it has stopped serving either way
		s.proxy = nil
	}
	s.taken = ""
	if s.proxy == nil && wanted {
		// Whatever holds the port is then the endpoint: mostly a proxy started by hand.
		var err error
		if s.proxy, err = plan.start(s.on, s.token); err != nil && plan != s.plan {
			s.options.Log.Info("using the vision endpoint as it is", "reason", err)
		}
		if s.plan = plan; err != nil {
			s.taken = plan.bind
		}
	}
	if s.proxy == nil {
		return ""
	}
	return s.proxy.URL
}

// blamePort explains a failure by the proxy's port, if another program holds that.
func (s *Service) blamePort(err error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err == nil || s.taken == "" {
		return err
	}
	failure := *wire.FailureOf(err)
	failure.Message = "another program holds " + s.taken + ", so bobby's vision proxy did not start; using that program instead failed: " + failure.Message
	return failure.WithRepair("stop that program, or put a free port in [vision] endpoint_url")
}
