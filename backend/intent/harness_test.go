package intent_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"bobby/backend/browser"
	"bobby/backend/browser/browsertest"
	"bobby/backend/browser/driver"
	"bobby/backend/intent"
	"bobby/backend/intent/steps"
	"bobby/backend/submits"
	"bobby/backend/wire"
)

func TestMain(m *testing.M) { browsertest.Main(m) }

// scenario is a page, the calls made on it, and what must be true afterwards.
type scenario struct {
	name string
	page string
	// others are further pages, by path. {{OTHER}} in any page is another site's origin.
	others map[string]string
	steps  []step
	// truth is an expression that must become true in the page.
	truth string
	// posts is how many times /send must have been posted to.
	posts int
}

// step is one tool call. With no want, it must complete.
type step struct {
	tool, args string
	// want is a code, or "unsettled" for needsReconciliation.
	want wire.Code
	// shows and hides are looked for in the outcome's JSON.
	shows, hides []string
}

const unsettled wire.Code = "unsettled"

func call(tool, args string) step { return step{tool: tool, args: args} }

func (s step) fails(code wire.Code) step { s.want = code; return s }

func (s step) showing(texts ...string) step { s.shows = texts; return s }

func (s step) hiding(texts ...string) step { s.hides = texts; return s }

// impatient is for a call that is meant to find nothing usable.
func (s step) impatient() step { return s.within(0) }

func (s step) within(ms int) step {
	s.args = fmt.Sprintf(`{"timeoutMs":%d,`, ms) + s.args[1:]
	return s
}

func quoted(value any) string {
	encoded, _ := json.Marshal(value) // strings and lists of strings always encode
	return string(encoded)
}

func fill(purpose, action string) step {
	return call("intent_fill", fmt.Sprintf(`{"purpose":%s,"value":%s}`, quoted(purpose), action))
}

func text(value string) string { return `{"kind":"setText","value":` + quoted(value) + `}` }

func one(value string) string { return `{"kind":"selectOne","value":` + quoted(value) + `}` }

func many(values ...string) string { return `{"kind":"selectMany","values":` + quoted(values) + `}` }

func checked(value bool) string {
	return `{"kind":"setChecked","checked":` + strconv.FormatBool(value) + `}`
}

func form(namesAndActions ...string) step {
	var fields []string
	for i := 0; i < len(namesAndActions); i += 2 {
		name := quoted(namesAndActions[i])
		fields = append(fields, fmt.Sprintf(`{"name":%s,"purpose":%s,"value":%s}`, name, name, namesAndActions[i+1]))
	}
	return call("intent_complete_form", `{"purpose":"the form","fields":[`+strings.Join(fields, ",")+`]}`)
}

// A wait that should end gets ample time; one that should run out gets little.
const (
	ample  = 20_000
	little = 1200
)

func within(ms int, condition string) string {
	return fmt.Sprintf(`{"condition":%s,"timeoutMs":%d}`, condition, ms)
}

func says(value string) string {
	return `{"kind":"text","target":{"css":"body"},"matcher":{"kind":"contains","value":` + quoted(value) + `}}`
}

func at(part string) string {
	return `{"kind":"url","matcher":{"kind":"contains","value":` + quoted(part) + `}}`
}

const quiet = `{"kind":"networkQuiet","idleMs":200}`

func submit(purpose, wait string) step {
	return call("intent_submit_and_verify", fmt.Sprintf(`{"purpose":%s,"expectedState":%s}`, quoted(purpose), wait))
}

func follow(purpose, wait string) step {
	return call("intent_follow", fmt.Sprintf(`{"purpose":%s,"expectedDestination":%s}`, quoted(purpose), wait))
}

func waitFor(ms int, condition string) step { return call("wait_for", within(ms, condition)) }

// play runs every scenario on every engine.
func play(t *testing.T, scenarios []scenario) {
	t.Helper()
	browsertest.Each(t, playing(scenarios))
}

// playOnAny is play for scenarios that ask nothing new of an engine.
func playOnAny(t *testing.T, scenarios []scenario) {
	t.Helper()
	browsertest.Any(t, playing(scenarios))
}

