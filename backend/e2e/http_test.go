package e2e

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"bobby/backend/api/httpapi"
	"bobby/backend/api/mcpserver"
	"bobby/backend/wire"
)

func (r response) wantRefusal(t *testing.T, what string, status int, code wire.Code) {
	t.Helper()
	if failure := decode[httpapi.Refusal](t, r.body).Error; r.status != status || failure.Code != code || failure.Repair == "" {
		t.Errorf("%s: %d %s, want %d %s", what, r.status, r.body, status, code)
	}
}

// conforming returns a body once it has passed the OpenAPI schema of that name.
func conforming(t *testing.T, name string, body []byte) []byte {
	t.Helper()
	const prefix = "#/components/schemas/"
	document, err := json.Marshal(obj{"$ref": prefix + name, "$defs": httpapi.Schemas()})
	check(t, err)
	schema := decode[jsonschema.Schema](t, bytes.ReplaceAll(document, []byte(prefix), []byte("#/$defs/")))
	resolved, err := schema.Resolve(nil)
	check(t, err)
	if err := resolved.Validate(decode[any](t, body)); err != nil {
		t.Errorf("%s is not a valid %s: %v", body, name, err)
	}
	return body
}

func TestAFormIsSubmittedOnceOverHTTP(t *testing.T) {
	h, basket := newHome(t), newBasket(t)
	h.serve()
	c := h.api(h.token("script"))
	session, page := c.open(basket.URL)
	submit := func(command obj, headers ...string) wire.Outcome {
		sent, err := json.Marshal(command)
		check(t, err)
		body := c.must("POST", "/v1/commands", string(conforming(t, "Envelope", sent)), headers...)
		return decode[wire.Outcome](t, conforming(t, "Outcome", body))
	}

	missing := submit(envelope(session, page, wire.FamilyIntent, "locate", obj{"purpose": "passport number", "timeoutMs": 0}))
	if missing.Status != wire.StatusFailed {
		t.Errorf("a command that ran and failed gave %+v", missing)
	}
	submit(envelope(session, page, wire.FamilyIntent, "fill", fillName()))
	ask := url.Values{"sessionId": {session}, "pageId": {page}, "description": {"Name field"}}
	if answer := decode[wire.Outcome](t, conforming(t, "Outcome", c.must("GET", "/v1/context/ask?"+ask.Encode(), nil))); answer.Target == nil {
		t.Errorf("memory answered %+v", answer)
	}
	for _, key := range []string{url.PathEscape("http://127.0.0.1"), "http://127.0.0.1"} {
		conforming(t, "RememberedSite", c.must("GET", "/v1/context/site/"+key, nil))
	}

	input := placeOrder()
	input["autoCheckpoint"] = false
	order := envelope(session, page, wire.FamilyIntent, "submitAndVerify", input)
	workflow, _ := order["workflowId"].(string)
	conforming(t, "Checkpoint", c.must("POST", "/v1/checkpoints", obj{"sessionId": session, "pageId": page, "workflowId": workflow}))
	first, again := submit(order, "Idempotency-Key", "order-1"), submit(order, "Idempotency-Key", "order-1")
	if first.Status != wire.StatusCompleted || !again.Replayed || basket.Posts() != 1 {
		t.Errorf("%d orders after %+v and %+v", basket.Posts(), first, again)
	}
	shot := envelope(session, page, wire.FamilyPrimitive, "screenshot", obj{})
	c.do("POST", "/v1/commands", shot, "Idempotency-Key", "order-1").wantRefusal(t, "another body", 409, wire.IdempotencyConflict)
	conforming(t, "Recovery", c.must("GET", "/v1/recovery/"+workflow, nil))
	conforming(t, "Events", c.must("GET", "/v1/events?after=0&limit=50", nil))

	artifact := "/v1/artifacts/" + wire.EvidenceOf[wire.Picture](submit(shot).Evidence)[0].ArtifactID
	if !bytes.HasPrefix(c.must("GET", artifact, nil), []byte("\x89PNG")) {
		t.Error("the artifact is not a PNG")
	}
	stranger := h.api(h.token("stranger"))
	stranger.do("GET", artifact, nil).wantRefusal(t, "another's artifact", 404, wire.NotFound)
	stranger.do("POST", "/v1/commands", shot).wantRefusal(t, "another's page", 404, wire.NotFound)
	stranger.do("DELETE", "/v1/sessions/"+session, nil).wantRefusal(t, "another's session", 404, wire.NotFound)
	c.must("DELETE", "/v1/sessions/"+session, nil)
	if left := string(c.must("GET", "/v1/sessions", nil)); left != "[]" {
		t.Errorf("sessions left: %s", left)
	}
}

func TestEveryRouteIsBehindTheGuards(t *testing.T) {
	h := newHome(t)
	own := h.serve().URL
	c, anonymous := h.api(h.token("script")), h.api("")
	paths := decode[struct{ Paths map[string]obj }](t, c.must("GET", "/v1/openapi.json", nil)).Paths
	paths[httpapi.MCPPath] = obj{"get": nil, "post": nil}
	for template, methods := range paths {
		path := regexp.MustCompile(`\{\w+\}`).ReplaceAllString(template, "x")
		for method := range methods {
			method = strings.ToUpper(method)
			for _, origin := range []string{"https://example.test", "http://127.0.0.1:1", "null"} {
				c.do(method, path, nil, "Origin", origin).wantRefusal(t, path+" from "+origin, 403, wire.PolicyDenied)
			}
			c.do(method, path, nil, "Host", "example.test").wantRefusal(t, path+" by another name", 403, wire.PolicyDenied)
			if path != "/healthz" {
				anonymous.do(method, path, nil).wantRefusal(t, path+" with no bearer", 401, wire.AuthenticationFailed)
			}
		}
	}
	if health := string(anonymous.must("GET", "/healthz", nil, "Origin", own)); health != `{"ok":true}` {
		t.Errorf("healthz says %s", health)
	}
}

