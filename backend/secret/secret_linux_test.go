package secret_test

import (
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/zalando/go-keyring"

	"bobby/backend/config"
	"bobby/backend/secret"
	"bobby/backend/secret/secrettest"
	"bobby/backend/wire"
)

const canary = "canary-5f1c9e"

func newVault(t *testing.T, stored ...wire.Secret) (*secret.Vault, config.Home) {
	t.Helper()
	home := config.Home(t.TempDir())
	vault := secret.NewVault(home)
	for _, s := range stored {
		if _, err := vault.Set(t.Context(), s, canary); err != nil {
			t.Fatal(err)
		}
	}
	return vault, home
}

func TestAProviderKeyComesFromTheEnvironmentThenTheKeyring(t *testing.T) {
	secrettest.Start(t)
	if _, err := secret.Key(t.Context(), "TEST_KEY"); !errors.Is(err, secret.ErrNotSet) {
		t.Fatalf("before it is set: %v", err)
	}
	_, home := newVault(t, wire.Secret{Name: "TEST_KEY"})
	if got, err := keyring.Get("bobby", "TEST_KEY"); got != canary {
		t.Errorf("the keyring holds %q, %v under the service bobby", got, err)
	}
	if got, err := secret.Key(t.Context(), "TEST_KEY"); got != canary {
		t.Errorf("from the keyring: %q, %v", got, err)
	}
	t.Setenv("TEST_KEY", "exported")
	if got, err := secret.Key(t.Context(), "TEST_KEY"); got != "exported" {
		t.Errorf("with the variable set: %q, %v", got, err)
	}
	if index, err := os.ReadFile(home.Path("secrets.json")); err != nil || strings.Contains(string(index), canary) {
		t.Errorf("the index is %q, %v", index, err)
	}
}

func TestASiteSecretIsTypedOnExactlyItsOrigin(t *testing.T) {
	secrettest.Start(t)
	vault, _ := newVault(t, wire.Secret{Name: "shop", Origin: "HTTPS://Shop.Example:443/login"}, wire.Secret{Name: "TEST_KEY"})
	if got, err := vault.Typeable(t.Context(), "shop", "https://shop.example"); got != canary {
		t.Errorf("on its origin: %q, %v", got, err)
	}
	for _, tc := range []struct {
		why, name, origin string
		want              wire.Code
	}{
		{"another scheme", "shop", "http://shop.example", wire.PolicyDenied},
		{"another port", "shop", "https://shop.example:8443", wire.PolicyDenied},
		{"a subdomain", "shop", "https://www.shop.example", wire.PolicyDenied},
		{"an opaque origin", "shop", "null", wire.PolicyDenied},
		{"a provider key", "TEST_KEY", "https://shop.example", wire.PolicyDenied},
		{"a provider key with no origin", "TEST_KEY", "", wire.PolicyDenied},
		{"an unknown name", "other", "https://shop.example", wire.NotFound},
	} {
		if got, err := vault.Typeable(t.Context(), tc.name, tc.origin); got != "" || !wire.HasCode(err, tc.want) {
			t.Errorf("%s: %q, %v; want %s", tc.why, got, err, tc.want)
		}
	}
	if _, err := secret.Key(t.Context(), "shop"); !errors.Is(err, secret.ErrNotSet) {
		t.Errorf("a site secret served as a provider key: %v", err)
	}
}

func TestRemoveNeedsAnOriginOnlyToChoose(t *testing.T) {
	secrettest.Start(t)
	a, b := wire.Secret{Name: "pin", Origin: "https://a.example"}, wire.Secret{Name: "pin", Origin: "https://b.example"}
	vault, _ := newVault(t, b, a, a)
	if listed, _ := vault.List(); !slices.Equal(listed, []wire.Secret{a, b}) {
		t.Fatalf("listed %v", listed)
	}
	if _, err := vault.Remove(t.Context(), wire.Secret{Name: "pin"}); !wire.HasCode(err, wire.NotFound) {
		t.Errorf("with two origins: %v", err)
	}
	for _, s := range []wire.Secret{a, {Name: "pin"}} {
		if _, err := vault.Remove(t.Context(), s); err != nil {
			t.Fatal(err)
		}
	}
	if listed, err := vault.List(); len(listed) != 0 || err != nil {
		t.Errorf("left %v, %v", listed, err)
	}
}

func TestAnUnusableKeyringIsExplainedAndNothingIsStored(t *testing.T) {
	for want, arrange := range map[string]func(*testing.T){
		"no OS keyring": secrettest.None,
		"locked":        func(t *testing.T) { t.Helper(); secrettest.Start(t).Lock(t) },
	} {
		t.Run(want, func(t *testing.T) {
			arrange(t)
			vault, home := newVault(t)
			_, err := vault.Set(t.Context(), wire.Secret{Name: "TEST_KEY"}, canary)
			if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), canary) {
				t.Errorf("Set: %v", err)
			}
			if files, _ := os.ReadDir(string(home)); len(files) != 0 {
				t.Errorf("wrote %v", files)
			}
		})
	}
}

func TestBadNamesAndOriginsAreRefusedWithoutEchoingThem(t *testing.T) {
	for _, s := range []wire.Secret{
		{Name: "KEY=" + canary},
		{Name: ""},
		{Name: "pin", Origin: canary + ".example"},
		{Name: "pin", Origin: "https://*." + canary + ".example"},
		{Name: "pin", Origin: "https://ada:" + canary + "@shop.example"},
		{Name: "pin", Origin: "file:///" + canary},
	} {
		if _, err := secret.Normalize(s); !wire.HasCode(err, wire.InvalidRequest) || strings.Contains(err.Error(), canary) {
			t.Errorf("Normalize(%v): %v", s, err)
		}
	}
}
