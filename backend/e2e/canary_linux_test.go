package e2e

import (
	"bytes"
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"slices"
	"strings"
	"testing"

	"bobby/backend/client"
	"bobby/backend/disk"
	"bobby/backend/runtime/shoptest"
	"bobby/backend/secret/secrettest"
	"bobby/backend/wire"
)

// Made-up values that nothing else in a home or a reply could spell.
const (
	canaryName     = "Quillon Vexmoor"
	canaryEmail    = "quillon.vexmoor@example.test"
	canaryPassword = "made-up Walrus&58"
	canaryCode     = "80417293"
	canaryCard     = "4000056655665556"
	canaryStored   = "stored-Heron-4471"
	canaryKey      = "provider-Ibis-9023"
)

var (
	sensitiveCanaries = []string{canaryPassword, canaryCode, canaryCard, "4000 0566 5566 5556", canaryStored, canaryKey}
	allCanaries       = append([]string{canaryName, canaryEmail}, sensitiveCanaries...)
)

// carelessForm shows its password on request, repeats it in an error, and sends everything in the URL.
const carelessForm = `<title>Join</title><form action="/echo">
<label>Full name <input name="name"></label> <label>Email <input name="email" type="email"></label>
<label>Password <input id="password" name="password" type="password"></label>
<button type="button" id="show" onclick="password.type = 'text'; note.textContent = password.value + ' is weak'">Show password</button>
<label>Code <input name="code" autocomplete="one-time-code"></label>
<label>Card number <input name="card" autocomplete="cc-number" oninput="value = value.replace(/\D/g, '').replace(/(.{4})(?=.)/g, '$1 ')"></label>
<label>Invitation <input id="invitation" name="invitation"></label>
<p id="note" role="alert"></p><button>Create account</button></form>`

// spellings are the ways in which a value could be read back or guessed at.
func spellings(value string) []string {
	raw := []byte(value)
	quoted, _ := json.Marshal(value)
	return []string{
		value, strings.Trim(string(quoted), `"`), url.QueryEscape(value), url.PathEscape(value), base64.RawStdEncoding.EncodeToString(raw),
		fmt.Sprintf("%x", raw), fmt.Sprintf("%x", md5.Sum(raw)), fmt.Sprintf("%x", sha1.Sum(raw))[:32], fmt.Sprintf("%x", sha256.Sum256(raw))[:32],
	}
}

func wantNoCanary(t *testing.T, where string, data []byte, canaries []string) {
	t.Helper()
	for _, canary := range canaries {
		for _, spelling := range spellings(canary) {
			if at := bytes.Index(data, []byte(spelling)); at >= 0 {
				t.Errorf("%s holds %q: …%q…", where, canary, data[max(0, at-120):min(len(data), at+120)])
				break
			}
		}
	}
}

// canaryAgent scans every reply that it gets.
type canaryAgent struct {
	*agent
	handle string
}

func (a canaryAgent) do(want wire.Status, tool string, args obj) {
	a.t.Helper()
	args["workflowHandle"] = a.handle
	r := a.call(tool, args)
	whole, err := json.Marshal(r.raw)
	check(a.t, err)
	wantNoCanary(a.t, "the reply to "+tool, whole, sensitiveCanaries)
	if r.Status != want {
		a.t.Errorf("%s: want %s, got %s", tool, want, r.text)
	}
}

// lookAround calls every tool that reads the page.
func (a canaryAgent) lookAround() {
	for _, tool := range []string{"a11y_snapshot", "form_snapshot", "inspect", "workflow_observe", "console_log", "network_log", "page_list", "screenshot"} {
		a.do(wire.StatusCompleted, tool, obj{})
	}
}

func typed(name, value string) obj {
	return obj{"name": name, "purpose": "enter " + value + " as " + name, "value": obj{"kind": "setText", "value": value}}
}

