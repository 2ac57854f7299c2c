package runtime

import (
	"fmt"
	"slices"
	"sync/atomic"
	"testing"

	"bobby/backend/vision"
	"bobby/backend/vision/visiontest"
	"bobby/backend/wire"
)

// tickWidget runs a statement when its box is pressed.
func tickWidget(onPress string) string {
	return fmt.Sprintf(`<div id=widget class=captcha><div id=box class=magenta role=checkbox aria-checked=false onclick="%s"></div>I'm not a robot</div>`, onPress)
}

var (
	sawNothing = vision.Proposal{Confidence: 0.99, Clean: true}
	solve      = obj{"purpose": "pass the check"}
)

// honestSolver sees a challenge for as long as anything is magenta, and presses that.
func honestSolver(call visiontest.Call) any {
	switch {
	case visiontest.Find(call.ScreenshotPNG, magenta).Empty():
		return sawNothing
	case call.IntentKind == vision.IntentDetect:
		return vision.Proposal{Confidence: 0.9, Detection: &wire.Challenge{Type: wire.ChallengeOther, Confidence: 0.9}}
	default:
		return call.ClickOn(magenta)
	}
}

// boaster presses once, and from then on sees no challenge.
func boaster() visiontest.Script {
	var pressed atomic.Bool
	return func(call visiontest.Call) any {
		if call.IntentKind == vision.IntentSolve && pressed.CompareAndSwap(false, true) {
			return call.ClickOn(magenta)
		}
		return sawNothing
	}
}

func (v *viewer) ownerIsAsked() bool {
	return slices.ContainsFunc(v.rt.Challenges(), func(a wire.Attention) bool {
		return a.Kind == wire.AttentionChallenge && a.SessionID == v.started.SessionID
	})
}

func TestDetectionNeverActsHasNoFloorAndUsesTheSitesPrior(t *testing.T) {
	v := chromiumViewer(t)
	detect := func() wire.ChallengeDetection {
		t.Helper()
		found := sole[wire.ChallengeDetection](t, v.must("intent_detect_challenge", obj{"purpose": "is there a captcha?"}))
		v.want("clicks", `[]`)
		return found
	}
	v.open(`<div class=magenta></div>`, func(call visiontest.Call) any {
		unsure := call.ClickOn(magenta)
		unsure.Detection = &wire.Challenge{Type: wire.ChallengeSlider, Confidence: 0.1, Blocking: true}
		return unsure
	})
	if got := detect(); got.PriorKind != "" || got.Detection.Type != wire.ChallengeSlider || got.Detection.Confidence != 0.1 {
		t.Errorf("at first: %s", asJSON(got))
	}

	v.open(`<p class=recaptcha-terms>This site is protected by reCAPTCHA. <a href=/>Terms</a></p><h2>Are you human? An essay</h2>`, visiontest.Always(sawNothing))
	if got := detect(); got.Detection != nil || got.PriorKind != wire.ChallengeSlider || v.asked()[0].PriorKind != wire.ChallengeSlider {
		t.Errorf("on a clean page: %s", asJSON(got))
	}

	v.open(tickWidget(""), visiontest.Always(sawNothing))
	if got := detect(); got.Detection == nil || got.Detection.Type != wire.ChallengeCheckbox || got.Detection.Region == nil {
		t.Errorf("when only the markup shows it: %s", asJSON(got))
	}
}

func TestAChallengeIsSolvedWhenThePageShowsItGone(t *testing.T) {
	eachViewer(t, func(v *viewer) {
		solved := func(v *viewer, steps int) {
			v.t.Helper()
			if got := sole[wire.ChallengeSolved](v.t, v.must("intent_solve_challenge", solve)); got.Steps != steps {
				v.t.Errorf("it took %d steps, want %d", got.Steps, steps)
			}
		}
		v.run("a tick in another site's frame", func(v *viewer) {
			frame := v.foreignFrame(tickWidget("ariaChecked = 'true'; className = 'lime'"))
			v.open(`<iframe src="`+frame+`" height=300></iframe>`, honestSolver)
			solved(v, 1)
		})
		v.run("characters to type", func(v *viewer) {
			v.open(`<form onsubmit="event.preventDefault(); if (answer.value == 'X7K2') this.remove()"><p>Type the characters you see</p>
				<canvas></canvas><input id=answer oninput="go.className = 'magenta'"><button id=go>Verify</button></form>`, func(call visiontest.Call) any {
				if call.IntentKind == vision.IntentSolve && visiontest.Find(call.ScreenshotPNG, magenta).Empty() {
					return vision.Proposal{Confidence: 0.9, Action: &vision.Action{Kind: vision.TypeText, Text: "X7K2"}}
				}
				return honestSolver(call)
			})
			solved(v, 2)
		})
		v.run("a canvas that no markup gives away", func(v *viewer) {
			v.open(`<canvas id=c width=500 height=200></canvas><script>
				const pen = c.getContext("2d"), spots = [420, 30];
				const draw = () => { pen.clearRect(0, 0, 500, 200); pen.fillStyle = "#f0f"; pen.fillRect(spots[0], 50, 30, 30) };
				c.onclick = (e) => { if (Math.abs(e.offsetX - spots[0] - 15) < 15) spots.shift(); spots.length ? draw() : c.remove() };
				draw()</script>`, honestSolver)
			solved(v, 2)
		})
	})
}

func TestAChallengeIsNeverSolvedOnTheModelsWord(t *testing.T) {
	v := chromiumViewer(t)
	t.Parallel() // it mostly waits
	for _, tc := range []struct {
		name, page string
		script     visiontest.Script
		clicks     string
	}{
		{"the widget stays", tickWidget(""), boaster(), `["box"]`},
		{"the widget says it failed", tickWidget("widget.textContent = 'That was wrong'"), boaster(), `["box"]`},
		{"the widget reloads", tickWidget("widget.hidden = true; setTimeout(() => widget.hidden = false, 100)"), boaster(), `["box"]`},
		{"the model points outside the widget", `<button class=lime>Delete account</button>` + tickWidget(""), pointsAt(lime), `[]`},
		{
			"the model points at the form's own submit",
			`<form><input aria-label=Email>` + tickWidget("") + `<button class=lime>Verify and pay</button></form>`, pointsAt(lime), `[]`,
		},
	} {
		v.run(tc.name, func(v *viewer) {
			v.open(tc.page, tc.script)
			wantMessage(v.t, v.refused(wire.VisionAssistFailed, "intent_solve_challenge", solve), "still there")
			v.want("clicks", tc.clicks)
			if !v.ownerIsAsked() {
				v.t.Error("the owner was not asked")
			}
		})
	}

	v.open(tickWidget(""), honestSolver)
	wantMessage(t, v.refused(wire.VisionAssistFailed, "intent_solve_challenge", solve, obj{"hints": obj{"timeoutMs": 1500}}), "longer than 1.5s")
	v.open(``, honestSolver)
	v.refused(wire.TargetNotFound, "intent_solve_challenge", solve)
	v.must("intent_detect_challenge", solve)
	if v.ownerIsAsked() {
		t.Error("the owner is still asked, although the page is clean")
	}
}

func TestSolvingIsBoundedInSteps(t *testing.T) {
	v := chromiumViewer(t)
	t.Parallel() // it mostly waits
	v.open(tickWidget(""), honestSolver)
	v.refused(wire.VisionAssistFailed, "intent_solve_challenge", solve, obj{"hints": obj{"timeoutMs": 300_000}})
	v.want("clicks.length", "12")
}
