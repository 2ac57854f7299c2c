package proxy_test

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"image"
	"image/color"
	"net/http"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"bobby/backend/vision"
	"bobby/backend/vision/model"
	"bobby/backend/vision/openai"
	"bobby/backend/vision/proxy"
	"bobby/backend/vision/visiontest"
	"bobby/backend/wire"
)

const click = `{"confidence":0.9,"action":{"kind":"click","x":12,"y":34}}`

var (
	red, mark = color.RGBA{R: 255, A: 255}, color.RGBA{R: 0xe0, G: 0x10, B: 0x90, A: 255}
	button    = image.Rect(100, 60, 180, 90)
	request   = vision.Request{
		Purpose: "save", IntentKind: "locate", Stuck: vision.ZeroCandidates,
		ScreenshotPNG: visiontest.Drawing(image.Pt(300, 200), map[color.RGBA]image.Rectangle{red: button}),
	}
)

// start puts a proxy in front of a scripted OpenAI-compatible server.
func start(t *testing.T, timeout time.Duration, script visiontest.Script) (vision.Endpoint, *visiontest.Provider) {
	t.Helper()
	upstream := visiontest.Start(t, script)
	key := func(context.Context) (string, error) { return "sk-upstream", nil }
	running, err := proxy.Start(t.Context(), proxy.Options{
		Bind: "127.0.0.1:0", Path: "/vision", Timeout: timeout,
		Backend: model.Backend{Chat: &openai.Client{BaseURL: upstream.URL, Model: "tiny", Key: key}},
		Admits:  func(_ context.Context, bearer string) bool { return proxy.SameToken(bearer, "t0ken") },
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { running.Close() })
	return vision.Endpoint{URL: running.URL, Token: "t0ken"}, upstream
}

func pictureIn(t *testing.T, call visiontest.Call) []byte {
	t.Helper()
	png, err := base64.StdEncoding.DecodeString(string(regexp.MustCompile(`data:image/png;base64,([^"]*)`).FindSubmatch(call.Body)[1]))
	if err != nil {
		t.Fatal(err)
	}
	return png
}

func TestTheModelPicksAMarkAndTheProxyGivesItsPlace(t *testing.T) {
	endpoint, upstream := start(t, time.Minute, visiontest.Always(visiontest.Completion(`{"confidence":0.8,"action":{"kind":"click","mark":2}}`)))
	asked := request
	asked.Candidates = []vision.Candidate{{Role: "link", Name: "Help"}, {Role: "button", Name: "Keep", Box: &wire.Region{X: 100, Y: 60, Width: 80, Height: 30}}}
	got, err := endpoint.Propose(t.Context(), asked)
	if err != nil || got.Action.Mark != 2 || *got.Action.X != 140 || *got.Action.Y != 75 {
		t.Fatalf("got %+v, %v", got.Action, err)
	}
	call := upstream.Calls()[0]
	seen := pictureIn(t, call)
	if !button.In(visiontest.Find(seen, mark)) || visiontest.Find(seen, red) != button {
		t.Error("the mark does not surround the candidate, or hides it")
	}
	if call.Bearer != "Bearer sk-upstream" || !strings.Contains(string(call.Body), `2. button \"Keep\"`) || !strings.Contains(string(call.Body), `"model":"tiny"`) {
		t.Errorf("the server was sent %q and %.2000s", call.Bearer, call.Body)
	}
}

func TestAMarksNumberDoesNotLieOnItsNeighbour(t *testing.T) {
	endpoint, upstream := start(t, time.Minute, visiontest.Always(visiontest.Completion(click)))
	asked := request
	asked.Candidates = []vision.Candidate{{Box: &wire.Region{X: 10, Y: 60, Width: 84, Height: 30}}, {Box: &wire.Region{X: 100, Y: 60, Width: 80, Height: 30}}}
	if _, err := endpoint.Propose(t.Context(), asked); err != nil {
		t.Fatal(err)
	}
	seen, err := vision.DecodePNG(pictureIn(t, upstream.Calls()[0]))
	if err != nil || seen.RGBAAt(button.Min.X+2, button.Min.Y+2) != red {
		t.Errorf("the neighbour is covered (%v)", err)
	}
}

func TestJSONIsFoundHoweverTheModelWrapsIt(t *testing.T) {
	parts := map[string]any{"choices": []any{map[string]any{"message": map[string]any{"content": []any{map[string]string{"type": "text", "text": click}}}}}}
	for _, answer := range []any{
		visiontest.Completion("```json\n" + click + "\n```"),
		visiontest.Completion("Here you are: " + click + " Anything else?"),
		visiontest.Completion(`<think>{"x": maybe}</think>` + click),
		parts,
	} {
		endpoint, _ := start(t, time.Minute, visiontest.Always(answer))
		if got, err := endpoint.Propose(t.Context(), request); err != nil || *got.Action.X != 12 {
			t.Errorf("%v: got %+v, %v", answer, got, err)
		}
	}
}

func TestARefusalOrAMuddleIsABadAnswer(t *testing.T) {
	for _, answer := range []any{
		visiontest.Completion("I can't help with that."),
		visiontest.Completion(click + " or " + click),
		visiontest.Completion(`{"confidence":90,"action":{"kind":"click","x":1,"y":1}}`),
		visiontest.Raw(200, `{"choices":[{"message":{"content":null,"refusal":"No."}}]}`),
		visiontest.Raw(200, `{"choices":[{"finish_reason":"length","message":{"content":"{}"}}]}`),
	} {
		endpoint, _ := start(t, time.Minute, visiontest.Always(answer))
		if _, err := endpoint.Propose(t.Context(), request); !errors.Is(err, vision.ErrBadAnswer) {
			t.Errorf("%v: got %v", answer, err)
		}
	}
}

func TestAServerWithoutStructuredOutputIsAskedWithoutItFromThenOn(t *testing.T) {
	endpoint, upstream := start(t, time.Minute, func(call visiontest.Call) any {
		if strings.Contains(string(call.Body), "response_format") {
			return visiontest.Raw(400, `{"error":"unknown field"}`)
		}
		return visiontest.Completion(click)
	})
	for _, wantCalls := range []int{3, 4} {
		if _, err := endpoint.Propose(t.Context(), request); err != nil || len(upstream.Calls()) != wantCalls {
			t.Errorf("%v after %d calls; want %d", err, len(upstream.Calls()), wantCalls)
		}
	}
}

func TestARateLimitIsWaitedOutOnlyWhenThereIsTime(t *testing.T) {
	for retryAfter, wantAnswer := range map[string]bool{"1": true, "45": false} {
		var limitedAt atomic.Pointer[time.Time]
		endpoint, upstream := start(t, 30*time.Second, func(visiontest.Call) any {
			if limitedAt.CompareAndSwap(nil, new(time.Now())) || time.Since(*limitedAt.Load()) < time.Second {
				return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
					w.Header().Set("Retry-After", retryAfter)
					w.WriteHeader(http.StatusTooManyRequests)
				})
			}
			return visiontest.Completion(click)
		})
		_, err := endpoint.Propose(t.Context(), request)
		if calls := len(upstream.Calls()); wantAnswer && (err != nil || calls != 2) ||
			!wantAnswer && (err == nil || !strings.Contains(err.Error(), "rate limited for 45s") || calls != 1) {
			t.Errorf("Retry-After %s: %v after %d calls", retryAfter, err, calls)
		}
	}
}

