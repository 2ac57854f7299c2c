package e2e

import (
	"bytes"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"slices"
	"strings"
	"testing"

	"bobby/backend/disk"
	"bobby/backend/wire"
)

const clubPage = `<!doctype html><title>Club</title>
<h1 id="quarterly-regatta">Quarterly regatta</h1>
<table><tr><th>Entry fee</th><td>Seven doubloons</td></tr></table>
<a href="/rules">Racing rules</a> <button type="button">Sign out skipper@harbour.example</button>
<form id="entry" onsubmit="event.preventDefault(); done.textContent = 'Entered'">
<label>Email address <input type="email"></label>
<label>Boat name <input oninput="undo.textContent = 'Withdraw ' + this.value"></label>
<input name="zip_code">
<label id="voucher">Voucher <input></label>
<button>Checkout</button> <button type="button" id="undo"></button>
</form><p id="done"></p>
<button type="button" onclick="voucher.remove()">Skip the discount</button>`

// club serves one page at every path, under a host name of its own.
func club(t *testing.T) string {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, clubPage) }))
	t.Cleanup(server.Close)
	return strings.Replace(server.URL, "127.0.0.1", "yachtclub.localhost", 1)
}

const clubKey = "http://yachtclub.localhost"

// visit is one page of an agent.
type visit struct {
	*agent
	handle string
}

func (a *agent) visit(url string) visit {
	a.t.Helper()
	return visit{a, a.must("workflow_start", obj{"url": url}).WorkflowHandle}
}

func (v visit) on(args obj) obj {
	args["workflowHandle"] = v.handle
	return args
}

func (v visit) ask(description string) result {
	v.t.Helper()
	return v.must("context_ask", v.on(obj{"description": description}))
}

func clubField(purpose, value string) obj {
	return obj{"name": purpose, "purpose": purpose, "value": obj{"kind": "setText", "value": value}}
}

func (v visit) enter() {
	v.t.Helper()
	v.must("intent_complete_form", v.on(obj{"purpose": "canarypurpose", "fields": []obj{
		clubField("the applicant email", "ada@canarymail.example"), clubField("boat name", "Canary Clipper"),
		clubField("postcode", "ZX9 8YQ"), clubField("voucher", "CANARYCODE"),
	}}))
}

// holding returns those of the texts that a file under dir holds, in any letter case.
func holding(t *testing.T, dir string, texts ...string) []string {
	t.Helper()
	var all []byte
	check(t, disk.WalkFiles(dir, func(path string, _ fs.FileInfo) error {
		data, err := os.ReadFile(path)
		all = append(all, bytes.ToLower(bytes.TrimRight(data, "\x00"))...)
		return err
	}))
	return slices.DeleteFunc(texts, func(text string) bool { return !bytes.Contains(all, []byte(strings.ToLower(text))) })
}

// counts maps each control of the club, by name or kind, to its records.
func (h *home) counts() map[string][]wire.IntentRecord {
	h.t.Helper()
	counts := map[string][]wire.IntentRecord{}
	for _, page := range decode[wire.RememberedSite](h.t, []byte(h.must("context", "show", clubKey, "--json"))).Pages {
		for _, form := range page.Forms {
			for _, control := range form.Controls {
				name := control.Name
				if name == "" {
					name = control.Role + " " + control.Kind
				}
				counts[name] = append(counts[name], control.Intents...)
			}
		}
	}
	return counts
}

func TestMemorySurvivesAKillAndKeepsNothingPrivate(t *testing.T) {
	h, site := newHome(t), club(t)
	first := h.stdio().visit(site + "/members/90817/entry?q=canaryquery#canaryfragment")
	if answer := first.ask("Email address field"); *answer.Hit || answer.NextStep != "a11y_snapshot" {
		t.Fatalf("a glance filled memory: %s", answer.text)
	}
	first.enter()
	first.must("intent_locate", first.on(obj{"purpose": "sign out"}))
	first.must("intent_locate", first.on(obj{"purpose": "withdraw"}))
	first.must("intent_extract", first.on(obj{"purpose": "the event", "fields": []obj{
		{"name": "title", "purpose": "page heading", "value": obj{"kind": "text"}},
		{"name": "fee", "purpose": "entry fee", "value": obj{"kind": "text"}},
		{"name": "rules", "purpose": "racing rules link", "value": obj{"kind": "href"}},
	}}))
	first.must("intent_submit_and_verify", first.on(obj{"purpose": "Checkout", "expectedState": obj{
		"condition": obj{"kind": "text", "target": obj{"css": "body"}, "matcher": obj{"kind": "contains", "value": "Entered"}},
	}}))
	h.kill()

	want := []string{"Email address", "/members/{id}/entry", "Racing rules", `"heading"`}
	if got := holding(t, h.dir.ContextDir(), append(want, "canary", "ZX9", "90817", "skipper", "regatta", "doubloons", "Entered")...); !slices.Equal(got, want) {
		t.Errorf("the store holds %q, want only %q", got, want)
	}

	second := h.stdio().visit(site + "/members/5/entry")
	for description, name := range map[string]string{"Email address field": "Email address", "Where is the checkout button?": "Checkout", "postal code": ""} {
		answer := second.ask(description)
		if !*answer.Hit || answer.Target.AccessibleName != name || !answer.ObservedAt.Persisted || answer.Source != wire.SourceObserved {
			t.Fatalf("%s: %s", description, answer.text)
		}
		second.must("intent_locate", second.on(obj{"purpose": "the remembered control", "hints": answer.Target}))
	}
	if seen := second.must("workflow_observe", second.on(obj{"goal": "boat name"})); seen.Source != wire.SourceRetained || seen.Target == nil || len(seen.Evidence) != 0 {
		t.Errorf("a remembered goal: %s", seen.text)
	}
	if seen := second.must("workflow_observe", second.on(obj{"goal": "skip the discount"})); seen.Source != wire.SourceLive {
		t.Errorf("an unknown goal: %s", seen.text)
	}
	around := wire.EvidenceOf[wire.Neighbors](second.must("context_neighbors", second.on(obj{"description": "voucher"})).Evidence)
	if len(around) != 1 || !slices.ContainsFunc(around[0].Controls, func(c wire.RememberedControl) bool { return c.Name == "Checkout" }) {
		t.Errorf("the neighbors are %+v", around)
	}
}

