package runtime

import (
	"sync"

	"bobby/backend/wire"
)

// gate counts the calls in flight, and refuses those past the limits.
type gate struct {
	limits  limits
	closing chan struct{}
	drained chan struct{}

	mu      sync.Mutex
	closed  bool
	total   int
	byAgent map[string]int
}

func newGate(limits limits) *gate {
	return &gate{limits: limits, closing: make(chan struct{}), drained: make(chan struct{}), byAgent: map[string]int{}}
}

func errStopping() error {
	return wire.Fail(wire.ResourceExhausted, "bobby is stopping").WithRepair("call again once it has started")
}

func (g *gate) enter(agent string) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	switch {
	case g.closed:
		return errStopping()
	case g.byAgent[agent] >= g.limits.callsPerAgent:
		return tooManyCalls("this agent", g.limits.callsPerAgent)
	case g.total >= g.limits.calls:
		return tooManyCalls("the runtime", g.limits.calls)
	}
	g.total++
	g.byAgent[agent]++
	return nil
}

// inFlight counts an agent's calls.
func (g *gate) inFlight(agent string) int {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.byAgent[agent]
}

func tooManyCalls(whose string, limit int) error {
	return wire.Fail(wire.ResourceExhausted, "%s has %d calls in flight, which is the limit", whose, limit).
		WithRepair("wait for one to end, then call again")
}

func (g *gate) leave(agent string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.byAgent[agent]--; g.byAgent[agent] == 0 {
		delete(g.byAgent, agent)
	}
	if g.total--; g.closed && g.total == 0 {
		close(g.drained)
	}
}

// shut refuses all later calls. Its channel is closed when the last has left.
func (g *gate) shut() <-chan struct{} {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.closed = true
	close(g.closing)
	if g.total == 0 {
		close(g.drained)
	}
	return g.drained
}
