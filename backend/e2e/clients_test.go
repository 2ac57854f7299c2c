package e2e

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"bobby/backend/runtime/shoptest"
	"bobby/backend/wire"
)

// obj is a JSON object.
type obj = map[string]any

// The two generations of MCP: with a handshake and sessions, and without.
const (
	statefulMCP  = "2025-11-25"
	statelessMCP = "2026-07-28"
)

// agent is an MCP client.
type agent struct {
	t *testing.T
	*mcp.ClientSession
}

func connectAgent(t *testing.T, transport mcp.Transport, version string, options *mcp.ClientOptions) *agent {
	t.Helper()
	client := mcp.NewClient(&mcp.Implementation{Name: "e2e", Version: "1"}, options)
	session, err := client.Connect(context.WithoutCancel(t.Context()), transport, &mcp.ClientSessionOptions{ProtocolVersion: version})
	check(t, err)
	t.Cleanup(func() { session.Close() })
	return &agent{t, session}
}

func (h *home) stdioTransport(flags ...string) mcp.Transport {
	return &mcp.CommandTransport{Command: h.command(append([]string{"mcp-stdio"}, flags...)...)}
}

// stdio connects an agent through `bobby mcp-stdio`.
func (h *home) stdio(flags ...string) *agent {
	h.t.Helper()
	return connectAgent(h.t, h.stdioTransport(flags...), statefulMCP, nil)
}

// result is a tool's result.
type result struct {
	wire.Outcome
	text string
	raw  *mcp.CallToolResult
}

// code is the failure's code, or "" for none.
func (r result) code() wire.Code {
	if r.Error == nil {
		return ""
	}
	return r.Error.Code
}

// try is safe to call from any goroutine.
func (a *agent) try(ctx context.Context, tool string, args obj) (result, error) {
	raw, err := a.CallTool(ctx, &mcp.CallToolParams{Name: tool, Arguments: args})
	if err != nil {
		return result{}, err
	}
	r := result{raw: raw}
	if text, ok := raw.Content[0].(*mcp.TextContent); ok {
		r.text = text.Text
	}
	structured, err := json.Marshal(raw.StructuredContent)
	if err == nil {
		err = json.Unmarshal(structured, &r.Outcome)
	}
	return r, err
}

func (a *agent) call(tool string, args obj) result {
	a.t.Helper()
	r, err := a.try(a.t.Context(), tool, args)
	check(a.t, err)
	return r
}

// must is a call that has to complete.
func (a *agent) must(tool string, args obj) result {
	a.t.Helper()
	r := a.call(tool, args)
	if r.Status != wire.StatusCompleted {
		a.t.Fatalf("%s: %s", tool, r.text)
	}
	return r
}

// api is a client of the HTTP door.
type api struct {
	t           *testing.T
	url, bearer string
}

// api needs the runtime to be up.
func (h *home) api(bearer string) api { return api{h.t, h.status().URL, bearer} }

// RoundTrip adds the bearer.
func (c api) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	if c.bearer != "" {
		r.Header.Set("Authorization", "Bearer "+c.bearer)
	}
	return http.DefaultTransport.RoundTrip(r)
}

func (c api) mcpTransport() mcp.Transport {
	return &mcp.StreamableClientTransport{Endpoint: c.url + "/v1/mcp", HTTPClient: &http.Client{Transport: c}, MaxRetries: -1}
}

// response is a whole HTTP response.
type response struct {
	status int
	header http.Header
	body   []byte
}

// request sends a string body as it is, and any other as JSON. Headers are name, value pairs.
func (c api) request(method, path string, body any, headers ...string) *http.Request {
	c.t.Helper()
	var data []byte
	if text, isText := body.(string); isText {
		data = []byte(text)
	} else if body != nil {
		var err error
		data, err = json.Marshal(body)
		check(c.t, err)
	}
	request, err := http.NewRequestWithContext(c.t.Context(), method, c.url+path, bytes.NewReader(data))
	check(c.t, err)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = request.Header.Get("Host")
	return request
}

func (c api) do(method, path string, body any, headers ...string) response {
	c.t.Helper()
	answer, err := c.RoundTrip(c.request(method, path, body, headers...))
	check(c.t, err)
	defer answer.Body.Close()
	data, err := io.ReadAll(answer.Body)
	check(c.t, err)
	return response{answer.StatusCode, answer.Header, data}
}

// must returns the body of a request that has to get 200.
func (c api) must(method, path string, body any, headers ...string) []byte {
	c.t.Helper()
	r := c.do(method, path, body, headers...)
	if r.status != http.StatusOK {
		c.t.Fatalf("%s %s: %d %s", method, path, r.status, r.body)
	}
	return r.body
}

// open returns a new session with a page at url.
func (c api) open(url string) (sessionID, pageID string) {
	c.t.Helper()
	type created struct{ ID string }
	sessionID = decode[created](c.t, c.must("POST", "/v1/sessions", obj{})).ID
	return sessionID, decode[created](c.t, c.must("POST", "/v1/pages", obj{"sessionId": sessionID, "url": url})).ID
}

func envelope(sessionID, pageID string, family wire.Family, kind string, input obj) obj {
	return obj{
		"schemaVersion": 2, "commandId": uuid.NewString(), "workflowId": uuid.NewString(), "attemptId": uuid.NewString(),
		"sessionId": sessionID, "pageId": pageID, "deadline": time.Now().Add(patience),
		"command": obj{"kind": family, "input": obj{"kind": kind, "input": input}},
	}
}

// on addresses a tool's arguments to a page.
func on(handle string, args obj) obj {
	addressed := obj{"workflowHandle": handle}
	maps.Copy(addressed, args)
	return addressed
}

// newBasket is a page with one form, which fillName and placeOrder complete.
func newBasket(t *testing.T) *shoptest.Order { return shoptest.Start(t).Order("basket") }

func fillName() obj { return obj{"purpose": "name", "value": obj{"kind": "setText", "value": "Ada"}} }

func placeOrder() obj { return shoptest.Submit(int(patience.Milliseconds())) }
