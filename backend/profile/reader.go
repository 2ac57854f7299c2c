package profile

import "bobby/backend/wire"

// MemoryFor is MemoryOf for an agent, who may read only the memory of a profile that it may use.
func (p *Pool) MemoryFor(id, principal string) (string, error) {
	name, err := p.MemoryOf(id)
	if err != nil {
		return "", err
	}
	if found, err := p.named(name); err != nil || !found.allows(principal) {
		return "", wire.Fail(wire.NotFound, "there is no profile %q that this agent may use", name).
			WithRepair("ask the owner to allow this agent on it, or use %s", Managed)
	}
	return name, nil
}
