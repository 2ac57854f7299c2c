package intent_test

import (
	"bytes"
	"image/color"
	"image/png"
	"strings"
	"testing"

	"bobby/backend/browser/browsertest"
	"bobby/backend/browser/driver"
	"bobby/backend/intent/steps/view"
	"bobby/backend/wire"
)

func TestLooking(t *testing.T) {
	play(t, []scenario{{
		name: "snapshots show values, but never a sensitive one, even once it is shown",
		page: `<main><h1>Account</h1><p>Since <b>May</b></p><form><label>Town <input value=Ely></label><label>Word <input id=pw type=password value=hush></label>
			<button type=button onclick="pw.type = 'text'">Show</button></form></main>`,
		steps: []step{
			call("click", `{"target":{"role":"button","accessibleName":"Show"}}`),
			call("a11y_snapshot", `{}`).showing(`"role":"heading"`, "Since May", `"value":"Ely"`, "Word").hiding("hush"),
			call("a11y_snapshot", `{"maxNodes":2}`).showing(`"truncated":true`),
			call("form_snapshot", `{}`).showing(`"value":"Ely"`, "sensitive").hiding("hush"),
			call("workflow_observe", `{}`).showing("Town").hiding("Ely", "hush"),
			call("inspect", `{"offset":8,"maxChars":5}`).showing(`"text":"Since"`, `"truncated":true`),
			call("press_key", `{"key":"Control+c","selector":"#pw"}`).fails(wire.TargetNotActionable),
		},
	}, {
		name: "each extracted field stands alone",
		page: `<h1>Oak stool</h1><p>Weight: 4 kg</p><a href=/care lang=cy>Care guide</a><label>Password <input type=password value=hush></label>`,
		steps: []step{call("intent_extract", `{"purpose":"details","timeoutMs":0,"fields":[
			{"name":"a","purpose":"weight","value":{"kind":"text"}},
			{"name":"b","purpose":"care guide link","value":{"kind":"href"}},
			{"name":"c","purpose":"care guide link","value":{"kind":"attribute","attribute":"lang"}},
			{"name":"d","purpose":"delivery date","value":{"kind":"text"}},
			{"name":"e","purpose":"password","hints":{"css":"input"},"value":{"kind":"attribute","attribute":"value"}}]}`).
			showing(`"a","value":"4 kg"`, `"{{SITE}}/care"`, `"cy"`, `"d","value":null,"errorCode":"targetNotFound"`, `"e","value":null`).hiding("hush")},
	}})
}

func TestEveryTargetCanBePassedBack(t *testing.T) {
	browsertest.Each(t, func(t *testing.T, engine driver.Browser) {
		const twins = `<label>Postcode <input></label><label>Postcode <input></label><label>Town <input></label><input>`
		v := visit(t, newTab(t, browsertest.NewContext(t, engine, driver.ContextOptions{Isolated: true})), scenario{
			page:   twins + `<iframe src="/inner"></iframe><iframe src="{{OTHER}}/inner"></iframe>`,
			others: map[string]string{"/inner": twins},
		})
		glance, err := view.Glance(t.Context(), v.page)
		if err != nil || len(glance.Controls) != 12 {
			t.Fatalf("Glance = %s, %v; want 12 controls", quoted(glance), err)
		}
		for _, control := range glance.Controls {
			v.run(call("intent_locate", `{"purpose":"it","hints":{"ref":`+quoted(control.Ref)+`}}`))
			v.run(call("intent_fill", `{"purpose":"it","hints":`+quoted(control.Target)+`,"value":{"kind":"setText","value":"x","clearFirst":false}}`))
		}
		snapshot := quoted(v.run(call("form_snapshot", `{}`)).Evidence)
		if filledOnce := strings.Count(snapshot, `"value":"x"`); filledOnce != 12 {
			t.Errorf("%d of 12 fields were filled exactly once: %s", filledOnce, snapshot)
		}
	})
}

func TestAGlanceLeavesOutMenusAndFoldsTables(t *testing.T) {
	browsertest.Each(t, func(t *testing.T, engine driver.Browser) {
		v := visit(t, newTab(t, browsertest.NewContext(t, engine, driver.ContextOptions{Isolated: true})), scenario{
			page: `<nav><a href=/a>Menu entry</a></nav><main><h1>Stock</h1><form><label>Bay <input value=MARTEN55></label><button>Filter</button></form>
				<table><tr><th>Code<th>Action` + strings.Repeat(`<tr><td>A1<td><a href=/e>Edit</a>`, 30) + `</table></main><footer><a href=/b>Footer entry</a></footer>
				<div role=dialog aria-label="Survey" style="position:fixed;right:0;bottom:0"><button>Not now</button></div>`,
		})
		glance, err := view.Glance(t.Context(), v.page)
		if err != nil {
			t.Fatal(err)
		}
		seen := quoted(glance)
		for text, want := range map[string]bool{
			"Stock": true, "Bay": true, "Filter": true, "Survey": true, "Not now": true, "table of 30 rows": true,
			"Menu entry": false, "Footer entry": false, "MARTEN55": false, `"Edit"`: false,
		} {
			if strings.Contains(seen, text) != want {
				t.Errorf("holding %s is %t in %s", text, !want, seen)
			}
		}
	})
}

func TestAScreenshotHidesSensitiveFields(t *testing.T) {
	browsertest.Each(t, func(t *testing.T, engine driver.Browser) {
		const field = `style="position:absolute;left:0;width:200px;height:40px;border:0;background:#f00;top:`
		v := visit(t, newTab(t, browsertest.NewContext(t, engine, driver.ContextOptions{Isolated: true})), scenario{
			page:   `<input aria-label=Town value=. ` + field + `0"><iframe src="{{OTHER}}/card" style="position:absolute;left:0;top:100px;border:0"></iframe>`,
			others: map[string]string{"/card": `<input aria-label="Card number" value=. ` + field + `0">`},
		})
		v.run(call("intent_locate", `{"purpose":"card number"}`))
		picture := wire.EvidenceOf[wire.Picture](v.run(call("screenshot", `{}`)).Evidence)[0]
		decoded, err := png.Decode(bytes.NewReader(picture.PNG))
		if err != nil {
			t.Fatal(err)
		}
		for y, want := range map[int]color.RGBA{20: {0xff, 0, 0, 0xff}, 120: {0x60, 0x60, 0x60, 0xff}} {
			if got := color.RGBAModel.Convert(decoded.At(150, y)); got != want {
				t.Errorf("the pixel at y=%d is %v, want %v", y, got, want)
			}
		}
	})
}