func playing(scenarios []scenario) func(*testing.T, driver.Browser) {
	return func(t *testing.T, engine driver.Browser) {
		tabs := browsertest.NewContext(t, engine, driver.ContextOptions{Isolated: true, DownloadDir: t.TempDir()})
		var page *browser.Page
		for _, s := range scenarios {
			// A tab is slow to open, so one serves until a scenario fails in it.
			if page == nil {
				page = newTab(t, tabs)
			}
			if !t.Run(s.name, func(t *testing.T) { s.play(t, page) }) {
				page = nil
			}
		}
	}
}

func newTab(t *testing.T, tabs driver.Context) *browser.Page {
	t.Helper()
	tab, err := tabs.NewPage(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return browser.NewPage(tab, browser.Options{DownloadDir: t.TempDir()})
}

func (s scenario) play(t *testing.T, page *browser.Page) {
	v := visit(t, page, s)
	for _, step := range s.steps {
		v.run(step)
	}
	if s.truth != "" {
		v.expect(s.truth)
	}
	// A post that no step waited for may still be on its way.
	_, _ = page.Until(t.Context(), ample*time.Millisecond, func() (bool, error) { return v.site.postCount() >= s.posts, nil })
	if posts := v.site.postCount(); posts != s.posts {
		t.Errorf("the server got %d posts, want %d", posts, s.posts)
	}
}

// visitor is an agent on one scenario's site.
type visitor struct {
	t    *testing.T
	page *browser.Page
	site *site
	host *host
}

func visit(t *testing.T, page *browser.Page, s scenario) *visitor {
	t.Helper()
	v := &visitor{t: t, page: page, site: serve(t, s), host: &host{uploads: t.TempDir()}}
	for _, name := range []string{"plan.txt", "notes.txt"} {
		if err := os.WriteFile(filepath.Join(v.host.uploads, name), []byte("sample"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	v.host.secretOrigin = v.site.URL
	v.run(call("navigate", `{"url":"{{SITE}}/"}`))
	return v
}

func (v *visitor) run(s step) steps.Report {
	v.t.Helper()
	decoded, err := wire.DecodeCall(s.tool, json.RawMessage(v.site.expand(s.args)))
	if err != nil {
		v.t.Fatalf("%s %s: %v", s.tool, s.args, err)
	}
	ctx, cancel := context.WithTimeout(v.t.Context(), time.Minute)
	defer cancel()
	report := intent.Run(ctx, steps.Env{Page: v.page, Host: v.host}, decoded.Input)
	recordTrace(v.t, report)

	outcome := quoted(wire.Outcome{Status: report.Failure.Status(), Evidence: report.Evidence, Error: report.Failure})
	var got wire.Code
	if report.Failure != nil {
		if got = report.Failure.Code; report.Failure.Unsettled {
			got = unsettled
		}
		if report.Failure.Repair == "" {
			v.t.Errorf("%s: the failure has no repair: %s", s.tool, outcome)
		}
	}
	if got != s.want {
		v.t.Fatalf("%s %s\n got: %s\nwant: %q", s.tool, s.args, outcome, s.want)
	}
	for _, text := range s.shows {
		if !strings.Contains(outcome, v.site.expand(text)) {
			v.t.Errorf("%s: the outcome lacks %s: %s", s.tool, text, outcome)
		}
	}
	for _, text := range s.hides {
		if strings.Contains(outcome, text) {
			v.t.Errorf("%s: the outcome gives away %s: %s", s.tool, text, outcome)
		}
	}
	return report
}

func (v *visitor) expect(truth string) {
	v.t.Helper()
	var value json.RawMessage
	held, err := v.page.Until(v.t.Context(), 5*time.Second, func() (_ bool, err error) {
		value, err = v.page.Evaluate(v.t.Context(), truth)
		return string(value) == "true", err
	})
	if !held {
		v.t.Errorf("%s is %s (%v)", truth, value, err)
	}
}

// site serves a scenario's pages, and answers /send?status=&ms=&to= as asked.
type site struct {
	*httptest.Server
	mu    sync.Mutex
	posts int
}

func serve(t *testing.T, s scenario) *site {
	t.Helper()
	site := &site{}
	mux := http.NewServeMux()
	page := func(html string) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", "text/html; charset=utf-8")
			if status, err := strconv.Atoi(r.URL.Query().Get("status")); err == nil {
				w.WriteHeader(status)
			}
			_, _ = io.WriteString(w, `<!doctype html><title>Test</title><link rel="icon" href="data:,">`+site.expand(html))
		}
	}
	mux.Handle("/{$}", page(s.page))
	for path, html := range s.others {
		mux.Handle(path, page(html))
	}
	mux.HandleFunc("/send", func(w http.ResponseWriter, r *http.Request) { site.answer(w, r, page("<h1>Received</h1>")) })
	mux.HandleFunc("/report.csv", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Disposition", `attachment; filename="report.csv"`)
		_, _ = io.WriteString(w, "a,b\n")
	})
	mux.HandleFunc("/terms.pdf", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/pdf")
		_, _ = io.WriteString(w, "%PDF-1.4\n%%EOF\n")
	})
	mux.HandleFunc("/unread", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		_, _ = w.Write(make([]byte, 4<<20))
	})
	mux.HandleFunc("/stream", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/event-stream")
		_, _ = io.WriteString(w, "data: open\n\n")
		_ = http.NewResponseController(w).Flush()
		<-r.Context().Done()
	})
	mux.Handle("/widgets/", http.StripPrefix("/widgets/", http.FileServer(http.Dir("testdata/widgets/dist"))))
	site.Server = httptest.NewUnstartedServer(mux)
	// A slow answer ends with the test, also one that a browser asks for again when its connection is cut.
	site.Config.BaseContext = func(net.Listener) context.Context { return t.Context() }
	site.Start()
	t.Cleanup(func() {
		site.CloseClientConnections()
		site.Close()
	})
	return site
}