func TestARefusalHasItsStatus(t *testing.T) {
	h := newHome(t)
	h.serve()
	c, reader := h.api(h.token("script")), h.api(h.token("reader", "--capabilities", "session:read"))
	huge, locate := strings.Repeat(" ", wire.MaxBodyBytes+1), envelope("s", "p", wire.FamilyIntent, "locate", obj{"purpose": "p"})
	c.do("POST", "/v1/commands", huge).wantRefusal(t, "a huge body", 413, wire.ResourceExhausted)
	c.do("POST", httpapi.MCPPath, huge).wantRefusal(t, "a huge MCP body", 413, wire.ResourceExhausted)
	c.do("POST", "/v1/commands", "{").wantRefusal(t, "broken JSON", 422, wire.InvalidRequest)
	c.do("POST", "/v1/commands", locate, "Idempotency-Key", strings.Repeat("k", 129)).wantRefusal(t, "a long key", 422, wire.InvalidRequest)
	c.do("POST", "/v1/commands", envelope("s", "p", wire.FamilyIntent, "click", obj{})).wantRefusal(t, "the wrong family", 422, wire.InvalidRequest)
	c.do("GET", "/v1/events?after=soon", nil).wantRefusal(t, "a bad cursor", 422, wire.InvalidRequest)
	c.do("POST", "/v1/commands", locate).wantRefusal(t, "no such session", 404, wire.NotFound)
	c.do("GET", "/v1/nothing", nil).wantRefusal(t, "no such route", 404, wire.NotFound)
	c.do("GET", "/v1/tokens", nil).wantRefusal(t, "not an admin", 403, wire.MissingCapability)
	reader.do("POST", "/v1/sessions", nil).wantRefusal(t, "a reader's write", 403, wire.MissingCapability)
	reader.do("POST", "/v1/commands", locate).wantRefusal(t, "a reader's intent", 403, wire.MissingCapability)

	full := c.do("POST", "/v1/sessions", nil)
	for tries := 0; full.status == http.StatusOK && tries < 1000; tries++ {
		full = c.do("POST", "/v1/sessions", nil)
	}
	if full.wantRefusal(t, "too many sessions", 429, wire.ResourceExhausted); full.header.Get("Retry-After") == "" {
		t.Error("429 came without Retry-After")
	}
}

func TestAnEventStreamRunsUntilAnAdminRevokesItsBearer(t *testing.T) {
	h := newHome(t)
	h.serve()
	admin := h.api(h.token("admin", "--capabilities", "authority:admin"))
	c := h.api(decode[wire.IssuedToken](t, admin.must("POST", "/v1/tokens", obj{"name": "watcher"})).Bearer)
	stream, err := c.RoundTrip(c.request("GET", "/v1/events?stream=1", nil))
	check(t, err)
	defer stream.Body.Close()
	c.must("POST", "/v1/sessions", nil)
	lines := bufio.NewReader(stream.Body)
	for line := ""; !strings.Contains(line, string(wire.EventSessionOpened)); {
		line, err = lines.ReadString('\n')
		check(t, err)
	}
	admin.must("DELETE", "/v1/tokens/watcher", nil)
	if rest, err := io.ReadAll(lines); err != nil || bytes.Contains(rest, []byte("data:")) || h.status().Sessions != 0 {
		t.Errorf("after the revocation: %q, %v, %+v", rest, err, h.status())
	}
}

func TestAnMCPSessionIsOnlyItsOwnersToUse(t *testing.T) {
	h := newHome(t)
	h.serve()
	session := connectAgent(t, h.api(h.token("first")).mcpTransport(), statefulMCP, nil).ID()
	if r := h.api(h.token("second")).do("DELETE", httpapi.MCPPath, nil, "Mcp-Session-Id", session); r.status != http.StatusForbidden {
		t.Errorf("got %d %s", r.status, r.body)
	}
}

func TestAbandonedMCPSessionsMakeWayForNewOnes(t *testing.T) {
	h := newHome(t)
	h.serve()
	c := h.api(h.token("script"))
	send := func(session, method string, params obj) response {
		return c.do("POST", httpapi.MCPPath, obj{"jsonrpc": "2.0", "id": 1, "method": method, "params": params},
			"Content-Type", "application/json", "Accept", "application/json, text/event-stream", "Mcp-Session-Id", session)
	}
	open := func() string {
		return send("", "initialize", obj{"protocolVersion": statefulMCP, "clientInfo": obj{"name": "e2e"}}).header.Get("Mcp-Session-Id")
	}
	inUse, abandoned := open(), open()
	for range mcpserver.MaxHTTPSessions - 1 {
		if r := send(inUse, "ping", obj{}); r.status != http.StatusOK {
			t.Fatalf("a session in use got %d %s", r.status, r.body)
		}
		open()
	}
	eventually(t, "the abandoned session to close", func() bool { return send(abandoned, "ping", obj{}).status == http.StatusNotFound })
}
