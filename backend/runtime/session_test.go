package runtime

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"bobby/backend/auth"
	"bobby/backend/config"
	"bobby/backend/runtime/inputs"
	"bobby/backend/runtime/limit"
	"bobby/backend/runtime/shoptest"
	"bobby/backend/wire"
)

func (a *agent) sessions() int { return len(a.must("session_list").Evidence) }

func TestWhatBelongsToAnotherPrincipalIsNotFound(t *testing.T) {
	a := newAgent(t)
	a.order()
	picture := sole[wire.Picture](t, a.must("screenshot"))
	b := agentOf(t, a.rt, "another agent")
	b.started = a.started
	session := obj{"sessionId": a.started.SessionID}

	b.refused(wire.NotFound, "inspect")
	b.refused(wire.NotFound, "command_execute", obj{"envelope": b.envelope("locate", obj{"purpose": "Name"})})
	b.refused(wire.NotFound, "recovery_status", obj{"workflowId": a.started.WorkflowID})
	for _, tool := range []string{"page_list", "page_open", "session_close"} {
		b.refused(wire.NotFound, tool, session)
	}
	if b.sessions() != 0 || strings.Contains(asJSON(b.must("events_read")), a.started.SessionID) {
		t.Error("another agent's session shows in a list")
	}
	if _, _, err := a.rt.Artifact(b.Principal, picture.ArtifactID); !wire.HasCode(err, wire.NotFound) {
		t.Errorf("another agent's artifact: %v", err)
	}
	if mediaType, data, err := a.rt.Artifact(a.Principal, picture.ArtifactID); err != nil || mediaType != "image/png" || !slices.Equal(data, picture.PNG) {
		t.Errorf("its own artifact: %s, %v", mediaType, err)
	}
}

func TestCapabilitiesHoldInsideRunsAndEnvelopes(t *testing.T) {
	a := newAgent(t)
	order := a.order()
	a.Principal = auth.Principal{Name: a.Principal.Name, Capabilities: []wire.Capability{wire.CapPageRead}}
	run := a.refused(wire.MissingCapability, "workflow_run", stepList("inspect", obj{}, submitTool, placeOrder, "inspect", obj{}))
	if len(run.Steps) != 2 || run.Steps[0].Status != wire.StatusCompleted {
		t.Errorf("the run did not stop at its second step: %s", asJSON(run))
	}
	a.refused(wire.MissingCapability, "command_execute", obj{"envelope": a.envelope("submitAndVerify", placeOrder)})
	wantPosts(t, order, 0)
}

func TestScriptsNeedTheCapabilityAndTheSessionsConsent(t *testing.T) {
	a := newAgent(t, wire.CapJavaScriptEvaluate)
	sum := obj{"expression": "1 + 1"}
	a.start("")
	wantStatus(t, a.call("evaluate_javascript", sum), wire.StatusPolicyDenied)
	a.start("", obj{"executionPolicy": obj{"javascriptEvaluation": true}})
	if value := sole[wire.ScriptResult](t, a.must("evaluate_javascript", sum)).Value; string(value) != "2" {
		t.Errorf("1 + 1 = %s", value)
	}
	a.Principal = auth.Agent(a.Principal.Name)
	a.refused(wire.MissingCapability, "evaluate_javascript", sum)
}

func TestARunChecksAllItsStepsFirst(t *testing.T) {
	a := newAgent(t)
	order := a.order()
	for tool, args := range map[string]obj{"intent_fill": {}, "session_list": {}, "workflow_run": stepList("inspect", obj{}), "fly": {}} {
		outcome := a.refused(wire.InvalidRequest, "workflow_run", stepList(submitTool, placeOrder, tool, args))
		if !strings.HasPrefix(outcome.Error.Message, "steps[1]") {
			t.Errorf("%s: the message does not name the step: %s", tool, outcome.Error.Message)
		}
	}
	wantPosts(t, order, 0)
}

func TestANewPageGetsOneGlance(t *testing.T) {
	a, shop := newAgent(t), shoptest.Start(t)
	if glance := sole[wire.Glance](t, a.start(shop.Order("1").URL)); glance.Title != "Basket" {
		t.Errorf("glance = %s", asJSON(glance))
	}
	if outcome := a.must("intent_fill", setText("Name", "Ada")); len(wire.EvidenceOf[wire.Glance](outcome.Evidence)) != 0 {
		t.Error("a fill on the same page has a glance")
	}
	run := a.must("workflow_run", stepList("navigate", obj{"url": shop.Page("<title>One</title>")}, "navigate", obj{"url": shop.Page("<title>Two</title>")}))
	if sole[wire.Glance](t, run).Title != "Two" || strings.Count(asJSON(run), `"glance"`) != 1 {
		t.Errorf("want one glance, at the last page: %s", asJSON(run))
	}
}

func TestARunGoesOnInTheTabThatItFollowed(t *testing.T) {
	a, shop := newAgent(t), shoptest.Start(t)
	order := shop.Order("1")
	opener := a.start(shop.Page(`<a target="_blank" href="/order/1">Basket</a>`))
	run := a.must("workflow_run", stepList(
		"intent_follow", obj{"purpose": "Basket", "expectedDestination": shoptest.Shows("Place order", patienceMs)},
		submitTool, placeOrder,
	))
	wantPosts(t, order, 1)
	session := obj{"sessionId": opener.SessionID}
	pages := wire.EvidenceOf[wire.Page](a.must("page_list", session).Evidence)
	if len(pages) != 2 || pages[1].WorkflowHandle != run.WorkflowHandle || pages[1].Title != "Basket" {
		t.Fatalf("the run gave %s, and the pages are %s", run.WorkflowHandle, asJSON(pages))
	}
	a.must("page_activate")
	a.must("page_close")
	a.refused(wire.NotFound, "inspect")
	a.must("inspect", obj{"workflowHandle": run.WorkflowHandle})
}

