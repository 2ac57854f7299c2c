// Package visiontest scripts the model's side of vision for tests.
//
// Its providers find their target in the pixels that they were sent, so a
// picture that is wrongly scaled, scrolled or marked fails the test.
package visiontest

import (
	"bytes"
	"encoding/json"
	"image"
	"image/color"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"

	"bobby/backend/vision"
)

// Call is one request that a Provider received.
type Call struct {
	vision.Request
	Schema  json.RawMessage `json:"schema"`
	Content string          `json:"content"`
	Body    []byte          `json:"-"`
	Bearer  string          `json:"-"`
}

// Script answers a call with a value to send as JSON, or with an http.HandlerFunc.
type Script func(Call) any

// Provider is a loopback server that speaks bobby's vision JSON.
type Provider struct {
	URL string

	mu    sync.Mutex
	calls []Call
}

// Start runs a Provider until the test ends.
func Start(t testing.TB, script Script) *Provider {
	t.Helper()
	provider := &Provider{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		call := Call{Bearer: r.Header.Get("Authorization")}
		call.Body, _ = io.ReadAll(r.Body)
		if err := json.Unmarshal(call.Body, &call); err != nil {
			t.Errorf("the provider was sent bad JSON: %v", err)
		}
		provider.mu.Lock()
		provider.calls = append(provider.calls, call)
		provider.mu.Unlock()
		switch answer := script(call).(type) {
		case http.HandlerFunc:
			answer(w, r)
		default:
			_ = json.NewEncoder(w).Encode(answer) // the caller may have given up
		}
	}))
	t.Cleanup(server.Close)
	provider.URL = server.URL + "/vision"
	return provider
}

// Calls returns the requests so far.
func (p *Provider) Calls() []Call {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.calls)
}

// Always is the script with one answer.
func Always(answer any) Script { return func(Call) any { return answer } }

// Raw is an answer with this status and body.
func Raw(status int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body) // the caller may have read enough
	}
}

// Silence is the answer that never comes.
var Silence http.HandlerFunc = func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }

// ClickAt proposes a click on a pixel.
func ClickAt(at image.Point, confidence float64) vision.Proposal {
	return vision.Proposal{Confidence: confidence, Action: &vision.Action{Kind: vision.Click, X: new(float64(at.X)), Y: new(float64(at.Y))}}
}

// ClickOn proposes the middle of what has this colour, and has no confidence if nothing does.
func (c Call) ClickOn(paint color.RGBA) vision.Proposal {
	area := Find(c.ScreenshotPNG, paint)
	if area.Empty() {
		return ClickAt(image.Point{}, 0)
	}
	return ClickAt(area.Min.Add(area.Size().Div(2)), 0.9)
}

// Find returns the bounds of the pixels that have a colour.
func Find(png []byte, paint color.RGBA) image.Rectangle {
	var area image.Rectangle
	pixels, err := vision.DecodePNG(png)
	if err != nil {
		return area
	}
	for y := range pixels.Bounds().Dy() {
		if !bytes.Contains(pixels.Pix[y*pixels.Stride:][:pixels.Stride], []byte{paint.R, paint.G, paint.B, paint.A}) {
			continue
		}
		for x := range pixels.Bounds().Dx() {
			if pixels.RGBAAt(x, y) == paint {
				area = area.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return area
}

// Drawing is a white PNG with coloured boxes on it.
func Drawing(size image.Point, boxes map[color.RGBA]image.Rectangle) []byte {
	canvas := image.NewRGBA(image.Rectangle{Max: size})
	vision.Fill(canvas, canvas.Bounds(), color.White)
	for paint, box := range boxes {
		vision.Fill(canvas, box, paint)
	}
	return vision.EncodePNG(canvas)
}

// FreeEndpoint is an endpoint URL on a port that was just free.
func FreeEndpoint(t testing.TB) string {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return "http://" + listener.Addr().String() + "/vision"
}

// Completion is an OpenAI-compatible server's answer with this content.
func Completion(content string) any {
	return map[string]any{"choices": []any{map[string]any{"finish_reason": "stop", "message": map[string]any{"content": content}}}}
}
