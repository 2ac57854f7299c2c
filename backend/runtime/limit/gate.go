package limit

import (
	"sync"

	"bobby/backend/wire"
)

// Gate counts the calls in flight, and refuses those past the limits.
type Gate struct {
	limits  Limits
	Closing chan struct{}
	drained chan struct{}

	mu      sync.Mutex
	closed  bool
	total   int
	byAgent map[string]int
}

// NewGate starts with no call in flight.
func NewGate(limits Limits) *Gate {
	return &Gate{limits: limits, Closing: make(chan struct{}), drained: make(chan struct{}), byAgent: map[string]int{}}
}

func errStopping() error {
	return wire.Fail(wire.ResourceExhausted, "bobby is stopping").WithRepair("call again once it has started")
}

// Enter counts a call, unless it is past a limit or the runtime is stopping.
func (g *Gate) Enter(agent string) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	switch {
	case g.closed:
		return errStopping()
	case g.byAgent[agent] >= g.limits.CallsPerAgent:
		return tooManyCalls("this agent", g.limits.CallsPerAgent)
	case g.total >= g.limits.calls:
		return tooManyCalls("the runtime", g.limits.calls)
	}
	g.total++
	g.byAgent[agent]++
	return nil
}

// InFlight counts an agent's calls.
func (g *Gate) InFlight(agent string) int {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.byAgent[agent]
}

func tooManyCalls(whose string, limit int) error {
	return wire.Fail(wire.ResourceExhausted, "%s has %d calls in flight, which is the limit", whose, limit).
		WithRepair("wait for one to end, then call again")
}

// Leave ends a call that Enter counted.
func (g *Gate) Leave(agent string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.byAgent[agent]--; g.byAgent[agent] == 0 {
		delete(g.byAgent, agent)
	}
	if g.total--; g.closed && g.total == 0 {
		close(g.drained)
	}
}

// Shut refuses all later calls. Its channel is closed when the last has left.
func (g *Gate) Shut() <-chan struct{} {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.closed = true
	close(g.Closing)
	if g.total == 0 {
		close(g.drained)
	}
	return g.drained
}