func TestASlowOrBrokenServerIsReportedWithoutItsKey(t *testing.T) {
	endpoint, _ := start(t, 50*time.Millisecond, visiontest.Always(visiontest.Silence))
	if _, err := endpoint.Propose(t.Context(), request); err == nil || !strings.Contains(err.Error(), "HTTP 504") {
		t.Errorf("got %v", err)
	}
	endpoint, _ = start(t, time.Minute, visiontest.Always(visiontest.Raw(404, `{"error":{"message":"no model for sk-upstream"}}`)))
	if _, err := endpoint.Propose(t.Context(), request); err == nil || !strings.Contains(err.Error(), "no model for [key]") {
		t.Errorf("got %v", err)
	}
}

func TestTheProxyExtractsAndDetects(t *testing.T) {
	endpoint, upstream := start(t, time.Minute, func(call visiontest.Call) any {
		if strings.Contains(string(call.Body), "Kettle costs 12") {
			return visiontest.Completion(`{"value":{"price":12}}`)
		}
		return visiontest.Completion(`{"confidence":0.4,"detection":{"challenge_type":"slider"}}`)
	})
	value, err := endpoint.Extract(t.Context(), vision.Extraction{Schema: json.RawMessage(`{"type":"object"}`), Content: "Kettle costs 12"})
	if err != nil || string(value) != `{"price":12}` {
		t.Errorf("got %s, %v", value, err)
	}
	asked := request
	asked.IntentKind, asked.Stuck, asked.PriorKind = vision.IntentDetect, vision.Challenge, wire.ChallengeSlider
	got, err := endpoint.Propose(t.Context(), asked)
	if err != nil || got.Detection.Type != wire.ChallengeSlider || !strings.Contains(string(upstream.Calls()[1].Body), `was of type \"slider\"`) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestABadRequestNeverReachesTheModel(t *testing.T) {
	endpoint, upstream := start(t, time.Minute, visiontest.Always(visiontest.Completion(click)))
	good, _ := json.Marshal(request)
	for _, tc := range []struct {
		name, method, path, bearer, origin, body string
		want                                     int
	}{
		{"no bearer", "POST", "", "", "", string(good), 401},
		{"wrong bearer", "POST", "", "other", "", string(good), 401},
		{"from a web page", "POST", "", "t0ken", "http://localhost", string(good), 403},
		{"another path", "POST", "/x", "t0ken", "", string(good), 404},
		{"another method", "GET", "", "t0ken", "", "", 405},
		{"not JSON", "POST", "", "t0ken", "", "{", 400},
		{"no picture", "POST", "", "t0ken", "", `{"purpose":"save"}`, 400},
		{"too large", "POST", "", "t0ken", "", `"` + strings.Repeat("a", vision.MaxRequestBytes), 413},
	} {
		asked, _ := http.NewRequestWithContext(t.Context(), tc.method, endpoint.URL+tc.path, strings.NewReader(tc.body))
		asked.Header.Set("Authorization", "Bearer "+tc.bearer)
		asked.Header.Set("Origin", tc.origin)
		response, err := http.DefaultClient.Do(asked)
		if err != nil {
			t.Fatal(err)
		}
		response.Body.Close()
		if response.StatusCode != tc.want || len(upstream.Calls()) > 0 {
			t.Errorf("%s: HTTP %d", tc.name, response.StatusCode)
		}
	}
}

func TestTheProxyBindsLoopbackOnly(t *testing.T) {
	if _, err := proxy.Start(t.Context(), proxy.Options{Bind: ":0", Path: "/"}); err == nil || !strings.Contains(err.Error(), "loopback") {
		t.Errorf("got %v", err)
	}
}
