package runtime

import (
	"slices"
	"sync"

	"bobby/backend/wire"
)

// sessionTable is the open sessions, and the places held for those being opened.
type sessionTable struct {
	limits limits

	mu      sync.Mutex
	open    []*session // oldest first
	total   int
	byAgent map[string]int
}

func newSessionTable(limits limits) *sessionTable {
	return &sessionTable{limits: limits, byAgent: map[string]int{}}
}

// reserve holds a place, which add fills or unreserve gives back.
func (t *sessionTable) reserve(agent string) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	switch {
	case t.byAgent[agent] >= t.limits.sessionsPerAgent:
		return wire.Fail(wire.ResourceExhausted, "this agent has %d sessions, which is the limit", t.limits.sessionsPerAgent).
			WithRepair("end one with session_close; session_list shows them")
	case t.total >= t.limits.sessions:
		return wire.Fail(wire.ResourceExhausted, "the runtime has %d sessions, which is the limit", t.limits.sessions).
			WithRepair("end one with session_close, or call again later")
	}
	t.total++
	t.byAgent[agent]++
	return nil
}

func (t *sessionTable) unreserve(agent string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.free(agent)
}

func (t *sessionTable) free(agent string) {
	t.total--
	if t.byAgent[agent]--; t.byAgent[agent] == 0 {
		delete(t.byAgent, agent)
	}
}

func (t *sessionTable) add(s *session) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.open = append(t.open, s)
}

// remove reports whether the session was still there.
func (t *sessionTable) remove(s *session) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	i := slices.Index(t.open, s)
	if i >= 0 {
		t.open = slices.Delete(t.open, i, i+1)
		t.free(s.principal)
	}
	return i >= 0
}

func (t *sessionTable) all() []*session {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.Clone(t.open)
}

// byID returns any principal's session, or nil.
func (t *sessionTable) byID(id string) *session {
	for _, s := range t.all() {
		if s.id == id {
			return s
		}
	}
	return nil
}

// page returns one of the principal's pages, or nil.
func (t *sessionTable) page(principal, id string) *page {
	for _, s := range t.all() {
		if p := s.page(id); p != nil && s.principal == principal {
			return p
		}
	}
	return nil
}
