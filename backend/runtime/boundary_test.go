package runtime

import (
	"context"
	"os"
	"path/filepath"
	"testing"

	"bobby/backend/config"
	"bobby/backend/journal"
	"bobby/backend/runtime/limit"
	"bobby/backend/runtime/shoptest"
	"bobby/backend/runtime/tools"
	"bobby/backend/wire"
)

// unsettledOrder places an order whose answer comes only on release.
func (a *agent) unsettledOrder() (order *shoptest.Order, release func()) {
	a.t.Helper()
	order = a.order()
	release = order.Hold()
	wantStatus(a.t, a.call(submitTool, shoptest.Submit(briefMs)), wire.StatusNeedsReconciliation)
	<-order.Placed
	return order, release
}

func TestASubmitIsOnDiskBeforeItsClick(t *testing.T) {
	a := newAgent(t)
	order := a.order()
	release := order.Hold()
	outcome := a.later(t.Context(), submitTool, placeOrder)
	<-order.Placed

	crashed := filepath.Join(t.TempDir(), "journal")
	must(t, os.CopyFS(crashed, os.DirFS(a.rt.Home().JournalDir())))
	release()
	ended := wantStatus(t, outcome(), wire.StatusCompleted)
	after, err := journal.Open(crashed)
	must(t, err)
	defer after.Close()
	if found := after.Select(func(e journal.Entry) bool { return e.CommandID == ended.CommandID && e.Unsettled() }); len(found) != 1 {
		t.Errorf("a crash at the click would have left %+v", found)
	}
}

func TestAnUnsettledSubmitBlocksEveryWayToItsControl(t *testing.T) {
	a := newAgent(t)
	order, release := a.unsettledOrder()
	release()
	button, field := obj{"role": "button", "accessibleName": "Place order"}, obj{"role": "textbox"}
	for _, place := range []string{"the same page", "another workflow"} {
		t.Log("in", place)
		a.refused(wire.ReconciliationRequired, submitTool, placeOrder)
		a.refused(wire.ReconciliationRequired, submitTool, placeOrder, withKey)
		a.refused(wire.ReconciliationRequired, "intent_follow", obj{"purpose": "Place order", "expectedDestination": shoptest.Shows("x", briefMs)})
		a.refused(wire.ReconciliationRequired, "click", obj{"selector": "form button"})
		a.refused(wire.ReconciliationRequired, "press_key", obj{"key": "Enter", "target": field})
		a.refused(wire.ReconciliationRequired, "press_key", obj{"key": "Space", "target": button})
		a.refused(wire.ReconciliationRequired, "workflow_run", stepList("click", obj{"target": button}))
		a.must("click", obj{"target": obj{"role": "link", "accessibleName": "Back to top"}})
		a.refused(wire.ReconciliationRequired, "click", obj{"target": button})
		a.start(order.URL)
	}
	wantPosts(t, order, 1)

	b := agentOf(t, a.rt, "another agent")
	b.start(order.URL)
	b.must(submitTool, placeOrder)
	a.must(submitTool, placeOrder, withKey, obj{"resubmit": true})
	a.start(order.URL)
	a.must(submitTool, placeOrder)
	wantPosts(t, order, 4)
}

func TestAnUnsettledSubmitIsKnownUnderAnotherNameOrQuery(t *testing.T) {
	a := newAgent(t)
	shop := shoptest.Start(t)
	for name, reaction := range map[string]string{
		"renamed":   `b.append(" (processing)")`,
		"redrawn":   `b.outerHTML = "<button>Try again</button>"`,
		"requeried": `history.replaceState(null, "", "?step=2")`,
		"twinned":   `b.after(b.cloneNode(true))`,
	} {
		t.Log(name)
		order := shop.Order(name)
		a.start(shop.Page(`<form id=f><input aria-label=Name><button id=b>Place order</button></form>
			<script>f.onsubmit = (event) => { event.preventDefault(); fetch("` + order.URL + `", {method: "POST"}); ` + reaction + ` }</script>`))
		wantStatus(t, a.call(submitTool, shoptest.Submit(briefMs)), wire.StatusNeedsReconciliation)
		<-order.Placed
		last := obj{"css": "button:last-of-type"}
		a.refused(wire.ReconciliationRequired, submitTool, placeOrder, obj{"hints": last})
		a.refused(wire.ReconciliationRequired, "click", obj{"target": last})
		a.refused(wire.ReconciliationRequired, "press_key", obj{"key": "Enter", "target": obj{"role": "textbox"}})
		wantPosts(t, order, 1)
	}
}

func TestRecoverSettlesOnlyWhatASecondLookProves(t *testing.T) {
	a := newAgent(t)
	order, release := a.unsettledOrder()
	workflow := obj{"workflowId": a.started.WorkflowID}
	status := sole[wire.Recovery](t, a.must("recovery_status", workflow))
	if len(status.Unsettled) != 1 || status.Unsettled[0].Control != "Place order" || status.Checkpoint.BoundaryCommandID != status.Unsettled[0].CommandID {
		t.Fatalf("status = %s", asJSON(status))
	}
	agentOf(t, a.rt, "another agent").refused(wire.NotFound, "workflow_recover", workflow, obj{"verdict": "noEffect"})
	wantStatus(t, a.call("workflow_recover", workflow), wire.StatusNeedsReconciliation)

	release()
	a.must("wait_for", shoptest.Shows(shoptest.Thanks, patienceMs))
	status = sole[wire.Recovery](t, a.must("workflow_recover", obj{"workflowHandle": a.started.WorkflowHandle}))
	if len(status.Unsettled) != 0 || status.Settled[0].Verdict != wire.TookEffect {
		t.Errorf("status = %s", asJSON(status))
	}
	wantPosts(t, order, 1)
}

