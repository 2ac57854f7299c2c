package e2e

import (
	"slices"
	"strings"
	"testing"

	"bobby/backend/wire"
)

func TestTheBridgeSurvivesACrashAndNeverResendsASubmit(t *testing.T) {
	h, basket := newHome(t), newBasket(t)
	a := h.stdio()
	a.must("toolset_select", nil)
	handle := a.must("workflow_start", obj{"url": basket.URL}).WorkflowHandle
	a.must("intent_fill", on(handle, fillName()))
	defer basket.Hold()()
	submitted := make(chan result)
	go func() {
		r, _ := a.try(t.Context(), "intent_submit_and_verify", on(handle, placeOrder()))
		submitted <- r
	}()
	eventually(t, "the order", func() bool { return basket.Posts() == 1 })
	h.kill()
	if r := <-submitted; r.Status != wire.StatusNeedsReconciliation {
		t.Errorf("the submit in flight gave %q", r.text)
	}

	if got := a.call("inspect", on(handle, nil)).code(); got != wire.NotFound {
		t.Errorf("the old handle gave %q", got)
	}
	if !slices.Contains(a.toolNames(), "hover") || basket.Posts() != 1 {
		t.Errorf("after the restart: %d orders, tools %v", basket.Posts(), a.toolNames())
	}
}

func TestAPingDoesNotUndoAStop(t *testing.T) {
	h := newHome(t)
	a := h.stdio()
	h.must("stop")
	check(t, a.Ping(t.Context(), nil))
	if h.status().Running {
		t.Error("a ping started the runtime")
	}
	a.must("runtime_info", nil)
}

func TestAMalformedLineCostsOnlyItself(t *testing.T) {
	lines := []string{
		`{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"sh","version":"1"}}}`,
		`{"jsonrpc":"2.0","method":"notifications/initialized"}` + "\r",
		``, `not json`, `[]`,
		`{"method":"tools/call","params":{"id":5,"name":"` + strings.Repeat("x", 17<<20) + `"},"jsonrpc":"2.0","id":7}`,
		`{"jsonrpc":"2.0","id":"deep","method":"tools/call","params":` + strings.Repeat("[", 20_000) + strings.Repeat("]", 20_000) + `}`,
		`{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"runtime_info"}}`,
	}
	ended := newHome(t).runWith(strings.Join(lines, "\n"), "mcp-stdio")
	for _, want := range []string{`"code":-32700`, `"code":-32600`, `"id":7,"error"`, `"id":"deep","error"`, `"serverInfo"`, `"status":"completed"`} {
		if ended.code != 0 || !strings.Contains(ended.stdout, want) {
			t.Errorf("no %s in %+v", want, ended)
		}
	}
}
