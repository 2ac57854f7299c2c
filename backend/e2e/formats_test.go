package e2e

import (
	"archive/zip"
	"net/http"
	"os"
	"strings"
	"testing"

	"bobby/backend/wire"
)

// storedHome unpacks a home as a release left it. Never remake an archive: a new
// format gets one of its own. Journal times are a century ahead, so none expires.
func storedHome(t *testing.T, archive string) *home {
	t.Helper()
	h := newHome(t, "[context]", "ttl_days = 36500")
	files, err := zip.OpenReader(archive)
	check(t, err)
	defer files.Close()
	check(t, os.CopyFS(string(h.dir), files))
	return h
}

func TestAHomeOfFormatOneOpensWhole(t *testing.T) {
	h := storedHome(t, "testdata/home-format-1.zip")
	if status := h.serve(); status.Vision || !status.Serving {
		t.Errorf("the switches read as %+v", status)
	}
	for command, wants := range map[string][]string{
		"context show http://127.0.0.1": {"/order.html", "Email address", "Place order"},
		"recovery list":                 {"Cancel order"},
		"profile list":                  {"work", "reader"},
		"secret list":                   {"bank", "https://bank.example"},
	} {
		shown := h.must(strings.Fields(command)...)
		for _, want := range wants {
			if !strings.Contains(shown, want) {
				t.Errorf("bobby %s lacks %q:\n%s", command, want, shown)
			}
		}
	}
	h.api("bobby_SAMPLE").must(http.MethodGet, "/v1/sessions", nil)

	// Its session is long gone, so only the journal can answer this.
	replay := h.stdio().call("intent_submit_and_verify", obj{
		"workflowHandle": "wf_761619007afe4cdf904573ebf3b0e3df", "idempotencyKey": "order-1", "purpose": "Place order",
		"expectedState": obj{"condition": obj{"kind": "text", "target": obj{"css": "body"}, "matcher": obj{"kind": "contains", "value": "Ordered"}}},
	})
	if replay.Status != wire.StatusCompleted {
		t.Errorf("the keyed submit was not replayed: %s", replay.text)
	}
}
