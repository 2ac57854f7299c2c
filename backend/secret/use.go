package secret

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"bobby/backend/wire"
)

// ForSites lists the secrets that have an origin, which leaves out the providers' keys.
func (v *Vault) ForSites() ([]wire.Secret, error) {
	listed, err := v.List()
	return slices.DeleteFunc(listed, func(s wire.Secret) bool { return s.Origin == "" }), err
}

// Typeable returns what a secret types, if it was stored for exactly this
// origin: its value, or its current one-time code.
func (v *Vault) Typeable(ctx context.Context, name, origin string) (string, error) {
	listed, err := v.List()
	if err != nil {
		return "", err
	}
	origin, _ = standardOrigin(origin)
	here := slices.DeleteFunc(slices.Clone(listed), func(s wire.Secret) bool { return origin == "" || s.Origin != origin })
	wanted := named(here, name)
	switch {
	case len(named(listed, name)) == 0:
		return "", wire.Fail(wire.NotFound, "no secret of that name is stored; %s", offer(here)).
			WithRepair("use one that is named, or ask the owner to run `bobby secret set NAME --origin %s`", cmp.Or(origin, "ORIGIN"))
	case len(wanted) == 0:
		return "", wire.Fail(wire.PolicyDenied, "the secret %s was not stored for the origin of this field; %s", name, offer(here)).
			WithRepair("check that this is the right site; only the owner can store a secret for another origin")
	case wanted[0].Kind == wire.SecretBasic:
		return "", wire.Fail(wire.PolicyDenied, "the secret %s answers HTTP authentication, and is never typed; %s", name, offer(here)).
			WithRepair("just navigate: bobby answers the site's prompt itself")
	}
	value, err := readListed(ctx, wanted[0])
	if err == nil && wanted[0].Kind == wire.SecretTOTP {
		return currentCode(ctx, value)
	}
	return value, err
}

// offer names the secrets that could be typed instead.
func offer(here []wire.Secret) string {
	var names []string
	for _, s := range here {
		if s.Kind == wire.SecretTOTP {
			names = append(names, s.Name+" (one-time code)")
		} else if s.Kind != wire.SecretBasic {
			names = append(names, s.Name)
		}
	}
	return "this origin has " + cmp.Or(strings.Join(names, ", "), "none")
}

// Login returns the basic secret of a URL's origin, and that origin. It fails with ErrNotSet if there is none.
func (v *Vault) Login(ctx context.Context, address string) (origin, user, password string, err error) {
	origin, _ = standardOrigin(withoutUser(address))
	listed, err := v.List()
	if err != nil {
		return origin, "", "", err
	}
	i := slices.IndexFunc(listed, func(s wire.Secret) bool { return s.Kind == wire.SecretBasic && s.Origin == origin })
	if i < 0 {
		return origin, "", "", ErrNotSet
	}
	value, err := readListed(ctx, listed[i])
	user, password, _ = strings.Cut(value, ":")
	return origin, user, password, err
}

func readListed(ctx context.Context, s wire.Secret) (string, error) {
	value, err := read(ctx, s)
	if errors.Is(err, ErrNotSet) {
		return "", wire.Fail(wire.NotFound, "the secret %s is no longer in the keyring", s.Name).
			WithRepair("ask the owner to run `bobby secret set %s --origin %s`", s.Name, s.Origin)
	}
	return value, err
}
