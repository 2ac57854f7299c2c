package runtime

import (
	"fmt"
	"image/color"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"bobby/backend/config"
	"bobby/backend/vision"
	"bobby/backend/vision/visiontest"
	"bobby/backend/wire"
)

func TestPrefill(t *testing.T) {
	const (
		cached, live, plain = wire.PathVisionPrefill, wire.PathVisionFallback, wire.PathDeterministic
		rest                = `<input id=b aria-label=Town><input id=c class=lime><input id=d class=cyan>`
		ordinary            = `<input id=a class=magenta>` + rest
	)
	colours := map[string]color.RGBA{"the zorblat": magenta, "the quux": lime, "the frob": cyan}
	honest := func(call visiontest.Call) any { return call.ClickOn(colours[call.Purpose]) }
	// once gives another answer to the first question about the quux.
	once := func(answer func(visiontest.Call) any) visiontest.Script {
		var given atomic.Bool
		return func(call visiontest.Call) any {
			if call.Purpose == "the quux" && given.CompareAndSwap(false, true) {
				return answer(call)
			}
			return honest(call)
		}
	}
	var fields []obj
	for _, purpose := range []string{"the zorblat", "Town", "the quux", "the frob"} {
		field := setText(purpose, "value-"+string(rune('a'+len(fields))))
		field["name"] = purpose
		fields = append(fields, field)
	}

	v := chromiumViewer(t)
	for i, tc := range []struct {
		name, page string
		off        bool
		script     visiontest.Script
		paths      []wire.ResolutionPath
		pictures   int
	}{
		{"off, it takes a picture for each stuck field", ordinary, true, honest, []wire.ResolutionPath{live, plain, live, live}, 3},
		{"one picture serves the form", ordinary, false, honest, []wire.ResolutionPath{cached, plain, cached, cached}, 1},
		{
			"a field that moved is escalated live", `<input id=a class=magenta onchange="d.style.marginLeft='300px'">` + rest,
			false, honest, []wire.ResolutionPath{cached, plain, cached, live}, 2,
		},
		{
			"a navigation drops every place", `<input id=a class=magenta onchange="location.hash='next'">` + rest,
			false, honest, []wire.ResolutionPath{cached, plain, live, live}, 3,
		},
		{
			"a place that fails is not tried again", ordinary + `<input class=lime style="background:#ff0" oninput="value=''">`, false,
			once(func(call visiontest.Call) any { return call.ClickOn(color.RGBA{R: 255, G: 255, A: 255}) }),
			[]wire.ResolutionPath{cached, plain, live, cached}, 2,
		},
		{
			"typed text is not kept", ordinary, false,
			once(visiontest.Always(vision.Proposal{Confidence: 1, Action: &vision.Action{Kind: vision.TypeText, Text: "mine"}})),
			[]wire.ResolutionPath{cached, plain, live, cached}, 2,
		},
		{
			"a provider lost in the batch leaves nothing", ordinary, false, once(visiontest.Always(visiontest.Raw(http.StatusBadGateway, ""))),
			[]wire.ResolutionPath{live, plain, live, live}, 3,
		},
	} {
		v.run(tc.name, func(v *viewer) {
			// On one site, memory would know the fields from the case before.
			v.site = strings.Replace(v.site, ".localhost", fmt.Sprintf("-%d.localhost", i), 1)
			v.configure(func(c *config.Config) { c.Vision.Prefill = !tc.off })
			v.open(tc.page, tc.script)
			filled := v.must("intent_complete_form", atOnce, obj{"purpose": "form", "fields": fields, "evidenceDetail": "full"})
			wantPath(v.t, filled, tc.paths...)
			v.want("[a.value, b.value, c.value, d.value].join()", `"value-a,value-b,value-c,value-d"`)
			pictures := map[string]bool{}
			for _, call := range v.asked() {
				pictures[vision.Digest(call.ScreenshotPNG)] = true
			}
			if len(pictures) != tc.pictures {
				v.t.Errorf("%d pictures were sent, want %d", len(pictures), tc.pictures)
			}
		})
	}
}
