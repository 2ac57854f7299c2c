package vision_test

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"bobby/backend/vision"
	"bobby/backend/vision/visiontest"
	"bobby/backend/wire"
)

var stuckLocate = vision.Request{Purpose: "save", IntentKind: "locate", Stuck: vision.ZeroCandidates, ScreenshotPNG: []byte("png")}

const goodAnswer = `{"confidence":0.9,"action":{"kind":"click","x":12.0,"y":34.0}}`

func propose(ctx context.Context, url string) (vision.Action, error) {
	proposal, err := vision.Endpoint{URL: url, Token: "t0ken"}.Propose(ctx, stuckLocate)
	if err != nil {
		return vision.Action{}, err
	}
	return proposal.Actionable()
}

func TestAnEndpointGetsExactlyTheSpecifiedJSON(t *testing.T) {
	provider := visiontest.Start(t, visiontest.Always(visiontest.Raw(200, goodAnswer)))
	action, err := propose(t.Context(), provider.URL)
	if err != nil || action.Kind != vision.Click || *action.X != 12 || *action.Y != 34 {
		t.Fatalf("got %+v, %v", action, err)
	}
	call := provider.Calls()[0]
	want := `{"purpose":"save","intentKind":"locate","stuck":"zeroCandidates","screenshotPng":"cG5n"}`
	if string(call.Body) != want || call.Bearer != "Bearer t0ken" {
		t.Errorf("sent %s with %q", call.Body, call.Bearer)
	}
}

func TestAnExtractionSendsSchemaContentAndPurpose(t *testing.T) {
	provider := visiontest.Start(t, visiontest.Always(visiontest.Raw(200, `{"value":{"a":1}}`)))
	value, err := vision.Endpoint{URL: provider.URL}.Extract(t.Context(), vision.Extraction{Schema: []byte(`{}`), Content: "text"})
	var sent map[string]any
	if json.Unmarshal(provider.Calls()[0].Body, &sent) != nil || err != nil || string(value) != `{"a":1}` {
		t.Fatalf("got %s, %v", value, err)
	}
	if keys := slices.Sorted(maps.Keys(sent)); !slices.Equal(keys, []string{"content", "purpose", "schema"}) {
		t.Errorf("sent %v", keys)
	}
}

func TestABadAnswerIsDeclined(t *testing.T) {
	for name, body := range map[string]string{
		"empty":                  ``,
		"not JSON":               `click it`,
		"trailing text":          goodAnswer + `{}`,
		"no confidence":          `{"action":{"kind":"click","x":1,"y":1}}`,
		"confidence as text":     `{"confidence":"0.9","action":{"kind":"click","x":1,"y":1}}`,
		"confidence over one":    `{"confidence":1.01,"action":{"kind":"click","x":1,"y":1}}`,
		"negative confidence":    `{"confidence":-0.1,"action":{"kind":"click","x":1,"y":1}}`,
		"just under the floor":   `{"confidence":0.7499,"action":{"kind":"click","x":1,"y":1}}`,
		"no action":              `{"confidence":0.9}`,
		"unknown action":         `{"confidence":0.9,"action":{"kind":"navigate"}}`,
		"missing coordinate":     `{"confidence":0.9,"action":{"kind":"click","x":1}}`,
		"negative coordinate":    `{"confidence":0.9,"action":{"kind":"click","x":-1,"y":1}}`,
		"infinite coordinate":    `{"confidence":0.9,"action":{"kind":"click","x":1e999,"y":1}}`,
		"a mark never offered":   `{"confidence":0.9,"action":{"kind":"click","mark":1}}`,
		"empty text":             `{"confidence":0.9,"action":{"kind":"typeText","text":" "}}`,
		"a detection, unasked":   `{"confidence":0.9,"detection":null}`,
		"oversized, though good": goodAnswer + strings.Repeat(" ", vision.MaxReplyBytes),
	} {
		t.Run(name, func(t *testing.T) {
			_, err := propose(t.Context(), visiontest.Start(t, visiontest.Always(visiontest.Raw(200, body))).URL)
			if !wire.HasCode(err, wire.VisionAssistFailed) || !errors.Is(err, vision.ErrBadAnswer) {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestTheFloorItselfIsEnough(t *testing.T) {
	answer := visiontest.Raw(200, `{"confidence":0.75,"action":{"kind":"click","x":0,"y":0}}`)
	if _, err := propose(t.Context(), visiontest.Start(t, visiontest.Always(answer)).URL); err != nil {
		t.Error(err)
	}
}

func TestALostEndpointIsExplainedWithoutItsToken(t *testing.T) {
	elsewhere := visiontest.Start(t, visiontest.Always(visiontest.Raw(200, goodAnswer)))
	redirect := http.RedirectHandler(elsewhere.URL, http.StatusTemporaryRedirect).ServeHTTP
	answering := func(answer http.HandlerFunc) string { return visiontest.Start(t, visiontest.Always(answer)).URL }
	for url, want := range map[string]string{
		visiontest.FreeEndpoint(t): "can't be reached",
		answering(redirect):        "redirect",
		answering(visiontest.Raw(401, `{"error":"t0k… is wrong"}`)):                 "refused bobby's key",
		answering(visiontest.Raw(500, `{"error":{"message":"t0ken\u001b broke"}}`)): "HTTP 500: [key] broke",
		strings.Replace(elsewhere.URL, "//", "//me:t0ken@", 1):                      "user name or password",
	} {
		_, err := propose(t.Context(), url)
		if !wire.HasCode(err, wire.VisionAssistFailed) || errors.Is(err, vision.ErrBadAnswer) ||
			!strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "t0k") {
			t.Errorf("got %v; want %q", err, want)
		}
	}
	if len(elsewhere.Calls()) > 0 {
		t.Error("the picture went to an address that was not configured")
	}
}

func TestASlowEndpointIsDeclined(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	_, err := propose(ctx, visiontest.Start(t, visiontest.Always(visiontest.Silence)).URL)
	if !wire.HasCode(err, wire.VisionAssistFailed) || !strings.Contains(err.Error(), "in time") {
		t.Errorf("got %v", err)
	}
}
