package uitest

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"bobby/backend/wire"
)

// markup is a name that a page chose. It must appear in the window letter for letter.
const markup = `Note <img src=x onerror=alert(1)>`

func startShop(t *testing.T) string {
	t.Helper()
	shop := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			http.Error(w, "The shop is down", http.StatusBadGateway)
			return
		}
		http.ServeFile(w, r, "testdata/shop.html")
	}))
	t.Cleanup(shop.Close)
	return shop.URL + "/checkout"
}

// browse starts a session, and returns its handle.
func (o owner) browse(agent, url string) string {
	o.t.Helper()
	started := o.agent(agent, "workflow_start", `{"url":%q}`, url)
	if started.Error != nil {
		o.t.Fatal(started.Error)
	}
	return started.WorkflowHandle
}

func (o owner) fillIn(agent, handle, purpose, value string) wire.Outcome {
	o.t.Helper()
	return o.agent(agent, "intent_fill", `{"workflowHandle":%q,"purpose":%q,"timeoutMs":0,"value":{"kind":"setText","value":%q}}`, handle, purpose, value)
}

// submitUnconfirmed places an order that the shop answers with an error.
func (o owner) submitUnconfirmed(agent, handle string) {
	o.t.Helper()
	o.agent(agent, "intent_submit_and_verify", `{"workflowHandle":%q,"purpose":"Place order",
		"expectedState":{"condition":{"kind":"url","matcher":{"kind":"contains","value":"/thanks"}},"timeoutMs":300}}`, handle)
}

func TestActivityFollowsAnAgentWithoutItsValues(t *testing.T) {
	const typed = "canary-7731@example.com"
	w := newOwner(t).openWindow("Activity")
	handle := w.browse("shopper", startShop(t))
	w.fillIn("shopper", handle, "the buyer's email", typed)
	w.fillIn("shopper", handle, "note", "Ring twice")
	w.fillIn("shopper", handle, "passport number", "X1234567")

	w.see("shopper", "the buyer's email", "Email address", "found on the page", "Completed", markup, "Failed")
	w.until(`document.querySelector(".session img")?.naturalWidth`)
	if w.wasSent(typed) {
		t.Error("a typed value reached the window")
	}
	w.pick("Outcome", "Any problem")
	w.seeNo("the buyer's email")
	w.see("passport number")
	w.pick("Outcome", "Any outcome")

	w.submitUnconfirmed("shopper", handle)
	w.see("Needs attention", "Did this go through?", "Unconfirmed")
	w.audit("activity")
	w.click("It did not")
	w.see("Ready for agents")

	w.click("End shopper’s session", "End session")
	w.see("No agent is browsing")
	if after := w.fillIn("shopper", handle, "note", "Too late"); after.Error == nil || after.Error.Code != wire.PolicyDenied {
		t.Errorf("in an ended session, a fill gave %+v", after)
	}
}
