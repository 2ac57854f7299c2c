package intent_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"bobby/backend/browser"
	"bobby/backend/browser/browsertest"
	"bobby/backend/intent"
	"bobby/backend/intent/steps"
	"bobby/backend/wire"
)

// BenchmarkFillAThousandCharacters times a whole verified fill, from the purpose to the read-back.
func BenchmarkFillAThousandCharacters(b *testing.B) {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `<!doctype html><label>Message <textarea></textarea></label>`)
	}))
	defer site.Close()
	for _, engine := range browsertest.Engines(b) {
		b.Run(engine.Name, func(b *testing.B) {
			env := steps.Env{Page: browser.NewPage(browsertest.NewPage(b, engine.Browser(b)), browser.Options{}), Host: &host{}}
			run := func(s step) {
				decoded, err := wire.DecodeCall(s.tool, []byte(s.args))
				if err != nil {
					b.Fatal(err)
				}
				if failure := intent.Run(b.Context(), env, decoded.Input).Failure; failure != nil {
					b.Fatal(failure)
				}
			}
			run(call("navigate", `{"url":`+quoted(site.URL)+`}`))
			words := []string{"tick ", "tock "}
			for i := 0; b.Loop(); i++ {
				run(fill("the message", text(strings.Repeat(words[i%2], 200))))
			}
		})
	}
}
