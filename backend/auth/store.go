package auth

import (
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"sync"
	"time"

	"bobby/backend/disk"
	"bobby/backend/wire"
)

const (
	formatVersion = 1
	bearerPrefix  = "bobby_"
	// maxSeen bounds the list of stdio agents that have no record.
	maxSeen = 256
)

// record is what is kept about one agent. A revoked one stays, so that its
// name is refused on stdio too.
type record struct {
	Capabilities []wire.Capability `json:"capabilities"`
	BearerSHA256 string            `json:"bearerSha256,omitempty"`
	CreatedAt    time.Time         `json:"createdAt,omitzero"`
	ExpiresAt    time.Time         `json:"expiresAt,omitzero"`
	Revoked      bool              `json:"revoked,omitempty"`
}

func (r record) expired() bool { return !r.ExpiresAt.IsZero() && !time.Now().Before(r.ExpiresAt) }

func (r record) describe(name wire.AgentName) wire.Agent {
	return wire.Agent{
		Name: name, Capabilities: r.Capabilities, HasToken: r.BearerSHA256 != "",
		CreatedAt: r.CreatedAt, ExpiresAt: r.ExpiresAt, Expired: r.expired(),
	}
}

type document struct {
	Version int                       `json:"version"`
	Agents  map[wire.AgentName]record `json:"agents"`
}

// Store holds the agents' tokens and grants, in one file.
type Store struct {
	path string

	mu     sync.Mutex
	agents map[wire.AgentName]record
	seen   map[wire.AgentName]bool
}

// Open reads the store at path. A damaged file is an error, since taking it for
// an empty one would undo the owner's restrictions.
func Open(path string) (*Store, error) {
	store := &Store{path: path, agents: map[wire.AgentName]record{}, seen: map[wire.AgentName]bool{Local: true}}
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return store, nil
	}
	if err != nil {
		return nil, err
	}
	var stored document
	switch {
	case json.Unmarshal(data, &stored) != nil || stored.Version < 1:
		return nil, fmt.Errorf("%s is damaged; restore it, or delete it and create the tokens again", path)
	case stored.Version > formatVersion:
		return nil, fmt.Errorf("%s was written by a newer bobby; upgrade this one", path)
	}
	maps.Copy(store.agents, stored.Agents)
	return store, nil
}

// Authenticate returns the holder of a bearer.
func (s *Store) Authenticate(bearer string) (Principal, error) {
	digest := []byte(digestOf(bearer))
	s.mu.Lock()
	defer s.mu.Unlock()
	for name, r := range s.agents {
		if subtle.ConstantTimeCompare(digest, []byte(r.BearerSHA256)) == 1 {
			if r.expired() {
				return Principal{}, refusal("the bearer has expired")
			}
			return Principal{Name: string(name), Capabilities: slices.Clone(r.Capabilities)}, nil
		}
	}
	return Principal{}, refusal("the bearer is missing, unknown or revoked")
}

