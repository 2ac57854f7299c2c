package runtime

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"

	"bobby/backend/config"
	"bobby/backend/disk"
	"bobby/backend/runtime/limit"
	"bobby/backend/runtime/shoptest"
	"bobby/backend/submits"
	"bobby/backend/wire"
)

// history returns the agent's rows, oldest first.
func (a *agent) history() []wire.HistoryRow {
	a.t.Helper()
	page, err := a.rt.History().Read(wire.HistoryQuery{HistoryFilter: wire.HistoryFilter{Agent: a.Principal.Name}, Limit: 1000})
	must(a.t, err)
	slices.Reverse(page.Rows)
	return page.Rows
}

func TestEveryCommandHasOneRowAlsoWhenRefused(t *testing.T) {
	a := newAgent(t)
	a.order()
	a.must("runtime_info")
	a.must("workflow_run", stepList("intent_fill", setText("the name", "Ada"), "inspect", obj{}))
	a.must(submitTool, placeOrder, withKey)
	a.must(submitTool, placeOrder, withKey)
	a.refused(wire.MissingCapability, "evaluate_javascript", obj{"expression": "1"})
	a.must("command_execute", obj{"envelope": a.envelope("waitForState", shoptest.Shows(shoptest.Thanks, patienceMs))})
	a.refused(wire.PolicyDenied, "navigate", obj{"url": "about:config"})
	a.must("session_close", obj{"sessionId": a.started.SessionID})
	a.refused(wire.NotFound, "inspect")

	var got []string
	for _, row := range a.history() {
		got = append(got, fmt.Sprintf("%s %s %s session:%t refused:%t replayed:%t controls:%d",
			row.Tool, row.Site, row.Status, row.SessionID == a.started.SessionID, row.Refused, row.Replayed, len(row.Controls)))
	}
	want := []string{
		"workflow_start http://127.0.0.1 completed session:true refused:false replayed:false controls:0",
		"intent_fill http://127.0.0.1 completed session:true refused:false replayed:false controls:1",
		"inspect http://127.0.0.1 completed session:true refused:false replayed:false controls:0",
		"intent_submit_and_verify http://127.0.0.1 completed session:true refused:false replayed:false controls:1",
		"intent_submit_and_verify http://127.0.0.1 completed session:true refused:false replayed:true controls:0",
		"evaluate_javascript http://127.0.0.1 failed session:true refused:true replayed:false controls:0",
		"intent_wait_for_state http://127.0.0.1 completed session:true refused:false replayed:false controls:0",
		"navigate http://127.0.0.1 policyDenied session:true refused:false replayed:false controls:0",
		"session_close  completed session:true refused:false replayed:false controls:0",
		"inspect  failed session:false refused:true replayed:false controls:0",
	}
	if !slices.Equal(got, want) {
		t.Errorf("the rows are\n%s", strings.Join(got, "\n"))
	}
}

func TestTheHistoryOnDiskHoldsNoTypedValueAndNoPageText(t *testing.T) {
	a := newAgent(t)
	a.start(shoptest.Start(t).Page(`<label>Name <input></label><label>Colour <select><option>Heliotrope</select></label><a href="#">Grace Hopper</a>`))
	a.must("intent_locate", obj{"purpose": "the link Grace Hopper"})
	a.must("intent_fill", setText("enter the name", "Grace Hopper"))
	a.refused(wire.OptionNotFound, "intent_fill", obj{"purpose": "Colour", "timeoutMs": 0, "value": obj{"kind": "selectOne", "value": "Vermilion"}})
	a.refused(wire.NotFound, "intent_fill", setText("enter Babbage after Grace Hopper", "Babbage"), obj{"workflowHandle": "wf_" + strings.Repeat("0", 32)})
	capabilities := a.Principal.Capabilities
	a.Principal.Capabilities = nil
	a.refused(wire.MissingCapability, "intent_fill", setText("enter Turing after Grace Hopper", "Turing"))
	a.Principal.Capabilities = capabilities

	if rows := a.history(); rows[1].Purpose != "the link [redacted]" || rows[5].Purpose != "enter [redacted] after [redacted]" {
		t.Errorf("the rows are %s", asJSON(rows))
	}
	must(t, disk.WalkFiles(a.rt.Home().HistoryDir(), func(_ string, info fs.FileInfo) error {
		data, err := os.ReadFile(a.rt.Home().Path("history", info.Name()))
		for _, word := range []string{"Hopper", "Heliotrope", "Vermilion", "Babbage", "Turing"} {
			if bytes.Contains(data, []byte(word)) {
				t.Errorf("the history holds %q", word)
			}
		}
		return err
	}))
}

func TestAVerdictReachesOnlyItsOwnRow(t *testing.T) {
	a := newAgent(t)
	shop := shoptest.Start(t)
	a.start(shop.URL("/order/1"))
	for _, name := range []string{"1", "2"} {
		a.must("navigate", obj{"url": shop.Order(name).URL})
		unconfirmed := obj{"purpose": "Place order", "expectedState": shoptest.Shows("never shown", 100)}
		wantStatus(t, a.call("command_execute", obj{"envelope": a.envelope("submitAndVerify", unconfirmed)}), wire.StatusNeedsReconciliation)
	}
	entries := a.rt.Submits().Unsettled()
	a.rt.Submits().SettleAsOwner(entries[len(entries)-1].ID, wire.TookEffect)
	if rows := a.history(); rows[2].Verdict != "" || rows[4].Verdict != wire.TookEffect {
		t.Errorf("the rows are %s", asJSON(rows))
	}
}

func TestASubmitThatACrashInterruptedGetsOneRow(t *testing.T) {
	home := config.Home(t.TempDir())
	rt := ownRuntime(t, home, limit.Default)
	command := rt.Submits().NewCall("local").NewCommand(func() submits.Identity {
		return submits.Identity{Tool: submitTool, CommandID: "c", SessionID: "s"}
	})
	must(t, command.Claim(submits.Activation{Control: submits.Control{URL: "https://shop.example/"}, Boundary: true}, false))
	must(t, command.Click(new(submits.Page), "https://shop.example", "shop.example/", "Order"))
	for range 2 {
		must(t, rt.Close(context.Background()))
		rt = ownRuntime(t, home, limit.Default)
		if rows := agentOf(t, rt, "local").history(); len(rows) != 1 || rows[0].Status != wire.StatusNeedsReconciliation || rows[0].Controls[0].Name != "Order" {
			t.Errorf("the rows are %s", asJSON(rows))
		}
	}
}
