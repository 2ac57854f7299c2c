package runtime

import (
	"bytes"
	"context"
	"fmt"
	"image/png"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"bobby/backend/browser/browsertest"
	"bobby/backend/config"
	"bobby/backend/disk"
	"bobby/backend/runtime/shoptest"
	"bobby/backend/wire"
)

// bank serves any markup on a site that needs approval, and records what reaches /pay.
type bank struct {
	*agent
	origin string

	mu   sync.Mutex
	paid []string
}

const payForm = `<form method=post action=/pay><label>Amount <input name=amount value=5></label> <button>Pay</button></form>`

// soon makes a call give up waiting for the owner, and patient makes it outwait a loaded machine.
var soon, patient = obj{"timeoutMs": 1}, obj{"timeoutMs": patienceMs}

func newBank(t *testing.T, extra ...wire.Capability) *bank {
	t.Helper()
	return bankOf(newAgent(t, extra...))
}

func bankOf(a *agent) *bank {
	b := &bank{agent: a}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		if r.URL.Path != "/pay" {
			fmt.Fprint(w, "<!doctype html><title>Bank</title>", r.FormValue("html"))
			return
		}
		body, _ := io.ReadAll(r.Body)
		b.mu.Lock()
		b.paid = append(b.paid, r.URL.RawQuery+string(body))
		b.mu.Unlock()
		fmt.Fprint(w, "<!doctype html>Paid")
	}))
	a.t.Cleanup(server.Close)
	b.origin = server.URL
	must(a.t, a.rt.ConfigFile().Edit(func(c *config.Config) { c.Owner.ApproveSites = []string{server.URL} }))
	a.t.Cleanup(func() { must(a.t, a.rt.ConfigFile().Edit(func(c *config.Config) { c.Owner.ApproveSites = nil })) })
	return b
}

func (b *bank) at(path, markup string) string {
	return b.origin + path + "?html=" + url.QueryEscape(markup)
}

// show opens the markup, in the session that the bank has if it has one.
func (b *bank) show(markup string) {
	b.t.Helper()
	if b.started.WorkflowHandle == "" {
		b.start(b.at("/", markup))
	} else {
		b.must("navigate", obj{"url": b.at("/", markup)})
	}
}

func (b *bank) payments() []string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Clone(b.paid)
}

func (b *bank) wantPayments(count int) {
	b.t.Helper()
	eventually(b.t, "the bank to be paid", func() bool { return len(b.payments()) >= count })
	if paid := b.payments(); len(paid) != count {
		b.t.Fatalf("the bank got %q, want %d payments", paid, count)
	}
}

func (b *bank) waiting() []wire.Approval {
	return slices.DeleteFunc(b.rt.Submits().Approvals().Waiting, func(r wire.Approval) bool { return r.Agent != b.Principal.Name })
}

// request waits for the agent's one request.
func (b *bank) request() wire.Approval {
	b.t.Helper()
	var waiting []wire.Approval
	eventually(b.t, "one request", func() bool {
		waiting = b.waiting()
		return len(waiting) == 1
	})
	return waiting[0]
}

func (b *bank) answer(decision wire.Decision) {
	b.t.Helper()
	must(b.t, b.rt.Submits().Answer(wire.ApprovalAnswer{ID: b.request().ID, Decision: decision}))
}

// held is a call that has to end waiting for the owner.
func (b *bank) held(tool string, args ...obj) {
	b.t.Helper()
	wantStatus(b.t, b.refused(wire.AwaitingOwner, tool, append(args, soon)...), wire.StatusPolicyDenied)
}

func named(name string) obj { return obj{"target": obj{"accessibleName": name}} }

func choose(purpose string, value obj) obj { return obj{"purpose": purpose, "value": value} }

func pay() obj { return obj{"purpose": "Pay", "expectedState": shoptest.Shows("Paid", patienceMs)} }

// onEachEngine gives a test a bank whose session runs on that engine.
func onEachEngine(t *testing.T, test func(*testing.T, *bank)) {
	t.Helper()
	for _, engine := range browsertest.Engines(t) {
		t.Run(engine.Name, func(t *testing.T) {
			b, profile := newBank(t), "default"
			if engine == browsertest.Firefox {
				profile = "firefox"
				must(t, b.rt.ConfigFile().Edit(func(c *config.Config) { c.Browser.FirefoxExecutable = engine.Executable(t) }))
			}
			b.start(b.origin, obj{"profile": profile})
			test(t, b)
		})
	}
}

