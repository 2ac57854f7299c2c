// Package auth says who is calling and what they may do.
//
// A bearer is shown once and stored only as a hash. Revocation and expiry take
// effect on the next call, on open connections too. A Store is safe for
// concurrent use.
package auth

import (
	"slices"

	"bobby/backend/wire"
)

// Local is the principal of `mcp-stdio` and `call` when no agent is named.
const Local = "local"

// Principal is a caller. Sessions, events, artifacts and idempotency keys
// belong to its name.
type Principal struct {
	Name         string
	Capabilities []wire.Capability
}

// Agent returns a principal with the default capabilities and any others given.
func Agent(name string, extra ...wire.Capability) Principal {
	return Principal{Name: name, Capabilities: append(wire.DefaultCapabilities(), extra...)}
}

// Can reports whether the principal holds every one of the capabilities.
func (p Principal) Can(capabilities ...wire.Capability) bool {
	return p.Require(capabilities...) == nil
}

// Require returns a missingCapability failure for the first capability that the principal lacks.
func (p Principal) Require(capabilities ...wire.Capability) error {
	for _, capability := range capabilities {
		if !slices.Contains(p.Capabilities, capability) {
			return wire.Fail(wire.MissingCapability, "agent %q lacks the capability %s", p.Name, capability).
				WithRepair("ask the owner to grant it in bobby's window or with `bobby token create --capabilities`")
		}
	}
	return nil
}
