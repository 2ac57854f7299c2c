package runtime

import (
	"bytes"
	"fmt"
	"image"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"bobby/backend/browser/browsertest"
	"bobby/backend/config"
	"bobby/backend/runtime/limit"
	"bobby/backend/vision"
	"bobby/backend/vision/visiontest"
	"bobby/backend/wire"
)

const twoButtons = `<button id=a class=lime></button><button id=b class=magenta onclick="document.body.append('Arrived')"></button>`

var followUnnamed = obj{"purpose": unnamed, "timeoutMs": 0, "expectedDestination": pageSays("Arrived")}

func TestAClosedGateIsNamedAndNothingIsSent(t *testing.T) {
	needVision := map[string]obj{
		"intent_detect_challenge": {"purpose": "look"}, "intent_solve_challenge": {"purpose": "solve"}, "extract_structured": {"schema": obj{}},
	}
	denied := func(v *viewer, gate string) {
		v.t.Helper()
		for tool, args := range needVision {
			wantMessage(v.t, v.refused(wire.VisionAssistDenied, tool, args), gate)
		}
	}
	v := newViewer(t, browsertest.Chromium)
	v.open(twoButtons, pointsAt(magenta))
	stuck := func(gate string) {
		t.Helper()
		denied(v, gate)
		wantMessage(t, v.refused(wire.VisionAssistDenied, "intent_follow", followUnnamed), gate, "targetNotFound")
	}
	stuck("vision:assist")

	v.Principal.Capabilities = append(v.Principal.Capabilities, wire.CapVisionAssist)
	toggle := func(on bool) {
		err := v.rt.SetSwitches(wire.SwitchChange{Vision: &on})
		must(t, err)
	}
	toggle(false)
	stuck("toggle gate")
	toggle(true)

	v.configure(func(c *config.Config) { delete(c.Nodes, v.node) })
	stuck("backend gate")

	v.refused(wire.InvalidRequest, "workflow_start", obj{"executionPolicy": obj{"visionAssist": true, "visionNode": "far"}})
	v.start(v.site)
	denied(v, "session gate")
	v.refused(wire.TargetNotFound, "intent_follow", followUnnamed)
	if len(v.provider.Calls()) > 0 {
		t.Errorf("the provider got %d calls", len(v.provider.Calls()))
	}
}