func (s *site) answer(w http.ResponseWriter, r *http.Request, page http.HandlerFunc) {
	query := r.URL.Query()
	if r.Method == http.MethodPost {
		s.mu.Lock()
		s.posts++
		s.mu.Unlock()
	}
	_, _ = io.Copy(io.Discard, r.Body)
	delay, _ := strconv.Atoi(query.Get("ms"))
	select {
	case <-time.After(time.Duration(delay) * time.Millisecond):
	case <-r.Context().Done():
	}
	if query.Has("to") {
		http.Redirect(w, r, query.Get("to"), http.StatusSeeOther)
		return
	}
	page(w, r)
}

func (s *site) postCount() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.posts
}

func (s *site) expand(text string) string {
	return strings.NewReplacer("{{SITE}}", s.URL, "{{OTHER}}", strings.Replace(s.URL, "127.0.0.1", "localhost", 1)).Replace(text)
}

const storedSecret = "stored-Heron-71"

// host stands in for the runtime. It scrubs nothing, so a test sees any value that a command lets out.
type host struct {
	uploads      string
	secretOrigin string
	refusal      error
	activations  []submits.Activation
	concealed    []string
}

func (h *host) BeforeActivation(_ context.Context, activation submits.Activation) error {
	h.activations = append(h.activations, activation)
	return h.refusal
}

func (h *host) Secret(_ context.Context, _, origin string) (string, error) {
	if origin != h.secretOrigin {
		return "", wire.Fail(wire.PolicyDenied, "the secret is for another origin").WithRepair("ask the owner")
	}
	return storedSecret, nil
}

func (h *host) CheckURL(string) error                       { return nil }
func (h *host) UploadPath(path string) (string, error)      { return filepath.Join(h.uploads, path), nil }
func (h *host) Conceal(value string)                        { h.concealed = append(h.concealed, value) }
func (h *host) Scrub(text string) string                    { return text }
func (h *host) SaveArtifact(string, []byte) (string, error) { return "picture", nil }
func (h *host) MayDownload() bool                           { return true }