func TestNoValueLeaksIntoRepliesOrFiles(t *testing.T) {
	secrettest.Start(t)
	h, shop := newHome(t), shoptest.Start(t)
	for value, args := range map[string][]string{canaryStored: {"INVITATION", "--origin", shop.URL("")}, canaryKey: {"PROVIDER_KEY"}} {
		if ended := h.runWith(value, append([]string{"secret", "set"}, args...)...); ended.code != 0 {
			t.Fatalf("secret set: %+v", ended)
		}
	}
	a := canaryAgent{agent: h.stdio()}
	a.handle = a.must("workflow_start", obj{"url": shop.Page(carelessForm)}).WorkflowHandle
	stored := func(name string) obj {
		return obj{"purpose": "Invitation", "value": obj{"kind": "setText", "secret": name}}
	}

	a.do(wire.StatusFailed, "intent_fill", obj{"purpose": "put " + canaryPassword + " in the vault", "timeoutMs": 0, "value": obj{"kind": "setText", "value": canaryPassword}})
	a.do(wire.StatusCompleted, "intent_complete_form", obj{"purpose": "join as " + canaryName, "evidenceDetail": "full", "idempotencyKey": "form", "fields": []obj{
		typed("Full name", canaryName), typed("Email", canaryEmail), typed("Password", canaryPassword), typed("Code", canaryCode), typed("Card number", canaryCard),
	}})
	a.do(wire.StatusPolicyDenied, "intent_fill", stored("PROVIDER_KEY"))
	a.do(wire.StatusCompleted, "intent_fill", stored("INVITATION"))
	a.do(wire.StatusCompleted, "click", obj{"selector": "#show"})
	a.lookAround()
	for _, field := range []string{"#password", "#invitation"} {
		target := obj{"css": field}
		a.do(wire.StatusCompleted, "intent_extract", obj{"purpose": "peek", "fields": []obj{{"name": "v", "purpose": "value", "hints": target, "value": obj{"kind": "text"}}}})
		if probe := a.call("wait_for", obj{"workflowHandle": a.handle, "timeoutMs": 0, "condition": obj{"kind": "value", "target": target, "matcher": obj{"kind": "regex", "value": "^[ms]"}}}); probe.Status == wire.StatusCompleted {
			t.Errorf("a matcher could probe %s", field)
		}
	}
	a.do(wire.StatusNeedsReconciliation, "intent_submit_and_verify", obj{
		"purpose": "Create account", "idempotencyKey": "submit", "expectedState": shoptest.Shows("Welcome "+canaryEmail, 1000),
	})
	a.do(wire.StatusCompleted, "wait_for", shoptest.Shows("Received", int(patience.Milliseconds())))
	a.lookAround()
	a.do(wire.StatusCompleted, "intent_locate", obj{"purpose": "the Again link"})
	a.do(wire.StatusCompleted, "navigate", obj{"url": strings.Replace(shop.Page(carelessForm), "127.0.0.1", "localhost", 1)})
	a.do(wire.StatusPolicyDenied, "intent_fill", stored("INVITATION"))

	activity, err := client.Do(t.Context(), client.New(h.dir), wire.OpActivity, wire.ActivityQuery{Limit: 1000})
	check(t, err)
	records, err := json.Marshal([]any{activity, a.must("events_read", obj{}).raw, a.must("recovery_status", obj{}).raw})
	check(t, err)
	wantNoCanary(t, "the events and the recovery status", records, allCanaries)

	scanHome(t, h)
	h.must("stop")
	scanHome(t, h)
}

// scanHome searches every file, and proves that it can see what the stores do keep.
func scanHome(t *testing.T, h *home) {
	t.Helper()
	var seenIn []string
	check(t, disk.WalkFiles(string(h.dir), func(path string, _ fs.FileInfo) error {
		data, err := os.ReadFile(path)
		data = bytes.TrimRight(data, "\x00") // the store's files are mostly holes
		wantNoCanary(t, path, data, allCanaries)
		if bytes.Contains(data, []byte("Create account")) || bytes.Contains(data, []byte("Full name")) {
			seenIn = append(seenIn, path)
		}
		return err
	}))
	for _, dir := range []string{h.dir.JournalDir(), h.dir.ContextDir()} {
		if !slices.ContainsFunc(seenIn, func(path string) bool { return strings.HasPrefix(path, dir) }) {
			t.Errorf("the scan saw no label in %s, so it proves nothing there", dir)
		}
	}
}

func TestAPagesControlCharactersNeverReachTheTerminal(t *testing.T) {
	h := newHome(t)
	const escapes = `<h1 id="h"></h1><button id="b"></button><script>document.title = h.textContent = b.textContent = "A\x1b[2J\x07\x9b\u202eZ"</script>`
	args, err := json.Marshal(obj{"url": shoptest.Start(t).Page(escapes)})
	check(t, err)
	for _, flags := range [][]string{nil, {"--json"}} {
		printed := h.must(append([]string{"call", "workflow_start", string(args)}, flags...)...)
		if !strings.Contains(printed, "Z") || strings.ContainsAny(printed, "\x1b\x07\u009b\u202e") {
			t.Errorf("call %v printed %q", flags, printed)
		}
	}
}

func TestASessionTakesScriptsOrStoredSecretsButNotBoth(t *testing.T) {
	secrettest.Start(t)
	h, shop := newHome(t), shoptest.Start(t)
	h.runWith(canaryStored, "secret", "set", "INVITATION", "--origin", shop.URL(""))
	h.token("scripter", "--capabilities", "default,javascript:evaluate")
	a := canaryAgent{agent: h.stdio("--agent", "scripter")}
	calls := map[string]obj{
		"intent_fill":         {"purpose": "Invitation", "value": obj{"kind": "setText", "secret": "INVITATION"}},
		"evaluate_javascript": {"expression": "[...invitation.value].reverse()"},
	}
	for first, second := range map[string]string{"intent_fill": "evaluate_javascript", "evaluate_javascript": "intent_fill"} {
		a.handle = a.must("workflow_start", obj{"url": shop.Page(carelessForm), "executionPolicy": obj{"javascriptEvaluation": true}}).WorkflowHandle
		a.do(wire.StatusCompleted, first, calls[first])
		a.do(wire.StatusPolicyDenied, second, calls[second])
	}
}