func TestVisionChoosesAndTheIntentActsAsEver(t *testing.T) {
	eachViewer(t, func(v *viewer) {
		v.run("a locate clicks nothing, and its target can be passed back", func(v *viewer) {
			v.open(twoButtons, pointsAt(magenta))
			found := v.must("intent_locate", obj{"purpose": unnamed}, atOnce)
			wantPath(v.t, found, wire.PathVisionFallback)
			v.want("clicks", `[]`)
			v.must("click", obj{"target": sole[wire.Resolution](v.t, found).Target})
			v.want("clicks", `["b"]`)
			if call := v.asked()[0]; len(v.asked()) != 1 || call.IntentKind != "locate" || call.Stuck != vision.ZeroCandidates || call.Purpose != unnamed {
				v.t.Errorf("asked %.200s", call.Body)
			}
		})
		v.run("a fill types the caller's value, which is never sent", func(v *viewer) {
			v.open(`<input id=a class=lime><input id=b class=magenta><input type=password class=cyan value=hunter2>`, pointsAt(magenta))
			wantPath(v.t, v.must("intent_fill", setText("Quillon into the zorblat", "Quillon"), atOnce), wire.PathVisionFallback)
			v.want("[a.value, b.value]", `["","Quillon"]`)
			if call := v.asked()[0]; bytes.Contains(call.Body, []byte("Quillon")) || !visiontest.Find(call.ScreenshotPNG, cyan).Empty() {
				v.t.Errorf("the value or the password field was sent: %.200s", call.Body)
			}
		})
		v.run("a fill that does not stick fails", func(v *viewer) {
			v.open(`<input class=magenta oninput="value=''">`, pointsAt(magenta))
			v.refused(wire.VerificationFailed, "intent_fill", setText(unnamed, "Quillon"), atOnce)
		})
		v.run("a label stands for its hidden checkbox", func(v *viewer) {
			v.open(`<input id=a type=checkbox hidden><label for=a class=magenta></label>`, pointsAt(magenta))
			v.must("intent_fill", obj{"purpose": unnamed, "value": obj{"kind": "setChecked", "checked": true}}, atOnce)
			v.want("a.checked", `true`)
		})
		v.run("a scrolled page", func(v *viewer) {
			v.open(`<div style="height:2000px"></div>`+twoButtons+`<div style="height:2000px"></div><script>scrollTo(0, 1900)</script>`, pointsAt(magenta))
			v.must("intent_follow", followUnnamed)
			v.want("clicks", `["b"]`)
		})
		v.run("a scaled frame of another site", func(v *viewer) {
			frame := v.foreignFrame(`<input class=lime><input class=magenta onchange="top.postMessage(value, '*')">`)
			v.open(`<script>onmessage = (e) => document.body.append("Got " + e.data)</script>
				<iframe src="`+frame+`" style="margin:90px 300px; border:9px solid; width:400px; height:500px; transform:scale(.6)"></iframe>`, pointsAt(magenta))
			v.must("wait_for", pageSays("Sample"))
			v.must("intent_fill", setText(unnamed, "Quillon"), obj{"timeoutMs": briefMs})
			v.must("wait_for", pageSays("Got Quillon"))
		})
		v.run("a canvas is pressed at the very point", func(v *viewer) {
			v.open(`<canvas id=c width=600 height=300></canvas><script>
				const pen = c.getContext("2d"); pen.fillStyle = "#f0f"; pen.fillRect(500, 20, 30, 30);
				c.onclick = (e) => document.body.append(Math.hypot(e.offsetX - 515, e.offsetY - 35) < 3 ? "Arrived" : "Missed")</script>`, pointsAt(magenta))
			v.must("intent_follow", followUnnamed)
		})
		v.run("an overlay counts as dismissed only once it is gone", func(v *viewer) {
			const overlay = `<div style="position:fixed; inset:0; background:#ccc"><div class=magenta onclick="%s"></div></div>`
			v.open(fmt.Sprintf(overlay, "parentNode.remove()"), pointsAt(magenta))
			v.must("intent_dismiss_obstruction", obj{"purpose": unnamed}, atOnce)
			v.open(fmt.Sprintf(overlay, "this.remove()"), pointsAt(magenta))
			v.refused(wire.VerificationFailed, "intent_dismiss_obstruction", obj{"purpose": unnamed}, atOnce)
		})
	})
}

func TestCoordinatesHoldOnADenseScreenWhosePictureIsShrunk(t *testing.T) {
	rt := ownRuntime(t, config.Home(t.TempDir()), limit.Default)
	v := viewerOf(agentOf(t, rt, "dense", wire.CapVisionAssist, wire.CapJavaScriptEvaluate))
	// bobby keeps the screen's own density only in what it takes for a window.
	const flags = "--headless --window-size=1280,900 --force-device-scale-factor=2"
	launcher := filepath.Join(t.TempDir(), "dense")
	must(t, os.WriteFile(launcher, fmt.Appendf(nil, "#!/bin/sh\nexec %q \"$@\" %s\n", browsertest.Chromium.Executable(t), flags), 0o700))
	v.configure(func(c *config.Config) { c.Browser.Executable, c.Browser.Headless = launcher, false })
	v.begin("managed-chromium")
	v.open(`<div style="margin: 400px 0 0 900px">`+twoButtons, pointsAt(magenta))
	v.want("devicePixelRatio", "2")
	v.must("intent_follow", followUnnamed)
	v.want("clicks", `["b"]`)
	if size, err := vision.PNGSize(v.asked()[0].ScreenshotPNG); err != nil || size.Y != 768 {
		t.Errorf("the picture is %v, %v", size, err)
	}
}

