package session

import (
	"slices"
	"sync"

	"bobby/backend/runtime/limit"
	"bobby/backend/wire"
)

// sessionTable is the open sessions, and the places held for those being opened.
type sessionTable struct {
	limits limit.Limits

	mu      sync.Mutex
	open    []*Session // oldest first
	total   int
	byAgent map[string]int
}

func newSessionTable(limits limit.Limits) *sessionTable {
	return &sessionTable{limits: limits, byAgent: map[string]int{}}
}

// reserve holds a place, which add fills or unreserve gives back.
func (t *sessionTable) reserve(agent string) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	switch {
	case t.byAgent[agent] >= t.limits.SessionsPerAgent:
		return wire.Fail(wire.ResourceExhausted, "this agent has %d sessions, which is the limit", t.limits.SessionsPerAgent).
			WithRepair("end one with session_close; session_list shows them")
	case t.total >= t.limits.Sessions:
		return wire.Fail(wire.ResourceExhausted, "the runtime has %d sessions, which is the limit", t.limits.Sessions).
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

func (t *sessionTable) add(s *Session) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.open = append(t.open, s)
}

// remove reports whether the session was still there.
func (t *sessionTable) remove(s *Session) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	i := slices.Index(t.open, s)
	if i >= 0 {
		t.open = slices.Delete(t.open, i, i+1)
		t.free(s.Principal)
	}
	return i >= 0
}

func (t *sessionTable) all() []*Session {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.Clone(t.open)
}

// byID returns any principal's session, or nil.
func (t *sessionTable) byID(id string) *Session {
	for _, s := range t.all() {
		if s.ID == id {
			return s
		}
	}
	return nil
}

// page returns one of the principal's pages, or nil.
func (t *sessionTable) page(principal, id string) *Page {
	for _, s := range t.all() {
		if p := s.PageByID(id); p != nil && s.Principal == principal {
			return p
		}
	}
	return nil
}
