package uitest

import (
	"path/filepath"
	"strings"
	"testing"

	"bobby/backend/client"
	"bobby/backend/desktop"
	"bobby/backend/wire"
)

func TestHomeLeadsANewcomerThroughThreeSteps(t *testing.T) {
	w := newOwner(t).openWindow("Home")
	w.see("Ready for agents", "Browser found")
	w.audit("home")

	w.click("Choose an app", "Connect Cursor", "Done", "Home")
	w.see("Connected: Cursor.")

	w.click("Run the demo")
	w.until(`document.querySelector("dialog img")?.naturalWidth && document.querySelector("dialog li")`)
	w.audit("demo-running")
	w.see("What the demo did")
	w.audit("demo")
	w.click("See what it remembered")
	w.see("1 site")

	w.click("Home")
	w.until(`document.querySelectorAll("[aria-label$=', done']").length === 3`)
	w.click("Hide")
	w.seeNo("Get started")
}

func TestHomeShowsAFindingWithItsRepair(t *testing.T) {
	o := newOwner(t)
	good := o.read(o.home.ConfigFile())
	o.writeConfig("[server]\nport = 0\n[browser]\nexecutable = \"/nowhere/chromium\"\n")
	w := o.openWindow("Home")
	w.see("Problem: Chromium", "Find a browser", "/nowhere/chromium")
	w.until(`document.querySelector(".repair")?.innerText`)
	w.click("Show checks")
	w.audit("home-ailing")

	o.writeConfig(good)
	w.click("Check again")
	w.see("Ready for agents", "Browser found")
}

func TestSwitchesStayInStepWithStatus(t *testing.T) {
	w := newOwner(t).openWindow("Home")
	url := w.status().MCPURL
	w.click("Copy MCP URL")
	w.seeCopied(url)

	w.click("Pause")
	w.seeChecked("Serve", false)
	w.seeNo(url)
	if status := w.status(); status.Serving || status.URL != "" {
		t.Errorf("after Pause, the status is %+v", status)
	}

	ask(w.owner, wire.OpSetSwitches, wire.SwitchChange{Serve: new(true), Vision: new(false)})
	w.seeChecked("Serve", true)
	w.seeChecked("Vision", false)
	w.see(url)
}

func TestSettingsAreSavedAndKeepTheOwnersComments(t *testing.T) {
	w := newOwner(t).openWindow("Settings")
	// The dialog grows, and so moves, when the settings arrive.
	w.see("Days of history")
	w.click("Dark")
	w.until(`document.documentElement.dataset.theme === "dark"`)
	w.click("Start at login")
	w.seeChecked("Start at login", true)
	w.fill("Days to remember", "30")
	w.press("Enter")
	w.until(`!probe.control("Save")`)
	w.fill("Port", "99999")
	w.press("Enter")
	w.see("65535")
	w.audit("settings")

	if entry := w.read(filepath.Join(w.account, ".config", "autostart", "bobby.desktop")); !strings.Contains(entry, `"app" "--hidden"`) {
		t.Errorf("the login entry is %q", entry)
	}
	if text := w.read(w.home.ConfigFile()); !strings.Contains(text, configComment) || !strings.Contains(text, "ttl_days = 30") || !strings.Contains(text, "port = 0") {
		t.Errorf("config.toml is now:\n%s", text)
	}

	w.click("Quit bobby")
	eventually(t, func() string { return unless(isClosed(w.app.Done()), "the app goes on") })
	again, _ := w.openApp()
	if kept, err := client.Do(t.Context(), again, desktop.OpPreferences, wire.None{}); err != nil || kept.Theme != "dark" || !kept.StartAtLogin {
		t.Errorf("after a restart, the preferences are %+v, %v", kept, err)
	}
}

func TestTheKeyboardAloneOpensScreensAndDialogs(t *testing.T) {
	w := newOwner(t).openWindow("Home")
	w.press("Tab", "Enter")
	w.see("No agent is browsing", "No commands yet")
	w.audit("activity-empty")
	w.press("Control+3")
	w.see("Nothing is remembered yet")
	w.audit("memory-empty")

	w.press("Control+4")
	w.see("No paired profiles")
	for tabs := 0; evaluate[string](w, "probe.focused()") != "Pair a profile"; tabs++ {
		if w.press("Tab"); tabs > 20 {
			t.Fatal("Tab never reached the button")
		}
	}
	w.press("Enter")
	w.until(`probe.focused() === "Profile ID"`)
	w.press("Escape")
	w.until(`probe.focused() === "Pair a profile"`)
}
