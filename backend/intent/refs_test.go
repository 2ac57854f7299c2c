package intent_test

import (
	"testing"

	"bobby/backend/browser/browsertest"
	"bobby/backend/browser/driver"
	"bobby/backend/intent/steps/find"
	"bobby/backend/intent/steps/view"
	"bobby/backend/wire"
)

// refsIn returns the refs of the page's snapshot for the controls with a name.
func (v *visitor) refsIn(name string) (targets []string) {
	v.t.Helper()
	for _, node := range wire.EvidenceOf[wire.Snapshot](v.run(call("a11y_snapshot", `{}`)).Evidence)[0].Nodes {
		if node.Target.AccessibleName == name {
			targets = append(targets, quoted(wire.Target{Ref: node.Ref}))
		}
	}
	return targets
}

func TestARefNamesOneElementAndNeverAnother(t *testing.T) {
	browsertest.Each(t, func(t *testing.T, engine driver.Browser) {
		v := visit(t, newTab(t, browsertest.NewContext(t, engine, driver.ContextOptions{Isolated: true})), scenario{
			page: `<label>Town <input></label><iframe src="{{OTHER}}/inner"></iframe>
				<ul><li><b id=first>Ada</b> <button onclick="first.textContent = 'Bo'">Remove</button><li>Bo <button onclick="document.title = 'Bo'">Remove</button></ul>
				<button onclick="history.pushState(null, '', '/other')">Route</button>`,
			others: map[string]string{"/inner": `<label>Town <input></label>`},
		})
		click := func(target string) step { return call("click", `{"target":`+target+`}`) }
		v.run(call("intent_locate", `{"purpose":"Town","hints":{"framePath":["iframe"]}}`).within(ample))
		towns, removes := v.refsIn("Town"), v.refsIn("Remove")
		if again := v.refsIn("Town"); len(towns) != 2 || quoted(again) != quoted(towns) {
			t.Fatalf("refs = %v, then %v; want the same two", towns, again)
		}
		v.run(call("intent_fill", `{"purpose":"it","hints":`+towns[1]+`,"value":`+text("Ely")+`}`).showing("framePath").hiding(`"ref"`))
		v.run(waitFor(ample, `{"kind":"value","target":`+towns[1]+`,"matcher":{"kind":"exact","value":"Ely"}}`))

		refused := v.run(call("intent_locate", `{"purpose":"remove"}`).impatient().fails(wire.TargetAmbiguous))
		v.run(click(quoted(wire.Target{Ref: wire.EvidenceOf[wire.Resolution](refused.Evidence)[0].Candidates[1].Ref})))
		v.expect(`document.title == "Bo"`)

		// The page reuses the first row for another person.
		v.run(click(removes[0]))
		v.run(click(removes[0]).impatient().fails(wire.TargetNotFound))

		v.run(click(v.refsIn("Route")[0]))
		v.run(click(towns[0]).fails(wire.TargetNotFound).showing("navigates"))

		towns = v.refsIn("Town")
		v.run(call("navigate", `{"url":"{{SITE}}/"}`))
		v.refsIn("Town")
		v.run(click(towns[0]).fails(wire.TargetNotFound))
		v.run(waitFor(ample, `{"kind":"element","target":`+towns[0]+`,"state":"detached"}`))
	})
}

func TestAValueReadByRefIsSavedByItsPlace(t *testing.T) {
	tabs := browsertest.NewContext(t, browsertest.Chromium.Browser(t), driver.ContextOptions{Isolated: true})
	v := visit(t, newTab(t, tabs), scenario{page: `<p><a id=order href=/orders/41>Order 41</a>`})
	glance, err := view.Glance(t.Context(), v.page)
	if err != nil || len(glance.Controls) != 1 {
		t.Fatalf("the glance is %+v, %v", glance, err)
	}
	if got := find.LastingTarget(t.Context(), v.page, wire.Target{Ref: glance.Controls[0].Ref}, true); got.CSS != "#order" || got.AccessibleName != "" {
		t.Errorf("the target is %+v, want #order without its text", got)
	}
}
