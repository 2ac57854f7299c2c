package uitest

import (
	"fmt"
	"image/color"
	"slices"
	"strings"
	"testing"

	"bobby/backend/secret"
	"bobby/backend/secret/secrettest"
	"bobby/backend/vision/visiontest"
	"bobby/backend/wire"
)

// startModel answers the sample picture by pointing at its green button.
func startModel(t *testing.T) *visiontest.Provider {
	t.Helper()
	return visiontest.Start(t, func(call visiontest.Call) any { return call.ClickOn(color.RGBA{R: 0x10, G: 0x80, B: 0x40, A: 0xff}) })
}

func TestAPastedKeyReachesTheModelAndNothingElse(t *testing.T) {
	const key = "canary-key-5530"
	o := newOwner(t)
	secrettest.Start(t)
	model := startModel(t)
	w := o.openWindow("Vision")
	w.see("No model is connected")
	w.audit("vision-empty")

	w.click("Connect a model", "Custom endpoint")
	w.fill("Address", model.URL)
	w.fill("Key", key)
	w.click("Save")
	w.see("Key set")
	w.click("Test")
	w.see("The model answered correctly")
	w.audit("vision")

	if calls := model.Calls(); len(calls) != 1 || calls[0].Bearer != "Bearer "+key {
		t.Errorf("the model got %d calls, or not the key", len(calls))
	}
	if w.wasSent(key) {
		t.Error("the key was sent back to the window")
	}
	o.checkNotOnDisk(key)

	w.click("Disconnect")
	w.see("No model is connected")
}

func TestAPresetFillsTheFormAndAHarnessNeedsNoKey(t *testing.T) {
	o := newOwner(t)
	secrettest.Start(t)
	// A provider of the test's own, so that bobby's proxy takes a free port.
	local := startModel(t).URL
	o.writeConfig(o.read(o.home.ConfigFile()) +
		fmt.Sprintf("[vision]\nprovider = \"ollama\"\nendpoint_url = %q\n[vision.providers.ollama]\nbase_url = %q\nmodel = \"m\"\n", visiontest.FreeEndpoint(t), local))
	w := o.openWindow("Vision")
	w.click("Change")
	w.pick("Provider", "OpenAI")
	w.until(`probe.control("Address").value.includes("openai") && probe.control("Model").value`)
	w.audit("vision-connect")
	w.fill("Address", local)
	w.fill("Key", "sk-canary")
	w.click("Save")
	w.see("OpenAI", "Key set")
	name := ask(o, wire.OpVisionStatus, wire.None{}).Connection.APIKeyEnv
	if key, err := secret.Key(t.Context(), name); key != "sk-canary" || name == "OPENAI_API_KEY" {
		t.Errorf("the keyring holds %q as %s, %v", key, name, err)
	}
	w.click("Remove key")
	w.see("Key missing")

	w.click("Change", "ACP harness")
	w.fill("Name", "codex")
	w.fill("Command", "codex")
	w.fill("Arguments", "acp  --quiet")
	w.click("Save")
	w.see("codex acp --quiet")
	w.seeNo("Key set")
	if text := o.read(o.home.ConfigFile()); !strings.Contains(text, configComment) || !strings.Contains(text, "acp_profiles.codex") {
		t.Errorf("config.toml is now:\n%s", text)
	}
}

func TestClosedGatesAreOpenedFromTheScreen(t *testing.T) {
	w := newOwner(t).openWindow("Vision")
	gateIs := func(name wire.VisionGateName, open bool) {
		t.Helper()
		eventually(t, func() string {
			gates := ask(w.owner, wire.OpVisionStatus, wire.None{}).Gates
			return unless(slices.ContainsFunc(gates, func(g wire.VisionGate) bool { return g.Name == name && g.Open == open }), "the gates are %+v", gates)
		})
	}

	w.click("Allow vision")
	gateIs(wire.GateToggle, false)
	w.seeChecked("Vision", false)

	gateIs(wire.GateCapability, false)
	w.click("Choose agents", "local (connected apps)", "Save")
	gateIs(wire.GateCapability, true)

	w.click("Tell an agent", "Copy instruction", "Done")
	w.seeCopied("visionAssist")
	w.agent("local", "workflow_start", `{"executionPolicy":{"visionAssist":true}}`)
	w.see("A live session has asked")

	w.click("Set up")
	w.see("Connect a model")
}