func wantNotOnDisk(t *testing.T, home config.Home, texts ...string) {
	t.Helper()
	for _, dir := range []string{home.JournalDir(), home.LogsDir(), home.ArtifactsDir(), home.Path("history")} {
		must(t, disk.WalkFiles(dir, func(path string, _ fs.FileInfo) error {
			data, err := os.ReadFile(path)
			if slices.ContainsFunc(texts, func(text string) bool { return bytes.Contains(data, []byte(text)) }) {
				t.Errorf("%s holds one of %q", path, texts)
			}
			return err
		}))
	}
}

func TestNoWayLeadsAroundAnApproval(t *testing.T) {
	const post = `fetch('/pay', {method: 'POST'})`
	plan := func(onChange string) string {
		return `<form method=post action=/pay><label>Plan <select name=plan><option>Free<option>Gold</select></label> <button>Save</button></form>
			<script>document.forms[0].plan.addEventListener('change', ({target: {form, value}}) => {` + onChange + `})</script>`
	}
	gold := choose("Plan", obj{"kind": "selectOne", "value": "Gold"})
	ways := []struct {
		name, page, tool string
		args             obj
		// everyEngine marks the ways that depend on what a driver can stop.
		everyEngine bool
	}{
		{"click", payForm, "click", named("Pay"), true},
		{"submit", payForm, "intent_submit_and_verify", pay(), false},
		{"follow", payForm, "intent_follow", obj{"purpose": "Pay", "expectedDestination": shoptest.Shows("Paid", patienceMs)}, false},
		{"Enter in a field", payForm, "press_key", obj{"key": "Enter", "target": obj{"label": "Amount"}}, false},
		{"Space on a button", payForm, "press_key", obj{"key": "Space", "target": obj{"accessibleName": "Pay"}}, false},
		{"a key's shortcut", `<body onkeydown="event.key == 'p' && ` + post + `">Press p`, "press_key", obj{"key": "p"}, false},
		{"an arrow key in a select", plan(`form.submit()`), "press_key", obj{"key": "ArrowDown", "target": obj{"label": "Plan"}}, false},
		{"a button's label", payForm + `<label for=b id=l>Go</label><script>document.querySelector('button').id = 'b'</script>`, "click", obj{"selector": "#l"}, false},
		{"a box with a listener", `<div id=d onclick="` + post + `">Pay</div>`, "click", obj{"selector": "#d"}, false},
		{"a link to nowhere", `<a href="#" id=a>Pay</a><script>a.onclick = () => ` + post + `</script>`, "click", named("Pay"), false},
		{"a link that posts a form", payForm + `<a href=/else id=a>Go</a><script>a.onclick = () => { document.forms[0].submit(); return false }</script>`, "click", named("Go"), true},
		{"a button in a frame", `<iframe srcdoc="` + payForm + `"></iframe>`, "click", named("Pay"), false},
		{"a banner's button", `<div role=dialog aria-modal=true id=d>Offer <button onclick="` + post + `; d.remove()">Close</button></div>`, "intent_dismiss_obstruction", obj{"purpose": "close the offer"}, false},
		{"drag", `<p id=a>Slide</p><p id=b onmouseup="` + post + `">to pay</p>`, "drag", obj{"from": obj{"css": "#a"}, "to": obj{"css": "#b"}}, false},
		{"a select that submits", plan(`form.submit()`), "intent_fill", gold, true},
		{"a select that submits in a new tab", plan(`form.target = '_blank'; if (value == 'Gold') form.submit()`), "intent_fill", gold, false},
		{"a select that asks for a submit", plan(`form.requestSubmit()`), "intent_fill", gold, false},
		{"a select that saves a moment later", plan(`setTimeout(() => ` + post + `, 200)`), "intent_fill", gold, true},
		{"a select that leads somewhere", plan(`location = '/pay?' + value`), "intent_fill", gold, false},
		{"a select in a whole form", plan(post), "intent_complete_form", obj{"purpose": "plan", "fields": []obj{{"name": "Plan", "purpose": "Plan", "value": gold["value"]}}}, false},
		{"a switch of its own", `<label><input type=checkbox onchange="fetch('/pay')"> Gold</label>`, "intent_fill", choose("Gold", obj{"kind": "setChecked", "checked": true}), false},
		{"a checkbox that saves", payForm + `<label><input type=checkbox form=f onchange="` + post + `"> Gold</label><script>document.forms[0].id = 'f'</script>`, "intent_fill", choose("Gold", obj{"kind": "setChecked", "checked": true}), false},
		{"a text that submits once it is whole", `<form action=/pay><label>Amount <input name=a oninput="value.length == 3 && form.submit()"></label></form>`, "intent_fill", setText("Amount", "500"), false},
		{"a line break in a text", `<form method=post action=/pay><label>Amount <textarea onkeydown="event.key == 'Enter' && form.requestSubmit()" oninput="value.includes('\n') && form.requestSubmit()"></textarea></label></form>`, "type_text", obj{"target": obj{"label": "Amount"}, "text": "5\n"}, false},
		{"a point on the page", `<form method=post action=/pay><button style="position:fixed; inset:0; width:100%; height:100%">Pay</button>.</form>`, "click", obj{"point": obj{"x": 2, "y": 2}}, false},
		{"a button in a closed shadow root", `<p id=h></p><script>h.attachShadow({mode: 'closed'}).innerHTML = '` + payForm + `'</script>`, "click", obj{"target": obj{"accessibleName": "Pay"}}, false},
		{"a picture that submits", `<form method=post action=/pay><input type=image alt=Pay></form>`, "click", named("Pay"), false},
		{"a link inside a button", `<form method=post action=/pay><button><a href=/else id=a>Pay</a></button></form><script>a.onclick = () => { document.forms[0].requestSubmit(); return false }</script>`, "click", obj{"selector": "#a"}, false},
		{"a link that sends on the press", `<a href=#end id=a>Pay</a><p id=end></p><script>a.onpointerdown = () => fetch('/pay', {method: 'PUT'})</script>`, "click", named("Pay"), true},
		{"a text box that is really a button", `<label>Amount <input onclick="` + post + `"></label>`, "click", obj{"target": obj{"label": "Amount"}}, false},
		{"a text that saves when it is left", `<label>Amount <input onchange="` + post + `"></label>`, "intent_fill", setText("Amount", "500"), true},
		{"a list that is really a button", `<form><button type=button role=combobox aria-label=Plan onclick="` + post + `">Free</button> <button>Save</button></form>`, "intent_fill", gold, false},
	}
	onEachEngine(t, func(t *testing.T, b *bank) {
		for _, way := range ways {
			if !way.everyEngine && strings.Contains(t.Name(), "firefox") {
				continue
			}
			t.Run(way.name, func(t *testing.T) {
				b.t, b.paid = t, nil
				b.rt.Submits().WithdrawRequests(b.started.PageID)
				b.show(way.page)
				b.held(way.tool, way.args)
				b.wantPayments(0)
				b.answer(wire.Allow)
				b.wantPayments(0)
				// A fill whose page then leaves may fail; what counts is what the bank got.
				if again := b.call(way.tool, way.args, soon); again.Status == wire.StatusPolicyDenied {
					t.Fatalf("once allowed, the same call gave %s", asJSON(again))
				}
				b.wantPayments(1)
			})
		}
	})
}

