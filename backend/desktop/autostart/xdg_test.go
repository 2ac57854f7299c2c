//go:build linux

package autostart

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func entryIn(t *testing.T, command ...string) (Entry, string) {
	t.Helper()
	dir := t.TempDir()
	t.Setenv("XDG_CONFIG_HOME", dir)
	return Entry{Name: "bobby", Command: command}, filepath.Join(dir, "autostart", "bobby.desktop")
}

func TestSetIsRepeatableBothWays(t *testing.T) {
	entry, _ := entryIn(t, "/usr/bin/bobby-desktop")
	for _, want := range []bool{false, true, true, false, false} {
		if err := entry.Set(want); err != nil || entry.Enabled() != want {
			t.Fatalf("Set(%v) = %v, and Enabled() = %v", want, err, entry.Enabled())
		}
	}
}

func TestAwkwardPathsAreQuoted(t *testing.T) {
	entry, path := entryIn(t, `/opt/my "apps"/100% $b`, "--hidden")
	if err := entry.Set(true); err != nil {
		t.Fatal(err)
	}
	content, err := os.ReadFile(path)
	want := `Exec="/opt/my \\"apps\\"/100%% \\$b" "--hidden"` + "\n"
	if err != nil || !strings.HasSuffix(string(content), want) {
		t.Errorf("the entry is %q, %v; want it to end with %q", content, err, want)
	}
}

func TestAnEntryThatTheDesktopDisabledIsOff(t *testing.T) {
	entry, path := entryIn(t, "/usr/bin/bobby-desktop")
	if err := entry.Set(true); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(entry.content()+"Hidden=true\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if entry.Enabled() {
		t.Error("a hidden entry counts as enabled")
	}
}
