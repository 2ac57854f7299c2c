package driver_test

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"bobby/backend/browser/browsertest"
	"bobby/backend/browser/driver"
)

//go:embed testdata/script.js
var testScript string

var errForbidden = errors.New("the guard said no")

func TestMain(m *testing.M) {
	browsertest.Script = testScript
	os.Exit(browsertest.Run(m))
}

// site serves pages on two sites at once: {{other}} in a page is the second.
type site struct {
	url, other string
	mu         sync.Mutex
	hits       []string
}

// pages maps a path to HTML or to an http.HandlerFunc.
type pages map[string]any

func serve(t testing.TB, routes pages) *site {
	s := &site{}
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		s.hits = append(s.hits, r.URL.Path)
		s.mu.Unlock()
		switch route := routes[r.URL.Path].(type) {
		case http.HandlerFunc:
			route(w, r)
		case string:
			w.Header().Set("Content-Type", "text/html; charset=utf-8")
			_, _ = fmt.Fprint(w, "<!doctype html><style>iframe{border:0}</style>", strings.ReplaceAll(route, "{{other}}", s.other))
		default:
			http.NotFound(w, r)
		}
	}))
	s.url = "http://" + server.Listener.Addr().String()
	s.other = strings.Replace(s.url, "127.0.0.1", "localhost", 1)
	server.Start()
	t.Cleanup(func() { server.CloseClientConnections(); server.Close() })
	return s
}

func (s *site) count(path string) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(slices.DeleteFunc(slices.Clone(s.hits), func(hit string) bool { return hit != path }))
}

func redirect(to string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, to, http.StatusFound) }
}

// tab is a page under test, with the events that it has sent.
type tab struct {
	driver.Page
	t   testing.TB
	ctx context.Context

	mu     sync.Mutex
	events []driver.Event
}

func patient(t testing.TB) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	return ctx
}

func watch(t testing.TB, page driver.Page) *tab {
	p := &tab{Page: page, t: t, ctx: patient(t)}
	page.Listen(func(event driver.Event) {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.events = append(p.events, event)
	})
	return p
}

func newTab(t testing.TB, in driver.Context) *tab {
	t.Helper()
	page, err := in.NewPage(patient(t))
	if err != nil {
		t.Fatal(err)
	}
	return watch(t, page)
}

// onEachEngine runs a test on the site's front page. The guard refuses /forbidden.
func onEachEngine(t *testing.T, routes pages, test func(t *testing.T, p *tab, s *site)) {
	browsertest.Each(t, func(t *testing.T, browser driver.Browser) {
		s := serve(t, routes)
		p := newTab(t, browsertest.NewContext(t, browser, driver.ContextOptions{
			Isolated: true, DownloadDir: t.TempDir(),
			Guard: func(url string) error {
				if strings.HasSuffix(url, "/forbidden") {
					return errForbidden
				}
				return nil
			},
		}))
		p.visit(s.url + "/")
		test(t, p, s)
	})
}

func (p *tab) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatalf("%v\nevents: %s", err, p.log())
	}
}

func (p *tab) log() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	var log strings.Builder
	for _, event := range p.events {
		fmt.Fprintf(&log, "\n  %T%+v", event, event)
	}
	return log.String()
}

func (p *tab) main() driver.FrameID { return p.Frames()[0].ID }

// visit forgets earlier events, and loads a page.
func (p *tab) visit(url string) {
	p.t.Helper()
	p.forget()
	p.must(p.Navigate(p.ctx, url))
	await(p, func(e driver.ContentLoaded) bool { return e.Frame == p.main() })
}

func (p *tab) forget() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.events = nil
}

func (p *tab) until(what string, holds func() bool) {
	p.t.Helper()
	for !holds() {
		select {
		case <-p.ctx.Done():
			p.t.Fatalf("never saw %s\nframes: %v\nevents: %s", what, p.Frames(), p.log())
		case <-time.After(5 * time.Millisecond):
		}
	}
}

func seen[E driver.Event](p *tab) []E {
	p.mu.Lock()
	defer p.mu.Unlock()
	var events []E
	for _, event := range p.events {
		if e, ok := event.(E); ok {
			events = append(events, e)
		}
	}
	return events
}

// await returns the first event of a type that passes the tests.
func await[E driver.Event](p *tab, tests ...func(E) bool) (found E) {
	p.t.Helper()
	p.until(fmt.Sprintf("the expected %T", found), func() bool {
		return slices.ContainsFunc(seen[E](p), func(e E) bool {
			found = e
			return !slices.ContainsFunc(tests, func(test func(E) bool) bool { return !test(e) })
		})
	})
	return found
}

// frameAt waits for the frame that shows a path to load.
func (p *tab) frameAt(path string) driver.FrameID {
	p.t.Helper()
	arrived := await(p, func(e driver.Navigated) bool { return strings.HasSuffix(e.URL, path) })
	await(p, func(e driver.ContentLoaded) bool { return e.Frame == arrived.Frame })
	return arrived.Frame
}

func call[T any](p *tab, frame driver.FrameID, method string, argument any) (result T) {
	p.t.Helper()
	args, err := json.Marshal(argument)
	p.must(err)
	reply, err := p.Call(p.ctx, frame, method, args)
	p.must(err)
	p.must(json.Unmarshal(reply, &result))
	return result
}

func (p *tab) eval(expression string) string {
	p.t.Helper()
	result, err := p.Evaluate(p.ctx, expression)
	p.must(err)
	return string(result)
}

func (p *tab) awaitText(frame driver.FrameID, selector, want string) {
	p.t.Helper()
	p.until(selector+" read "+want, func() bool { return call[string](p, frame, "text", selector) == want })
}

func (p *tab) spot(frame driver.FrameID, selector string) driver.Spot {
	p.t.Helper()
	centre := call[driver.Point](p, frame, "centre", selector)
	spot := driver.Spot{Frame: frame, InFrame: centre, InPage: centre}
	for _, each := range slices.Backward(p.Frames()) {
		if each.ID == frame && each.Parent != "" {
			owner, err := p.FrameOwner(p.ctx, frame)
			p.must(err)
			corner := call[driver.Point](p, each.Parent, "corner", owner)
			spot.InPage.X, spot.InPage.Y, frame = spot.InPage.X+corner.X, spot.InPage.Y+corner.Y, each.Parent
		}
	}
	return spot
}

func clickAt(at driver.Spot) []driver.PointerStep {
	return []driver.PointerStep{{Action: driver.Move, At: at}, {Action: driver.Down, At: at}, {Action: driver.Up, At: at}}
}

func (p *tab) click(frame driver.FrameID, selector string) {
	p.t.Helper()
	p.must(p.Pointer(p.ctx, clickAt(p.spot(frame, selector))...))
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s = %v; want %v", what, got, want)
	}
}

func isError(t testing.TB, what string, got, want error) {
	t.Helper()
	if !errors.Is(got, want) {
		t.Errorf("%s: %v; want %v", what, got, want)
	}
}
