package e2e

import (
	"context"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"bobby/backend/runtime/shoptest"
	"bobby/backend/wire"
)

// eachMCPDoor runs a test on stdio and on HTTP, in both generations of the protocol.
func eachMCPDoor(t *testing.T, test func(t *testing.T, h *home, name string, connect func(*mcp.ClientOptions) *agent)) {
	h := newHome(t)
	h.serve()
	for _, door := range []string{"stdio", "http"} {
		for _, version := range []string{statefulMCP, statelessMCP} {
			name := door + "-" + version
			t.Run(name, func(t *testing.T) {
				transport := h.api(h.token(name)).mcpTransport()
				if door == "stdio" {
					transport = h.stdioTransport("--agent", name)
				}
				test(t, h, name, func(options *mcp.ClientOptions) *agent { return connectAgent(t, transport, version, options) })
			})
		}
	}
}

func (a *agent) toolNames() []string {
	a.t.Helper()
	listed, err := a.ListTools(a.t.Context(), nil)
	check(a.t, err)
	var names []string
	for _, tool := range listed.Tools {
		names = append(names, tool.Name)
	}
	return names
}

func TestAFormCostsTwoCallsOnEveryMCPDoor(t *testing.T) {
	eachMCPDoor(t, func(t *testing.T, _ *home, _ string, connect func(*mcp.ClientOptions) *agent) {
		var reports atomic.Int64
		basket := newBasket(t)
		a := connect(&mcp.ClientOptions{ProgressNotificationHandler: func(context.Context, *mcp.ProgressNotificationClientRequest) { reports.Add(1) }})
		start := a.must("workflow_start", obj{"url": basket.URL})
		for _, want := range []string{start.WorkflowHandle, `> textbox "Name"`, `> button "Place order"`} {
			if !strings.Contains(start.text, want) {
				t.Errorf("the text lacks %s:\n%s", want, start.text)
			}
		}
		run := &mcp.CallToolParams{Name: "workflow_run", Arguments: on(start.WorkflowHandle, obj{"steps": []obj{
			{"tool": "intent_fill", "args": fillName()}, {"tool": "intent_submit_and_verify", "args": placeOrder()},
		}})}
		run.SetProgressToken("run")
		if done, err := a.CallTool(t.Context(), run); err != nil || done.IsError || basket.Posts() != 1 {
			t.Fatalf("%d orders after %+v, %v", basket.Posts(), done, err)
		}
		eventually(t, "a progress report", func() bool { return reports.Load() > 0 })

		if _, isImage := a.must("screenshot", on(start.WorkflowHandle, nil)).raw.Content[1].(*mcp.ImageContent); !isImage {
			t.Error("a screenshot came without its picture")
		}
		cancelAWait(t, a, start.WorkflowHandle, &reports)
		a.must("session_close", obj{"sessionId": start.SessionID})
	})
}

// cancelAWait cancels a long wait once it has reported progress, and sees it end in the runtime.
func cancelAWait(t *testing.T, a *agent, handle string, reports *atomic.Int64) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	wait := &mcp.CallToolParams{Name: "wait_for", Arguments: on(handle, shoptest.Shows("never", 300_000))}
	wait.SetProgressToken("wait")
	before := reports.Load()
	go a.CallTool(ctx, wait) //nolint:errcheck // it is cancelled
	eventually(t, "a heartbeat", func() bool { return reports.Load() > before })
	cancel()
	eventually(t, "the wait to end", func() bool {
		events := wire.EvidenceOf[wire.Events](a.must("events_read", nil).Evidence)[0].Events
		return slices.ContainsFunc(events, func(e wire.Event) bool { return e.Tool == "wait_for" })
	})
}

func TestListingRefusalAndRevocationOnEveryMCPDoor(t *testing.T) {
	eachMCPDoor(t, func(t *testing.T, h *home, name string, connect func(*mcp.ClientOptions) *agent) {
		var changed atomic.Bool
		a := connect(&mcp.ClientOptions{ToolListChangedHandler: func(context.Context, *mcp.ToolListChangedRequest) { changed.Store(true) }})
		if core := a.toolNames(); !slices.Contains(core, "intent_fill") || slices.Contains(core, "runtime_info") {
			t.Errorf("the core set is %v", core)
		}
		a.must("runtime_info", nil) // unlisted, but callable
		a.must("toolset_select", obj{"toolset": "full"})
		eventually(t, "word that the list changed", changed.Load)
		if full := a.toolNames(); !slices.Contains(full, "runtime_info") || slices.Contains(full, "evaluate_javascript") {
			t.Errorf("the full set is %v", full)
		}

		bad := a.call("intent_fill", obj{"purpose": "p", "value": "hunter2"})
		if !bad.raw.IsError || bad.code() != wire.InvalidRequest || !strings.Contains(bad.text, "value") || strings.Contains(bad.text, "hunter2") {
			t.Errorf("a bad argument gave %s", bad.text)
		}

		h.must("token", "revoke", name)
		if after, err := a.try(t.Context(), "session_list", nil); err == nil && after.code() != wire.AuthenticationFailed {
			t.Errorf("a revoked agent got %s", after.text)
		}
	})
}

func TestStdioFlagsAndEnvironmentShapeOnlyTheirConnection(t *testing.T) {
	h := newHome(t)
	plainEnv := h.env
	h.env = append(slices.Clone(plainEnv), "BOBBY_MCP_TOOLSET=full")
	if names := h.stdio("--vision").toolNames(); !slices.Contains(names, "extract_structured") {
		t.Errorf("with vision and the full set: %v", names)
	}
	h.env = plainEnv
	plain := h.stdio()
	info := wire.EvidenceOf[wire.RuntimeInfo](plain.must("runtime_info", nil).Evidence)[0]
	if info.Principal != "local" || slices.Contains(info.Capabilities, "vision:assist") || slices.Contains(plain.toolNames(), "events_read") {
		t.Errorf("a plain connection has %+v and %v", info, plain.toolNames())
	}

	h.token("reader", "--capabilities", "page:read,authority:admin")
	reader := h.stdio("--agent", "reader")
	if names := reader.toolNames(); slices.Contains(names, "intent_fill") || !slices.Contains(names, "inspect") {
		t.Errorf("a reader sees %v", names)
	}
	if got := reader.call("workflow_start", nil).code(); got != wire.MissingCapability {
		t.Errorf("a reader's workflow_start gave %q", got)
	}
}
