package auth_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"bobby/backend/auth"
	"bobby/backend/wire"
)

func open(t *testing.T, path string) *auth.Store {
	t.Helper()
	store, err := auth.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	return store
}

func newStore(t *testing.T) (*auth.Store, string) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "agents.json")
	return open(t, path), path
}

func issue(t *testing.T, store *auth.Store, request wire.TokenRequest) string {
	t.Helper()
	token, err := store.Create(request)
	if err != nil {
		t.Fatal(err)
	}
	return token.Bearer
}

func wantRefused(t *testing.T, store *auth.Store, name, bearer string) {
	t.Helper()
	if _, err := store.Authenticate(bearer); !wire.HasCode(err, wire.AuthenticationFailed) {
		t.Errorf("the bearer: %v, want authenticationFailed", err)
	}
	if _, err := store.Named(name); !wire.HasCode(err, wire.AuthenticationFailed) {
		t.Errorf("the name: %v, want authenticationFailed", err)
	}
}

func TestABearerSurvivesARestartButIsNotOnDisk(t *testing.T) {
	store, path := newStore(t)
	bearer := issue(t, store, wire.TokenRequest{Name: "ci"})
	principal, err := open(t, path).Authenticate(bearer)
	if err != nil || principal.Name != "ci" || !slices.Equal(principal.Capabilities, wire.DefaultCapabilities()) {
		t.Errorf("got %+v, %v", principal, err)
	}
	if stored, err := os.ReadFile(path); err != nil || strings.Contains(string(stored), strings.TrimPrefix(bearer, "bobby_")) {
		t.Errorf("the file holds the bearer, or is unreadable: %v", err)
	}
}

func TestNoBearerMatchesAnAgentThatHasNone(t *testing.T) {
	store, _ := newStore(t)
	if _, err := store.Grant(wire.Grant{Name: auth.Local, Capabilities: wire.DefaultCapabilities()}); err != nil {
		t.Fatal(err)
	}
	if _, err := store.Authenticate(""); !wire.HasCode(err, wire.AuthenticationFailed) {
		t.Errorf("got %v", err)
	}
}

func TestRevocationLastsUntilANewTokenIsMade(t *testing.T) {
	store, path := newStore(t)
	old := issue(t, store, wire.TokenRequest{Name: "ci"})
	if _, err := store.Create(wire.TokenRequest{Name: "ci"}); err == nil {
		t.Error("a live token was replaced")
	}
	if err := store.Revoke("ci"); err != nil || len(store.Tokens()) != 0 {
		t.Fatal(err, store.Tokens())
	}
	wantRefused(t, open(t, path), "ci", old)
	if err := store.Revoke("ci"); !wire.HasCode(err, wire.NotFound) {
		t.Errorf("revoking twice: %v", err)
	}
	if _, err := store.Authenticate(issue(t, store, wire.TokenRequest{Name: "ci"})); err != nil {
		t.Error(err)
	}
	if _, err := store.Authenticate(old); err == nil {
		t.Error("the old bearer came back")
	}
}

func TestATokenExpires(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store, _ := newStore(t)
		bearer := issue(t, store, wire.TokenRequest{Name: "ci", TTL: "1h"})
		time.Sleep(time.Hour - time.Second)
		if _, err := store.Authenticate(bearer); err != nil {
			t.Fatal(err)
		}
		time.Sleep(time.Second)
		wantRefused(t, store, "ci", bearer)
	})
}

func TestANamedAgentHasItsGrantsButIsNeverAdmin(t *testing.T) {
	store, _ := newStore(t)
	issue(t, store, wire.TokenRequest{Name: "boss", Capabilities: []wire.Capability{wire.CapAuthorityAdmin, wire.CapPageRead}})
	if boss, err := store.Named("boss"); err != nil || !slices.Equal(boss.Capabilities, []wire.Capability{wire.CapPageRead}) {
		t.Errorf("got %+v, %v", boss, err)
	}
	if local, err := store.Named(""); err != nil || local.Name != auth.Local || local.Can(wire.CapVisionAssist) {
		t.Errorf("got %+v, %v", local, err)
	}
	if _, err := store.Named("../up"); !wire.HasCode(err, wire.InvalidRequest) {
		t.Errorf("got %v", err)
	}
}

func TestLocalCannotBeLockedOut(t *testing.T) {
	store, _ := newStore(t)
	issue(t, store, wire.TokenRequest{Name: auth.Local})
	if err := store.Revoke(auth.Local); err != nil {
		t.Fatal(err)
	}
	if _, err := store.Named(auth.Local); err != nil {
		t.Error(err)
	}
}

func TestAnUnreadableFileIsNotTakenForAnEmptyOne(t *testing.T) {
	for content, want := range map[string]string{"": "damaged", `{"agents":`: "damaged", `{"version":99}`: "newer"} {
		_, path := newStore(t)
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := auth.Open(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v, want %q", content, err, want)
		}
	}
}
