package runtime

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"testing"
	"time"

	"bobby/backend/auth"
	"bobby/backend/browser/browsertest"
	"bobby/backend/config"
	"bobby/backend/runtime/command"
	"bobby/backend/runtime/limit"
	"bobby/backend/runtime/services"
	"bobby/backend/runtime/shoptest"
	"bobby/backend/wire"
)

// obj is a JSON object.
type obj = map[string]any

// Times in milliseconds: one that a loaded machine meets, and one for what must not happen.
const (
	patienceMs = 30_000
	briefMs    = 200
)

// common is the runtime of the tests that need none of their own. Each is a
// different principal in it.
var common *Runtime

func TestMain(m *testing.M) {
	code := browsertest.Run(m)
	if common != nil {
		if err := common.Close(context.Background()); err != nil {
			fmt.Fprintln(os.Stderr, err)
			code = 1
		}
		_ = os.RemoveAll(string(common.Home()))
	}
	os.Exit(code)
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func openAt(t *testing.T, home config.Home, limits limit.Limits) *Runtime {
	t.Helper()
	must(t, home.Ensure())
	file, err := config.Open(home.ConfigFile())
	must(t, err)
	must(t, file.Edit(func(c *config.Config) {
		c.Server.Port, c.Browser.Executable = 0, browsertest.Chromium.Executable(t)
	}))
	rt, err := open(services.Options{Home: home, Config: file, Version: "test"}, limits)
	must(t, err)
	return rt
}

func commonRuntime(t *testing.T) *Runtime {
	t.Helper()
	if common == nil {
		dir, err := os.MkdirTemp("", "runtime-") //nolint:usetesting // it outlives the test
		must(t, err)
		common = openAt(t, config.Home(dir), limit.Default)
	}
	return common
}

// ownRuntime runs until the test ends.
func ownRuntime(t *testing.T, home config.Home, limits limit.Limits) *Runtime {
	t.Helper()
	rt := openAt(t, home, limits)
	t.Cleanup(func() { must(t, rt.Close(context.Background())) })
	return rt
}

// agent calls tools as a door would, on the page that it started last.
type agent struct {
	t  *testing.T
	rt *Runtime
	command.Caller
	started wire.Outcome
}

func newAgent(t *testing.T, extra ...wire.Capability) *agent {
	t.Helper()
	return agentOf(t, commonRuntime(t), t.Name(), extra...)
}

func agentOf(t *testing.T, rt *Runtime, name string, extra ...wire.Capability) *agent {
	t.Cleanup(func() { rt.EndSessionsOf(name) })
	return &agent{t: t, rt: rt, Caller: command.Caller{Principal: auth.Agent(name, extra...)}}
}

// try is safe to call from any goroutine. Later arguments override earlier ones.
func (a *agent) try(ctx context.Context, tool string, args ...obj) wire.Outcome {
	merged := obj{}
	if wire.ToolNamed(tool).OnPage {
		merged["workflowHandle"] = a.started.WorkflowHandle
	}
	for _, more := range args {
		maps.Copy(merged, more)
	}
	data, err := json.Marshal(merged)
	if err != nil {
		return wire.Refused(err)
	}
	call, err := wire.DecodeCall(tool, data)
	if err != nil {
		return wire.Refused(err)
	}
	outcome, err := a.rt.Execute(ctx, a.Caller, call)
	if err != nil {
		return wire.Refused(err)
	}
	return outcome
}

// later starts a call, and returns the way to wait for its outcome.
func (a *agent) later(ctx context.Context, tool string, args ...obj) func() wire.Outcome {
	ended := make(chan wire.Outcome, 1)
	go func() { ended <- a.try(ctx, tool, args...) }()
	return func() wire.Outcome { return <-ended }
}

func (a *agent) call(tool string, args ...obj) wire.Outcome {
	return a.try(a.t.Context(), tool, args...)
}

// must is a call that has to complete.
func (a *agent) must(tool string, args ...obj) wire.Outcome {
	a.t.Helper()
	return wantStatus(a.t, a.call(tool, args...), wire.StatusCompleted)
}

// refused is a call that has to end with a code.
func (a *agent) refused(code wire.Code, tool string, args ...obj) wire.Outcome {
	a.t.Helper()
	return wantCode(a.t, a.call(tool, args...), code)
}

func (a *agent) start(url string, args ...obj) wire.Outcome {
	a.t.Helper()
	a.started = a.must("workflow_start", append(args, obj{"url": url})...)
	return a.started
}

// order opens a basket in a new shop.
func (a *agent) order() *shoptest.Order {
	a.t.Helper()
	order := shoptest.Start(a.t).Order("1")
	a.start(order.URL)
	return order
}

// inFlight waits until the agent has that many calls in the runtime.
func (a *agent) inFlight(calls int) {
	a.t.Helper()
	eventually(a.t, "calls to arrive", func() bool {
		return a.rt.Gate.InFlight(a.Principal.Name) == calls
	})
}

func (a *agent) envelope(kind string, input obj) obj {
	return obj{
		"schemaVersion": 2, "commandId": "command-1", "workflowId": a.started.WorkflowID, "attemptId": "attempt-1",
		"sessionId": a.started.SessionID, "pageId": a.started.PageID, "deadline": time.Now().Add(time.Minute),
		"command": obj{"kind": "intent", "input": obj{"kind": kind, "input": input}},
	}
}

func wantStatus(t *testing.T, outcome wire.Outcome, status wire.Status) wire.Outcome {
	t.Helper()
	if outcome.Status != status {
		t.Fatalf("want %s, got %s", status, asJSON(outcome))
	}
	return outcome
}

func wantCode(t *testing.T, outcome wire.Outcome, code wire.Code) wire.Outcome {
	t.Helper()
	if outcome.Error == nil || outcome.Error.Code != code || outcome.Error.Repair == "" {
		t.Fatalf("want %s with a repair, got %s", code, asJSON(outcome))
	}
	return outcome
}

func wantPosts(t *testing.T, order *shoptest.Order, posts int) {
	t.Helper()
	if got := order.Posts(); got != posts {
		t.Fatalf("the shop got %d orders, want %d", got, posts)
	}
}

// sole returns the one piece of evidence of a type.
func sole[T wire.Evidence](t *testing.T, outcome wire.Outcome) T {
	t.Helper()
	found := wire.EvidenceOf[T](outcome.Evidence)
	if len(found) != 1 {
		t.Fatalf("want one %T in %s", *new(T), asJSON(outcome))
	}
	return found[0]
}

func asJSON(value any) string {
	data, _ := json.Marshal(value)
	return string(data)
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for limit := time.Now().Add(patienceMs * time.Millisecond); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(limit) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

func setText(purpose, value string) obj {
	return obj{"purpose": purpose, "value": obj{"kind": "setText", "value": value}}
}

func stepList(toolsAndArgs ...any) obj {
	var list []obj
	for i := 0; i < len(toolsAndArgs); i += 2 {
		list = append(list, obj{"tool": toolsAndArgs[i], "args": toolsAndArgs[i+1]})
	}
	return obj{"steps": list}
}
