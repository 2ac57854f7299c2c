package intent_test

import (
	"flag"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/pelletier/go-toml/v2"

	"bobby/backend/browser/browsertest"
	"bobby/backend/browser/driver"
	"bobby/backend/intent/steps"
	"bobby/backend/verify"
	"bobby/backend/wire"
)

// serveAPI is another site, which answers with ?say= and ?status=, and does the same on a socket after a moment.
func serveAPI(t *testing.T) string {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Upgrade") == "" {
			w.Header().Set("Content-Type", "application/json")
			w.Header().Set("Access-Control-Allow-Origin", "*")
			if status, err := strconv.Atoi(r.URL.Query().Get("status")); err == nil {
				w.WriteHeader(status)
			}
			_, _ = io.WriteString(w, r.URL.Query().Get("say"))
			return
		}
		socket, err := websocket.Accept(w, r, &websocket.AcceptOptions{InsecureSkipVerify: true})
		if err != nil {
			return
		}
		defer socket.CloseNow() //nolint:errcheck // the test is over
		if _, _, err := socket.Read(t.Context()); err == nil {
			time.Sleep(600 * time.Millisecond) // longer than a page that sends nothing is waited for
			_ = socket.Write(t.Context(), websocket.MessageText, []byte(r.URL.Query().Get("say")))
			_, _, _ = socket.Read(t.Context())
		}
	}))
	t.Cleanup(server.Close)
	return strings.Replace(server.URL, "127.0.0.1", "localhost", 1)
}

func TestWhatATraceRecords(t *testing.T) {
	api := serveAPI(t)
	post := func(query string) string {
		return `await (await fetch('` + api + `/order?` + query + `', {method: "POST", body: JSON.stringify({coupon: f.value})})).text();`
	}
	const signIn = `<h1>Sign in</h1><form method=post><label>Name <input name=n></label><label>Password <input name=p type=password></label><button>Sign in</button></form>`
	play(t, []scenario{{
		name:  "the request that carries the values, beside one that fails",
		page:  ordering("", `send("status=429");`+post(`say={}`)),
		steps: []step{submit("Order", within(ample, quiet))},
		posts: 1,
	}, {
		name:  "errors in a body, which is not given away",
		page:  ordering("", `out.textContent = "Placed";`+post(`say={"errors":["PRIVATE"]}`)),
		steps: []step{submit("Order", within(ample, says("Placed"))).fails(wire.VerificationFailed).hiding("PRIVATE")},
	}, {
		name: "an answer on a socket",
		page: ordering("", `out.textContent = "Placed"; socket.send(f.value)`) +
			`<script>socket = new WebSocket('` + api + `/?say={"ok":false}'.replace("http", "ws")); socket.onopen = () => out.textContent = "Ready"</script>`,
		steps: []step{waitFor(ample, says("Ready")), submit("Order", within(ample, says("Placed"))).fails(wire.VerificationFailed)},
		truth: `WebSocket.prototype.send.toString().includes("native code")`,
	}, {
		name:  "a message that is uncovered, quoted without the value",
		page:  ordering("", `await send(); why.hidden = false`) + `<p id=why hidden>MARTEN55 was declined</p>`,
		steps: []step{submit("Order", within(ample, quiet)).fails(wire.VerificationFailed).showing(`\"… was declined\"`)},
		posts: 1,
	}, {
		name:  "a kit's validation, known by its colour",
		page:  `<form onsubmit="why.textContent = 'Valitse huone'; return false"><input aria-label=Room><p id=why style="color:#d22"></p><button>Order</button></form>`,
		steps: []step{submit("Order", within(ample, quiet)).fails(wire.VerificationFailed).showing("Valitse huone", "sent no request")},
	}, {
		name:  "a form that is emptied and then marked",
		page:  ordering("", `await send(); f.value = ""; f.ariaInvalid = true; out.textContent = "Thank you"`),
		steps: []step{submit("Order", within(ample, quiet))},
		posts: 1,
	}, {
		name:  "a sign-in form that comes back",
		page:  signIn,
		steps: []step{fill("password", text("wrong-horse")), submit("Sign in", within(ample, quiet)).fails(wire.VerificationFailed).showing("still asks to sign in")},
	}, {
		name:   "a redirect to a sign-in page",
		page:   `<form method=post action="/send?to=/door%3Fnext=/send"><button>Order</button></form>`,
		others: map[string]string{"/door": signIn},
		steps:  []step{submit("Order", within(ample, quiet)).fails(wire.VerificationFailed).showing("signed out")},
		posts:  1,
	}, {
		name:   "a shared worker leaves the network quiet",
		page:   `<script>new SharedWorker("/worker.js")</script>`,
		others: map[string]string{"/worker.js": ``},
		steps:  []step{waitFor(ample, quiet)},
	}})
}

func TestAPopupThatClosesIsProvedOnItsOpener(t *testing.T) {
	browsertest.Each(t, func(t *testing.T, engine driver.Browser) {
		opener := newTab(t, browsertest.NewContext(t, engine, driver.ContextOptions{Isolated: true}))
		v := visit(t, opener, scenario{
			page:   `<button onclick="window.open('/provider')">Continue</button><script>onmessage = () => document.body.append("Signed in")</script>`,
			others: map[string]string{"/provider": ordering("", `await send(); opener.postMessage(1); window.close()`)},
		})
		v.page = v.run(follow("Continue", within(ample, says("Coupon")))).Destination
		if report := v.run(submit("Order", within(ample, says("Signed in")))); report.Destination != opener {
			t.Error("the caller is not led back to the opener")
		}
	})
}

var traceFile = flag.String("record", "", "add the trace of each submit to this file, as a case for verify/testdata")

func recordTrace(t *testing.T, report steps.Report) {
	t.Helper()
	if *traceFile == "" || len(report.Trace.Looks) == 0 {
		return
	}
	type recorded struct {
		Name     string             `toml:"name"`
		Want     verify.Outcome     `toml:"want"`
		Expected verify.Expectation `toml:"expected,inline"`
		verify.Trace
	}
	want := verify.Judge(report.Trace, report.Expected, verify.DefaultDelays).Outcome
	text, err := toml.Marshal(map[string][]recorded{"case": {{t.Name(), want, report.Expected, report.Trace}}})
	if err == nil && want != verify.Undecided {
		earlier, _ := os.ReadFile(*traceFile) // the first finds no file
		err = os.WriteFile(*traceFile, slices.Concat(earlier, text, []byte("\n")), 0o600)
	}
	if err != nil {
		t.Error(err)
	}
}
