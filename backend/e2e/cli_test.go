package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"bobby/backend/wire"
)

func TestCallKeepsItsHandlesAndExitsByTheOutcome(t *testing.T) {
	h, basket := newHome(t), newBasket(t)
	start := decode[wire.Outcome](t, []byte(h.must("call", "workflow_start", `{"url":"`+basket.URL+`"}`, "--json")))
	page := `{"workflowHandle":"` + start.WorkflowHandle + `"}`
	if read := h.runWith(page, "call", "inspect", "-"); read.code != 0 || !strings.Contains(read.stdout, "Name") {
		t.Errorf("inspect: %+v", read)
	}
	picture := filepath.Join(t.TempDir(), "page.png")
	h.must("call", "screenshot", page, "--png", picture)
	if saved, err := os.ReadFile(picture); err != nil || !strings.HasPrefix(string(saved), "\x89PNG") {
		t.Errorf("no PNG was saved: %v", err)
	}
	for want, args := range map[string][]string{
		"notFound":                 {"inspect", page, "--agent", "other"},
		"not valid JSON":           {"inspect", "{"},
		"not one of bobby's tools": {"teleport"},
	} {
		if ended := h.run(append([]string{"call"}, args...)...); ended.code != 1 || !strings.Contains(ended.stdout, want) {
			t.Errorf("%v: %+v", args, ended)
		}
	}
}

func TestTokensAreManagedWithNoRuntimeUp(t *testing.T) {
	h := newHome(t)
	created := h.run("token", "create", "ci", "--capabilities", "default,vision:assist", "--ttl", "720h")
	bearer := strings.TrimSuffix(created.stdout, "\n")
	if created.code != 0 || len(strings.Fields(created.stdout)) != 1 || h.status().Running {
		t.Fatalf("create: %+v", created)
	}
	if listed := h.must("token", "list"); !strings.Contains(listed, "default,vision:assist") || strings.Contains(listed, bearer) {
		t.Errorf("list: %s", listed)
	}
	h.must("token", "revoke", "ci")
	if listed := h.must("token", "list", "--json"); strings.TrimSpace(listed) != "[]" {
		t.Errorf("list: %s", listed)
	}
}

func TestAMistakeOnTheCommandLineIsNamedOnStderr(t *testing.T) {
	h := newHome(t)
	for want, args := range map[string][]string{
		"unknown command":          {"statsu"},
		`unknown command "craete"`: {"token", "craete"},
		"unknown flag":             {"status", "--jsno"},
		"must be one of":           {"token", "create", "ci", "--capabilities", "page:reed"},
		"must not be empty":        {"token", "create", "ci", "--capabilities", ""},
		"ttl must be":              {"token", "create", "ci", "--ttl", "soon"},
		"name must be":             {"token", "create", "a/b"},
		"no token is named":        {"token", "revoke", "nobody"},
		"--config":                 {"serve", "--config", h.dir.Path("absent.toml")},
		"no-vision":                {"serve", "--vision", "--no-vision"},
	} {
		if ended := h.run(args...); ended.code != 1 || ended.stdout != "" || !strings.Contains(ended.stderr, want) {
			t.Errorf("%v: %+v", args, ended)
		}
	}
}

func TestAnEmptyFlagPairsNothing(t *testing.T) {
	h := newHome(t)
	for _, flag := range []string{"--url", "--dir", "--allow"} {
		if ended := h.run("profile", "pair", "work", "--engine", "chromium", flag, ""); ended.code != 1 || !strings.Contains(ended.stderr, flag+" is empty") {
			t.Errorf("%s: %+v", flag, ended)
		}
	}
}