func TestStepsEnvelopesDialogsAndScriptsAreNoWayAround(t *testing.T) {
	b := newBank(t, wire.CapJavaScriptEvaluate)
	b.start(b.at("/", payForm), obj{"executionPolicy": obj{"javascriptEvaluation": true}})
	click := obj{"target": obj{"accessibleName": "Pay"}, "timeoutMs": 1}
	b.refused(wire.AwaitingOwner, "workflow_run", stepList("intent_fill", setText("Amount", "7"), "click", click))
	envelope := b.envelope("submitAndVerify", pay())
	envelope["deadline"] = time.Now().Add(3 * time.Second)
	b.refused(wire.AwaitingOwner, "command_execute", obj{"envelope": envelope})
	b.held("click", named("Pay"), obj{"resubmit": true})
	b.refused(wire.PolicyDenied, "click", named("Pay"), obj{"clickCount": 2})
	submitByScript := obj{"expression": "document.forms[0].submit()"}
	b.refused(wire.PolicyDenied, "evaluate_javascript", submitByScript)

	b.show(`<form action=/pay><label>Plan <select onchange="confirm('Sure?') && form.submit()"><option>Free<option>Gold</select></label> <button>Save</button></form>`)
	b.must("dialog", obj{"action": "accept"})
	b.held("intent_fill", choose("Plan", obj{"kind": "selectOne", "value": "Gold"}))

	elsewhere := shoptest.Start(t)
	b.must("navigate", obj{"url": elsewhere.Page(strings.Replace(payForm, "/pay", b.origin+"/pay", 1))})
	b.held("click", named("Pay"))
	b.must("navigate", obj{"url": elsewhere.Page(`<iframe src="` + b.at("/", payForm) + `"></iframe>`)})
	b.must("intent_locate", obj{"purpose": "Pay"}, patient)
	b.held("click", named("Pay"))
	b.refused(wire.PolicyDenied, "evaluate_javascript", submitByScript)
	b.wantPayments(0)
}