func TestSessionMemoryLastsUntilThePageMayHaveChanged(t *testing.T) {
	v := newHome(t).stdio().visit(club(t))
	for tool, args := range map[string]obj{
		"type_text": {"selector": "[name=zip_code]", "text": "1"},
		"navigate":  {"url": "reload"},
	} {
		v.must("a11y_snapshot", v.on(obj{}))
		v.must("inspect", v.on(obj{}))
		if answer := v.ask("racing rules"); !*answer.Hit || answer.ObservedAt.Persisted || answer.Source != "" {
			t.Fatalf("after a snapshot: %s", answer.text)
		}
		v.must(tool, v.on(args))
		if answer := v.ask("racing rules"); *answer.Hit {
			t.Errorf("after %s: %s", tool, answer.text)
		}
	}
}

func TestSessionMemoryEndsWhenThePageNavigatesByItself(t *testing.T) {
	leave := make(chan struct{})
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/wait" {
			select {
			case <-leave:
			case <-r.Context().Done():
			}
		}
		_, _ = io.WriteString(w, clubPage+`<script>if (!location.search) fetch("/wait").then(() => location = "/?next")</script>`)
	}))
	t.Cleanup(server.Close)
	v := newHome(t).stdio().visit(server.URL)
	v.must("a11y_snapshot", v.on(obj{}))
	if answer := v.ask("racing rules"); !*answer.Hit {
		t.Fatalf("before it navigates: %s", answer.text)
	}
	close(leave)
	eventually(t, "session memory to be dropped", func() bool { return !*v.ask("racing rules").Hit })
}

func TestAFailureCountsAgainstItsOwnStepOnly(t *testing.T) {
	h := newHome(t)
	v := h.stdio().visit(club(t))
	v.enter()
	v.call("intent_complete_form", v.on(obj{"purpose": "again", "fields": []obj{
		clubField("boat name", "Petrel"), clubField("email", "not an address"), clubField("voucher", "X1"),
	}}))
	target := v.ask("voucher").Target
	v.must("click", v.on(obj{"target": obj{"role": "button", "accessibleName": "Skip the discount"}}))
	v.call("type_text", v.on(obj{"target": target, "text": "X1", "timeoutMs": 0}))
	if answer := v.ask("voucher"); *answer.Hit {
		t.Errorf("a control that is gone: %s", answer.text)
	}
	counts := h.counts()
	for name, want := range map[string][2]int{"Boat name": {1, 0}, "Email address": {1, 1}, "Voucher": {1, 1}, "Skip the discount": {0, 0}} {
		var got [2]int
		for _, record := range counts[name] {
			got = [2]int{got[0] + record.Successes, got[1] + record.Failures}
		}
		if got != want {
			t.Errorf("%s has %v successes and failures, want %v", name, got, want)
		}
	}
}