func TestAProposalThatCannotBeTrustedDoesNothing(t *testing.T) {
	v := chromiumViewer(t)
	action := func(json string) visiontest.Script {
		return visiontest.Always(visiontest.Raw(http.StatusOK, `{"confidence":0.9,"action":`+json+`}`))
	}
	for want, script := range map[string]visiontest.Script{
		"not the expected JSON": visiontest.Always(visiontest.Raw(http.StatusOK, "click it")),
		"over 256 KiB":          action(`{"kind":"click","x":50,"y":200}` + strings.Repeat(" ", vision.MaxReplyBytes)),
		"under the floor": func(call visiontest.Call) any {
			unsure := call.ClickOn(magenta)
			unsure.Confidence = 0.74
			return unsure
		},
		"outside the picture":   action(`{"kind":"click","x":50,"y":90000}`),
		"nothing on the page":   visiontest.Always(visiontest.ClickAt(image.Pt(900, 700), 1)),
		"where it had to point": action(`{"kind":"typeText","text":"mine"}`),
		"HTTP 503":              visiontest.Always(visiontest.Raw(http.StatusServiceUnavailable, "")),
	} {
		v.run(want, func(v *viewer) {
			v.open(twoButtons, script)
			wantMessage(v.t, v.refused(wire.VisionAssistFailed, "intent_follow", followUnnamed), want, "targetNotFound")
			v.want("clicks", `[]`)
		})
	}
	v.run("a control that the hints rule out", func(v *viewer) {
		v.open(`<button class=magenta>Delete</button>`, pointsAt(magenta))
		v.refused(wire.VisionAssistFailed, "intent_follow", followUnnamed, obj{"hints": obj{"accessibleName": "Archive"}})
		v.want("clicks", `[]`)
	})
	v.run("the cover of a covered control", func(v *viewer) {
		v.open(`<button>Archive</button><div style="position:fixed; inset:0"><button class=magenta>Subscribe</button></div>`, pointsAt(magenta))
		wantMessage(v.t, v.refused(wire.VisionAssistFailed, "intent_follow", followUnnamed, obj{"purpose": "Archive"}), "covered")
		v.want("clicks", `[]`)
	})
	v.run("a blank page is not sent, and a primitive never asks", func(v *viewer) {
		v.open(`<style>p { display: none }</style>`, pointsAt(magenta))
		v.refused(wire.VisionAssistFailed, "intent_follow", followUnnamed)
		v.refused(wire.TargetNotFound, "click", obj{"selector": "#none"}, atOnce)
		if len(v.asked()) > 0 {
			v.t.Error("the provider was asked")
		}
	})
	v.run("a slow provider", func(v *viewer) {
		v.setNode(briefMs)
		v.open(twoButtons, visiontest.Always(visiontest.Silence))
		wantMessage(v.t, v.refused(wire.VisionAssistFailed, "intent_follow", followUnnamed), "in time")
		v.want("clicks", `[]`)
	})
}

func TestAPageThatMovedOnDeclinesTheProposal(t *testing.T) {
	v := chromiumViewer(t)
	for name, statement := range map[string]string{
		"the buttons swap places": `b.after(a)`,
		"it navigates":            `history.pushState(0, "", "#next")`,
	} {
		v.run(name, func(v *viewer) {
			page, change := v.meanwhile(statement)
			v.open(twoButtons+page, func(call visiontest.Call) any {
				change()
				return call.ClickOn(magenta)
			})
			wantMessage(v.t, v.refused(wire.VisionAssistFailed, "intent_follow", followUnnamed), "moved on")
			v.want("clicks", `[]`)
		})
	}
}

