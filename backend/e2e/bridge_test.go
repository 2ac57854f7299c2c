package e2e

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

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
	if !slices.Contains(a.toolNames(), "events_read") || basket.Posts() != 1 {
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

func TestASubscriptionOutlivesAStopAndDoesNotUndoIt(t *testing.T) {
	h := newHome(t)
	client := h.rawClient()
	client.send(`"id":1,"method":"subscriptions/listen"`, `"notifications":{"toolsListChanged":true}`)
	client.await("subscriptions/acknowledged")
	h.must("stop")
	client.send(`"id":2,"method":"subscriptions/listen"`, `"notifications":{"toolsListChanged":true}`)
	client.send(`"id":3,"method":"ping"`, `"_":0`)
	if next := client.await(""); !strings.Contains(next, `"id":3,"result":{"resultType":"complete"}`) || h.status().Running {
		t.Errorf("after a stop the client heard %s, and the status is %+v", next, h.status())
	}

	client.send(`"id":4,"method":"tools/call"`, `"name":"toolset_select"`)
	client.await("tools/list_changed")

	client.send(`"id":5,"method":"tools/call"`, `"name":"events_read","arguments":{"after":0,"waitMs":20000}`)
	client.send(`"id":6,"method":"tools/call"`, `"name":"runtime_info"`)
	client.await(`"id":6`)
	h.kill()
	if lost := client.await(`"id":5`); !strings.Contains(lost, `"resultType":"complete"`) || strings.Contains(lost, "structuredContent") {
		t.Errorf("the bridge's own result is %s", lost)
	}
}

// rawClient speaks the stateless protocol line by line, under the name of a model's host.
type rawClient struct {
	t     *testing.T
	in    io.Writer
	lines *bufio.Scanner
}

func (h *home) rawClient() rawClient {
	cmd := h.command("mcp-stdio")
	in, err := cmd.StdinPipe()
	check(h.t, err)
	out, err := cmd.StdoutPipe()
	check(h.t, err)
	check(h.t, cmd.Start())
	giveUp := time.AfterFunc(patience, func() { in.Close() })
	h.t.Cleanup(func() {
		giveUp.Stop()
		in.Close()
		_ = cmd.Wait() // its exit is not under test
	})
	return rawClient{h.t, in, bufio.NewScanner(out)}
}

func (c rawClient) send(head, params string) {
	const meta = `"io.modelcontextprotocol/protocolVersion":"` + statelessMCP + `","io.modelcontextprotocol/clientCapabilities":{},` +
		`"io.modelcontextprotocol/clientInfo":{"name":"claude-code","version":"1"}`
	_, err := fmt.Fprintf(c.in, `{"jsonrpc":"2.0",%s,"params":{%s,"_meta":{%s}}}`+"\n", head, params, meta)
	check(c.t, err)
}

// await returns the next line that holds the text.
func (c rawClient) await(text string) string {
	c.t.Helper()
	for c.lines.Scan() {
		if strings.Contains(c.lines.Text(), text) {
			return c.lines.Text()
		}
	}
	c.t.Fatalf("the bridge never sent %s", text)
	return ""
}

func TestResultsAreTextAloneWhenAskedFor(t *testing.T) {
	h := newHome(t)
	h.env = append(h.env, "BOBBY_MCP_RESULTS=text")
	if r := h.stdio().call("session_list", nil); r.raw.StructuredContent != nil || r.text != "completed" {
		t.Errorf("got %+v", r.raw)
	}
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
