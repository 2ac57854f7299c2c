package wire

import (
	"regexp"
	"time"
)

// The owner's calls about who may do what.
var (
	OpTokenCreate = Op[TokenRequest, IssuedToken]{Name: "TokenCreate"}
	OpTokenList   = Op[None, []Agent]{Name: "TokenList"}
	OpTokenRevoke = Op[AgentRef, None]{Name: "TokenRevoke"}
	// OpAgentList lists the holders of tokens, `local`, and the stdio agents seen or granted something.
	OpAgentList = Op[None, []Agent]{Name: "AgentList"}
	// OpAgentGrant replaces an agent's capabilities, with effect on its next call.
	OpAgentGrant = Op[Grant, Agent]{Name: "AgentGrant"}
)

// AgentName names a principal.
type AgentName string

var agentNamePattern = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9._-]*$`)

// Validate keeps names safe to print and to use in a path.
func (n AgentName) Validate() error {
	if len(n) > 64 || !agentNamePattern.MatchString(string(n)) {
		return Invalid("", "must be 1 to 64 letters, digits, dots, dashes or underscores, starting with a letter or digit")
	}
	return nil
}

// AgentRef names the agent that a call is about.
type AgentRef struct {
	Name AgentName `json:"name" check:"required"`
}

// Grant is everything that an agent may do.
type Grant struct {
	Name         AgentName    `json:"name" check:"required"`
	Capabilities []Capability `json:"capabilities" check:"required"`
}

// TokenRequest asks for a bearer.
type TokenRequest struct {
	Name         AgentName    `json:"name" check:"required"`
	Capabilities []Capability `json:"capabilities,omitzero" check:"min=1" doc:"Default: all but vision:assist, javascript:evaluate and authority:admin."`
	TTL          string       `json:"ttl,omitempty" doc:"How long it lasts, such as 720h. Default: until revoked."`
}

// Lifetime is the TTL, or zero for a token that does not expire.
func (r TokenRequest) Lifetime() time.Duration {
	lifetime, _ := time.ParseDuration(r.TTL)
	return lifetime
}

// Validate checks the TTL.
func (r TokenRequest) Validate() error {
	if r.TTL != "" && r.Lifetime() <= 0 {
		return Invalid("ttl", "must be a positive duration, such as 90m or 720h")
	}
	return nil
}

// Agent is a principal as the owner sees it.
type Agent struct {
	Name         AgentName    `json:"name"`
	Capabilities []Capability `json:"capabilities"`
	HasToken     bool         `json:"hasToken"`
	CreatedAt    time.Time    `json:"createdAt,omitzero"`
	ExpiresAt    time.Time    `json:"expiresAt,omitzero"`
	Expired      bool         `json:"expired,omitempty"`
}

// IssuedToken holds a bearer, which is never shown again.
type IssuedToken struct {
	Agent
	Bearer string `json:"bearer"`
}
