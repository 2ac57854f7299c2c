package runtime

import (
	"bytes"
	"image/color"
	"image/png"
	"os"
	"strings"
	"testing"

	"bobby/backend/browser/browsertest"
	"bobby/backend/config"
	"bobby/backend/runtime/limit"
	"bobby/backend/runtime/shoptest"
	"bobby/backend/wire"
)

func TestAClosedPagesHandleStillNamesItsSession(t *testing.T) {
	one := limit.Default
	one.SessionsPerAgent = 1
	a := agentOf(t, ownRuntime(t, config.Home(t.TempDir()), one), "local")
	first := a.start("about:blank")
	handle := obj{"workflowHandle": first.WorkflowHandle}
	a.must("page_close")
	if failure := a.refused(wire.NotFound, "inspect").Error; !strings.Contains(failure.Message, first.SessionID+" is still open") {
		t.Errorf("got %v", failure)
	}
	a.started = a.must("page_open", handle)
	a.refused(wire.ResourceExhausted, "workflow_start")
	a.must("page_close")

	second := a.start("about:blank") // takes the place of the session with no pages
	a.must("page_close")
	a.must("session_close", obj{"workflowHandle": second.WorkflowHandle})
	if left := a.rt.SessionCount(); left != 0 {
		t.Errorf("%d sessions are left", left)
	}
}

func TestACrashedTabsHandleStillNamesItsSession(t *testing.T) {
	a := agentOf(t, ownRuntime(t, config.Home(t.TempDir()), limit.Default), "local")
	first := a.start(shoptest.Start(t).Page("<p>fine"))
	browsertest.KillRenderers(os.Getpid())
	eventually(t, "the refusal to name the session", func() bool {
		failure := a.call("inspect").Error
		return failure != nil && strings.Contains(failure.Message, first.SessionID+" is still open")
	})
	a.must("session_close", obj{"workflowHandle": first.WorkflowHandle})
	if left := a.rt.SessionCount(); left != 0 {
		t.Errorf("%d sessions are left", left)
	}
}

func TestAScreenshotHidesATypedPasswordWhereverItIsShown(t *testing.T) {
	const place = `style="position:absolute;left:0;width:300px;font:30px monospace;border:0;background:#f00;top:`
	a, shop := newAgent(t), shoptest.Start(t)
	a.start(shop.Page(`<label>Password <input type=password></label>`))
	a.must("intent_fill", setText("Password", "canary-Heron-31"))
	a.must("navigate", obj{"url": shop.Page(`<input value=canary-Heron-31 ` + place + `0"><div ` + place + `100px">canary-Heron-31</div><input value=. ` + place + `200px">`)})
	picture, err := png.Decode(bytes.NewReader(sole[wire.Picture](t, a.must("screenshot")).PNG))
	must(t, err)
	grey, red := color.RGBA{0x60, 0x60, 0x60, 0xff}, color.RGBA{0xff, 0, 0, 0xff}
	for y, want := range map[int]color.RGBA{15: grey, 115: grey, 215: red} {
		if got := color.RGBAModel.Convert(picture.At(150, y)); got != want {
			t.Errorf("the pixel at y=%d is %v, want %v", y, got, want)
		}
	}
}
