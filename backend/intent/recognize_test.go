package intent_test

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"bobby/backend/browser"
	"bobby/backend/browser/browsertest"
	"bobby/backend/browser/driver"
	"bobby/backend/intent"
	"bobby/backend/intent/steps"
	"bobby/backend/likeness"
	"bobby/backend/wire"
)

var (
	healSeed  = flag.Uint64("heal-seed", 1, "the seed of the redesigns")
	healCases = flag.Int("heal-cases", 40, "how many steps to save and run again")
	healPages = flag.String("heal-pages", "../resolve/testdata", "a folder of saved pages")
)

// redesigned is one page on which a step is saved, and run again after a change.
type redesigned struct {
	t    *testing.T
	page *browser.Page
}

func (r redesigned) run(input any, recall *steps.Recall) steps.Report {
	return intent.Run(r.t.Context(), steps.Env{Page: r.page, Host: &host{}, Recall: recall}, input)
}

func (r redesigned) evaluate(expression string, into any) {
	r.t.Helper()
	report := r.run(&wire.EvaluateJavaScript{Expression: expression}, nil)
	var evidence []struct{ Value json.RawMessage }
	if report.Failure != nil || json.Unmarshal([]byte(quoted(report.Evidence)), &evidence) != nil || json.Unmarshal(evidence[0].Value, into) != nil {
		r.t.Fatalf("the redesign gave %s, %v", quoted(report.Evidence), report.Failure)
	}
}

// try returns what the step acted on: "it", "nothing" or another element's markup; or "" if the page has no control to save.
func (r redesigned) try(script string, seed uint32, changes []string) (actedOn, about string) {
	var picked *struct{ IsField bool }
	r.evaluate(fmt.Sprintf("(() => { %s; return redesign(%d) ?? null })()", script, seed), &picked)
	recall := &steps.Recall{Seen: map[string]likeness.Seen{}}
	if picked == nil || r.run(&wire.Locate{Aim: wire.Aim{Purpose: "it", Hints: wire.Target{CSS: "[data-picked]"}, TimeoutMs: new(0)}}, recall).Failure != nil {
		return "", ""
	}
	seen := recall.Seen[""]
	saved, _ := seen.Keep(seen.Name, func(string) bool { return false })
	recall.Saved = map[string]likeness.Control{"": saved}
	r.evaluate("change("+quoted(changes)+")", new(bool))

	aim := wire.Aim{Purpose: wire.Purpose(cmp.Or(seen.Name, "the control")), TimeoutMs: new(briefly)}
	var step any = &wire.Click{Pick: wire.Pick{Target: saved.Target, TimeoutMs: aim.TimeoutMs}}
	if picked.IsField {
		step = &wire.Fill{Aim: aim, Value: wire.ControlAction{Kind: wire.SetText, Value: new("7")}}
	}
	failure := r.run(step, recall).Failure
	r.evaluate("actedOn()", &actedOn)
	saved.Others = ""
	return actedOn, fmt.Sprintf("%s: %v", quoted(saved), failure)
}

// briefly is the wait for a control on a page that no longer changes.
const briefly = 100

func TestSavedStepsHealAndNeverActOnAnotherControl(t *testing.T) {
	script, err := os.ReadFile("testdata/redesign.js")
	pages, _ := filepath.Glob(filepath.Join(*healPages, "*.html"))
	if err != nil || len(pages) == 0 {
		t.Fatalf("there are no pages in %s, or %v", *healPages, err)
	}
	server := httptest.NewServer(http.FileServer(http.Dir(*healPages)))
	t.Cleanup(server.Close)
	tabs := browsertest.NewContext(t, browsertest.Engines(t)[0].Browser(t), driver.ContextOptions{Isolated: true})
	r := redesigned{t, newTab(t, tabs)}

	random := rand.New(rand.NewPCG(*healSeed, 0))
	kinds := []string{"moved", "renamed", "restyled", "newField", "banner"}
	var changed, healed, removed, wrong int
	for changed+removed < *healCases {
		random.Shuffle(len(kinds), func(i, j int) { kinds[i], kinds[j] = kinds[j], kinds[i] })
		changes, name, isGone := slices.Clone(kinds[:1+random.IntN(2)]), filepath.Base(pages[random.IntN(len(pages))]), random.IntN(3) == 0
		if isGone {
			changes = append(changes[1:], []string{"removed", "replaced"}[random.IntN(2)])
		}
		if failure := r.run(&wire.Navigate{URL: server.URL + "/" + name}, nil).Failure; failure != nil {
			t.Fatal(failure)
		}
		actedOn, about := r.try(string(script), random.Uint32(), changes)
		switch {
		case actedOn == "":
			continue
		case actedOn != "it" && actedOn != "nothing":
			wrong++
			t.Errorf("%s, %v: it acted on %s instead of %s", name, changes, actedOn, about)
		case !isGone && actedOn == "it":
			healed++
		case !isGone:
			t.Logf("%s, %v: it stopped at %s", name, changes, about)
		}
		if isGone {
			removed++
		} else {
			changed++
		}
	}
	t.Logf("%d of %d changed steps healed; with %d more whose control was removed, %d acted on another control", healed, changed, removed, wrong)
	if healed*100 < changed*95 {
		t.Error("fewer than 95% of the steps healed")
	}
}
