package profile

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"bobby/backend/config"
	"bobby/backend/wire"
)

// The tests with a real Grid are in e2e, under `make test-grid`.
func TestAGridsAddressIsCheckedAndAWrongOneIsNamed(t *testing.T) {
	pool := NewPool(config.Home(t.TempDir()), func() config.Browser { return config.Default().Browser })
	t.Cleanup(func() { _ = pool.Close(t.Context()) })
	notAGrid := httptest.NewServer(http.NotFoundHandler())
	defer notAGrid.Close()
	for want, request := range map[string]wire.Pairing{
		"bobby secret set": {Grid: "http://ada:hunter2@127.0.0.1:4444"},
		"http or https":    {Grid: "127.0.0.1:4444"},
		"cannot be given":  {Grid: notAGrid.URL, URL: notAGrid.URL},
	} {
		request.ID, request.Engine = "farm", wire.Chromium
		if _, err := pool.Pair(request); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("pairing %+v gave %v, want %q", request, err, want)
		}
	}
	paired, err := pool.Pair(wire.Pairing{ID: "farm", Engine: wire.Chromium, Grid: notAGrid.URL})
	if err != nil || !paired.Grid || !strings.Contains(paired.Problem, "not a Selenium Grid's") {
		t.Errorf("pairing gave %+v, %v", paired, err)
	}
	if _, err := pool.Open(t.Context(), Request{Profile: "farm", Principal: "local"}); !wire.HasCode(err, wire.BrowserLaunchFailed) {
		t.Errorf("a session gave %v", err)
	}
}
