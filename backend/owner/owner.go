// Package owner is what only the owner may do: watch, take over and end sessions,
// approve and settle submits, and change settings, profiles, secrets and memory. No agent's door reaches it.
package owner

import "bobby/backend/runtime"

// Owner serves the owner's calls.
type Owner struct {
	rt       *runtime.Runtime
	keyboard keyboard
}

// New returns the owner's side of a runtime.
func New(rt *runtime.Runtime) *Owner { return &Owner{rt: rt} }