func TestMemoryOrdersTheNearMissesAndRecordsWhatVisionFound(t *testing.T) {
	v := chromiumViewer(t)
	var page string
	for _, flavour := range []string{"plum", "lemon", "mango", "peach", "cherry", "melon", "apricot"} {
		page += fmt.Sprintf(`<p><button id=%[1]s onclick="document.body.append('Arrived')">Order %[1]s</button>`, flavour)
	}
	follow := func(purpose string) { v.must("intent_follow", followUnnamed, obj{"purpose": purpose}) }
	v.open(page+`<style>#apricot { background: #f0f }</style>`, pointsAt(magenta))
	follow("order")
	first := v.asked()[0]
	if first.Stuck != vision.Ambiguous || len(first.Candidates) != 5 || first.Candidates[0].Name != "Order plum" || first.Candidates[0].Box == nil {
		t.Fatalf("asked %s about %+v", first.Stuck, first.Candidates)
	}

	firstMark := visiontest.Always(vision.Proposal{Confidence: 0.8, Action: &vision.Action{Kind: vision.Click, Mark: 1}})
	v.open(page, firstMark)
	if answer := v.must("context_ask", obj{"description": "Order apricot button"}); answer.Source != "vision-promoted" {
		t.Errorf("memory said %s", asJSON(answer))
	}
	follow("order")
	v.want("clicks", `["apricot"]`)
	if asked := v.asked(); len(asked) != 0 {
		t.Errorf("asked again about a remembered purpose: %+v", asked[0].Candidates)
	}

	v.open(page, firstMark)
	follow("order a flavour")
	v.want("clicks", `["apricot"]`)
	if asked := v.asked(); len(asked) != 1 || len(asked[0].Candidates) != 5 || asked[0].Candidates[1].Name != "Order plum" {
		t.Errorf("asked %d times, or about other controls", len(asked))
	}
}

func TestAnExtractedValueMustBeOnThePage(t *testing.T) {
	v := chromiumViewer(t)
	for said, want := range map[string]string{"41.50": `"41.50"`, "99.00": `null`} {
		v.open(`<div>41.50</div>`, visiontest.Always(vision.Proposal{Confidence: 0.9, Action: &vision.Action{Kind: vision.ExtractValue, Value: said}}))
		read := v.must("intent_extract", atOnce, obj{"purpose": "read", "fields": []obj{{"name": "z", "purpose": unnamed, "value": obj{"kind": "text"}}}})
		if got := sole[wire.Extraction](t, read); asJSON(got.Value) != want {
			t.Errorf("the provider said %s: %s", said, asJSON(read))
		}
	}
}

func TestStructuredExtractionSendsBoundedTextAndChecksTheAnswer(t *testing.T) {
	v := chromiumViewer(t)
	priced := obj{"purpose": "price", "schema": obj{"type": "object", "required": []string{"price"}, "properties": obj{"price": obj{"type": "number"}}}}
	v.open(`<h1>Kettle 12</h1><input type=password aria-label=Password oninput="echo.append(value)"><p id=echo></p><p hidden>Unseen</p>
		<script>document.body.append("é ".repeat(50000))</script>`, visiontest.Always(obj{"value": obj{"price": 12}}))
	v.must("intent_fill", setText("Password", "Quillon-71"))
	got := sole[wire.StructuredExtraction](t, v.must("extract_structured", priced))
	sent := v.asked()[0].Content
	if string(got.Value) != `{"price":12}` || !got.Truncated || len(sent) > vision.MaxContentBytes ||
		!strings.Contains(sent, "Kettle 12") || strings.Contains(sent, "Quillon") || strings.Contains(sent, "Unseen") {
		t.Errorf("got %s from %.80q", asJSON(got), sent)
	}

	v.open(`Kettle`, visiontest.Always(obj{"value": obj{"price": "twelve"}}))
	v.refused(wire.VisionAssistFailed, "extract_structured", priced)
	v.refused(wire.InvalidRequest, "extract_structured", obj{"schema": obj{"$ref": v.provider.URL}})
	if len(v.asked()) != 1 {
		t.Errorf("the provider got %d calls", len(v.asked()))
	}
}