func TestAPageThatWasLeftProvesNothingButAVerdictSettles(t *testing.T) {
	a := newAgent(t)
	order, release := a.unsettledOrder()
	workflow := obj{"workflowId": a.started.WorkflowID}
	a.must("navigate", obj{"url": shoptest.Start(t).Page(shoptest.Thanks)})
	wantStatus(t, a.call("workflow_recover", workflow), wire.StatusNeedsReconciliation)

	a.must("session_close", obj{"sessionId": a.started.SessionID})
	a.refused(wire.NotFound, "workflow_recover", workflow, obj{"verdict": "noEffect", "commandId": "another"})
	a.must("workflow_recover", workflow, obj{"verdict": "noEffect"})
	release()
	a.start(order.URL)
	a.must(submitTool, placeOrder)
	wantPosts(t, order, 2)
}

func TestARetryAfterTheCallerGaveUpIsRefused(t *testing.T) {
	a := newAgent(t)
	t.Run("during the submit", func(t *testing.T) {
		order := a.order()
		defer order.Hold()()
		ctx, giveUp := context.WithCancel(t.Context())
		outcome := a.later(ctx, submitTool, placeOrder)
		<-order.Placed
		giveUp()
		wantStatus(t, outcome(), wire.StatusNeedsReconciliation)
		wantCode(t, a.call(submitTool, placeOrder), wire.ReconciliationRequired)
		wantPosts(t, order, 1)
	})
	t.Run("in a later step of its run", func(t *testing.T) {
		order := a.order()
		ctx, giveUp := context.WithCancel(t.Context())
		ctx = tools.WithProgress(ctx, func(done, _ int, _ string) {
			if done == 1 {
				giveUp()
			}
		})
		run := stepList(submitTool, placeOrder, "inspect", obj{})
		wantCode(t, a.try(ctx, "workflow_run", run), wire.DeadlineExceeded)
		wantCode(t, a.call("workflow_run", run), wire.ReconciliationRequired)
		wantStatus(t, a.call("workflow_recover", obj{"workflowId": a.started.WorkflowID}), wire.StatusCompleted)
		wantPosts(t, order, 1)
	})
	t.Run("without cancelling", func(t *testing.T) {
		order := a.order()
		release := order.Hold()
		first := a.later(t.Context(), submitTool, placeOrder)
		<-order.Placed
		retry := a.later(t.Context(), submitTool, placeOrder)
		a.inFlight(2)
		release()
		wantStatus(t, first(), wire.StatusCompleted)
		wantCode(t, retry(), wire.ReconciliationRequired)
		wantPosts(t, order, 1)
	})
}

func TestWithoutAutoCheckpointASubmitNeedsOneThatNamesIt(t *testing.T) {
	a := newAgent(t)
	order := a.order()
	manual := obj{"autoCheckpoint": false}
	a.refused(wire.CheckpointRequired, submitTool, placeOrder, manual, withKey)
	a.must("checkpoint_save", obj{"boundaryCommandId": "another command"})
	a.refused(wire.CheckpointRequired, submitTool, placeOrder, manual)
	a.must("checkpoint_save", obj{"workflowId": "another workflow"})
	a.refused(wire.CheckpointRequired, submitTool, placeOrder, manual)
	wantPosts(t, order, 0)

	a.must("checkpoint_save")
	a.must(submitTool, placeOrder, manual, withKey)
	a.refused(wire.CheckpointRequired, submitTool, placeOrder, manual)
	wantPosts(t, order, 1)
}

func TestAfterTheJournalLostRecordsSubmitsWaitForTheOwner(t *testing.T) {
	home := config.Home(t.TempDir())
	must(t, openAt(t, home, limit.Default).Close(t.Context()))
	must(t, os.Truncate(filepath.Join(home.JournalDir(), "journal.log"), 0))

	a := agentOf(t, ownRuntime(t, home, limit.Default), "local")
	order := a.order()
	a.must("intent_fill", setText("Name", "Ada"))
	a.refused(wire.ReconciliationRequired, submitTool, placeOrder)
	if sole[wire.Recovery](t, a.must("recovery_status")).Warning == "" {
		t.Fatal("the damage is not reported")
	}
	wantPosts(t, order, 0)
	must(t, a.rt.Submits().AcceptDamage())
	a.must(submitTool, placeOrder)
}

func TestAnotherSessionCannotSendTheSameValuesMeanwhile(t *testing.T) {
	first := newAgent(t)
	order := first.order()
	release := order.Hold()
	first.must("intent_fill", setText("Name", "Ada"))
	outcome := first.later(t.Context(), submitTool, placeOrder)
	<-order.Placed

	second := newAgent(t)
	second.start(order.URL)
	second.must("intent_fill", setText("Name", "Ada"))
	second.refused(wire.ReconciliationRequired, submitTool, placeOrder)
	second.refused(wire.ReconciliationRequired, "click", obj{"selector": "button"})
	second.refused(wire.ReconciliationRequired, "press_key", obj{"key": "Enter", "target": obj{"role": "textbox"}})
	second.must("intent_fill", setText("Name", "Grace"))
	other := second.later(t.Context(), submitTool, placeOrder)
	eventually(t, "the other order", func() bool { return order.Posts() == 2 })
	release()
	wantStatus(t, outcome(), wire.StatusCompleted)
	wantStatus(t, other(), wire.StatusCompleted)
}
