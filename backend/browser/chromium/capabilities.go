package chromium

import (
	"slices"
	"strings"

	"bobby/backend/browser/driver"
)

// Capabilities ask a WebDriver server for a Chromium like one that Start would launch.
func Capabilities(options driver.Options) map[string]any {
	// These depend on the machine that runs it, and on how its driver reaches it.
	local := []string{"--user-data-dir", "--no-sandbox", "--remote-debugging-pipe", "--no-startup-window"}
	flags := slices.DeleteFunc(automationFlags(options, ""), func(flag string) bool {
		name, _, _ := strings.Cut(flag, "=")
		return slices.Contains(local, name)
	})
	return map[string]any{"browserName": "chrome", "unhandledPromptBehavior": "ignore", "goog:chromeOptions": map[string]any{"args": flags}}
}
