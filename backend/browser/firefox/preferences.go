package firefox

import (
	"maps"

	"bobby/backend/browser/driver"
)

// neededPreferences are all that a durable profile gets, and only while bobby runs it.
var neededPreferences = map[string]any{
	// Left on, Firefox writes some ninety preferences into the profile for good,
	// and turns Safe Browsing off with them.
	"remote.prefs.recommended": false,

	// A script that a navigation cuts short does not run again in the next document.
	"remote.retry-on-abort": false,

	"dom.file.createInChild": true, // uploads
	// Pages keep their focus and pace when another is in front.
	"focusmanager.testmode":                            true,
	"browser.link.open_newwindow":                      2,
	"widget.windows.window_occlusion_tracking.enabled": false,
	// A PDF is a download, and does not open in a tab.
	"pdfjs.disabled": true,
	// Every visit is a real request, which the guard sees.
	"browser.sessionhistory.max_total_viewers": 0,
	// The tabs of a killed runtime do not load again, unguarded, at the next start.
	"browser.sessionstore.resume_from_crash": false,
	// Input right after a page loads is not dropped.
	"dom.input_events.security.minNumTicks":        0,
	"dom.input_events.security.minTimeElapsedInMS": 0,
	// What an agent types is not saved.
	"browser.formfill.enable": false,
	"signon.rememberSignons":  false,
	// Nothing waits on a prompt that no agent can see.
	"browser.aboutwelcome.enabled":                                false,
	"browser.download.alwaysOpenPanel":                            false,
	"browser.shell.checkDefaultBrowser":                           false,
	"browser.warnOnQuit":                                          false,
	"datareporting.policy.dataSubmissionPolicyBypassNotification": true,
	"dom.successive_dialog_time_limit":                            0,
	"termsofuse.bypassNotification":                               true,
}

var disposablePreferences = map[string]any{
	"remote.prefs.recommended": true,
	// Nothing of a session reaches the disk that need not.
	"browser.cache.disk.enable":          false,
	"browser.sessionstore.privacy_level": 2,
	"places.history.enabled":             false,
	// These cost processes and start-up time.
	"browser.newtabpage.enabled":              false,
	"browser.newtab.preload":                  false,
	"browser.startup.page":                    0,
	"dom.ipc.processPrelaunch.fission.number": 1,
	"general.smoothScroll":                    false,
}

// As in headless Chromium: print() waits for nobody, scroll bars take no room, and sites are told of a mouse.
var headlessPreferences = map[string]any{
	"print.enabled":                 false,
	"ui.useOverlayScrollbars":       1,
	"ui.primaryPointerCapabilities": 6,
	"ui.allPointerCapabilities":     6,
	"media.volume_scale":            "0.0",
	// Nobody sees the window's own animations, which are drawn without a GPU.
	"browser.tabs.hideThrobber": true,
}

func preferencesFor(options driver.Options) map[string]any {
	preferences := maps.Clone(neededPreferences)
	if options.ProfileDir == "" {
		maps.Copy(preferences, disposablePreferences)
	}
	if options.Headless {
		maps.Copy(preferences, headlessPreferences)
	}
	maps.Copy(preferences, proxyPreferences(options.Proxy))
	return preferences
}
