//go:build conformance

package e2e

import (
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os/exec"
	"testing"

	"bobby/backend/api/httpapi"
)

// The suite's other scenarios call tools, prompts and resources of its own
// sample server, or need capabilities that bobby does not declare.
var applicableScenarios = []string{
	"server-initialize", "ping", "logging-set-level", "tools-list", "resources-list", "prompts-list",
	"server-sse-multiple-streams", "dns-rebinding-protection",
}

// This test is behind a tag because the suite needs Node 22 and the npm registry.
func TestTheOfficialMCPConformanceSuite(t *testing.T) {
	h := newHome(t)
	h.serve()
	endpoint := withBearer(t, h.api(h.token("suite"))) + httpapi.MCPPath
	for _, scenario := range applicableScenarios {
		t.Run(scenario, func(t *testing.T) {
			suite := exec.CommandContext(t.Context(), "npx", "--yes", "@modelcontextprotocol/conformance@0.1.16", "server", "--url", endpoint, "--scenario", scenario)
			suite.Dir = t.TempDir()
			if report, err := suite.CombinedOutput(); err != nil {
				t.Errorf("%v\n%s", err, report)
			}
		})
	}
}

// withBearer fronts the API for a client that can send no bearer. It turns its
// own address into bobby's, and passes any other Host or Origin on unchanged.
func withBearer(t *testing.T, c api) string {
	target, err := url.Parse(c.url)
	check(t, err)
	front := httptest.NewUnstartedServer(nil)
	own := front.Listener.Addr().String()
	front.Config.Handler = &httputil.ReverseProxy{Transport: c, Rewrite: func(r *httputil.ProxyRequest) {
		if r.SetURL(target); r.In.Host != own {
			r.Out.Host = r.In.Host
		}
		if r.In.Header.Get("Origin") == "http://"+own {
			r.Out.Header.Set("Origin", c.url)
		}
	}}
	front.Start()
	t.Cleanup(front.Close)
	return front.URL
}
