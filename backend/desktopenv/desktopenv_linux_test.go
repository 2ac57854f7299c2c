package desktopenv_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"bobby/backend/desktopenv"
	"bobby/backend/secret/secrettest"
)

func TestARuntimeWithNoEnvironmentGetsTheLastDesktops(t *testing.T) {
	secrettest.Start(t)
	t.Setenv("DISPLAY", ":77")
	t.Setenv("XDG_CURRENT_DESKTOP", "GNOME")
	path := filepath.Join(t.TempDir(), "desktop.json")
	desktopenv.Adopt(t.Context(), path)

	t.Setenv("XDG_CURRENT_DESKTOP", "")
	for _, name := range []string{"DBUS_SESSION_BUS_ADDRESS", "DISPLAY"} {
		if err := os.Unsetenv(name); err != nil {
			t.Fatal(err)
		}
	}
	desktopenv.Adopt(t.Context(), path)
	if !slices.Contains(desktopenv.Services(t.Context()), desktopenv.SecretService) || os.Getenv("DISPLAY") != ":77" || os.Getenv("XDG_CURRENT_DESKTOP") != "" {
		t.Errorf("the display is %q, and the bus has %v", os.Getenv("DISPLAY"), desktopenv.Services(t.Context()))
	}
}
