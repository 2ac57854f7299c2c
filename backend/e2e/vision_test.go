package e2e

import (
	"bufio"
	"image/color"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"bobby/backend/vision"
	"bobby/backend/vision/visiontest"
	"bobby/backend/wire"
)

// startModel is an OpenAI-compatible server that picks the sample's second mark, which is right.
func startModel(t *testing.T) *visiontest.Provider {
	return visiontest.Start(t, visiontest.Always(visiontest.Completion("```json\n"+`{"confidence":0.9,"action":{"kind":"click","mark":2}}`+"\n```")))
}

func proxyAnswers(t *testing.T, endpoint string) bool {
	t.Helper()
	response, err := vision.Server{URL: endpoint}.Post(t.Context(), nil)
	return err == nil && response.Status == http.StatusUnauthorized
}

func TestAConnectedProvidersProxyLivesAndDiesWithTheRuntime(t *testing.T) {
	h, model, endpoint := newHome(t), startModel(t), visiontest.FreeEndpoint(t)
	h.env = append(h.env, "MODEL_KEY=sk-canary")
	h.must("vision", "connect", "--yes", "--provider", "custom", "--base-url", model.URL, "--model", "tiny", "--api-key-env", "MODEL_KEY", "--endpoint-url", endpoint)
	status := h.must("vision", "status")
	settings, _ := os.ReadFile(h.dir.ConfigFile())
	if !strings.Contains(status, "MODEL_KEY (set)") || strings.Contains(status+string(settings), "sk-canary") || len(model.Calls()) > 0 {
		t.Errorf("status said\n%s\nof\n%s", status, settings)
	}
	if said := h.must("vision", "test"); !strings.HasPrefix(said, "Passed") || model.Calls()[0].Bearer != "Bearer sk-canary" {
		t.Errorf("with no runtime up, the test said %s", said)
	}

	h.serve("--no-vision")
	if proxyAnswers(t, endpoint) {
		t.Error("--no-vision started a proxy")
	}
	h.stdio("--vision").must("runtime_info", nil)
	if !proxyAnswers(t, endpoint) || !decode[wire.VisionTestResult](t, []byte(h.must("vision", "test", "--json"))).OK {
		t.Error("--vision started no working proxy")
	}
	h.must("stop")
	if proxyAnswers(t, endpoint) {
		t.Error("the proxy outlived the runtime")
	}
}

func TestConnectAsksForWhatIsMissingAndNeverGuesses(t *testing.T) {
	h := newHome(t)
	connection := func() *wire.VisionConnection {
		return decode[wire.VisionStatus](t, []byte(h.must("vision", "status", "--json"))).Connection
	}
	if ended := h.run("vision", "connect"); ended.code != 1 || !strings.Contains(ended.stderr, "--yes") || connection() != nil {
		t.Errorf("with no input: %+v", ended)
	}
	if ended := h.run("vision", "test"); ended.code != 1 || !strings.Contains(ended.stdout, "bobby vision connect") {
		t.Errorf("with no backend: %+v", ended)
	}
	h.runWith("acp\nsome-harness\nacp --quiet\n\n", "vision", "connect")
	if got := connection(); got.Provider != "some-harness" || strings.Join(got.Args, " ") != "acp --quiet" {
		t.Errorf("asked: %+v", got)
	}
	h.must("vision", "connect", "--yes", "--backend", "acp", "--provider", "codex", "--command", "codex", "--arg", "acp", "--auth", "advertised")
	if got := connection(); got.Backend != "acp" || got.Provider != "codex" || got.Command != "codex" {
		t.Errorf("by flags: %+v", got)
	}
}

func TestAProxyStartedByHandServesItsFlags(t *testing.T) {
	h, model := newHome(t), startModel(t)
	args := []string{"vision-proxy", "--bind", "127.0.0.1:0", "--path", "/look", "--model", "tiny", "--openai-base-url", model.URL}
	h.env = append(h.env, "BOBBY_VISION_TOKEN=t0ken")
	proxy := h.command(args...)
	stdout, err := proxy.StdoutPipe()
	check(t, err)
	check(t, proxy.Start())
	line, err := bufio.NewReader(stdout).ReadString('\n')
	check(t, err)
	words := strings.Fields(line)
	endpoint := words[len(words)-1]
	h.must("vision", "connect", "--yes", "--endpoint-url", endpoint, "--token-env", "BOBBY_VISION_TOKEN")
	if ended := h.run("vision", "test"); ended.code != 0 || !strings.HasSuffix(endpoint, "/look") {
		t.Errorf("through %s: %+v", endpoint, ended)
	}
	check(t, proxy.Process.Signal(os.Interrupt))
	check(t, proxy.Wait())
}

func TestVisionSolveClearsAWidgetFromAShell(t *testing.T) {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `<!doctype html><h1>Sign up</h1><button style="background:#f0f" onclick="this.remove()">I'm not a robot</button>`)
	}))
	defer site.Close()
	provider := visiontest.Start(t, func(call visiontest.Call) any { return call.ClickOn(color.RGBA{R: 255, B: 255, A: 255}) })
	h := newHome(t, "[vision]", "endpoint_url = '"+provider.URL+"'")
	solved := decode[wire.Outcome](t, []byte(h.must("vision", "solve", site.URL, "--json")))
	if got := wire.EvidenceOf[wire.ChallengeSolved](solved.Evidence); len(got) != 1 || got[0].Steps != 1 {
		t.Errorf("got %+v", solved)
	}
}
