package resolve_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"bobby/backend/browser/browsertest"
	"bobby/backend/browser/driver"
	"bobby/backend/resolve"
	"bobby/backend/resolve/corpus"
	"bobby/backend/wire"
)

func TestMain(m *testing.M) { browsertest.Main(m) }

// A tab shows pages to the page script, and hands its candidates to the ranker.
type tab struct {
	testing.TB
	page driver.Page
}

func newTab(t testing.TB, browser driver.Browser) tab {
	page := browsertest.NewPage(t, browser)
	page.Listen(func(driver.Event) {})
	return tab{t, page}
}

func (t tab) show(html string) {
	t.Helper()
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = w.Write([]byte(html))
	}))
	t.Cleanup(site.Close)
	if err := t.page.Navigate(t.Context(), site.URL); err != nil {
		t.Fatal(err)
	}
	t.evaluate(`new Promise((done) => document.readyState === "complete" ? done(true) : addEventListener("load", () => done(true)))`)
}

func (t tab) evaluate(expression string) json.RawMessage {
	t.Helper()
	value, err := t.page.Evaluate(t.Context(), expression)
	if err != nil {
		t.Fatal(err)
	}
	return value
}

func (t tab) collect(q resolve.Query) []resolve.Candidate {
	t.Helper()
	scan, err := json.Marshal(resolve.Scan(q))
	if err != nil {
		t.Fatal(err)
	}
	text, err := t.page.Call(t.Context(), t.page.Frames()[0].ID, "collect", scan)
	if err != nil {
		t.Fatal(err)
	}
	var reply struct {
		Value *struct {
			Candidates []resolve.Candidate
			Layout     *resolve.Part
		}
	}
	if err := json.Unmarshal(text, &reply); err != nil || reply.Value == nil {
		t.Fatalf("collect replied %.200s: %v", text, err)
	}
	resolve.Link(reply.Value.Candidates, reply.Value.Layout)
	return reply.Value.Candidates
}

func (t tab) rank(q resolve.Query) resolve.Ranking { return resolve.Rank(q, t.collect(q)) }

func (t tab) find(target wire.Target) []resolve.Candidate {
	t.Helper()
	return t.collect(resolve.Query{Want: resolve.WantAny, Purpose: "it", Hints: target})
}

var verdicts = map[resolve.Verdict]string{
	resolve.NotFound: "notFound", resolve.Ambiguous: "ambiguous", resolve.WrongKind: "wrongKind", resolve.Blocked: "blocked",
}

// expect checks a query against a verdict, or against "#" and the data-is of the
// element to be chosen. An id would give the answer away to the ranker.
func (t tab) expect(q resolve.Query, want string) {
	t.Helper()
	t.check(corpus.Line{Query: q, Outcome: want})
}

func (t tab) check(line corpus.Line) {
	t.Helper()
	got := t.rank(line.Query)
	passed := verdicts[got.Verdict] == line.Outcome
	if id, named := strings.CutPrefix(line.Outcome, "#"); named && got.Verdict == resolve.Chosen {
		meant := t.find(wire.Target{CSS: "[data-is=" + id + "]"})
		passed = len(meant) == 1 && meant[0].Ref == got.Matches[0].Ref
	}
	expectLine(t, line, passed, got)
}

func readPage(t testing.TB, name string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// Each testdata/NAME.txt is a model-labelled script for NAME.html.
func TestPurposesFindTheirControls(t *testing.T) {
	scripts, err := filepath.Glob("testdata/*.txt")
	if err != nil || len(scripts) == 0 {
		t.Fatalf("no scripts: %v", err)
	}
	browsertest.Any(t, func(t *testing.T, browser driver.Browser) {
		page := newTab(t, browser).page
		for _, script := range scripts {
			name := strings.TrimSuffix(filepath.Base(script), ".txt")
			t.Run(name, func(t *testing.T) {
				tab := tab{t, page}
				tab.show(readPage(t, name+".html"))
				for _, line := range corpus.ParseScript(readPage(t, name+".txt")) {
					tab.check(line)
				}
			})
		}
	})
}