func TestForgetReachesRunningSessionsAndEveryFile(t *testing.T) {
	h, site := newHome(t), club(t)
	v := h.stdio().visit(site)
	v.enter()
	v.must("screenshot", v.on(obj{}))
	v.must("a11y_snapshot", v.on(obj{}))
	reader := h.api(h.token("reader"))
	path := "/v1/context/site/" + url.PathEscape(clubKey)
	if shown := reader.must("GET", path, nil); !bytes.Contains(shown, []byte("Boat name")) {
		t.Errorf("over HTTP: %s", shown)
	}
	if refused := h.api(h.token("blind", "--capabilities", "page:read")).do("GET", path, nil); refused.status != http.StatusForbidden {
		t.Errorf("without context:read: %d %s", refused.status, refused.body)
	}

	if said := h.must("context", "forget", site+"/any?page", "--profile", "managed-chromium"); !strings.Contains(said, "verified") {
		t.Errorf("forget said %q", said)
	}
	if answer := v.ask("boat name"); *answer.Hit {
		t.Errorf("after forget: %s", answer.text)
	}
	if gone := reader.do("GET", path, nil); gone.status != http.StatusNotFound {
		t.Errorf("over HTTP after forget: %d %s", gone.status, gone.body)
	}
	for _, dir := range []string{h.dir.ContextDir(), h.dir.JournalDir(), h.dir.LogsDir()} {
		if left := holding(t, dir, "yachtclub", "Boat name"); len(left) > 0 {
			t.Errorf("%s still holds %q", dir, left)
		}
	}
	if size, err := disk.Usage(h.dir.ArtifactsDir()); size != 0 || err != nil {
		t.Errorf("%d bytes of artifacts are left; %v", size, err)
	}
}

func TestTheOwnerSeesMemoryWithTheRuntimeUpOrDown(t *testing.T) {
	h := newHome(t)
	h.stdio().visit(club(t)).enter()
	tight := h.dir.Path("tight.toml")
	check(t, os.WriteFile(tight, []byte("[context.limits]\nmax_site_records = 1\n"), 0o600))
	for _, lock := range []string{wire.LockRuntime, wire.LockFree} {
		if skipped := h.run("context", "--config", tight, "list"); skipped.code != 0 || skipped.stdout != "" || !strings.Contains(skipped.stderr, "max_site_records") {
			t.Errorf("under a tighter limit: %+v", skipped)
		}
		if listed := h.must("context", "list", "--profile", "default"); !strings.Contains(listed, clubKey) {
			t.Errorf("listed %q", listed)
		}
		stores := decode[wire.Diagnosis](t, []byte(h.must("doctor", "--json"))).Stores
		if len(stores) != 1 || stores[0].Sites != 1 || stores[0].Bytes == 0 || stores[0].Lock != lock {
			t.Errorf("doctor found %+v, want the lock %s", stores, lock)
		}
		h.must("stop")
	}
	for _, args := range [][]string{{"list", "--profile", "nobody"}, {"show", "elsewhere.example"}, {"forget"}, {"forget", "a.example", "--all"}} {
		if ended := h.run(append([]string{"context"}, args...)...); ended.code != 1 || ended.stderr == "" {
			t.Errorf("context %v: %+v", args, ended)
		}
	}
}

func TestAPreferListNeitherReadsNorWrites(t *testing.T) {
	h, site := newHome(t, `prefer = ["chromium"]`), club(t)
	a := h.stdio()
	visit{a, a.must("workflow_start", obj{"url": site, "profile": "managed-chromium"}).WorkflowHandle}.enter()
	preferred := a.visit(site)
	preferred.enter()
	if answer := preferred.ask("boat name"); *answer.Hit {
		t.Errorf("it read memory: %s", answer.text)
	}
	if stores, _ := os.ReadDir(h.dir.ContextDir()); len(stores) != 1 || h.counts()["Boat name"][0].Successes != 1 {
		t.Errorf("it wrote memory: %v, %+v", stores, h.counts())
	}
}

func TestAPairedProfileHasMemoryOfItsOwn(t *testing.T) {
	h, site := newHome(t), club(t)
	h.must("profile", "pair", "work", "--engine", "chromium")
	a := h.stdio()
	visit{a, a.must("workflow_start", obj{"url": site, "profile": "work"}).WorkflowHandle}.enter()
	if listed := h.must("context", "list", "--profile", "work"); !strings.Contains(listed, clubKey) {
		t.Errorf("listed %q", listed)
	}
	if answer := a.visit(site).ask("boat name"); *answer.Hit {
		t.Errorf("managed Chromium read it: %s", answer.text)
	}
	if refused := h.api(h.token("stranger")).do("GET", "/v1/context/site/yachtclub.localhost?profile=work", nil); refused.status != http.StatusNotFound {
		t.Errorf("an agent that is not allowed: %d %s", refused.status, refused.body)
	}
}

func TestAnUnusableStoreLeavesLiveContext(t *testing.T) {
	h := newHome(t)
	check(t, disk.WriteFile(h.dir.Path("context", "managed-chromium", "CURRENT"), []byte(`{"version":99}`)))
	v := h.stdio().visit(club(t))
	v.enter()
	if answer := v.ask("boat name"); *answer.Hit || !strings.Contains(answer.text, "cannot be used") {
		t.Errorf("it did not say so: %s", answer.text)
	}
	v.must("a11y_snapshot", v.on(obj{}))
	if answer := v.ask("boat name"); !*answer.Hit {
		t.Errorf("live context: %s", answer.text)
	}
	if examined := h.run("doctor"); examined.code != 1 || !strings.Contains(examined.stdout, "forget --all") {
		t.Errorf("doctor: %+v", examined)
	}
	h.must("context", "forget", "--all")
	h.must("doctor")
}
