package firefox

import (
	"slices"
	"testing"
)

func TestFirefoxsLauncherOnWindowsIsToldToStay(t *testing.T) {
	for system, want := range map[string]bool{"windows": true, "linux": false} {
		if flags := profileFlags("dir", system); slices.Contains(flags, "--wait-for-browser") != want {
			t.Errorf("%s: %q", system, flags)
		}
	}
}
