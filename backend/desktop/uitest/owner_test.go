package uitest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"bobby/backend/browser/driver"
	"bobby/backend/client"
	"bobby/backend/wire"
)

// bank takes transfers, and keeps the forms that it was sent.
type bank struct {
	url string

	mu   sync.Mutex
	sent []string
}

func startBank(t *testing.T) *bank {
	t.Helper()
	b := &bank{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodPost {
			http.ServeFile(w, r, "testdata/bank.html")
			return
		}
		b.mu.Lock()
		defer b.mu.Unlock()
		b.sent = append(b.sent, r.PostFormValue("to")+" "+r.PostFormValue("pin"))
		fmt.Fprint(w, "<!doctype html><title>Sent</title><h1>Transfer sent</h1>")
	}))
	t.Cleanup(server.Close)
	b.url = strings.Replace(server.URL, "127.0.0.1", "bank.localhost", 1) + "/transfers/new"
	return b
}

func (b *bank) see(t *testing.T, want ...string) {
	t.Helper()
	eventually(t, func() string {
		b.mu.Lock()
		defer b.mu.Unlock()
		return unless(strings.Join(b.sent, "|") == strings.Join(want, "|"), "the bank got %q, want %q", b.sent, want)
	})
}

// agentLater starts a call that waits for the owner, and returns the way to wait for its outcome.
func (o owner) agentLater(tool, format string, args ...any) func(want wire.Status) wire.Outcome {
	ended := make(chan wire.Outcome, 1)
	go func() {
		reply, err := client.Do(o.t.Context(), client.New(o.home), wire.OpCallTool,
			wire.ToolRequest{Agent: "assistant", Tool: tool, Args: json.RawMessage(fmt.Sprintf(format, args...))})
		if err != nil {
			reply.Outcome = wire.Refused(err)
		}
		ended <- reply.Outcome
	}()
	return func(want wire.Status) wire.Outcome {
		o.t.Helper()
		outcome := <-ended
		if outcome.Status != want {
			o.t.Fatalf("%s: want %s, got %s: %v", tool, want, outcome.Status, outcome.Error)
		}
		return outcome
	}
}

const sendTransfer = `{"workflowHandle":%q,"purpose":"Send the transfer","timeoutMs":120000,
	"expectedState":{"condition":{"kind":"text","target":{"css":"h1"},"matcher":{"kind":"contains","value":"sent"}},"timeoutMs":60000}}`

func TestTheOwnerApprovesAPaymentOnItsCard(t *testing.T) {
	const pin = "canary-4471"
	w, b := newOwner(t).openWindow("Agents"), startBank(t)
	w.click("Sites and files")
	w.fill("Site that needs approval", "bank.localhost")
	w.click("Add to sites that need your approval")
	w.until(`probe.control("Remove bank.localhost")`)
	w.click("Activity")

	handle := w.browse("assistant", b.url)
	for _, field := range [][2]string{{"Recipient", "Riverside Lettings"}, {"Amount", "1,250.00"}, {"Reference", "March rent"}, {"PIN", pin}} {
		w.fillIn("assistant", handle, field[0], field[1])
	}
	outcome := w.agentLater("intent_submit_and_verify", sendTransfer, handle)
	w.see("Needs attention", "assistant wants to click “Send transfer” on bank.localhost", "/transfers/new", "Send the transfer", "1,250.00", "hidden")
	w.until(`document.querySelector(".outline")?.offsetWidth && probe.control("Allow")`)
	w.audit("approval")
	w.fill("A word to the agent, if you deny", "Wrong month")
	w.click("Deny")
	if denied := outcome(wire.StatusPolicyDenied); !strings.Contains(denied.Error.Message, "Wrong month") {
		t.Errorf("the agent is told %v", denied.Error)
	}
	b.see(t)
	w.seeNo("assistant wants to click") // or the next click could land on the card that was answered

	outcome = w.agentLater("intent_submit_and_verify", sendTransfer, handle)
	w.click("Always for this control")
	outcome(wire.StatusCompleted)
	b.see(t, "Riverside Lettings "+pin)
	if w.wasSent(pin) {
		t.Error("the PIN reached the window")
	}
	w.click("Agents", "Sites and files")
	w.see("Always allowed", "Click “Send transfer”")
	w.audit("always")
	w.click("Take back Send transfer")
	w.seeNo("Always allowed")
}

func TestTheOwnerUsesAnAgentsPageInTheWindow(t *testing.T) {
	w, b := newOwner(t).openWindow("Activity"), startBank(t)
	outcome := w.agentLater("owner_help", `{"workflowHandle":%q,"message":"Please type your PIN","timeoutMs":120000}`, w.browse("assistant", b.url))
	w.see("assistant asks for your help", "Please type your PIN")
	w.audit("help")
	w.click("Take over")
	w.until(`document.querySelector(".live-page img")?.naturalWidth`)
	w.clickAt(fmt.Sprintf(`(({x, y, width}) => ({x: x + width * %d / 1280, y: y + width * %d / 1280}))(document.querySelector(".live-page").getBoundingClientRect())`, recipientX, recipientY))
	must(t, w.page.InsertText(t.Context(), w.frame(), "Zoë"))
	w.press("Tab", "Tab", "Tab", "4", "A", "7", "Escape")
	w.audit("take-over")
	w.press("Enter")
	b.see(t, "Zoë 4A7")
	w.press("F6")
	w.until(`probe.focused() === "Hand back"`)
	w.press("Enter")
	outcome(wire.StatusCompleted)
	w.see("Ready for agents")
}

// Where testdata/bank.html draws its first field.
const recipientX, recipientY = 640, 250

func TestADoubleClickSettlesOneSubmitAndCanBeUndone(t *testing.T) {
	w, shop := newOwner(t).openWindow("Activity"), startShop(t)
	w.submitUnconfirmed("shopper", w.browse("shopper", shop))
	w.submitUnconfirmed("shopper", w.browse("shopper", shop+"/1234"))
	w.see("/checkout/{id}", "“Place order” was clicked, but", "502")
	w.until(`probe.control("It went through")`)
	point := evaluate[driver.Point](w, `probe.centre("It went through")`)
	at := driver.Spot{Frame: w.frame(), InFrame: point, InPage: point}
	press := func(count int) {
		must(t, w.page.Pointer(t.Context(), driver.PointerStep{Action: driver.Down, At: at, Count: count}, driver.PointerStep{Action: driver.Up, At: at, Count: count}))
	}
	waiting := func(want int) {
		t.Helper()
		eventually(t, func() string {
			got := len(ask(w.owner, wire.OpActivity, wire.ActivityQuery{}).Attention)
			return unless(got == want, "%d submits wait, want %d", got, want)
		})
	}
	press(1)
	press(2)
	w.see("Your answer: It went through")
	w.click("Undo")
	w.seeNo("Your answer")
	waiting(2)

	w.click("It went through")
	waiting(1)
	w.seeNo("Your answer")
	press(2) // the next submit's button has slid under the pointer
	w.click("Home")
	w.see("Needs attention")
	waiting(1)
}