func TestLeavingAFieldIsNoWayAround(t *testing.T) {
	const page = `<form method=post action=/pay><label>Amount <input name=a onchange="form.submit()"></label> <label>Note <input></label></form>`
	onEachEngine(t, func(t *testing.T, b *bank) {
		for _, leave := range []struct {
			tool string
			args obj
		}{
			{"press_key", obj{"key": "Tab"}},
			{"press_key", obj{"key": "a", "target": obj{"label": "Note"}}},
			{"click", obj{"target": obj{"label": "Note"}}},
			{"intent_fill", setText("Note", "rent")},
		} {
			b.rt.Submits().WithdrawRequests(b.started.PageID)
			b.show(page)
			b.must("type_text", obj{"target": obj{"label": "Amount"}, "text": "500"})
			b.held(leave.tool, leave.args)
			if !b.request().SendsAtOnce {
				t.Errorf("after %s, the owner is not told that the page sends by itself", leave.tool)
			}
		}
		b.show(page)
		b.must("type_text", obj{"target": obj{"label": "Amount"}, "text": "500"})
		other := b.must("page_open", obj{"sessionId": b.started.SessionID, "url": b.at("/", page)})
		b.must("click", obj{"workflowHandle": other.WorkflowHandle, "target": obj{"label": "Note"}})
		b.must("page_activate")
		b.must("inspect")
		b.wantPayments(0)
	})
}

func TestAnApprovedPaymentIsNotSentAgainFromTheHistory(t *testing.T) {
	b := newBank(t)
	b.show(payForm)
	b.held("click", named("Pay"))
	b.answer(wire.Allow)
	b.must("intent_submit_and_verify", pay())
	b.call("navigate", obj{"action": "reload"})
	b.show("Elsewhere")
	b.call("navigate", obj{"action": "back"})
	b.call("navigate", obj{"action": "reload"})
	b.wantPayments(1)
}

func TestARoutinesStepWaitsForOneApprovalInEachRun(t *testing.T) {
	b := newBank(t)
	for tool, args := range map[string]obj{"intent_submit_and_verify": pay(), "click": named("Pay")} {
		b.paid = nil
		b.start(b.at("/", payForm))
		b.must("intent_fill", setText("Amount", "seven"))
		b.held(tool, args)
		b.answer(wire.Allow)
		b.must(tool, args, soon)
		b.save("pay", obj{"amount": "seven"})
		run := obj{"name": "pay", "inputs": obj{"amount": "eight"}}

		denied := b.later(t.Context(), "routine_run", run)
		b.answer(wire.Deny)
		wantStatus(t, denied(), wire.StatusPolicyDenied)
		b.wantPayments(1)

		allowed := b.later(t.Context(), "routine_run", run)
		if shown := b.request().Values; shown[0].Value != "eight" {
			t.Errorf("%s: the owner is shown %+v", tool, shown)
		}
		b.answer(wire.Allow)
		wantStatus(t, allowed(), wire.StatusCompleted)
		if b.wantPayments(2); len(b.waiting()) > 0 || b.payments()[1] != "amount=eight" {
			t.Errorf("%s: the bank got %q, and the owner is still asked %s", tool, b.payments(), asJSON(b.waiting()))
		}
	}
}

func TestReadingFillingAndPlainLinksNeedNoApproval(t *testing.T) {
	b := newBank(t)
	b.show(`<form method=post action=/pay><label>Name <input></label> <label>Plan <select><option>Free<option>Gold</select></label>
		<label><input type=checkbox> Agree</label> <button>Pay</button></form> <a href="/next?html=Next">Next</a>`)
	b.must("intent_fill", setText("Name", "Ada"))
	b.must("press_key", obj{"key": "Space", "target": obj{"label": "Name"}})
	b.must("press_key", obj{"key": "Tab"})
	b.must("intent_fill", choose("Plan", obj{"kind": "selectOne", "value": "Gold"}))
	b.must("intent_fill", choose("Agree", obj{"kind": "setChecked", "checked": true}))
	b.must("intent_follow", obj{"purpose": "Next", "expectedDestination": shoptest.Shows("Next", patienceMs)})

	order := shoptest.Start(t).Order("1")
	b.must("navigate", obj{"url": order.URL})
	b.must("intent_submit_and_verify", shoptest.Submit(patienceMs))
	if waiting := b.waiting(); len(waiting) > 0 {
		t.Errorf("the owner was asked %s", asJSON(waiting))
	}
}

