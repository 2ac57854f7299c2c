package runtime

import (
	"context"
	"testing"
	"time"

	"bobby/backend/config"
	"bobby/backend/runtime/limit"
	"bobby/backend/runtime/shoptest"
	"bobby/backend/wire"
)

const submitTool = "intent_submit_and_verify"

var (
	placeOrder = shoptest.Submit(patienceMs)
	withKey    = obj{"idempotencyKey": "order-1"}
)

func TestARepeatedKeyReplaysTheFirstOutcome(t *testing.T) {
	a := newAgent(t)
	order := a.order()
	first := a.must(submitTool, placeOrder, withKey)
	first.Replayed = true
	byIDs := obj{"workflowHandle": "", "sessionId": a.started.SessionID, "pageId": a.started.PageID}
	if again := a.must(submitTool, placeOrder, withKey, byIDs); asJSON(again) != asJSON(first) {
		t.Errorf("the replay is %s, want %s", asJSON(again), asJSON(first))
	}

	a.must("session_close", obj{"sessionId": a.started.SessionID})
	late := a.envelope("submitAndVerify", placeOrder)
	late["deadline"] = time.Now().Add(-time.Hour)
	if again := a.must("command_execute", obj{"envelope": late}, withKey); again.CommandID != first.CommandID {
		t.Errorf("with its session gone and its deadline past, the replay is %s", asJSON(again))
	}
	a.refused(wire.DeadlineExceeded, "command_execute", obj{"envelope": late})
	wantPosts(t, order, 1)
}

func TestAKeyStandsForOneCommandOfOnePrincipal(t *testing.T) {
	a := newAgent(t)
	order := a.order()
	a.must(submitTool, placeOrder, withKey)
	a.refused(wire.IdempotencyConflict, submitTool, placeOrder, withKey, obj{"purpose": "Order"})
	a.refused(wire.IdempotencyConflict, submitTool, placeOrder, withKey, obj{"sessionId": "another"})
	a.start(order.URL)
	a.refused(wire.IdempotencyConflict, submitTool, placeOrder, withKey)
	wantPosts(t, order, 1)

	b := agentOf(t, a.rt, "another agent")
	b.start(order.URL)
	b.must(submitTool, placeOrder, withKey)
	wantPosts(t, order, 2)
}

func TestConcurrentDuplicatesWaitForTheFirst(t *testing.T) {
	a := newAgent(t)
	order := a.order()
	release := order.Hold()
	var calls []func() wire.Outcome
	for range 5 {
		calls = append(calls, a.later(t.Context(), submitTool, placeOrder, withKey))
	}
	a.inFlight(5)
	<-order.Placed
	a.refused(wire.IdempotencyConflict, submitTool, placeOrder, withKey, obj{"purpose": "Order"})
	release()

	ran := 0
	for _, outcome := range calls {
		if !wantStatus(t, outcome(), wire.StatusCompleted).Replayed {
			ran++
		}
	}
	if wantPosts(t, order, 1); ran != 1 {
		t.Errorf("%d of the calls ran, want 1", ran)
	}
}

func TestKeysOutliveARestart(t *testing.T) {
	home := config.Home(t.TempDir())
	a := agentOf(t, ownRuntime(t, home, limit.Default), "local")
	order := a.order()
	absent := []obj{{"purpose": "passport number", "timeoutMs": 0, "idempotencyKey": "absent"}}
	run := []obj{stepList("intent_fill", setText("Name", "Ada"), submitTool, placeOrder), withKey}
	a.refused(wire.TargetNotFound, "intent_locate", absent...)
	first := a.must("workflow_run", run...)
	must(t, a.rt.Close(context.Background()))

	a.rt = ownRuntime(t, home, limit.Default)
	if again := a.must("workflow_run", run...); !again.Replayed || again.CommandID != first.CommandID {
		t.Errorf("the replay is %s", asJSON(again))
	}
	a.refused(wire.TargetNotFound, "intent_locate", absent...)
	a.refused(wire.IdempotencyConflict, submitTool, placeOrder, withKey)
	if unsettled := sole[wire.Recovery](t, a.must("recovery_status")).Unsettled; len(unsettled) != 0 {
		t.Errorf("a clean stop left %+v unsettled", unsettled)
	}
	wantPosts(t, order, 1)
}
