package firefox

import "bobby/backend/browser/driver"

// Capabilities ask a WebDriver server for a Firefox like one that Start would launch.
func Capabilities(options driver.Options) map[string]any {
	firefox := object{"prefs": preferencesFor(options)}
	if options.Headless {
		firefox["args"] = []string{"-headless"}
	}
	return object{"browserName": "firefox", "webSocketUrl": true, "unhandledPromptBehavior": promptBehavior(options), "moz:firefoxOptions": firefox}
}

// promptBehavior leaves every dialog to bobby.
func promptBehavior(options driver.Options) object {
	prompts := object{"default": "ignore", "beforeUnload": "ignore"}
	if options.Headless {
		prompts["file"] = "dismiss"
	}
	return prompts
}
