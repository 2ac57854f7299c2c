package runtime

import (
	"fmt"
	"image/color"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"bobby/backend/browser/browsertest"
	"bobby/backend/config"
	"bobby/backend/vision/visiontest"
	"bobby/backend/wire"
)

// The scripted providers find controls by these colours, which the pages give as classes.
var (
	magenta = color.RGBA{R: 255, B: 255, A: 255}
	lime    = color.RGBA{G: 255, A: 255}
	cyan    = color.RGBA{G: 255, B: 255, A: 255}
)

const paintedStyle = `<!doctype html><meta charset=utf-8><title>Test</title><link rel=icon href="data:,"><style>
.magenta, .lime, .cyan { display: block; width: 160px; height: 36px; margin: 60px 8px; border: 0; outline: 0; color: #000 }
.magenta { background: #f0f } .lime { background: #0f0 } .cyan { background: #0ff }
</style><script>var clicks = []; addEventListener("click", (e) => clicks.push(e.target.id), true)</script><p>Sample</p>`

// unnamed is a purpose that matches nothing on these pages.
const unnamed = "the zorblat"

// viewer is an agent whose session asks a scripted provider.
type viewer struct {
	*agent
	node string
	// site serves the HTML in its query; each test has a host name, and so a memory, of its own.
	site     string
	provider *visiontest.Provider
	script   *atomic.Pointer[visiontest.Script]
	// earlier counts the provider's calls before the present page.
	earlier int
}

var viewers atomic.Int32

// eachViewer runs a test with one session per engine.
func eachViewer(t *testing.T, test func(*viewer)) {
	t.Helper()
	for _, engine := range browsertest.Engines(t) {
		t.Run(engine.Name, func(t *testing.T) { test(newViewer(t, engine, wire.CapVisionAssist)) })
	}
}

func chromiumViewer(t *testing.T) *viewer {
	t.Helper()
	return newViewer(t, browsertest.Chromium, wire.CapVisionAssist)
}

func newViewer(t *testing.T, engine *browsertest.Engine, extra ...wire.Capability) *viewer {
	t.Helper()
	v := viewerOf(newAgent(t, append(extra, wire.CapJavaScriptEvaluate)...))
	profile := "managed-chromium"
	if engine == browsertest.Firefox {
		v.configure(func(c *config.Config) { c.Browser.FirefoxExecutable = engine.Executable(t) })
		profile = "firefox"
	}
	v.begin(profile)
	return v
}

// viewerOf gives an agent a site and a vision node of its own.
func viewerOf(a *agent) *viewer {
	v := &viewer{agent: a, node: fmt.Sprint("vision", viewers.Add(1)), script: new(atomic.Pointer[visiontest.Script])}
	v.provider = visiontest.Start(a.t, func(call visiontest.Call) any { return (*v.script.Load())(call) })
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.WriteString(w, paintedStyle+r.URL.Query().Get("html"))
	}))
	a.t.Cleanup(server.Close)
	v.site = strings.Replace(server.URL, "127.0.0.1", v.node+".localhost", 1)
	v.setNode(patienceMs)
	return v
}

func (v *viewer) setNode(timeoutMs int) {
	v.configure(func(c *config.Config) {
		c.Nodes[v.node] = config.Node{Kind: config.NodeVision, EndpointURL: v.provider.URL, TimeoutMs: timeoutMs}
	})
}

func (v *viewer) begin(profile string) {
	v.t.Helper()
	v.start("about:blank", obj{"profile": profile, "executionPolicy": obj{"visionAssist": true, "visionNode": v.node, "javascriptEvaluation": true}})
}

func (v *viewer) configure(change func(*config.Config)) {
	v.t.Helper()
	must(v.t, v.rt.Options.Config.Edit(change))
}

// run is a subtest in the same session.
func (v *viewer) run(name string, test func(*viewer)) {
	v.t.Run(name, func(t *testing.T) {
		inner, innerAgent := *v, *v.agent
		innerAgent.t, inner.agent = t, &innerAgent
		test(&inner)
	})
}

// open shows a page, and scripts the provider's answers about it.
func (v *viewer) open(html string, script visiontest.Script) {
	v.t.Helper()
	v.script.Store(&script)
	v.earlier = len(v.provider.Calls())
	v.must("navigate", obj{"url": v.site + "/?html=" + url.QueryEscape(html)})
}

// foreignFrame is the address of a page on another site.
func (v *viewer) foreignFrame(html string) string {
	return strings.Replace(v.site, "vision", "foreign", 1) + "/?html=" + url.QueryEscape(html)
}

// asked returns the provider's calls about the present page.
func (v *viewer) asked() []visiontest.Call { return v.provider.Calls()[v.earlier:] }

// want checks the JSON of an expression in the page.
func (v *viewer) want(expression, value string) {
	v.t.Helper()
	if got := sole[wire.ScriptResult](v.t, v.must("evaluate_javascript", obj{"expression": expression})).Value; string(got) != value {
		v.t.Errorf("%s is %s, want %s", expression, got, value)
	}
}

// meanwhile changes the page behind the back of the command in flight, as the page itself might.
func (v *viewer) meanwhile(statement string) (page string, change func()) {
	asked, done := make(chan struct{}), make(chan struct{})
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Access-Control-Allow-Origin", "*")
		if r.URL.Path == "/done" {
			close(done)
			return
		}
		select {
		case <-asked:
		case <-r.Context().Done():
		}
	}))
	v.t.Cleanup(func() { server.CloseClientConnections(); server.Close() })
	page = fmt.Sprintf(`<script>fetch("%[1]s").then(() => { %[2]s; fetch("%[1]s/done") })</script>`, server.URL, statement)
	return page, func() { close(asked); <-done }
}

func pointsAt(paint color.RGBA) visiontest.Script {
	return func(call visiontest.Call) any { return call.ClickOn(paint) }
}

// atOnce makes an intent look once before it is stuck.
var atOnce = obj{"timeoutMs": 0}

func pageSays(text string) obj {
	return obj{"timeoutMs": patienceMs, "condition": obj{"kind": "text", "target": obj{"css": "body"}, "matcher": obj{"kind": "contains", "value": text}}}
}

func wantPath(t *testing.T, outcome wire.Outcome, paths ...wire.ResolutionPath) {
	t.Helper()
	var got []wire.ResolutionPath
	for _, resolution := range wire.EvidenceOf[wire.Resolution](outcome.Evidence) {
		got = append(got, resolution.ResolutionPath)
	}
	if fmt.Sprint(got) != fmt.Sprint(paths) {
		t.Errorf("want paths %v in %s", paths, asJSON(outcome))
	}
}

func wantMessage(t *testing.T, outcome wire.Outcome, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(outcome.Error.Message, part) {
			t.Errorf("want %q in %q", part, outcome.Error.Message)
		}
	}
}
