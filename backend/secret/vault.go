package secret

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"sync"

	"bobby/backend/config"
	"bobby/backend/disk"
	"bobby/backend/wire"
)

const (
	indexVersion = 1
	maxNameBytes = 128
)

var secretName = regexp.MustCompile(`^[A-Za-z0-9_][A-Za-z0-9_.-]*$`)

// Vault is the secrets of one home. A keyring cannot be listed, so their names
// and origins are kept in a file. A Vault is safe for concurrent use.
type Vault struct {
	path string
	mu   sync.Mutex // serialises changes to the index
}

type index struct {
	Version int           `json:"version"`
	Secrets []wire.Secret `json:"secrets"`
}

// NewVault returns a home's vault.
func NewVault(home config.Home) *Vault { return &Vault{path: home.Path("secrets.json")} }

// List returns the names and origins, in order.
func (v *Vault) List() ([]wire.Secret, error) {
	data, err := os.ReadFile(v.path)
	if errors.Is(err, fs.ErrNotExist) {
		return []wire.Secret{}, nil
	}
	var stored index
	if err != nil || json.Unmarshal(data, &stored) != nil || stored.Version != indexVersion {
		return nil, wire.Fail(wire.Internal, "the list of secrets in %s is unreadable or from a newer bobby", v.path).
			WithRepair("update bobby, or move that file away and set the secrets again")
	}
	return stored.Secrets, nil
}

// Set stores a value, and returns its name with the origin in standard form. It replaces one of that name and origin.
func (v *Vault) Set(ctx context.Context, s wire.Secret, value string) (wire.Secret, error) {
	return v.Store(ctx, wire.SecretSet{Secret: s, Value: value})
}

// Store is Set for a request, which may ask to keep a secret that exists.
func (v *Vault) Store(ctx context.Context, request wire.SecretSet) (wire.Secret, error) {
	if request.Value == "" {
		return request.Secret, wire.Fail(wire.InvalidRequest, "the value is empty").WithRepair("type it at the prompt, or pipe it to standard input")
	}
	return v.change(request.Secret, func(s wire.Secret, listed []wire.Secret) ([]wire.Secret, error) {
		if request.OnlyNew && slices.ContainsFunc(listed, s.Is) {
			return nil, wire.Fail(wire.InvalidRequest, "a secret named %s is already stored for this site", s.Name).WithRepair("choose another name, or replace it")
		}
		others := slices.DeleteFunc(listed, s.Is)
		for _, other := range others {
			if s.Kind == wire.SecretBasic && other.Kind == s.Kind && other.Origin == s.Origin {
				return nil, wire.Fail(wire.InvalidRequest, "%s already answers this site's HTTP authentication", other.Name).WithRepair("use that name, or remove it first")
			}
		}
		if err := checkValue(s.Kind, request.Value); err != nil {
			return nil, err
		}
		return append(others, s), write(ctx, s, request.Value)
	})
}

// Remove deletes a value. A name that was stored for one origin only needs no origin.
func (v *Vault) Remove(ctx context.Context, s wire.Secret) (wire.Secret, error) {
	listed, err := v.List()
	if err != nil {
		return s, err
	}
	if same := named(listed, s.Name); s.Origin == "" && len(same) == 1 {
		s = same[0]
	}
	return v.change(s, func(s wire.Secret, listed []wire.Secret) ([]wire.Secret, error) {
		err := erase(ctx, s)
		if errors.Is(err, ErrNotSet) {
			if !slices.ContainsFunc(listed, s.Is) {
				return nil, wire.Fail(wire.NotFound, "no such secret is stored").
					WithRepair("see `bobby secret list`, and give --origin if the name has several")
			}
			err = nil
		}
		return slices.DeleteFunc(listed, s.Is), err
	})
}

// change runs a keyring operation, then saves the list that it returns.
func (v *Vault) change(s wire.Secret, apply func(wire.Secret, []wire.Secret) ([]wire.Secret, error)) (wire.Secret, error) {
	s, err := Normalize(s)
	if err != nil {
		return s, err
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	listed, err := v.List()
	if err != nil {
		return s, err
	}
	if listed, err = apply(s, listed); err != nil {
		return s, err
	}
	slices.SortFunc(listed, func(a, b wire.Secret) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Origin, b.Origin))
	})
	data, err := json.MarshalIndent(index{indexVersion, listed}, "", "  ")
	if err != nil {
		return s, err
	}
	return s, disk.WriteFile(v.path, data)
}

// Normalize checks a secret's name, and puts its origin in standard form.
func Normalize(s wire.Secret) (wire.Secret, error) {
	if len(s.Name) > maxNameBytes || !secretName.MatchString(s.Name) {
		return s, wire.Fail(wire.InvalidRequest, "name must be 1 to 128 letters, digits, underscores, dots or hyphens").
			WithRepair("use a name such as OPENAI_API_KEY or shop-password, and give the value separately")
	}
	if s.Kind == wire.SecretText {
		s.Kind = "" // as secrets were stored before they had kinds
	}
	switch {
	case s.Kind != "" && !slices.Contains(s.Kind.Enum(), s.Kind):
		return s, wire.Fail(wire.InvalidRequest, "kind must be text, totp or basic").WithRepair("leave it out for a password")
	case s.Kind != "" && s.Origin == "":
		return s, wire.Fail(wire.InvalidRequest, "a %s secret needs an origin", s.Kind).WithRepair("give --origin, as in https://shop.example.com")
	case s.Origin == "":
		return s, nil
	}
	var ok bool
	if s.Origin, ok = standardOrigin(s.Origin); !ok {
		return s, wire.Fail(wire.InvalidRequest, "origin must be http or https with one exact host").
			WithRepair("write it as https://shop.example.com")
	}
	return s, nil
}

func named(all []wire.Secret, name string) []wire.Secret {
	return slices.DeleteFunc(slices.Clone(all), func(s wire.Secret) bool { return s.Name != name })
}