func TestAnApprovalIsForOneClickOnTheFormAsItWasShown(t *testing.T) {
	const pin = "canary-pin-5512"
	b := newBank(t)
	b.show(`<form onsubmit="fetch('/pay', {method: 'POST', body: amount.value}); return false"><label>Amount <input id=amount></label>
		<label>PIN <input type=password></label> <button>Pay</button> <button>Cancel</button></form>`)
	b.must("intent_fill", setText("Amount", "canary-50"))
	b.must("intent_fill", setText("PIN", pin))
	b.held("click", named("Pay"), obj{"idempotencyKey": "k"})
	first := b.request()
	want := []wire.ShownValue{{Label: "Amount", Value: "canary-50"}, {Label: "PIN", Masked: true}}
	if first.Control != "Pay" || !slices.Equal(first.Values, want) || strings.Contains(asJSON(first), pin) {
		t.Errorf("the owner is shown %s", asJSON(first))
	}
	picture, err := b.rt.Submits().Picture(first.ID)
	must(t, err)
	if _, err := png.Decode(bytes.NewReader(picture.PNG)); err != nil || picture.Outline.Width == 0 {
		t.Errorf("the picture: %v, with the outline %+v", err, picture.Outline)
	}
	if b.held("press_key", obj{"key": "Enter", "target": obj{"label": "Amount"}}); b.request().ID != first.ID {
		t.Error("the same activation made a second request")
	}

	b.answer(wire.Allow)
	b.held("click", named("Cancel"))
	b.answer(wire.Deny)
	b.must("intent_fill", setText("Amount", "5000"))
	b.held("click", named("Pay"))
	b.wantPayments(0)

	// The page is free while a call waits, and the call looks again after the answer.
	waiting := b.later(t.Context(), "click", named("Pay"), patient, obj{"idempotencyKey": "k"})
	b.inFlight(1)
	b.must("intent_fill", setText("Amount", "9"))
	for _, request := range b.waiting() {
		if request.Values[0].Value != "9" {
			_ = b.rt.Submits().Answer(wire.ApprovalAnswer{ID: request.ID, Decision: wire.Allow}) // unless it was replaced just now
		}
	}
	eventually(t, "the changed form to be shown", func() bool { return b.request().Values[0].Value == "9" })
	b.wantPayments(0)
	b.answer(wire.Allow)
	wantStatus(t, waiting(), wire.StatusCompleted)
	b.held("click", named("Pay"))
	if b.wantPayments(1); b.payments()[0] != "9" {
		t.Errorf("the bank got %q", b.payments())
	}
	wantNotOnDisk(t, b.rt.Home(), pin, "canary-50")

	denied := b.later(t.Context(), "click", named("Pay"), patient)
	must(t, b.rt.Submits().Answer(wire.ApprovalAnswer{ID: b.request().ID, Decision: wire.Deny, Note: "Not twice"}))
	if outcome := wantCode(t, denied(), wire.PolicyDenied); !strings.Contains(outcome.Error.Message, "Not twice") {
		t.Errorf("the agent is told %s", asJSON(outcome))
	}
	b.held("click", named("Pay"))
	b.must("session_close", obj{"sessionId": b.started.SessionID})
	if b.wantPayments(1); len(b.waiting()) > 0 {
		t.Error("a request outlived its session")
	}
}

func TestACallThatHangsUpIsNotClickedLater(t *testing.T) {
	b := newBank(t)
	b.show(payForm)
	ctx, hangUp := context.WithCancel(t.Context())
	waiting := b.later(ctx, "intent_submit_and_verify", pay())
	b.request()
	hangUp()
	waiting()
	b.answer(wire.Allow)
	b.must("inspect")
	b.wantPayments(0)
	b.must("intent_submit_and_verify", pay())
	b.wantPayments(1)
}

func TestAlwaysCoversOneControlOnOneKindOfPage(t *testing.T) {
	b := newBank(t)
	visit := func(path string) {
		b.must("navigate", obj{"url": b.at(path, payForm+"<button>Close account</button>")})
	}
	b.start(b.at("/invoice/1001", payForm))
	b.held("click", named("Pay"))
	b.answer(wire.Always)
	visit("/invoice/2002")
	b.held("click", named("Close account"))
	b.must("intent_submit_and_verify", pay())
	visit("/transfer")
	b.held("click", named("Pay"))

	always := b.rt.Submits().Approvals().Always
	if len(always) != 1 || !strings.HasSuffix(always[0].Page, "/invoice/{id}") {
		t.Fatalf("always allowed: %s", asJSON(always))
	}
	must(t, b.rt.Submits().Revoke(always[0].ID))
	visit("/invoice/1001")
	b.held("click", named("Pay"))
	b.wantPayments(1)
}