// Named returns the principal of a local process, which needs no bearer and is
// never an admin. An empty name is Local. A name with no record has the default
// capabilities; one whose token was revoked or has expired is refused.
func (s *Store) Named(name string) (Principal, error) {
	if name == "" {
		name = Local
	}
	agent := wire.AgentName(name)
	if err := agent.Validate(); err != nil {
		return Principal{}, wire.Fail(wire.InvalidRequest, "the agent's name%s", wire.FailureOf(err).Message).WithRepair("choose another name")
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	r, known := s.agents[agent]
	switch {
	case !known:
		if len(s.seen) < maxSeen {
			s.seen[agent] = true
		}
		return Agent(name), nil
	case r.Revoked:
		return Principal{}, refusal(fmt.Sprintf("the token of agent %q was revoked", name))
	case r.expired():
		return Principal{}, refusal(fmt.Sprintf("the token of agent %q has expired", name))
	}
	isAdmin := func(c wire.Capability) bool { return c == wire.CapAuthorityAdmin }
	return Principal{Name: name, Capabilities: slices.DeleteFunc(slices.Clone(r.Capabilities), isAdmin)}, nil
}

func refusal(why string) error {
	return wire.Fail(wire.AuthenticationFailed, "%s", why).WithRepair("ask the owner for a new token: `bobby token create NAME`")
}

// Create issues a bearer for a name that has no live one.
func (s *Store) Create(request wire.TokenRequest) (wire.IssuedToken, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if old := s.agents[request.Name]; old.BearerSHA256 != "" && !old.expired() {
		return wire.IssuedToken{}, wire.Fail(wire.InvalidRequest, "a token named %q exists", request.Name).
			WithRepair("choose another name, or run `bobby token revoke %s` first", request.Name)
	}
	bearer := bearerPrefix + rand.Text() + rand.Text()
	r := record{Capabilities: wire.DefaultCapabilities(), BearerSHA256: digestOf(bearer), CreatedAt: time.Now().UTC()}
	if request.Capabilities != nil {
		r.Capabilities = inOrder(request.Capabilities)
	}
	if lifetime := request.Lifetime(); lifetime > 0 {
		r.ExpiresAt = r.CreatedAt.Add(lifetime)
	}
	if err := s.put(request.Name, r); err != nil {
		return wire.IssuedToken{}, err
	}
	return wire.IssuedToken{Agent: r.describe(request.Name), Bearer: bearer}, nil
}

// Revoke ends a token. Local loses only its bearer and its grants: the owner's
// own shell cannot be locked out.
func (s *Store) Revoke(name wire.AgentName) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.agents[name].BearerSHA256 == "" {
		return wire.Fail(wire.NotFound, "no token is named %q", name).WithRepair("see the names with `bobby token list`")
	}
	if name == Local {
		return s.put(name, record{Capabilities: wire.DefaultCapabilities()})
	}
	return s.put(name, record{Revoked: true})
}

// Grant replaces an agent's capabilities. It lets a revoked name use stdio
// again, and never revives a bearer.
func (s *Store) Grant(grant wire.Grant) (wire.Agent, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	r := s.agents[grant.Name]
	r.Capabilities, r.Revoked = inOrder(grant.Capabilities), false
	return r.describe(grant.Name), s.put(grant.Name, r)
}

// Agents lists, by name, every agent that has a token or a grant or has been seen.
func (s *Store) Agents() []wire.Agent {
	s.mu.Lock()
	defer s.mu.Unlock()
	all := map[wire.AgentName]record{}
	for name := range s.seen {
		all[name] = record{Capabilities: wire.DefaultCapabilities()}
	}
	maps.Copy(all, s.agents)
	agents := []wire.Agent{}
	for _, name := range slices.Sorted(maps.Keys(all)) {
		if !all[name].Revoked {
			agents = append(agents, all[name].describe(name))
		}
	}
	return agents
}

// Tokens lists the agents that hold a bearer.
func (s *Store) Tokens() []wire.Agent {
	return slices.DeleteFunc(s.Agents(), func(a wire.Agent) bool { return !a.HasToken })
}

// put changes memory only once the change is on disk.
func (s *Store) put(name wire.AgentName, r record) error {
	agents := maps.Clone(s.agents)
	agents[name] = r
	data, err := json.MarshalIndent(document{Version: formatVersion, Agents: agents}, "", "  ")
	if err != nil {
		return err
	}
	if err := disk.WriteFile(s.path, data); err != nil {
		return fmt.Errorf("cannot save the tokens: %w", err)
	}
	s.agents = agents
	return nil
}

// inOrder returns the capabilities once each, in their usual order.
func inOrder(capabilities []wire.Capability) []wire.Capability {
	return slices.DeleteFunc(wire.Capability("").Enum(), func(c wire.Capability) bool { return !slices.Contains(capabilities, c) })
}

// digestOf needs no salt or stretching, since a bearer holds 256 random bits.
func digestOf(bearer string) string {
	digest := sha256.Sum256([]byte(bearer))
	return hex.EncodeToString(digest[:])
}