func TestAHungPageCostsOnlyItsOwnCalls(t *testing.T) {
	a, shop := newAgent(t), shoptest.Start(t)
	hang := `<button>Go</button><script>onload = () => setTimeout(() => { navigator.sendBeacon("/order/hung"); for (;;); }, 200)</script>`
	hung := a.start(shop.Page(hang))
	<-shop.Order("hung").Placed
	envelope := a.envelope("locate", obj{"purpose": "Go"})
	envelope["deadline"] = time.Now().Add(time.Second)
	a.refused(wire.DeadlineExceeded, "command_execute", obj{"envelope": envelope})

	waiting := a.later(t.Context(), "wait_for", shoptest.Shows("never", patienceMs))
	a.inFlight(1)
	a.must("session_close", obj{"sessionId": hung.SessionID})
	wantCode(t, waiting(), wire.BrowserCommandFailed)
	a.order()
	a.must(submitTool, placeOrder)
}

func TestAFailedStartLeavesNoSession(t *testing.T) {
	a, shop := newAgent(t), shoptest.Start(t)
	a.refused(wire.NavigationFailed, "workflow_start", obj{"url": shop.URL("/broken")})
	a.refused(wire.InvalidRequest, "workflow_start", obj{"url": "shop"})
	a.refused(wire.NotFound, "workflow_start", obj{"profile": "unpaired"})
	if open := a.sessions(); open != 0 {
		t.Errorf("%d sessions are open", open)
	}
}

func TestSessionsEndWithTheirConnectionOrAfterIdling(t *testing.T) {
	limits := limit.Default
	limits.SessionIdle, limits.SweepEvery = 50*time.Millisecond, 10*time.Millisecond
	a := agentOf(t, ownRuntime(t, config.Home(t.TempDir()), limits), "local")
	connection := a.rt.Connect()
	a.Connection = connection
	connected := a.must("session_create")
	a.Connection = nil
	a.must("session_create")

	eventually(t, "the idle session to end", func() bool { return a.sessions() == 1 })
	if left := sole[wire.Session](t, a.must("session_list")); left.ID != connected.SessionID {
		t.Error("the connection's session was the one to end")
	}
	if connection.Close(); a.sessions() != 0 {
		t.Error("a session outlived its connection")
	}
}

func TestPastALimitComesARefusal(t *testing.T) {
	limits := limit.Default
	limits.SessionsPerAgent, limits.Sessions, limits.PagesPerSession, limits.CallsPerAgent = 2, 3, 2, 2
	a := agentOf(t, ownRuntime(t, config.Home(t.TempDir()), limits), "local")
	b := agentOf(t, a.rt, "another agent")
	session := obj{"sessionId": a.start(shoptest.Start(t).Page(`<button onclick="open('/order/1')">More</button>`)).SessionID}

	spare := a.must("session_create")
	a.refused(wire.ResourceExhausted, "session_create")
	b.must("session_create")
	b.refused(wire.ResourceExhausted, "session_create")
	a.must("session_close", obj{"sessionId": spare.SessionID})
	b.must("session_create")

	a.must("page_open", session)
	a.refused(wire.ResourceExhausted, "page_open", session)
	a.must("click", obj{"selector": "button"})
	if pages := a.must("page_list", session).Evidence; len(pages) != 2 {
		t.Errorf("a popup got past the limit: %s", asJSON(pages))
	}

	ctx, cancel := context.WithCancel(t.Context())
	first, second := a.later(ctx, "wait_for", shoptest.Shows("never", patienceMs)), a.later(ctx, "wait_for", shoptest.Shows("never", patienceMs))
	a.inFlight(2)
	a.refused(wire.ResourceExhausted, "session_list")
	b.must("session_list")
	cancel()
	wantCode(t, first(), wire.DeadlineExceeded)
	wantCode(t, second(), wire.DeadlineExceeded)
	a.must("session_list")
}

func TestCloseLetsARunningSubmitEnd(t *testing.T) {
	a := agentOf(t, ownRuntime(t, config.Home(t.TempDir()), limit.Default), "local")
	order := a.order()
	release := order.Hold()
	outcome := a.later(t.Context(), submitTool, placeOrder)
	<-order.Placed
	closed := make(chan error)
	go func() { closed <- a.rt.Close(t.Context()) }()
	<-a.rt.Gate.Closing
	a.refused(wire.ResourceExhausted, "session_list")
	release()
	wantStatus(t, outcome(), wire.StatusCompleted)
	must(t, <-closed)
}

func TestACommandMayTakeAsLongAsItsWaits(t *testing.T) {
	wait := wire.Wait{TimeoutMs: new(120_000)}
	submit := &wire.SubmitAndVerify{Aim: wire.Aim{TimeoutMs: new(5000)}, ExpectedState: wait}
	if got, want := inputs.TimeFor(submit), limit.BaseTime+125*time.Second; got != want {
		t.Errorf("timeFor = %s, want %s", got, want)
	}
}
