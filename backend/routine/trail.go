package routine

import (
	"encoding/json"
	"maps"
	"slices"
	"sync"

	"bobby/backend/likeness"
	"bobby/backend/wire"
)

const mostTrailBytes = 4 << 20

// Done is a command that a workflow carried out.
type Done struct {
	Tool string
	// Args hold no ref, since a ref ends with its page.
	Args json.RawMessage
	// PageID, Visit and URL say where it began, and Reached where it ended.
	PageID       string
	Visit        uint64
	URL, Reached string
	Controls     map[string]likeness.Seen
	Effect
	// Unproved is the command's id if it was a submit that may have taken effect.
	Unproved string
}

// Effect is what is known of whether a command stored something.
type Effect struct {
	Boundary bool
	// Wrote means that the page sent a request of a method that changes things.
	Wrote bool
	// Searched means that it led to a page by an address with a query.
	Searched bool
	SignedIn bool
}

// Trail is what a session has done. It holds typed values, so it stays in memory.
// The zero value is ready to use, and is safe for concurrent use.
type Trail struct {
	mu      sync.Mutex
	done    []Done
	bytes   int
	tooLong bool
	// names are those of the routine that ran last, so that saving it again keeps them.
	names wire.RoutineInputs
}

// Add notes a command. A trail that grows too long to be saved is let go.
func (t *Trail) Add(done Done) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.done, t.bytes = append(t.done, done), t.bytes+len(done.Args)
	if t.tooLong = t.tooLong || len(t.done) > mostSteps || t.bytes > mostTrailBytes; t.tooLong {
		t.done = nil
	}
}

// IsKept reports whether the trail can still be saved.
func (t *Trail) IsKept() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return !t.tooLong
}

// TypedPassword reports whether the latest commands filled a password field and submitted nothing.
func (t *Trail) TypedPassword() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, done := range slices.Backward(t.done) {
		if done.Boundary || done.Wrote {
			break
		}
		for _, control := range done.Controls {
			if control.Kind == "password" {
				return true
			}
		}
	}
	return false
}

// Name remembers the inputs of a routine that runs in the session.
func (t *Trail) Name(inputs wire.RoutineInputs) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.names = maps.Clone(inputs)
}
